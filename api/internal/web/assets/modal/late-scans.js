import { Burst, isCharacter, longestStall, scannerGap } from "./burst.js";

/** How late, in milliseconds, a scanner's Enter may come. */
const latestEnter = 1000;

/**
 * Keeps the scans that follow the dialog's closing out of the host page.
 * One key does not tell a scanner from a person, so keys are held for a moment. A person's are then handed on.
 * The watch ends there, and when the focus moves: the page may want the next scan in a field of its own.
 */
export class LateScans {
  #burst = new Burst();
  /** @type {KeyboardEvent[]} */
  #held = [];
  #start = "";
  #startedAt = 0;
  #timer = 0;
  #watch = new AbortController();
  #trigger;
  #onScan;

  /**
   * @param {Element} trigger the modal's button, which takes a scan by itself
   * @param {(code: string) => void} onScan
   */
  constructor(trigger, onScan) {
    this.#trigger = trigger;
    this.#onScan = onScan;
  }

  /**
   * @param {{expectsMore: boolean, start: string}} scans whether whole scans may follow, and the start of one that was cut off
   */
  watch({ expectsMore, start }) {
    this.stop();
    if (!expectsMore && !start) return;
    this.#watch = new AbortController();
    const options = { capture: true, signal: this.#watch.signal };
    addEventListener("keydown", (event) => this.#onKey(event), options);
    for (const type of /** @type {const} */ (["keypress", "keyup"])) addEventListener(type, (event) => isModifier(event) || swallow(event), options);
    addEventListener("pointerdown", () => this.stop(), options);
    const field = focusedElement();
    addEventListener("focusin", () => {
      // A scan that is under way is seen to its end, since half of it is of no use to any field.
      // A return from another window focuses the same field again.
      if (!this.#start && !this.#held.length && focusedElement() !== field) this.stop();
    }, options);
    this.#start = start;
    this.#startedAt = performance.now();
    if (start) this.#timer = setTimeout(() => this.stop(), longestStall);
  }

  /** Ends the watch, and hands the keys that it holds to the page. */
  stop() {
    this.#watch.abort();
    for (const event of this.#takeHeld()) {
      const isWanted = focusedElement()?.dispatchEvent(new KeyboardEvent("keydown", event));
      // Unlike setting a value, this keeps the caret, the undo history and a framework's state right.
      if (isWanted) document.execCommand("insertText", false, event.key);
      focusedElement()?.dispatchEvent(new KeyboardEvent("keyup", event));
    }
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (isModifier(event)) return;
    const endsCode = event.key === "Enter" || event.key === "Tab";
    if (endsCode && (this.#start || this.#burst.isTooFastForHands || this.#burst.isScan(event.timeStamp))) {
      swallow(event);
      const code = this.#start + this.#takeHeld().map(({ key }) => key).join("");
      this.stop();
      this.#onScan(code);
    } else if (endsCode && !this.#held.length && event.timeStamp - this.#startedAt <= scannerGap) {
      swallow(event); // Some scanners end a code with two keys.
    } else if (this.#canHold(event)) {
      swallow(event);
      this.#held.push(event);
      this.#burst.add(event);
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.stop(), this.#burst.isTooFastForHands ? latestEnter : longestStall);
    } else if (this.#burst.isScan(event.timeStamp) && !isCharacter(event) && !isEditingKey(event)) {
      swallow(event); // A scanner sends the separator in a GS1 code as a control key.
    } else {
      this.stop();
    }
  }

  /**
   * Slow keys and sentences are a person's. A script cannot hand on a key that presses a button, or that sets a date or a choice.
   * @param {KeyboardEvent} event
   */
  #canHold(event) {
    if (!isCharacter(event) || event.repeat || event.isComposing) return false;
    if (this.#held.length >= 3 && !this.#burst.isUnderWay(event.timeStamp)) return false;
    if (event.key === " " && this.#burst.endsInWord) return false;
    if (this.#start || this.#held.length) return true;
    const field = focusedElement();
    return event.key !== " " && field !== this.#trigger && !field?.matches("select, [type^=date], [type=time], [type=month], [type=week]");
  }

  #takeHeld() {
    clearTimeout(this.#timer);
    this.#burst.reset();
    this.#start = "";
    return this.#held.splice(0);
  }
}

/** @param {KeyboardEvent} event */
function isModifier({ key }) {
  return ["Shift", "CapsLock", "AltGraph"].includes(key);
}

/** @param {KeyboardEvent} event */
function isEditingKey({ key }) {
  return /^(Backspace|Delete|Arrow|Home|End|Escape)/.test(key);
}

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

function focusedElement() {
  let element = document.activeElement;
  while (element?.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
  return element;
}
