/** @import { Connection, Decision, Shadow, Visit } from "../types.js" */
import { h } from "../../shared/dom.js";
import { formatPrice } from "../../shared/format.js";
import { addressOf, adminRoute } from "../address.js";
import { ask } from "../forms.js";
import { table } from "../tables.js";
import { timeOf } from "../time.js";
import { button, card, stats } from "../widgets.js";

const decisionsShown = 3;

/**
 * @param {Visit} visit
 * @param {Connection} connection
 * @param {Shadow} shadow
 */
export function shadowCard({ client, reload }, { id, mode }, shadow) {
  const head = { title: "Shadow results", id: "shadow" };
  if (!shadow.since) {
    const note = mode === "shadow" ? "No search has been counted yet." : "In shadow mode, this counts what the merge would have done to real searches.";
    return card({ ...head, note });
  }
  const reset = () => ask({
    title: "Reset the shadow results?",
    text: "The counts and samples so far are deleted.",
    submit: "Reset",
    danger: true,
    onSubmit: () => client.call(adminRoute(id, "shadow"), { method: "DELETE" }),
    onDone: reload,
  });
  return card({ ...head, note: ["What the merge would have done since ", timeOf(shadow.since), "."], action: button("Reset", reset) },
    stats([
      ["Searches", shadow.searches],
      ["Answers changed", shadow.changed],
      ["Goods merged", shadow.merged],
      ["Prices gained", shadow.priced],
      ["Goods hidden", shadow.hidden],
      ["Price conflicts", shadow.conflicts],
    ]),
    shadow.samples.length > 0 && table({
      Search: ({ query }) => h("a", { href: addressOf("lookup", { connection: id, q: query }) }, h("bdi", {}, query || "The whole catalog")),
      "Would have": ({ decisions }) => [
        ...decisions.slice(0, decisionsShown).map((decision) => h("p", {}, describe(decision))),
        decisions.length > decisionsShown && h("p", { class: "muted" }, `and ${decisions.length - decisionsShown} more`),
      ],
      When: ({ at }) => timeOf(at),
    }, shadow.samples),
  );
}

/** @param {Decision} decision */
function describe({ keptId, absorbedIds, price, priceFrom, hidden }) {
  if (hidden) return `Hidden ${keptId}`;
  const merged = `Merged ${absorbedIds.join(", ")} into ${keptId}`;
  return priceFrom ? `${merged}, at ${formatPrice({ price })}` : merged;
}
