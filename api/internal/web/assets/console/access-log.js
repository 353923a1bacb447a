/** @import { LogEntry, Visit } from "./types.js" */
/** @import { LogFilter } from "./log-filters.js" */
/** @import { Columns } from "./tables.js" */
import { fill, h } from "../shared/dom.js";
import { skeleton } from "../shared/states.js";
import { addressOf } from "./address.js";
import { downloadCSV } from "./downloads.js";
import { ask } from "./forms.js";
import { logFilters, shortGrantId, timeZone } from "./log-filters.js";
import { table, tableRow } from "./tables.js";
import { timeOf } from "./time.js";
import { badge, button, emptyCard, failureView, toast } from "./widgets.js";

const route = "api/admin/access-log";

/** @type {Columns<LogEntry>} */
const columns = {
  When: (entry) => timeOf(entry.at),
  Who: (entry) => h("span", { class: "log-subject" }, entry.subject),
  Action: (entry) => badge(entry.action),
  Connection: (entry) => entry.connectionId,
  What: ({ query, detail }) => [query && h("bdi", { class: "log-query", title: query }, query), detail && h("p", { class: "muted" }, detail)],
  Grant: ({ grantId }) => grantId && h("a", { class: "grant-id", href: addressOf("log", { grantId }), title: grantId }, h("code", {}, shortGrantId(grantId))),
};

/** @param {Visit} visit */
export async function accessLogPage(visit) {
  const results = h("div", { class: "log-entries" });
  let reading = new AbortController();

  /**
   * @param {LogFilter} filter
   * @returns {Promise<boolean>} whether its entries are up, and not a fault or those of a later filter
   */
  const show = async (filter) => {
    reading.abort();
    reading = new AbortController();
    const signal = AbortSignal.any([visit.signal, reading.signal]);
    fill(results, skeleton());
    try {
      const view = await entriesView(visit, filter, signal);
      if (!signal.aborted) fill(results, view);
      return !signal.aborted;
    } catch (error) {
      if (!signal.aborted) fill(results, filters.faultView(error) ?? failureView(error, () => apply(filters.read())));
      return false;
    }
  };
  /** @param {LogFilter} filter */
  const apply = (filter) => {
    if (addressOf("log", filter) !== location.hash) history.pushState(null, "", addressOf("log", filter));
    return show(filter);
  };
  const filters = logFilters(visit, apply);

  // The filters are applied first, so that the page shows what the file holds.
  const download = async () => {
    const filter = filters.read();
    if (filters.element.reportValidity() && await apply(filter)) await save(filter);
  };
  visit.actions.append(button("Download CSV", download));
  await show(filters.read());
  return [h("div", { class: "filters" }, filters.element), results];
}

/**
 * @param {Visit} visit
 * @param {LogFilter} filter
 * @param {AbortSignal} signal
 */
async function entriesView({ client }, filter, signal) {
  /**
   * @param {string | null} cursor
   * @returns {Promise<{entries: LogEntry[], next: string | null}>}
   */
  const read = (cursor) => client.call(route, { query: { ...queryOf(filter), cursor, limit: 50 }, signal });
  let { entries, next } = await read(null);
  if (entries.length === 0) return emptyCard({ icon: "list", title: "No entries", text: "Nothing in the log passes these filters." });

  const log = table(columns, entries);
  const readOlder = async () => {
    ({ entries, next } = await read(next));
    log.querySelector("tbody")?.append(...entries.map((entry) => tableRow(columns, entry)));
    older.hidden = !next;
  };
  const older = h("div", { class: "card-foot", hidden: !next }, button("Show older entries", readOlder));
  return h("div", { class: "card" }, log, older);
}

/**
 * The file may go to one customer's auditor, so entries of several customers never come unannounced.
 * @param {LogFilter} filter
 */
async function save(filter) {
  const { connectionId, grantId, subject } = filter;
  const onSubmit = () => downloadCSV("access log.csv", route, queryOf(filter));
  if (!connectionId && !grantId && !subject) {
    const text = "No connection, person or grant is chosen, so the file will hold every customer’s entries.";
    return ask({ title: "Download the log of every connection?", text, submit: "Download all", onSubmit, onDone: () => {} });
  }
  await onSubmit();
  if (!connectionId && !grantId) toast(`The file holds ${subject}’s entries in every connection.`);
}

/** @param {LogFilter} filter */
function queryOf(filter) {
  const given = Object.fromEntries(Object.entries(filter).filter(([, value]) => value));
  return filter.from || filter.to ? { ...given, timeZone } : given;
}
