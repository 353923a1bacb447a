/** @import { Part } from "../shared/types.js" */
/** @import { TokenSource } from "../shared/client.js" */
/** @import { Miss } from "./misses.js" */
import baseStyles from "../shared/base.css" with { type: "css" };
import partStyles from "../shared/part.css" with { type: "css" };
import modalStyles from "./modal.css" with { type: "css" };
import { Client } from "../shared/client.js";
import { assign, fill, h } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { Results } from "../shared/results.js";
import { isCharacter } from "./burst.js";
import { SearchDialog } from "./dialog.js";
import { dropSecondTaps } from "./double-tap.js";
import { LateScans } from "./late-scans.js";
import { closedEarly, scopeChanged } from "./misses.js";

const isApple = /Mac|iPhone|iPad/.test(navigator.userAgent);

/** The <parts-search> element: a button that opens the dialog, and the host page's way to talk to it. */
export class PartsSearch extends HTMLElement {
  static observedAttributes = ["connection-id", "customer", "endpoint", "hotkey", "placeholder"];

  /**
   * Asked for a token before each request. A page may set it before this script has loaded.
   * @type {TokenSource | undefined}
   */
  getToken = Reflect.get(this, "getToken");

  #dialog = new SearchDialog({
    find: (query) => this.#find(query),
    pick: (part, query) => this.#pick(part, query),
    notAdded: (miss, query) => this.#reportNotAdded(miss, query),
    changed: () => this.#drawReminder(),
    close: () => this.close(),
  });
  #connected = new AbortController();
  #isOpen = false;
  #reminder = h("button", {
    class: "button reminder",
    part: "reminder",
    type: "button",
    hidden: true,
    onclick: () => {
      // The reminder may be gone when the dialog gives the focus back.
      this.#trigger.focus();
      this.show();
    },
    onkeydown: (event) => this.#onTriggerKey(event),
  });
  #shortcut = h("kbd", { "aria-hidden": true });
  #trigger = h("button", {
    class: "button trigger",
    part: "button",
    type: "button",
    "aria-haspopup": "dialog",
    onclick: () => this.show(),
    onkeydown: (event) => this.#onTriggerKey(event),
  }, icon("search"), h("slot", { name: "label" }, "Search parts"), this.#shortcut);
  #lateScans = new LateScans(this.#trigger, (code) => {
    this.show(code);
    this.#dialog.enter(performance.now(), { isScan: true });
  });

  constructor() {
    super();
    const root = this.attachShadow({ mode: "open", delegatesFocus: true });
    root.adoptedStyleSheets = [baseStyles, partStyles, modalStyles];
    root.append(this.#trigger, this.#reminder, this.#dialog.element);
    this.#dialog.element.addEventListener("cancel", () => this.close());
    this.#dialog.element.addEventListener("close", () => {
      // The event comes late. A listener for the pick may have opened the dialog again by then.
      if (this.#dialog.element.open) return;
      this.close();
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
    this.#connected = new AbortController();
    const { signal } = this.#connected;
    addEventListener("keydown", (event) => this.#onHotkey(event), { capture: true, signal });
    dropSecondTaps(this.#dialog.element, signal);
  }

  disconnectedCallback() {
    this.#connected.abort();
    this.close();
    this.#lateScans.stop();
  }

  /**
   * @param {string} name
   * @param {string | null} before
   * @param {string | null} after
   */
  attributeChangedCallback(name, before, after) {
    this.#applyAttributes();
    const dialog = this.#dialog;
    if (before === after || !["connection-id", "customer", "endpoint"].includes(name)) return;
    dialog.pending.forbidRetries();
    if (!dialog.element.open) return;
    const entry = dialog.pending.current;
    dialog.clearAnswer();
    dialog.pending.abandon(scopeChanged);
    if (dialog.element.open) dialog.search(0, entry?.miss && entry);
  }

  /** Opens the dialog and searches for the query. */
  show(query = "") {
    const dialog = this.#dialog;
    // A listener that opens the dialog again after each pick must not wipe the scan that is being typed.
    if (!query && dialog.pending.hasScanned && dialog.pending.unentered) return;
    this.#isOpen = true;
    dialog.pending.burst.reset();
    dialog.clearAnswer();
    dialog.input.value = query;
    if (!dialog.element.open) dialog.element.showModal();
    dialog.input.focus();
    dialog.search(0);
  }

  close() {
    this.#dialog.finishClick();
    this.#close(false);
  }

  /** @param {boolean} expectsMore whether a scanner may go on, unaware that the dialog has closed */
  #close(expectsMore) {
    const { element, pending } = this.#dialog;
    if (!this.#isOpen) return;
    this.#isOpen = false;
    const start = pending.burst.isUnderWay(performance.now()) ? pending.unentered : "";
    element.close();
    this.#dialog.clearAnswer();
    this.#lateScans.watch({ expectsMore, start });
    pending.endSession();
    pending.abandon(closedEarly);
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
  #onHotkey(event) {
    const isChord = (isApple ? event.metaKey : event.ctrlKey) && !event.altKey && !event.shiftKey;
    if (!isChord || event.defaultPrevented || event.key.toUpperCase() !== this.#hotkey) return;
    event.preventDefault();
    // Someone who presses it before each scan expects that the last one has closed the dialog.
    if (this.#dialog.pending.waiting.length) return;
    if (this.#dialog.element.open) this.close();
    else this.show();
  }

  /**
   * Focus returns to the button after a pick, so typing there starts the next search or scan.
   * @param {KeyboardEvent} event
   */
  #onTriggerKey(event) {
    if (!isCharacter(event) || event.key === " ") return;
    event.stopPropagation();
    this.show(); // the key then lands in the input
    this.#dialog.pending.burst.add(event);
  }

  /** @param {string} query */
  #find(query) {
    const endpoint = this.getAttribute("endpoint") ?? new URL(".", import.meta.url);
    const client = new Client(endpoint, (request) => this.getToken?.(request));
    const scope = { connectionId: this.getAttribute("connection-id") ?? "", customerId: this.customer?.trim() || null };
    return new Results(client, scope, query);
  }

  /**
   * @param {Part} part
   * @param {string} query
   */
  #pick(part, query) {
    const { pending } = this.#dialog;
    if (!this.hasAttribute("stay-open") && pending.isSettled) this.#close(pending.hasScanned);
    this.dispatchEvent(new CustomEvent("pick", { detail: { part, query }, bubbles: true, composed: true }));
  }

  /**
   * @param {Miss} miss
   * @param {string} query
   */
  #reportNotAdded({ reason, message }, query) {
    return this.dispatchEvent(new CustomEvent("notadded", { detail: { query, reason, message }, bubbles: true, composed: true, cancelable: true }));
  }

  /** What was not added stays in sight while the dialog is closed. */
  #drawReminder() {
    const { notAdded } = this.#dialog.pending;
    const text = notAdded.length === 1 ? `${notAdded[0].results.query} was not added` : `${notAdded.length} lines were not added`;
    fill(this.#reminder, icon("warning"), text).hidden = !notAdded.length;
  }
}

if (!customElements.get("parts-search")) customElements.define("parts-search", PartsSearch);
