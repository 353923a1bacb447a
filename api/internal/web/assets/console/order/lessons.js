/** @import { CheckedLine, Draft, Lesson } from "./types.js" */
/** @import { CustomerPart } from "../types.js" */
/** @import { Client } from "../../shared/client.js" */
import { CustomerBook, termsOf } from "../customers/book.js";
import { messageOf } from "../messages.js";

/** Keeps the customers' entries in step with the picks of one draft. Its calls must not overlap. */
export class Lessons {
  /** @type {Map<string, string>} What went wrong, by the key of the line. Such a line is left alone until it is taken off. */
  failures = new Map();

  #client;
  #draft;
  #keepDraft;

  /**
   * @param {Client} client
   * @param {Draft} draft
   * @param {() => Promise<void>} keepDraft
   */
  constructor(client, draft, keepDraft) {
    this.#client = client;
    this.#draft = draft;
    this.#keepDraft = keepDraft;
  }

  /** @param {CheckedLine} line */
  of({ key }) {
    return this.#draft.lessons.find(({ customer, lineKey }) => lineKey === key && customer === this.#draft.customer);
  }

  /**
   * The later lesson that wrote over this one, as a second line with the same number does.
   * @param {Lesson} lesson
   */
  successorOf(lesson) {
    const { lessons } = this.#draft;
    const later = lessons.slice(lessons.indexOf(lesson) + 1);
    return later.find(({ customer, replaced }) => customer === lesson.customer && saySame(replaced, lesson.entry));
  }

  /**
   * Takes back what was saved for picks that have since changed. That comes before the order is
   * checked again, or the old entry's factor and price would shape the new answer.
   */
  async takeBackOutdated() {
    for (const lesson of this.#draft.lessons.toReversed()) {
      const choice = this.#draft.choices.get(lesson.customer)?.get(lesson.lineKey);
      const stands = lesson.isSaved && choice?.pick === lesson.pick && !choice.isThisOrderOnly;
      if (!stands) await this.#attempt(lesson.lineKey, `The earlier pick may still be remembered for ${lesson.customer}`, () => this.#takeBack(lesson));
    }
  }

  /**
   * Saves the entry of each line that a pick has settled.
   * @param {CheckedLine[]} lines
   * @returns {Promise<boolean>} whether any was saved
   */
  async learn(lines) {
    const { customer, choices } = this.#draft;
    let hasLearned = false;
    for (const line of lines) {
      const { key, answeredPick: pick, result: { remember: entry, needsReview } } = line;
      const choice = choices.get(customer)?.get(key);
      if (!entry || needsReview || !choice || choice.pick !== pick || choice.isThisOrderOnly || this.of(line)) continue;
      await this.#attempt(key, `This was not remembered for ${customer}`, async () => {
        await this.#save({ customer, lineKey: key, pick, entry, replaced: undefined, isSaved: false });
        hasLearned = true;
      });
    }
    return hasLearned;
  }

  /** @param {Lesson} lesson */
  async #save(lesson) {
    const book = this.#bookOf(lesson);
    lesson.replaced = await book.find(lesson.entry);
    // The draft has it first, so that it can be taken back even if the tab closes before the answer.
    this.#draft.lessons.push(lesson);
    await this.#keepDraft();
    await book.save(lesson.entry);
    // The server tidies an entry, and it is known again by what was stored.
    const stored = await book.find(lesson.entry);
    if (stored?.partId === lesson.entry.partId) lesson.entry = termsOf(stored);
    lesson.isSaved = true;
  }

  /** @param {Lesson} lesson */
  async #takeBack(lesson) {
    const book = this.#bookOf(lesson);
    const successor = this.successorOf(lesson);
    // What another line or another person has saved since then stays.
    if (!successor?.isSaved && saySame(await book.find(lesson.entry), lesson.entry)) {
      await (lesson.replaced?.part ? book.restore(lesson.replaced) : book.forget(lesson.entry));
    }
    if (successor) successor.replaced = lesson.replaced;
    this.#draft.lessons = this.#draft.lessons.filter((each) => each !== lesson);
  }

  /**
   * @param {string} lineKey
   * @param {string} consequence of a failure
   * @param {() => Promise<void>} change
   */
  async #attempt(lineKey, consequence, change) {
    if (this.failures.has(lineKey)) return;
    await change().catch((error) => this.failures.set(lineKey, `${consequence}: ${messageOf(error)}`));
    await this.#keepDraft();
  }

  /** @param {Lesson} lesson */
  #bookOf({ customer }) {
    return new CustomerBook(this.#client, this.#draft.connection, customer);
  }
}

/**
 * @param {CustomerPart | undefined} a
 * @param {CustomerPart} b
 */
export function saySame(a, b) {
  return a !== undefined && JSON.stringify(termsOf(a)) === JSON.stringify(termsOf(b));
}
