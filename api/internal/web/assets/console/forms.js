/** @import { Child } from "../shared/dom.js" */
import { ApiError } from "../shared/client.js";
import { assign, fill, h } from "../shared/dom.js";
import { fieldFault, messageOf, sentence } from "./messages.js";
import { button, toast, whileBusy } from "./widgets.js";

/**
 * @typedef {object} FormOptions
 * @property {string} submit the button's label
 * @property {() => unknown} onSubmit what it throws is shown in the form, which keeps what was typed
 * @property {boolean} [danger]
 * @property {string} [error] shown from the start
 * @property {Child | Child[]} [secondary] a second button
 */

/**
 * @param {string} label
 * @param {HTMLElement} control
 * @param {Child | Child[]} [hint]
 */
export function field(label, control, hint) {
  return h("label", { class: "field" }, h("span", {}, label), control, hint && h("small", {}, hint));
}

/**
 * A checkbox or a switch, before its label.
 * @param {string} label
 * @param {HTMLInputElement} control
 * @param {string} [hint]
 */
export function checkField(label, control, hint) {
  return h("label", { class: "check-field" }, control, h("span", {}, label, hint && h("small", {}, hint)));
}

/**
 * @param {string} name
 * @param {[value: string, label: string][]} options
 * @param {string} [chosen]
 */
export function select(name, options, chosen) {
  return h("select", { name }, options.map(([value, label]) => h("option", { value, selected: value === chosen }, label)));
}

/** A reason is kept for whoever asks later why something changed. */
export function reasonInput(required = true) {
  return h("input", { name: "reason", required, pattern: required ? ".*\\S.*" : null, autocomplete: "off" });
}

/**
 * @param {FormOptions} options
 * @param {...(Child | Child[])} fields
 */
export function form({ submit, onSubmit, danger, error, secondary }, ...fields) {
  const fault = h("p", { class: "fault", role: "alert" }, error);
  const submitButton = h("button", { class: danger ? "button danger" : "button primary" }, submit);
  const element = h("form", {
    class: "form",
    // A part that is picked, or records that are swapped, may be just what the fault asked for.
    onpick: () => fill(fault),
    onsubmit: (event) => {
      event.preventDefault();
      fill(fault);
      for (const control of element.elements) control.ariaInvalid = null;
      whileBusy(submitButton, onSubmit, (error) => fill(fault, pointAtField(element, error)));
    },
  }, ...fields, fault, h("div", { class: "actions" }, submitButton, secondary));
  return element;
}

/**
 * Marks, unfolds and focuses the field that is named like the parameter at fault.
 * @param {HTMLFormElement} form
 * @param {unknown} error
 * @returns {string} the error's message, with the field's label in place of the parameter
 */
function pointAtField(form, error) {
  if (!(error instanceof ApiError) || !error.parameter) return messageOf(error);
  const { name, reason } = fieldFault(error);
  const control = form.elements.namedItem(name);
  if (!(control instanceof HTMLElement)) return messageOf(error);
  control.closest("details")?.toggleAttribute("open", true);
  control.ariaInvalid = "true";
  control.focus();
  const label = control.closest(".field")?.firstElementChild?.textContent;
  return label ? sentence(`${label}: ${reason}`) : messageOf(error);
}

/**
 * Whether someone has changed a control, or any of a form's. Data from the server must then leave it alone.
 * @param {Element} element
 * @returns {boolean}
 */
export function isEdited(element) {
  if (element instanceof HTMLFormElement) return [...element.elements].some(isEdited);
  if (element instanceof HTMLSelectElement) {
    return element.selectedIndex !== Math.max([...element.options].findIndex((option) => option.defaultSelected), 0);
  }
  if (element instanceof HTMLInputElement && ["checkbox", "radio"].includes(element.type)) return element.checked !== element.defaultChecked;
  return (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) && element.value !== element.defaultValue;
}

/**
 * Opens a form in a dialog, which closes once the form has gone through. A request cannot be called
 * back, so there is no Cancel while one is under way.
 * @param {FormOptions & {title: string, text?: string, onDone: () => unknown}} options
 * @param {...(Child | Child[])} fields
 */
export function ask({ title, text, onSubmit, onDone, ...options }, ...fields) {
  const dialog = h("dialog", { class: "ask", "aria-label": title });
  const cancel = button("Cancel", () => dialog.close());
  const progress = h("span", { class: "muted sending", role: "status" });
  /** @param {boolean} isSending */
  const setSending = (isSending) => {
    assign(cancel, { "aria-disabled": isSending || null });
    fill(progress, isSending && "Sent, so it can no longer be cancelled.");
  };
  const submitAndClose = async () => {
    setSending(true);
    try {
      await onSubmit();
    } catch (error) {
      const doubt = isUnanswered(error) && new Error(`${messageOf(error)} “${options.submit}” may have gone through, so check before you repeat it.`);
      if (!dialog.open) toast(doubt ? doubt.message : `“${options.submit}” failed. ${messageOf(error)}`);
      throw doubt || error;
    } finally {
      setSending(false);
    }
    // Back closes the dialog whatever is under way, and may have looked like a way to cancel.
    if (!dialog.open) return toast(`“${options.submit}” had already been sent, and it went through.`);
    dialog.close();
    await onDone();
  };
  dialog.addEventListener("close", () => dialog.remove());
  // A browser lets a page refuse to cancel only once in a row, but the key every time.
  dialog.addEventListener("keydown", (event) => event.key === "Escape" && cancel.ariaDisabled && event.preventDefault());
  dialog.addEventListener("cancel", (event) => cancel.ariaDisabled && event.preventDefault());
  fill(dialog,
    h("h2", {}, title),
    text && h("p", { class: "muted" }, text),
    form({ ...options, onSubmit: submitAndClose, secondary: [cancel, progress] }, ...fields),
  );
  document.body.appendChild(dialog).showModal();
}

/**
 * Whether the network or a gateway broke off, so that nobody can tell what the server did.
 * @param {unknown} error
 */
function isUnanswered(error) {
  return error instanceof ApiError && [0, 502, 504].includes(error.status);
}

/** Closes the dialogs of a page that is no longer up, the search modal included. */
export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog.ask, parts-search")) /** @type {HTMLDialogElement} */ (dialog).close();
}
