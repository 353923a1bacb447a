/** @import { Connection, Visit } from "../types.js" */
/** @import { Columns } from "../tables.js" */
import { h } from "../../shared/dom.js";
import { countOf } from "../../shared/format.js";
import { addressOf } from "../address.js";
import { select } from "../forms.js";
import { badge, emptyCard, searchInput } from "../widgets.js";
import { ago, healthBadge, needsAttention } from "./health.js";
import { modeBadge } from "./history.js";
import { deciderOf } from "./mode.js";
import { liveTable, patch } from "./patch.js";

/** Each key that is typed lays the table out anew, so it starts with little more than a screenful. */
const firstRows = 25;

/** @type {Columns<Connection>} */
const columns = {
  Connection: ({ id, settings, followsDefaults }) => [
    h("a", { href: addressOf("connections", { connection: id }) }, h("strong", {}, id)),
    " ",
    followsDefaults && badge("Defaults"),
    settings.type && h("small", {}, settings.type),
  ],
  Merge: ({ mode, decidedBy, ownMode }) => [modeBadge(mode), decidedBy === "kill_switch" && h("small", {}, `Own mode: ${ownMode}`)],
  "Decided by": (connection) => h("span", { class: "muted" }, deciderOf(connection)),
  Health: ({ view, providerDown }) => [healthBadge(view), " ", providerDown && badge("Provider down", "warn")],
  Records: ({ view }) => view.records?.toLocaleString(),
  Scanned: ({ view }) => ago(view.secondsSinceScan),
  Checked: ({ view }) => ago(view.secondsSinceCheck),
  Actions: ({ id }) => h("a", { class: "button small", href: addressOf("connections", { connection: id }), "aria-label": `Manage ${id}` }, "Manage"),
};

/**
 * Every connection, narrowed in the page as one types. The address keeps the filters. The one
 * for the mode goes by each connection's own, which the kill switch leaves as it is.
 * @param {Visit} visit
 */
export function connectionList({ params }) {
  /** @type {Connection[]} */
  let connections = [];
  const search = searchInput("Search by id or type", { value: params.get("q") });
  const mode = filterSelect("mode", "Merge mode", "Any mode", params, ["off", "shadow", "on"].map((value) =>
    ({ value, label: `Mode ${value}`, passes: (each) => each.ownMode === value })));
  const health = filterSelect("health", "Health", "Any health", params, [{ value: "attention", label: "Needs attention", passes: needsAttention }]);
  const [count, attention, rows] = [h("p", { role: "status" }), h("span"), liveTable(columns, firstRows)];
  rows.element.classList.add("card");
  const noneFound = emptyCard({ icon: "search", title: "No connection passes these filters", text: "Type less, or choose any mode and health." });
  const noneYet = emptyCard({ icon: "sliders", title: "No connections yet", text: "Add one here or in the config file." });
  const list = h("div", { class: "stack connection-list" },
    h("div", { class: "connection-filters", role: "search" }, search.element, mode.control, health.control),
    h("div", { class: "connection-count" }, count, attention),
    rows.element,
    noneFound,
  );

  /** @param {number} [rowCount] */
  const draw = (rowCount) => {
    const words = search.input.value.toLowerCase().split(/\s+/);
    const shown = connections.filter((each) => hasWords(each, words) && mode.passes(each) && health.passes(each));
    patch(count, shown.length < connections.length && `${shown.length.toLocaleString()} of `, countOf(connections.length, "connection"));
    rows.show(shown, rowCount);
    noneFound.hidden = shown.length > 0;
  };
  const narrow = () => {
    draw(firstRows);
    history.replaceState(null, "", addressOf("connections", { q: search.input.value.trim(), mode: mode.control.value, health: health.control.value }));
  };
  search.input.addEventListener("input", narrow);
  for (const { control } of [mode, health]) control.addEventListener("change", narrow);

  /** @param {Connection[]} next */
  const show = (next) => {
    connections = next;
    list.hidden = connections.length === 0;
    noneYet.hidden = !list.hidden;
    for (const filter of [mode, health]) filter.showCounts(connections);
    const troubled = connections.filter(needsAttention).length;
    patch(attention, troubled > 0 && badge(countOf(troubled, "needs attention", "need attention"), "warn"));
    draw();
  };
  return { element: h("div", {}, list, noneYet), show };
}

/**
 * @param {string} name also its key in the address
 * @param {string} label
 * @param {string} any the label of the choice that lets all pass
 * @param {URLSearchParams} params
 * @param {{value: string, label: string, passes: (connection: Connection) => boolean}[]} choices
 */
function filterSelect(name, label, any, params, choices) {
  const control = select(name, [["", any]]);
  const options = choices.map(({ value }) => h("option", { value, selected: value === params.get(name) }));
  control.append(...options);
  control.ariaLabel = label;
  return {
    control,
    /** @param {Connection} connection */
    passes: (connection) => choices.find(({ value }) => value === control.value)?.passes(connection) ?? true,
    /** @param {Connection[]} connections */
    showCounts(connections) {
      for (const [i, choice] of choices.entries()) patch(options[i], `${choice.label} (${connections.filter(choice.passes).length.toLocaleString()})`);
    },
  };
}

/**
 * @param {Connection} connection
 * @param {string[]} words in lower case
 */
function hasWords({ id, settings }, words) {
  const text = `${id} ${settings.type ?? ""}`.toLowerCase();
  return words.every((word) => text.includes(word));
}
