/** @import { Part } from "../shared/types.js" */
/** @import { Results } from "../shared/results.js" */
/** @import { Miss } from "./misses.js" */
/** @import { Entry } from "./pending.js" */
import { assign, fill, h } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { warningLines } from "../shared/part.js";
import { emptyState, failureState, noticesOf, skeleton, stateView } from "../shared/states.js";
import { isCharacter, scannerGap } from "./burst.js";
import { LineLog } from "./lines.js";
import { PartList } from "./list.js";
import { isTouchScreen, PendingInput } from "./pending.js";

/** Longer than the gap between a scanner's keys, so a whole burst makes one request. */
const typingPause = scannerGap + 10;

/** @type {Record<string, number | undefined>} */
const stepsByKey = { ArrowDown: 1, ArrowUp: -1, PageDown: 6, PageUp: -6 };

/**
 * @typedef {object} DialogHost
 * @property {(query: string) => Results} find
 * @property {(part: Part, query: string) => void} pick
 * @property {(miss: Miss, query: string) => boolean} notAdded
 * @property {() => void} changed
 * @property {() => void} close
 */

/** The dialog. It draws the answers and hands keys and clicks to PendingInput, which decides what they add. */
export class SearchDialog {
  pending = new PendingInput({
    pick: (part, query) => this.#host.pick(part, query),
    notAdded: (miss, query) => this.#host.notAdded(miss, query),
    clearInput: () => {
      this.input.value = "";
      this.clearAnswer();
    },
    changed: () => {
      this.#lines.draw(this.pending);
      this.#host.changed();
    },
  });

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
  });

  #list = new PartList(this.input, {
    click: (part, pressedAt) => this.pending.click(part, pressedAt),
    loadMore: () => this.#loadMore(),
    announce: (text) => fill(this.#spoken, text),
  });
  #lines = new LineLog({
    reopen: (entry) => this.#reopen(entry),
    dismiss: (entry) => {
      this.input.focus();
      this.pending.dismiss(entry);
    },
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
      h("button", { class: "button", type: "button", onclick: () => this.#host.close() }, "Close"),
    ),
    this.#notices,
    this.#list.element,
    this.#state,
    this.#lines.element,
    h("div", { class: "foot" }, keyHint("move", "↑", "↓"), keyHint("pick", "↵"), keyHint("records", "→"), keyHint("close", "esc"), this.#tally),
    this.#spoken,
  );

  #host;
  #timer = 0;
  #isPressOutside = false;

  /** @param {DialogHost} host */
  constructor(host) {
    this.#host = host;
    assign(this.element, {
      onkeydown: (event) => this.#onKey(event),
      onmousedown: (event) => this.#onPress(event),
      onclick: (event) => this.#isPressOutside && this.#isOutside(event) && host.close(),
    });
    // To the host page these seem to come from no input, and would set off its shortcuts or its own scanner code.
    for (const type of ["keydown", "keypress", "keyup"]) this.element.addEventListener(type, (event) => event.stopPropagation());
  }

  clearAnswer() {
    clearTimeout(this.#timer);
    this.#list.clear();
    for (const part of [this.#notices, this.#state, this.#tally, this.#spoken]) fill(part);
    this.#setBusy(false);
  }

  /**
   * Searches for the input's text.
   * @param {number} delay in milliseconds
   * @param {Entry} [replaces]
   */
  search(delay, replaces) {
    clearTimeout(this.#timer);
    const entry = this.pending.type(this.#host.find(this.input.value.trim()), replaces);
    this.#list.activate(-1);
    fill(this.#state, this.#list.isEmpty && skeleton());
    this.#setBusy(true);
    this.#lines.draw(this.pending);
    this.#timer = setTimeout(() => this.#showFirstPage(entry), delay);
  }

  /**
   * Enters the input's text.
   * @param {number} pressedAt
   * @param {{isScan?: boolean}} [known] what is known of a text whose keys the dialog did not see
   */
  enter(pressedAt, { isScan } = {}) {
    const entry = this.pending.current;
    if (!entry) return;
    entry.isScan ||= isScan;
    // The next scan should replace this one, and not be added to it.
    this.input.focus();
    this.input.select();
    this.#showFirstPage(entry);
    this.pending.enter(pressedAt, this.#list.activePart);
  }

  /** Acts now on a click that waits to see whether it is a double one. */
  finishClick() {
    this.#list.finishClick();
  }

  /** @param {Entry} entry */
  async #showFirstPage(entry) {
    const { results } = entry;
    await results.firstPage();
    if (entry !== this.pending.current || entry.shownAt < Infinity) return;
    this.#list.clear();
    this.#list.append(results.parts, results);
    this.#describe(results);
    entry.shownAt = performance.now();
    const { suggestion } = this.pending;
    if (suggestion) this.#list.activate(results.parts.indexOf(suggestion));
    if (entry.earlySteps) this.#list.move(entry.earlySteps);
  }

  async #loadMore() {
    const entry = this.pending.current;
    if (!entry || entry.shownAt === Infinity) return;
    const added = await entry.results.more();
    if (!added || entry !== this.pending.current) return;
    this.#list.append(added, entry.results);
    this.#describe(entry.results);
  }

  /** @param {Results} results */
  #describe(results) {
    const state = this.#list.isEmpty && emptyState(results);
    const notices = noticesOf(results);
    const pagingFailure = !state && results.error ? [{ code: "", message: `More rows could not be loaded. ${failureState(results.error).title}.` }] : [];
    const retry = Boolean(results.error) && h("button", { class: "button", type: "button", onclick: () => this.#retry() }, "Try again");
    if (this.#state.matches(":focus-within")) this.input.focus();
    fill(this.#state, state ? stateView(state, retry) : retry && h("div", { class: "paging-failure" }, warningLines(pagingFailure), retry));
    fill(this.#notices, warningLines(notices));
    fill(this.#tally, !state && results.summary);
    const messages = [...notices, ...pagingFailure].map(({ message }) => message);
    fill(this.#spoken, state ? `${state.title}. ${state.text}` : [results.summary, ...messages].join(". "));
    this.#setBusy(false);
  }

  /** @param {boolean} busy */
  #setBusy(busy) {
    this.element.classList.toggle("busy", busy);
    assign(this.#list.element, { "aria-busy": busy });
    if (busy) fill(this.#tally, "Searching…");
  }

  #retry() {
    const entry = this.pending.current;
    this.input.focus();
    if (!this.#list.isEmpty) this.#loadMore();
    else if (entry?.miss) this.#reopen(entry);
    else this.search(0);
  }

  /**
   * Puts an entry that was not added back into the input. One that only failed is entered again.
   * @param {Entry} entry
   */
  #reopen(entry) {
    this.input.value = entry.results.query;
    this.input.focus();
    this.input.select();
    this.search(0, entry);
    if (entry.miss?.canRetry) this.enter(performance.now());
  }

  /** @param {KeyboardEvent & {target: Element}} event */
  #onKey(event) {
    if (event.isComposing) return;
    const isOnButton = event.target.matches("button");
    if (isCharacter(event) && !(isOnButton && event.key === " ")) {
      if (!event.repeat) this.pending.burst.add(event);
      this.#list.finishClick();
      // Wherever the focus is, the character then lands in the input.
      this.input.focus();
    } else if (event.altKey || event.ctrlKey || event.metaKey) {
      return;
    } else if ((event.key === "Enter" && !isOnButton) || (event.key === "Tab" && this.pending.burst.isScan(event.timeStamp))) {
      event.preventDefault();
      if (!event.repeat) this.#onEnter(event.timeStamp);
    } else if (event.key === "Backspace" || event.key === "Delete") {
      this.input.focus();
    } else if (!event.shiftKey && event.target !== this.#lines.element && this.#navigate(event.key)) {
      event.preventDefault();
      this.input.focus();
    }
  }

  /** @param {number} pressedAt */
  #onEnter(pressedAt) {
    this.#list.finishClick();
    const entry = this.pending.current;
    const hasFailed = entry?.results.error && !entry.results.answer && !this.pending.waiting.includes(entry);
    if (hasFailed) this.search(0, entry.miss && entry);
    this.enter(pressedAt);
  }

  /**
   * @param {string} key
   * @returns {boolean} whether the list took the key
   */
  #navigate(key) {
    const steps = stepsByKey[key];
    if (steps) {
      if (this.pending.move(steps)) this.#list.move(steps);
      return true;
    }
    if (key === "ArrowRight") return this.input.selectionStart === this.input.value.length && this.#list.expand(true);
    return key === "ArrowLeft" && this.#list.expand(false);
  }

  /**
   * The input keeps the focus, unless the press is on a control or may start to select text.
   * @param {MouseEvent & {target: Element}} event
   */
  #onPress(event) {
    this.#isPressOutside = this.#isOutside(event);
    const maySelect = !isTouchScreen() && event.target.closest("[role=listbox], .lines");
    if (!maySelect && !event.target.closest("input, button")) event.preventDefault();
  }

  /**
   * The backdrop's events have the dialog as their target, and so have those of its own empty space.
   * @param {MouseEvent} event
   */
  #isOutside({ target, x, y }) {
    const { left, right, top, bottom } = this.element.getBoundingClientRect();
    return target === this.element && (x < left || x > right || y < top || y > bottom);
  }
}

/**
 * @param {string} action
 * @param {...string} keys
 */
function keyHint(action, ...keys) {
  return h("span", { class: "hint", "aria-hidden": true }, keys.map((key) => h("kbd", {}, key)), action);
}
