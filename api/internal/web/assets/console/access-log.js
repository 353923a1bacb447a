/** @import { LogEntry, Visit } from "./types.js" */
/** @import { Columns } from "./tables.js" */
import { h } from "../shared/dom.js";
import { addressOf } from "./address.js";
import { connectionField } from "./connection-field.js";
import { csvButton } from "./downloads.js";
import { field, form } from "./forms.js";
import { table, tableRow } from "./tables.js";
import { timeOf } from "./time.js";
import { badge, button, emptyCard } from "./widgets.js";

const route = "api/admin/access-log";

/** @type {Columns<LogEntry>} */
const columns = {
  When: (entry) => timeOf(entry.at),
  Who: (entry) => h("span", { class: "log-subject" }, entry.subject),
  Action: (entry) => badge(entry.action),
  Connection: (entry) => entry.connectionId,
  What: ({ query, detail }) => [query && h("bdi", { class: "log-query", title: query }, query), detail && h("p", { class: "muted" }, detail)],
  Grant: ({ grantId }) => grantId && h("a", { href: addressOf("log", { grantId }), title: grantId }, h("code", {}, grantId.slice(-8))),
};

/** @param {Visit} visit */
export async function accessLogPage(visit) {
  const { client, params, signal, actions } = visit;
  const filter = Object.fromEntries(["connectionId", "subject", "action", "grantId"].map((name) => [name, params.get(name)]));
  /**
   * @param {string | null} cursor
   * @returns {Promise<{entries: LogEntry[], next: string | null}>}
   */
  const read = (cursor) => client.call(route, { query: { ...filter, cursor, limit: 50 }, signal });
  let { entries, next } = await read(null);

  actions.append(csvButton("Download CSV", "access log.csv", route, filter));
  if (entries.length === 0) return [filters(visit), emptyCard({ icon: "list", title: "No entries", text: "Nothing in the log passes these filters." })];

  const log = table(columns, entries);
  const readOlder = async () => {
    ({ entries, next } = await read(next));
    log.querySelector("tbody")?.append(...entries.map((entry) => tableRow(columns, entry)));
    older.hidden = !next;
  };
  const older = h("div", { class: "card-foot", hidden: !next }, button("Show older entries", readOlder));
  return [filters(visit), h("div", { class: "card" }, log, older)];
}

/** @param {Visit} visit */
function filters({ me, params, reload }) {
  /** @param {string} name */
  const text = (name) => h("input", { name, id: `filter-${name}`, value: params.get(name), autocomplete: "off" });
  const connection = connectionField("connectionId", me.connections, params.get("connectionId") ?? "", "All");
  const controls = { Who: text("subject"), Action: text("action"), Grant: text("grantId") };
  const apply = () => {
    const filled = [connection.control, ...Object.values(controls)].map(({ name, value }) => [name, value.trim()]);
    history.pushState(null, "", addressOf("log", Object.fromEntries(filled)));
    return reload();
  };
  return h("div", { class: "filters" },
    form({ submit: "Filter", onSubmit: apply },
      field("Connection", connection.element),
      Object.entries(controls).map(([label, control]) => field(label, control)),
    ),
  );
}
