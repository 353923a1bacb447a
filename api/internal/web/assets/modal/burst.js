/** A scanner leaves no longer gap between two keys, in milliseconds. */
export const longestGap = 100;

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

  /** @param {number} now */
  isUnderWay(now) {
    return this.keys > 0 && now - this.#lastAt <= longestGap;
  }

  /**
   * A person can roll over a few keys quickly, so a short run must be faster than a long one.
   * @param {number} endedAt when its Enter or Tab came
   */
  isScan(endedAt) {
    const meanGap = (endedAt - this.#firstAt) / this.keys;
    return this.keys >= 3 && this.isUnderWay(endedAt) && meanGap <= (this.keys < 8 ? longestGap / 2 : longestGap);
  }
}

/**
 * Whether a key types a character.
 * @param {KeyboardEvent} event
 */
export function isCharacter(event) {
  return /^.$/u.test(event.key) && (event.getModifierState("AltGraph") || !(event.ctrlKey || event.metaKey || event.altKey));
}
