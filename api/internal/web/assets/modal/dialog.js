/** @import { Part } from "../shared/types.js" */
/** @import { Results } from "../shared/results.js" */
import { assign, fill, h } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { warningLines } from "../shared/part.js";
import { isNearMiss } from "../shared/results.js";
import { emptyState, failureState, noticesOf, skeleton, stateView } from "../shared/states.js";
import { PartList } from "./list.js";

/** Longer than the gap between a scanner's keys, so a whole burst makes one request. */
const typingPause = 110;
/** Nobody reads a row faster than this. An Enter that comes sooner was sent unseen. */
const glance = 200;

/** @type {Record<string, number | undefined>} */
const stepsByKey = { ArrowDown: 1, ArrowUp: -1, PageDown: 6, PageUp: -6 };

/** The dialog: what is typed, what is shown for it, and what Enter picks. */
export class SearchDialog {
  input = h("input", {
    role: "combobox",
    "aria-label": "Search parts",
    "aria-autocomplete": "list",
    "aria-controls": "parts",
    "aria-expanded": false,
    autocomplete: "off",
    autocapitalize: "off",
    autocorrect: "off",
    spellcheck: "false",
    enterkeyhint: "search",
    oninput: () => this.search(typingPause),
    onkeydown: (event) => this.#onKey(event),
  });

  #list = new PartList(this.input, {
    pick: (part) => this.#host.pick(part),
    loadMore: () => this.#shownAt < Infinity && this.#load(),
    announce: (text) => fill(this.#spoken, text),
  });
  #notices = h("div", { class: "notices" });
  #state = h("div");
  #tally = h("span", { class: "tally" });
  #spoken = h("div", { class: "unseen", role: "status" });

  /** @type {HTMLDialogElement} */
  element = h("dialog", { part: "dialog", "aria-label": "Search parts" },
    h("div", { class: "bar" },
      icon("search"),
      this.input,
      h("button", { class: "button", type: "button", onclick: () => this.element.close() }, "Close"),
    ),
    this.#notices,
    this.#list.element,
    this.#state,
    h("div", { class: "foot" }, keyHint("move", "↑", "↓"), keyHint("pick", "↵"), keyHint("records", "→"), keyHint("close", "esc"), this.#tally),
    this.#spoken,
  );

  #host;
  /** @type {Results | undefined} */
  #results;
  #timer = 0;
  /** When the answer to what is typed appeared. Infinity until it has. */
  #shownAt = Infinity;
  #enterIsWaiting = false;
  #hasMoved = false;

  /** @param {{find(query: string): Results, pick(part: Part): void}} host */
  constructor(host) {
    this.#host = host;
    assign(this.element, {
      onmousedown: (event) => event.target === this.element && this.element.close(),
      // To the host page these keys seem to come from no input, and would set off its shortcuts.
      onkeydown: (event) => event.stopPropagation(),
    });
  }

  /** Forgets the rows and drops any answer that is on its way. */
  reset() {
    this.#abandon();
    this.#list.clear();
    for (const part of [this.#notices, this.#state, this.#tally, this.#spoken]) fill(part);
  }

  /** @param {number} delay in milliseconds */
  search(delay) {
    this.#abandon();
    this.#results = this.#host.find(this.input.value.trim());
    this.#list.activate(-1);
    if (this.#list.isEmpty) fill(this.#state, skeleton());
    this.#setBusy(true);
    this.#timer = setTimeout(() => this.#load(), delay);
  }

  #abandon() {
    clearTimeout(this.#timer);
    this.#results?.cancel();
    this.#results = undefined;
    this.#shownAt = Infinity;
    this.#enterIsWaiting = this.#hasMoved = false;
  }

  async #load() {
    clearTimeout(this.#timer);
    const results = this.#results;
    const added = await results?.more();
    if (!results || !added) return;

    const isFirstPage = this.#shownAt === Infinity;
    if (isFirstPage) this.#list.clear();
    this.#list.append(added, results);
    this.#describe(results);
    if (!isFirstPage) return;

    this.#shownAt = performance.now();
    // Nothing is chosen for the user from a bare listing, or from near misses.
    if (results.query && added.length && !isNearMiss(added[0])) this.#list.activate(0);
    if (this.#enterIsWaiting) this.#pickExactHit();
  }

  /** @param {Results} results */
  #describe(results) {
    const state = this.#list.isEmpty && emptyState(results);
    const notices = noticesOf(results);
    if (results.error && !state) {
      notices.push({ code: "", message: `More rows could not be loaded. ${failureState(results.error).title}.` });
    }
    const retry = h("button", { class: "button", type: "button", onclick: () => this.#retry() }, "Try again");
    fill(this.#state, state && stateView(state, Boolean(results.error) && retry));
    fill(this.#notices, warningLines(notices));
    fill(this.#tally, !state && results.summary);
    fill(this.#spoken, state ? `${state.title}. ${state.text}` : [results.summary, ...notices.map(({ message }) => message)].join(". "));
    this.#setBusy(false);
  }

  /** @param {boolean} busy */
  #setBusy(busy) {
    this.element.classList.toggle("busy", busy);
    assign(this.#list.element, { "aria-busy": busy });
    if (busy) fill(this.#tally, "Searching…");
  }

  #retry() {
    this.input.focus();
    this.search(0);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.isComposing || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === "Enter") {
      event.preventDefault();
      if (!event.repeat) this.#onEnter(event.timeStamp);
    } else if (!event.shiftKey && this.#shownAt < Infinity && this.#navigate(event.key)) {
      event.preventDefault();
    }
  }

  /**
   * @param {string} key
   * @returns {boolean} whether the list took the key
   */
  #navigate(key) {
    const steps = stepsByKey[key];
    if (steps) {
      this.#hasMoved = true;
      this.#list.move(steps);
      return true;
    }
    if (key === "ArrowRight") return this.input.selectionStart === this.input.value.length && this.#list.expand(true);
    return key === "ArrowLeft" && this.#list.expand(false);
  }

  /** @param {number} pressedAt */
  #onEnter(pressedAt) {
    const part = this.#list.activePart;
    if (part && this.#shownAt < Infinity && (this.#hasMoved || pressedAt - this.#shownAt > glance)) {
      this.#host.pick(part);
      return;
    }
    // The next scan should replace this one, and not be added to it.
    this.input.select();
    if (this.#results?.error && this.#list.isEmpty) this.search(0);
    if (this.#shownAt < Infinity) {
      this.#pickExactHit();
    } else {
      this.#enterIsWaiting = true;
      this.#load();
    }
  }

  #pickExactHit() {
    const part = this.#results?.exactHit();
    if (part) this.#host.pick(part);
  }
}

/**
 * @param {string} action
 * @param {...string} keys
 */
function keyHint(action, ...keys) {
  return h("span", { class: "hint", "aria-hidden": true }, keys.map((key) => h("kbd", {}, key)), action);
}
