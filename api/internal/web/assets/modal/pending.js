// The one owner of input that is not yet a line. Nothing else in the modal may pick a part.
//
// A line is added only if someone chose it: by a click on a row, or by Enter on the highlighted row, once the row
// was there to be seen. Any other Enter takes the text's one exact hit, or nothing.
// No line is lost in silence: whatever was entered waits its turn, and ends as a pick or as not added, with the reason.

/** @import { Part } from "../shared/types.js" */
/** @import { Results } from "../shared/results.js" */
/** @import { Miss } from "./misses.js" */
import { Burst } from "./burst.js";
import { missOf } from "./misses.js";

/** Nobody reads a row in fewer milliseconds. An Enter that comes sooner was sent unseen. */
const glance = 200;

/**
 * One text, from its last key until it is added or dismissed.
 * @typedef {object} Entry
 * @property {Results} results
 * @property {number} shownAt when its answer appeared, or Infinity until it has
 * @property {number} earlySteps the arrow keys that came before its answer
 * @property {boolean} [hasMoved] the person moved among its rows
 * @property {boolean} [isEntered] Enter was pressed for it, so the next key starts another entry
 * @property {boolean} [isScan] it is a code or came from a scanner. For other text, Enter may only ask for rows
 * @property {boolean} [isAnswered]
 * @property {boolean} [isOverlooked] it was not added, and a later entry had taken the screen by then
 * @property {Entry} [replaces] an entry that was not added, and that this one tries again
 * @property {Part} [part] what it adds
 * @property {Miss} [miss] why it adds nothing
 */

/**
 * @typedef {object} PendingHost
 * @property {(part: Part, query: string) => void} pick
 * @property {(miss: Miss, query: string) => boolean} notAdded answers false if the host page has dealt with it
 * @property {() => void} clearInput
 * @property {() => void} changed
 */

export class PendingInput {
  /** @type {Entry | undefined} what the input holds */
  current;
  /** @type {Entry[]} in the order of their Enter keys */
  waiting = [];
  /** @type {Entry[]} these outlast the dialog's closing */
  notAdded = [];
  /** @type {Part[]} since the dialog was opened */
  added = [];
  /** The keys of the text that is not yet entered. */
  burst = new Burst();
  /** Whether a code was ever entered, so that a scan may follow any pick. */
  hasScanned = false;

  #host;

  /** @param {PendingHost} host */
  constructor(host) {
    this.#host = host;
  }

  /** The text that is typed and not yet entered. */
  get unentered() {
    return this.current?.isEntered ? "" : (this.current?.results.query ?? "");
  }

  /** Whether the dialog can close without losing or hiding anything. */
  get isSettled() {
    return !this.waiting.length && !this.unentered && this.burst.isEmpty && !this.notAdded.some((entry) => entry.isOverlooked);
  }

  /** The row that Enter takes unless the person moves: the exact hit, or the best match for words. */
  get suggestion() {
    const results = this.current?.results;
    if (!results) return undefined;
    const [first] = results.parts;
    const isByWords = ["text", "customer_name"].includes(first?.matchedBy ?? "") && hasWord(results.query) && !results.isNotForSale;
    return results.exactHit() ?? (isByWords && !isTouchScreen() ? first : undefined);
  }

  /**
   * The input has a new text. The search for the last one is dropped, unless it was entered.
   * @param {Results} results
   * @param {Entry} [replaces]
   */
  type(results, replaces) {
    this.#dropCurrent();
    if (!results.query) this.burst.reset();
    this.current = { results, replaces, isScan: Boolean(replaces), shownAt: Infinity, earlySteps: 0 };
    return this.current;
  }

  /**
   * An arrow key.
   * @param {number} steps
   * @returns {boolean} whether there are rows to move among. If not, the steps are kept for the answer.
   */
  move(steps) {
    const entry = this.current;
    if (!entry) return false;
    if (entry.shownAt < Infinity) entry.hasMoved = true;
    else entry.earlySteps += steps;
    return entry.shownAt < Infinity;
  }

  /**
   * A click on a row of the current text.
   * @param {Part} part
   * @param {number} pressedAt
   */
  click(part, pressedAt) {
    const entry = this.current;
    if (!entry?.results.parts.includes(part) || pressedAt < entry.shownAt) return;
    this.burst.forgetBefore(pressedAt);
    this.#choose(entry, part);
  }

