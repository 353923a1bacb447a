/** A scanner's keys are no further apart on average, in milliseconds. */
export const scannerGap = 100;
/** A radio link or a busy page can stall a scan, but for no longer than this. */
export const longestStall = 250;
/** Nobody types with so little time between keys. */
const inhumanGap = 50;

/** The keys since the last pause, timed to tell a scanner from a person. */
export class Burst {
  /** @type {KeyboardEvent[]} */
  #keys = [];

  get isEmpty() {
    return this.#keys.length === 0;
  }

  /** Whether the keys end in a word in small letters, as a person's text does and a label's hardly ever. */
  get endsInWord() {
    return /(^|\s)\p{L}\p{Ll}{2,}[,.!?]?$/u.test(this.#keys.map(({ key }) => key).join(""));
  }

  /** Whether only a scanner can have sent the keys, however late their Enter comes. */
  get isTooFastForHands() {
    return this.#keys.length >= 5 && this.#meanGap(this.#lastAt) <= inhumanGap;
  }

  /** @param {KeyboardEvent} event */
  add(event) {
    if (event.timeStamp - this.#lastAt > longestStall) this.reset();
    this.#keys.push(event);
  }

  reset() {
    this.#keys = [];
  }

  /** @param {number} moment */
  forgetBefore(moment) {
    this.#keys = this.#keys.filter(({ timeStamp }) => timeStamp > moment);
  }

  /**
   * Whether keys are still coming at a scanner's speed.
   * @param {number} now
   */
  isUnderWay(now) {
    return now - this.#lastAt <= longestStall && this.#meanGap(now) <= scannerGap;
  }

  /**
   * A person can roll over a few keys or a word quickly, so those must be faster than a long code.
   * @param {number} endedAt when its Enter or Tab came
   */
  isScan(endedAt) {
    const isLongCode = this.#keys.length >= 5 && !this.endsInWord;
    return this.#keys.length >= 3 && this.isUnderWay(endedAt) && (isLongCode || this.#meanGap(endedAt) <= inhumanGap);
  }

  get #lastAt() {
    return this.#keys.at(-1)?.timeStamp ?? -Infinity;
  }

  /** @param {number} now */
  #meanGap(now) {
    return (now - this.#keys[0].timeStamp) / this.#keys.length;
  }
}

/**
 * Whether a key types a character.
 * @param {KeyboardEvent} event
 */
export function isCharacter(event) {
  return /^.$/u.test(event.key) && (event.getModifierState("AltGraph") || !(event.ctrlKey || event.metaKey || event.altKey));
}
