/** @import { Connection, Visit } from "../types.js" */
/** @import { Columns } from "../tables.js" */
import { fill, h } from "../../shared/dom.js";
import { countOf } from "../../shared/format.js";
import { addressOf } from "../address.js";
import { select } from "../forms.js";
import { table } from "../tables.js";
import { badge, button, emptyCard, searchInput } from "../widgets.js";
import { ago, healthBadge, needsAttention } from "./health.js";
import { deciderOf, modeBadge } from "./mode.js";

/** Each key that is typed lays the table out anew, so it starts with little more than a screenful. */
const firstRows = 25;

const clock = new Intl.DateTimeFormat(undefined, { timeStyle: "medium" });

/** @type {Columns<Connection>} */
const columns = {
  Connection: ({ id, settings, followsDefaults }) => [
    h("a", { href: addressOf("connections", { connection: id }) }, h("strong", {}, id)),
    " ",
    followsDefaults && badge("Defaults"),
    settings.type && h("small", {}, settings.type),
  ],
  Merge: ({ mode }) => modeBadge(mode),
  "Decided by": (connection) => h("span", { class: "muted" }, deciderOf(connection)),
  Health: ({ view, providerDown }) => [healthBadge(view), " ", providerDown && badge("Provider down", "warn")],
  Records: ({ view }) => view.records?.toLocaleString(),
  Scanned: ({ view }) => ago(view.secondsSinceScan),
  Checked: ({ view }) => ago(view.secondsSinceCheck),
  Actions: ({ id }) => h("a", { class: "button small", href: addressOf("connections", { connection: id }), "aria-label": `Manage ${id}` }, "Manage"),
};

/**
 * Every connection, narrowed in the page as one types. The address keeps the filters.
 * @param {Visit} visit
 * @param {Connection[]} connections
 */
export function connectionList({ params, reload }, connections) {
  if (connections.length === 0) return emptyCard({ icon: "sliders", title: "No connections yet", text: "Add one here or in the config file." });

  const search = searchInput("Search by id or type", { value: params.get("q") });
  const mode = filterSelect("mode", "Merge mode", "Any mode", ["off", "shadow", "on"].map((value) =>
    [value, `Merge ${value}`, connections.filter((each) => each.mode === value).length]));
  const troubled = connections.filter(needsAttention).length;
  const health = filterSelect("health", "Health", "Any health", [["attention", "Needs attention", troubled]]);
  mode.value = params.get("mode") ?? "";
  health.value = params.get("health") ?? "";

  const count = h("p", { role: "status" });
  const found = h("div");
  const draw = () => {
    const words = search.input.value.toLowerCase().split(/\s+/);
    const shown = connections.filter((each) =>
      hasWords(each, words) && (!mode.value || each.mode === mode.value) && (!health.value || needsAttention(each)));
    fill(count, shown.length < connections.length && `${shown.length.toLocaleString()} of `, countOf(connections.length, "connection"));
    fill(found, shown.length > 0
      ? h("div", { class: "card" }, table(columns, shown, firstRows))
      : emptyCard({ icon: "search", title: "No connection passes these filters", text: "Type less, or choose any mode and health." }));
  };
  const narrow = () => {
    draw();
    history.replaceState(null, "", addressOf("connections", { q: search.input.value.trim(), mode: mode.value, health: health.value }));
  };
  search.input.addEventListener("input", narrow);
  for (const control of [mode, health]) control.addEventListener("change", narrow);
  draw();

  return h("div", { class: "stack connection-list" },
    h("div", { class: "connection-filters", role: "search" }, search.element, mode, health),
    h("div", { class: "connection-count" },
      count,
      troubled > 0 && badge(countOf(troubled, "needs attention", "need attention"), "warn"),
      h("p", { class: "muted" }, `As of ${clock.format(new Date())}`),
      button("Update", reload, { id: "update", kind: "small" }),
    ),
    found,
  );
}

/**
 * @param {string} name
 * @param {string} label
 * @param {string} any the label of the choice that lets all pass
 * @param {[value: string, label: string, count: number][]} choices
 */
function filterSelect(name, label, any, choices) {
  const control = select(name, [["", any]]);
  control.append(...choices.map(([value, text, count]) => h("option", { value }, `${text} (${count.toLocaleString()})`)));
  control.ariaLabel = label;
  return control;
}

/**
 * @param {Connection} connection
 * @param {string[]} words in lower case
 */
function hasWords({ id, settings }, words) {
  const text = `${id} ${settings.type ?? ""}`.toLowerCase();
  return words.every((word) => text.includes(word));
}
