/** @import { CheckedLine, Choice, Draft, MatchAnswer, Pick, Skipped } from "./types.js" */
import { fileQuery } from "../file-options.js";
import { messageOf } from "../messages.js";
import { clientOfThisSession } from "../session.js";
import { Lessons } from "./lessons.js";
import { lineKeys } from "./line-keys.js";

/** A checked order. The server works out every result, and this only holds the choices and asks again. */
export class Order {
  /** @type {CheckedLine[]} */
  lines = [];
  /** @type {Skipped[]} */
  skipped = [];
  /** Why the latest changes have no answer. */
  failure = "";
  isBusy = false;
  /** How many choices date from before the text was edited. It may be another order by now. */
  carriedOver = 0;
  /** Resolves when every change so far has been answered and remembered, or has failed. */
  finished = Promise.resolve();
  onChange = () => {};

  #client = clientOfThisSession();
  #draft;
  #keepDraft;
  #needsCheck = false;

  /**
   * @param {Draft} draft must not be edited until this has finished
   * @param {{keepDraft: () => Promise<void>, mayRemember: boolean}} options
   */
  constructor(draft, { keepDraft, mayRemember }) {
    this.#draft = draft;
    this.#keepDraft = keepDraft;
    this.customer = draft.customer;
    this.fileName = draft.file?.name ?? "pasted order.txt";
    this.mayRemember = mayRemember;
    this.lessons = new Lessons(this.#client, draft, keepDraft);
  }

  /**
   * Reads the order without picks, since only then is it known which line each choice belongs to.
   * @param {AbortSignal} signal
   */
  async open(signal) {
    const draft = this.#draft;
    const isEdited = draft.countedRevision !== draft.revision;
    /** @type {MatchAnswer} */
    const { results, skipped = [] } = await (await this.#match("json", [], !isEdited)).json();
    signal.throwIfAborted();
    if (results.length + skipped.length === 0) throw new Error("The order has no lines.");
    draft.countedRevision = draft.revision;
    const keys = lineKeys(results, draft.revision);
    this.lines = results.map((result, index) => ({ key: keys[index], result, answeredPick: undefined, offered: partsIn(result) }));
    this.skipped = skipped;
    const chosen = this.#picks().filter(Boolean).length;
    if (isEdited) this.carriedOver = chosen;
    if (chosen > 0 || draft.lessons.length > 0) await this.#checkAgain();
  }

  /** @param {CheckedLine} line */
  choiceOf({ key }) {
    return this.#choicesFor(this.customer).get(key);
  }

  /** @param {CheckedLine} line */
  isAwaitingAnswer(line) {
    return this.choiceOf(line)?.pick !== line.answeredPick;
  }

  /**
   * @param {CheckedLine} line
   * @param {Choice | undefined} choice none undoes it
   */
  choose({ key }, choice) {
    const choices = this.#choicesFor(this.customer);
    if (choice) choices.set(key, choice);
    else choices.delete(key);
    this.lessons.failures.delete(key);
    this.#checkAgain();
  }

  /** The other customers for whom choices were made on these lines, each with the lines. */
  choicesForOthers() {
    return [...this.#draft.choices]
      .map(([customer, choices]) => ({ customer, lines: this.lines.filter(({ key }) => choices.has(key)) }))
      .filter(({ customer, lines }) => customer !== this.customer && lines.length > 0);
  }

  /**
   * Corrects an order that was checked for the wrong customer, whose entries are then taken back.
   * @param {string} customer
   */
  moveChoicesFrom(customer) {
    const theirs = this.#choicesFor(customer);
    for (const line of this.lines) {
      const choice = theirs.get(line.key);
      if (theirs.delete(line.key)) this.choose(line, this.choiceOf(line) ?? choice);
    }
  }

  retry() {
    this.lessons.failures.clear();
    return this.#checkAgain();
  }

  async csv() {
    await this.finished;
    return (await this.#match("csv", this.#picks())).blob();
  }

  /** @param {string} customer */
  #choicesFor(customer) {
    const choices = this.#draft.choices.get(customer) ?? new Map();
    this.#draft.choices.set(customer, choices);
    return /** @type {Map<string, Choice>} */ (choices);
  }

  #picks() {
    return this.lines.map((line) => this.choiceOf(line)?.pick);
  }

  /** One request is under way at a time. Changes that are made meanwhile go into the next. */
  #checkAgain() {
    this.#needsCheck = true;
    this.failure = "";
    const kept = this.#keepDraft();
    if (!this.isBusy) {
      this.isBusy = true;
      this.finished = kept.then(() => this.#catchUp());
    }
    this.onChange();
    return this.finished;
  }

  async #catchUp() {
    try {
      while (this.#needsCheck) {
        this.#needsCheck = false;
        const picks = this.#picks();
        await this.lessons.takeBackOutdated();
        this.#take(await (await this.#match("json", picks)).json(), picks);
        this.onChange();
        // A new entry may settle other lines too.
        if (this.mayRemember && (await this.lessons.learn(this.lines))) this.#needsCheck = true;
      }
    } catch (error) {
      this.failure = messageOf(error);
    }
    this.isBusy = false;
    this.onChange();
  }

  /**
   * Takes the results of the lines that have not been changed again since they were sent.
   * @param {MatchAnswer} answer
   * @param {(Pick | undefined)[]} picks
   */
  #take({ results }, picks) {
    for (const [index, line] of this.lines.entries()) {
      if (this.choiceOf(line)?.pick !== picks[index]) continue;
      line.result = results[index];
      line.answeredPick = picks[index];
      if (!line.answeredPick) line.offered = partsIn(line.result);
    }
  }

  /**
   * @param {"json" | "csv"} format
   * @param {(Pick | undefined)[]} picks by line
   */
  #match(format, picks, recheck = true) {
    const { connection, file, text, options } = this.#draft;
    const body = new FormData();
    body.set("file", new Blob([file?.content ?? text]), this.fileName);
    if (picks.some(Boolean)) body.set("picks", JSON.stringify({ ...picks }));
    const query = { connectionId: connection, customerId: this.customer || null, recheck, format, ...fileQuery(options) };
    return this.#client.request("api/erp/parts/match", { method: "POST", query, body });
  }
}

/** @param {CheckedLine["result"]} result */
function partsIn({ part, candidates }) {
  return part ? [part, ...candidates] : candidates;
}
