/** @import { Answer, Part } from "./types.js" */
/** @import { Client, Scope } from "./client.js" */
import { countOf, refOf } from "./format.js";

const pageSize = 20;
const deepestRow = 10_000;

/** The rows of one query, a page at a time. Once cancelled it takes in no further answer. */
export class Results {
  /** @type {Part[]} */
  parts = [];
  /** @type {Answer | undefined} the latest page */
  answer;
  /** @type {unknown} why the latest page failed */
  error;
  loading = false;

  #seen = new Set();
  #abort = new AbortController();
  /** @type {Promise<unknown> | undefined} */
  #firstPage;
  #client;
  #scope;

  /**
   * @param {Client} client
   * @param {Scope} scope
   * @param {string} query
   */
  constructor(client, scope, query) {
    this.#client = client;
    this.#scope = scope;
    this.query = query;
  }

  get hasMore() {
    return !this.answer || (this.answer.hasMore && this.answer.page * pageSize < deepestRow);
  }

  /** Whether the query is the code of an intermediate. */
  get isNotForSale() {
    return Boolean(this.answer?.warnings.some(({ code }) => code === "not_for_sale"));
  }

  get summary() {
    if (!this.answer) return "";
    const { total, totalIsExact } = this.answer;
    const counted = this.parts.some(isNearMiss) ? countOf(total, "near miss", "near misses") : countOf(total, "part");
    return totalIsExact ? counted : `About ${counted}`;
  }

  /** Waits for the first page or its failure. It is fetched once, however many wait. */
  firstPage() {
    this.#firstPage ??= this.more();
    return this.#firstPage;
  }

  /**
   * Fetches the next page.
   * @returns {Promise<Part[] | null>} the new rows, which are none after a failure; null when there is nothing new to show
   */
  async more() {
    if (this.loading || !this.hasMore) return null;
    const { signal } = this.#abort;
    const request = { q: this.query, page: (this.answer?.page ?? 0) + 1, limit: pageSize };
    /** @type {Part[]} */
    let added = [];
    this.loading = true;
    this.error = undefined;
    try {
      this.answer = await this.#client.search(this.#scope, request, signal);
      // A write between two pages can move a good onto both.
      added = this.answer.parts.filter((part) => !this.#seen.has(refOf(part)));
      for (const part of added) this.#seen.add(refOf(part));
      this.parts.push(...added);
    } catch (error) {
      this.error = error;
    }
    this.loading = false;
    return signal.aborted ? null : added;
  }

  /**
   * The part with the records behind it. That answer is newer than the search's, so `part` takes on its values.
   * @param {Part} part
   */
  async details(part) {
    const { records, ...latest } = await this.#client.part(this.#scope, part);
    Object.assign(part, latest, { matchedBy: part.matchedBy });
    return { ...part, records };
  }

  /** The one part that may be picked unseen, if there is one. */
  exactHit() {
    return this.parts.find((part) => part.sure);
  }

  cancel() {
    this.#abort.abort();
  }
}

/** @param {Part} part */
export function isNearMiss(part) {
  return part.matchedBy === "text_partial" || part.matchedBy === "code_partial";
}
