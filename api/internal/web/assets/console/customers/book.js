/** @import { CustomerPart, ListedEntry, Me } from "../types.js" */
/** @import { Client, Query } from "../../shared/client.js" */

/** @param {Me} me */
export function mayChangeEntries(me) {
  return me.role !== "support";
}

/**
 * What an entry says, without what the server adds to it.
 * @param {CustomerPart} entry
 * @returns {CustomerPart}
 */
export function termsOf({ customerSku, name, partId, source, unit, factor, price }) {
  return { customerSku, name, partId, source, unit, factor, price };
}

/** The entries of one customer of one connection, on the server. */
export class CustomerBook {
  #client;
  #connectionId;

  /**
   * @param {Client} client
   * @param {string} connection
   * @param {string} customer
   */
  constructor(client, connection, customer) {
    this.#client = client;
    this.#connectionId = connection;
    this.customer = customer;
    this.route = `api/erp/customers/${encodeURIComponent(customer)}/parts`;
  }

  /**
   * The stored entry with this one's number or, if it has none, with its wording as it is spelled.
   * @param {CustomerPart} entry
   * @returns {Promise<ListedEntry | undefined>}
   */
  async find(entry) {
    let cursor = null;
    do {
      /** @type {{parts: ListedEntry[], next: string | null}} */
      const page = await this.#call("GET", { q: entry.customerSku ?? entry.name, cursor, limit: 1000 });
      const found = page.parts.find((stored) => identityOf(stored) === identityOf(entry));
      if (found) return found;
      cursor = page.next;
    } while (cursor);
    return undefined;
  }

  /**
   * The wordings that may be this one in another spelling, as "KRAUT 16OZ" is "Kraut, 16 oz". Only the
   * server knows which of them is, and shows it by replacing that one.
   * @param {CustomerPart} entry
   * @returns {Promise<ListedEntry[]>}
   */
  async wordingsLike({ customerSku, name = "" }) {
    if (customerSku) return [];
    const [longestWord = ""] = (name.match(/\p{L}+/gu) ?? []).toSorted((a, b) => b.length - a.length);
    /** @type {{parts: ListedEntry[]}} */
    const { parts } = await this.#call("GET", { q: longestWord.slice(0, 3), limit: 1000 });
    return parts.filter((stored) => !stored.customerSku);
  }

  /** @param {CustomerPart} entry */
  async save(entry) {
    await this.#call("PUT", {}, { parts: [termsOf(entry)] });
  }

  /**
   * Saves an entry that was listed earlier. If its factor or price dates from another unit or currency
   * of the part, saving would pass it off as current, so that entry is forgotten.
   * @param {ListedEntry} entry
   */
  async restore(entry) {
    await this.save(entry);
    if (!entry.factor && !entry.price) return;
    const stored = await this.find(entry);
    if (stored?.partUnit !== entry.partUnit || stored?.partCurrency !== entry.partCurrency) await this.forget(entry);
  }

  /**
   * @param {Blob} file
   * @param {Query} options
   * @returns {Promise<{saved: number, notes?: string[]}>} the notes tell what in the file was not read
   */
  saveFile(file, options) {
    const body = new FormData();
    body.set("file", file);
    return this.#call("PUT", options, body);
  }

  /** @param {CustomerPart} entry */
  async forget({ customerSku, name }) {
    await this.#call("DELETE", customerSku ? { customerSku } : { name });
  }

  async forgetAll() {
    await this.#call("DELETE", { all: true });
  }

  /**
   * @param {string} method
   * @param {Query} query
   * @param {object} [body]
   */
  #call(method, query, body) {
    return this.#client.call(this.route, { method, query: { connectionId: this.#connectionId, ...query }, body });
  }
}

/** @param {CustomerPart} entry */
function identityOf({ customerSku, name }) {
  return (customerSku ? `number ${customerSku}` : `wording ${name}`).normalize("NFKC").toLowerCase().replace(/\s+/g, " ").trim();
}
