/** A scanner's keys are no further apart on average, in milliseconds. */
export const scannerGap = 100;
/** A radio link or a busy page can stall a scan, but for no longer than this. */
export const longestStall = 250;

/** A run of keys, timed to tell a scanner from a person. */
export class Burst {
  keys = 0;
  #firstAt = 0;
  #lastAt = 0;

  /** @param {number} pressedAt */
  add(pressedAt) {
    if (!this.keys) this.#firstAt = pressedAt;
    this.#lastAt = pressedAt;
    this.keys++;
  }

  reset() {
    this.keys = 0;
  }

  /**
   * Keeps only a last key that came after that moment.
   * @param {number} moment
   */
  forgetBefore(moment) {
    const hasLaterKey = this.keys > 0 && this.#lastAt > moment;
    this.reset();
    if (hasLaterKey) this.add(this.#lastAt);
  }

  /**
   * Whether keys are still coming at a scanner's speed.
   * @param {number} now
   */
  isUnderWay(now) {
    return this.keys > 0 && now - this.#lastAt <= longestStall && this.#meanGap(now) <= scannerGap;
  }

  /**
   * A person can roll over a few keys quickly, so a short run must be faster than a long one.
   * @param {number} endedAt when its Enter or Tab came
   */
  isScan(endedAt) {
    return this.keys >= 3 && this.isUnderWay(endedAt) && (this.keys >= 5 || this.#meanGap(endedAt) <= scannerGap / 2);
  }

  /** @param {number} now */
  #meanGap(now) {
    return (now - this.#firstAt) / this.keys;
  }
}

/**
 * Whether a key types a character.
 * @param {KeyboardEvent} event
 */
export function isCharacter(event) {
  return /^.$/u.test(event.key) && (event.getModifierState("AltGraph") || !(event.ctrlKey || event.metaKey || event.altKey));
}
