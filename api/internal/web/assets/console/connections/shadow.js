/** @import { Decision, Shadow, Visit } from "../types.js" */
import { fill, h } from "../../shared/dom.js";
import { formatPrice, refOf } from "../../shared/format.js";
import { addressOf, adminRoute } from "../address.js";
import { ask } from "../forms.js";
import { messageOf } from "../messages.js";
import { table } from "../tables.js";
import { timeOf } from "../time.js";
import { badge, button, card, stats } from "../widgets.js";
import { patch } from "./patch.js";

const decisionsShown = 3;
const firstRows = 10;

const notCounted = "An admin’s own lookups on the Lookup page are not counted, since they preview both modes.";

/**
 * The results are read when asked for and not every few seconds, since each reading is a line of the access log.
 * @param {Visit} visit
 */
export function shadowCard({ client, connection: id, signal }) {
  const route = adminRoute(id, "shadow");
  /** @type {Shadow | undefined} */
  let shadow;
  let isCounting = false;
  let readings = 0;

  const update = async () => {
    const reading = ++readings;
    /** @type {Shadow | Error} */
    const answer = await client.call(route, { signal }).catch((error) => error);
    if (reading !== readings) return;
    shadow = answer instanceof Error ? undefined : answer;
    if (shadow) fill(results, shadow.since ? resultsOf(id, shadow) : null);
    else fill(results, h("div", { class: "padded" }, h("p", { class: "fault", role: "alert" }, `The results could not be read. ${messageOf(answer)}`)));
    showHead();
  };
  const reset = button("Reset", () => ask({
    title: "Reset the shadow results?",
    text: "The counts and samples so far are deleted.",
    submit: "Reset",
    danger: true,
    onSubmit: () => client.call(route, { method: "DELETE" }),
    onDone: update,
  }));
  const [note, results, updateButton] = [h("span"), h("div", { class: "shadow-results" }), button("Update", update)];
  const showHead = () => {
    const waiting = isCounting && shadow ? "No search has been counted yet." : "In shadow mode, this counts what the merge would have done to real searches.";
    patch(note, shadow?.since ? ["What the merge would have done since ", timeOf(shadow.since), ". Each good counts once."] : waiting, " ", notCounted);
    reset.hidden = !shadow?.since;
    updateButton.hidden = !isCounting && !results.hasChildNodes();
  };
  /** @param {string} mode */
  const showMode = (mode) => {
    isCounting = mode === "shadow";
    showHead();
  };
  return { element: card({ title: "Shadow results", note, action: [updateButton, reset], id: "shadow" }, results), showMode, update };
}

/**
 * @param {string} connection
 * @param {Shadow} shadow
 */
function resultsOf(connection, shadow) {
  /** @param {string} query */
  const lookup = (query) => addressOf("lookup", { connection, q: query });
  return [
    stats([
      ["Searches", shadow.searches],
      ["Answers changed", shadow.changed],
      ["Goods merged", shadow.merged],
      ["Prices gained", shadow.priced],
      ["Goods hidden", shadow.hidden],
      ["Price conflicts", shadow.conflicts],
    ]),
    shadow.hasRepeats && h("p", { class: "table-summary" }, "An earlier release counted a good each time that it was found. Reset to be rid of those repeats."),
    shadow.conflicting.length > 0 && table({ Conflicts: describe }, shadow.conflicting, firstRows),
    shadow.samples.length > 0 && table({
      Search: ({ query }) => h("a", { href: lookup(query) }, h("bdi", {}, query || "The whole catalog")),
      "Would have": ({ decisions }) => [
        ...decisions.slice(0, decisionsShown).map(describe),
        decisions.length > decisionsShown && h("p", { class: "muted" }, "and more"),
      ],
      When: ({ at }) => timeOf(at),
    }, shadow.samples, firstRows),
  ];
}

/** @param {Decision} decision */
function describe({ keptId, source, name, absorbedIds, absorbedNames = [], price, currency, priceFrom, hidden, warnings }) {
  const kept = named(name, refOf({ id: keptId, source }));
  if (hidden) return h("p", {}, "Hidden ", kept);
  const hasConflict = warnings.some(({ code }) => code === "price_conflict");
  return h("p", {},
    hasConflict && [badge("Price conflict", "warn"), " "],
    "Merged ", absorbedIds.flatMap((id, i) => [i > 0 && ", ", named(absorbedNames[i], id)]), " into ", kept,
    (priceFrom || hasConflict) && Boolean(price) && `, at ${formatPrice({ price, currency })}`,
  );
}

/**
 * @param {string | undefined} name a sample that an earlier release stored has none
 * @param {string} id
 */
function named(name, id) {
  return name ? h("span", {}, h("bdi", {}, name), " ", h("span", { class: "muted" }, `(${id})`)) : id;
}
