/** @import { Child } from "../shared/dom.js" */
import { assign, fill, h } from "../shared/dom.js";
import { button, whileBusy } from "./widgets.js";

/**
 * @typedef {object} FormOptions
 * @property {string} submit the button's label
 * @property {() => unknown} onSubmit what it throws is shown in the form, which keeps what was typed
 * @property {boolean} [danger]
 * @property {string} [error] shown from the start
 * @property {Child} [secondary] a second button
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
  return h("form", {
    class: "form",
    onsubmit: (event) => {
      event.preventDefault();
      fill(fault);
      whileBusy(submitButton, onSubmit, (message) => fill(fault, message));
    },
  }, ...fields, fault, h("div", { class: "actions" }, submitButton, secondary));
}

/**
 * Opens a form in a dialog, which closes once the form has gone through.
 * @param {FormOptions & {title: string, text?: string, onDone: () => unknown}} options
 * @param {...(Child | Child[])} fields
 */
export function ask({ title, text, onSubmit, onDone, ...options }, ...fields) {
  const dialog = h("dialog", { class: "ask", "aria-label": title });
  const submitAndClose = async () => {
    await onSubmit();
    dialog.close();
    await onDone();
  };
  fill(assign(dialog, { onclose: () => dialog.remove() }),
    h("h2", {}, title),
    text && h("p", { class: "muted" }, text),
    form({ ...options, onSubmit: submitAndClose, secondary: button("Cancel", () => dialog.close()) }, ...fields),
  );
  document.body.appendChild(dialog).showModal();
}