  /**
   * Enter, or a scanner's Tab.
   * @param {number} pressedAt
   * @param {Part} [highlighted]
   */
  enter(pressedAt, highlighted) {
    const entry = this.current;
    if (!entry) return;
    const { query } = entry.results;
    const isSeen = entry.hasMoved || pressedAt - entry.shownAt > glance;
    entry.isScan ||= Boolean(query) && (this.burst.isScan(pressedAt) || !hasWord(query));
    this.hasScanned ||= entry.isScan && !entry.hasMoved;
    this.burst.reset();
    if (highlighted && isSeen) {
      this.#choose(entry, highlighted);
    } else if (!entry.isEntered && query) {
      // Some scanners end a code with two keys, and only the first enters it.
      this.#awaitExactHit(entry);
    }
  }

  /**
   * Gives up all that waits, as not added.
   * @param {Miss} miss
   */
  abandon(miss) {
    const abandoned = this.waiting.splice(0);
    this.#dropCurrent();
    this.added = [];
    for (const entry of abandoned) {
      entry.results.cancel();
      this.#reportMiss(entry, miss);
    }
    this.#host.changed();
  }

  /** Under another catalog or customer a code may name another good, so it must be seen before it is added. */
  forbidRetries() {
    for (const entry of this.notAdded) entry.miss &&= { ...entry.miss, canRetry: false };
    this.notAdded = [...this.notAdded];
    this.#host.changed();
  }

  /** The dialog has closed, and its next opening starts afresh. */
  endSession() {
    this.burst.reset();
    for (const entry of this.notAdded) entry.isOverlooked = false;
  }

  /** @param {...(Entry | undefined)} entries */
  dismiss(...entries) {
    if (this.notAdded.some((entry) => entries.includes(entry))) this.notAdded = this.notAdded.filter((entry) => !entries.includes(entry));
    this.#host.changed();
  }

  /**
   * @param {Entry} entry
   * @param {Part} part
   */
  #choose(entry, part) {
    entry.part = part;
    this.#enqueue(entry);
    this.#clearInput();
    this.#deliver();
  }

  /** @param {Entry} entry */
  async #awaitExactHit(entry) {
    this.#enqueue(entry);
    // An arrow key before the Enter asked for some other row than the first, which nobody has seen yet.
    const wantsOtherRow = entry.earlySteps !== 0;
    await entry.results.firstPage();
    entry.isAnswered = true;
    if (!wantsOtherRow || entry.results.parts.length === 1) entry.part ??= entry.results.exactHit();
    this.#deliver();
  }

  /** @param {Entry} entry */
  #enqueue(entry) {
    entry.isEntered = true;
    if (!this.waiting.includes(entry)) this.waiting.push(entry);
    this.dismiss(entry, entry.replaces);
  }

  /** Settles the entries at the head of the queue. A listener may close the dialog in between, which empties it. */
  #deliver() {
    while (this.waiting[0]?.part || this.waiting[0]?.isAnswered) {
      const [entry] = this.waiting.splice(0, 1);
      const isOnScreen = entry === this.current;
      const isPlainSearch = isOnScreen && !entry.isScan && entry.results.parts.length > 0;
      if (entry.part) {
        if (isOnScreen) this.#clearInput();
        this.added.push(entry.part);
        this.#host.pick(entry.part, entry.results.query);
      } else if (!isPlainSearch) {
        entry.isOverlooked = !isOnScreen;
        this.#reportMiss(entry, missOf(entry.results));
      }
    }
    this.#host.changed();
  }

  /**
   * @param {Entry} entry
   * @param {Miss} miss
   */
  #reportMiss(entry, miss) {
    entry.miss = miss;
    if (this.#host.notAdded(miss, entry.results.query)) this.notAdded = [...this.notAdded, entry];
  }

  #clearInput() {
    this.#dropCurrent();
    this.#host.clearInput();
  }

  #dropCurrent() {
    if (this.current && !this.waiting.includes(this.current)) this.current.results.cancel();
    this.current = undefined;
  }
}

/** On a touch screen, Enter is the Search key, which asks to see the rows. */
export function isTouchScreen() {
  return matchMedia("(pointer: coarse)").matches;
}

/**
 * Whether a text has a word of letters alone, which few codes have.
 * @param {string} text
 */
function hasWord(text) {
  return /(^|\s)\p{L}[\p{L}\p{M}'’]*,?(\s|$)/u.test(text);
}
