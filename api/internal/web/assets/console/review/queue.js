/** @import { Link, Suggestion, Visit } from "../types.js" */
import { adminRoute } from "../address.js";

const pageSize = 1000;
const loadAhead = 200;

/**
 * A suggestion, and how far its review has come.
 * @typedef {Suggestion & {candidate: number, rejected: number[], outcome?: "same" | "different" | "skipped"}} Entry
 */

/** The suggestions, the place in them, and the decisions that can be undone. It draws nothing. */
export class ReviewQueue {
  /** @type {Entry[]} */
  entries = [];
  position = 0;
  total = 0;
  hasMore = true;

  /** @type {{position: number, before: Entry, link?: Link}[]} */
  #steps = [];
  #loading = false;
  #visit;

  /** @param {Visit} visit */
  constructor(visit) {
    this.#visit = visit;
  }

  get current() {
    return this.entries[this.position];
  }

  get decided() {
    return this.entries.filter(isDecided).length;
  }

  get canUndo() {
    return this.#steps.length > 0;
  }

  /**
   * Fetches more suggestions if the given index is near the end of those at hand.
   * @param {number} index
   * @returns {Promise<boolean>} whether it did
   */
  async loadNear(index) {
    if (this.#loading || !this.hasMore || index + loadAhead < this.entries.length) return false;
    this.#loading = true;
    try {
      await this.#loadUnseen();
    } finally {
      this.#loading = false;
    }
    return true;
  }

  /**
   * The next page may come from a new reading of the catalog, without the entries decided since.
   * So reading resumes as far back as that can have shifted the pages.
   */
  async #loadUnseen() {
    const { client, connection, signal } = this.#visit;
    const known = new Set(this.entries.map((entry) => entry.id));
    let page = Math.floor((known.size - this.decided) / pageSize) + 1;
    while (this.hasMore && this.entries.length === known.size) {
      /** @type {{suggestions: Suggestion[], total: number, hasMore: boolean}} */
      const answer = await client.call(adminRoute(connection, "suggestions"), { query: { page: page++, limit: pageSize }, signal });
      const unseen = answer.suggestions.filter(({ id, candidates }) => candidates.length > 0 && !known.has(id));
      this.entries.push(...unseen.map((suggestion) => ({ ...suggestion, candidate: 0, rejected: [] })));
      this.hasMore = answer.hasMore;
      this.total = answer.hasMore ? Math.max(this.total, answer.total) : this.entries.length;
    }
  }

  /** @param {number} position */
  moveTo(position) {
    this.position = Math.max(0, Math.min(this.entries.length - 1, position));
  }

  /** @param {number} index */
  chooseCandidate(index) {
    const entry = this.current;
    if (!isDecided(entry) && entry.candidates[index] && !entry.rejected.includes(index)) entry.candidate = index;
  }

  /**
   * Links the current twin and its candidate. After "different" the next candidate comes up, if there is one.
   * @param {Link["kind"]} kind
   */
  async decide(kind) {
    const { client, connection } = this.#visit;
    const entry = this.current;
    if (isDecided(entry)) return;
    const body = { kind, first: entry.candidates[entry.candidate].id, second: entry.id, reason: "Review queue" };
    const link = await client.call(adminRoute(connection, "links"), { method: "POST", body });
    const rejected = kind === "different" ? [...entry.rejected, entry.candidate] : entry.rejected;
    const next = kind === "different" ? entry.candidates.findIndex((_, index) => !rejected.includes(index)) : -1;
    this.#step(next >= 0 ? { rejected, candidate: next, outcome: undefined } : { rejected, outcome: kind }, link);
  }

  skip() {
    if (isDecided(this.current)) this.#advance();
    else this.#step({ outcome: "skipped" });
  }

  async undo() {
    const { client, connection } = this.#visit;
    const step = this.#steps.at(-1);
    if (!step) return;
    if (step.link) {
      await client.call(adminRoute(connection, "links", step.link.id), { method: "DELETE" }).catch((error) => {
        if (error.status !== 404) throw error; // someone else has removed it already
      });
    }
    this.#steps.pop();
    this.entries[step.position] = step.before;
    this.position = step.position;
  }

  /**
   * @param {Partial<Entry>} change
   * @param {Link} [link]
   */
  #step(change, link) {
    this.#steps.push({ position: this.position, before: this.current, link });
    this.entries[this.position] = { ...this.current, ...change };
    if (change.outcome) this.#advance();
  }

  #advance() {
    const next = this.entries.findIndex((entry, index) => index > this.position && !isDecided(entry));
    if (next >= 0) this.position = next;
  }
}

/** @param {Entry} entry */
export function isDecided(entry) {
  return entry.outcome === "same" || entry.outcome === "different";
}
