/** @import { Attributes, Child } from "../shared/dom.js" */
/** @import { State } from "../shared/states.js" */
import { fill, h } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { stateView } from "../shared/states.js";
import { messageOf } from "./messages.js";

/** One region for all toasts: a screen reader only announces changes to a region that it already knows. */
export const toasts = h("div", { class: "toasts", role: "status" });

/** @param {string} text */
export function toast(text) {
  const note = h("p", {}, text);
  fill(toasts, note);
  setTimeout(() => note.remove(), 3000 + 50 * text.length);
}

export function brand() {
  return h("p", { class: "brand" }, h("img", { src: "assets/console/logo.svg", alt: "", width: 24, height: 24 }), "onepart");
}

/**
 * A button that takes no second click while its action runs, and says so if the action fails.
 * @param {Child | Child[]} label
 * @param {() => unknown} action
 * @param {Attributes & {kind?: string}} [attributes]
 */
export function button(label, action, { kind = "", ...attributes } = {}) {
  const element = h("button", { type: "button", class: `button ${kind}`, ...attributes }, label);
  element.addEventListener("click", () => whileBusy(element, action, (error) => toast(messageOf(error))));
  return element;
}

/**
 * @param {HTMLElement} control keeps the focus, which a disabled control would lose
 * @param {() => unknown} action
 * @param {(error: unknown) => void} onFailure
 */
export async function whileBusy(control, action, onFailure) {
  if (control.ariaDisabled) return;
  control.ariaDisabled = "true";
  try {
    await action();
  } catch (error) {
    onFailure(error);
  } finally {
    control.ariaDisabled = null;
  }
}

/**
 * @param {string} text
 * @param {string} [tone] good, warn, bad or accent
 */
export function badge(text, tone) {
  return h("span", { class: tone ? `badge badge-${tone}` : "badge" }, text);
}

/**
 * @param {{title: Child | Child[], note?: Child | Child[], action?: Child | Child[], id?: string}} head
 * @param {...(Child | Child[])} children
 */
export function card({ title, note, action, id }, ...children) {
  return h("section", { class: "card", id },
    h("header", { class: "card-head" },
      h("div", {}, h("h2", {}, title), note && h("p", { class: "muted" }, note)),
      action && h("div", { class: "actions" }, action),
    ),
    ...children,
  );
}

/**
 * The large field at the head of a page that searches as one types.
 * @param {string} label
 * @param {Attributes} attributes
 */
export function searchInput(label, attributes) {
  const plain = { type: "search", autocomplete: "off", spellcheck: "false" };
  const input = h("input", { ...plain, id: "query", name: "q", placeholder: label, "aria-label": label, "data-first": true, ...attributes });
  return { input, element: h("div", { class: "search-field" }, icon("search"), input) };
}

/** @param {State} state */
export function emptyCard(state) {
  return h("div", { class: "card" }, stateView(state));
}

/**
 * @param {unknown} error
 * @param {() => unknown} retry
 */
export function failureView(error, retry) {
  const state = stateView({ icon: "warning", title: "This could not be loaded", text: messageOf(error) }, button("Try again", retry));
  return h("div", { class: "card", role: "alert" }, state);
}

/** @param {[label: string, value: number][]} figures */
export function stats(figures) {
  return h("dl", { class: "stats" },
    figures.map(([label, value]) => h("div", {}, h("dt", {}, label), h("dd", {}, value.toLocaleString()))),
  );
}
