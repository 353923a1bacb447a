/** @import { Part } from "../shared/types.js" */
/** @import { TokenSource } from "../shared/client.js" */
import baseStyles from "../shared/base.css" with { type: "css" };
import partStyles from "../shared/part.css" with { type: "css" };
import modalStyles from "./modal.css" with { type: "css" };
import { Client } from "../shared/client.js";
import { assign, fill, h } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { Results } from "../shared/results.js";
import { SearchDialog } from "./dialog.js";

const isApple = /Mac|iPhone|iPad/.test(navigator.userAgent);

/** The <parts-search> element: a button that opens the dialog, and the host page's way to talk to it. */
export class PartsSearch extends HTMLElement {
  static observedAttributes = ["connection-id", "customer", "endpoint", "hotkey", "placeholder"];

  /**
   * Asked for a token before each request. A page may set it before this script has loaded.
   * @type {TokenSource | undefined}
   */
  getToken = Reflect.get(this, "getToken");

  #dialog = new SearchDialog({ find: (query) => this.#find(query), pick: (part) => this.#pick(part) });
  #shortcut = h("kbd", { "aria-hidden": true });
  #trigger = h("button", {
    class: "button trigger",
    part: "button",
    type: "button",
    "aria-haspopup": "dialog",
    onclick: () => this.show(),
    onkeydown: (event) => this.#onTriggerKey(event),
  }, icon("search"), h("slot", { name: "label" }, "Search parts"), this.#shortcut);

  constructor() {
    super();
    const root = this.attachShadow({ mode: "open", delegatesFocus: true });
    root.adoptedStyleSheets = [baseStyles, partStyles, modalStyles];
    root.append(this.#trigger, this.#dialog.element);
    this.#dialog.element.addEventListener("close", () => {
      // The event comes late. A listener for the pick may have opened the dialog again by then.
      if (this.#dialog.element.open) return;
      this.#dialog.reset();
      this.dispatchEvent(new Event("close"));
    });
    this.#applyAttributes();
  }

  /** The customer whose own numbers are found first. It mirrors the attribute. */
  get customer() {
    return this.getAttribute("customer");
  }

  /** @param {string | null | undefined} id */
  set customer(id) {
    assign(this, { customer: id });
  }

  connectedCallback() {
    // A value that a page set before this script had loaded hides the accessor.
    if (Object.hasOwn(this, "customer")) {
      const { customer } = this;
      Reflect.deleteProperty(this, "customer");
      this.customer = customer;
    }
    addEventListener("keydown", this.#onHotkey, true);
  }

  disconnectedCallback() {
    removeEventListener("keydown", this.#onHotkey, true);
    this.close();
  }

  /**
   * @param {string} name
   * @param {string | null} before
   * @param {string | null} after
   */
  attributeChangedCallback(name, before, after) {
    this.#applyAttributes();
    const scopeChanged = before !== after && ["connection-id", "customer", "endpoint"].includes(name);
    if (scopeChanged && this.#dialog.element.open) this.show(this.#dialog.input.value);
  }

  /** Opens the dialog and searches for the query. */
  show(query = "") {
    const dialog = this.#dialog;
    dialog.reset();
    dialog.input.value = query;
    if (!dialog.element.open) dialog.element.showModal();
    dialog.input.focus();
    dialog.search(0);
  }

  close() {
    this.#dialog.reset();
    this.#dialog.element.close();
  }

  /** The letter that opens the dialog with Ctrl or ⌘. It is empty for none. */
  get #hotkey() {
    const key = this.getAttribute("hotkey") ?? "k";
    return key.length === 1 ? key.toUpperCase() : "";
  }

  #applyAttributes() {
    const key = this.#hotkey;
    this.#dialog.input.placeholder = this.getAttribute("placeholder") ?? "Name, SKU or barcode";
    fill(this.#shortcut, `${isApple ? "⌘" : "Ctrl "}${key}`).hidden = !key;
    assign(this.#trigger, { "aria-keyshortcuts": key ? `${isApple ? "Meta" : "Control"}+${key}` : null });
  }

  /** @param {KeyboardEvent} event */
  #onHotkey = (event) => {
    const isChord = (isApple ? event.metaKey : event.ctrlKey) && !event.altKey && !event.shiftKey;
    if (!isChord || event.defaultPrevented || event.key.toUpperCase() !== this.#hotkey) return;
    event.preventDefault();
    if (this.#dialog.element.open) this.close();
    else this.show();
  };

  /**
   * Focus returns to the button after a pick, so typing there starts the next search or scan.
   * @param {KeyboardEvent} event
   */
  #onTriggerKey(event) {
    if (!/^\S$/u.test(event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.stopPropagation();
    this.show(); // the key then lands in the input
  }

  /** @param {string} query */
  #find(query) {
    const endpoint = this.getAttribute("endpoint") ?? new URL(".", import.meta.url);
    const client = new Client(endpoint, (request) => this.getToken?.(request));
    const scope = { connectionId: this.getAttribute("connection-id") ?? "", customerId: this.customer?.trim() || null };
    return new Results(client, scope, query);
  }

  /** @param {Part} part */
  #pick(part) {
    const detail = { part, query: this.#dialog.input.value.trim() };
    this.close();
    this.dispatchEvent(new CustomEvent("pick", { detail, bubbles: true, composed: true }));
  }
}

if (!customElements.get("parts-search")) customElements.define("parts-search", PartsSearch);
