/** @import { Draft } from "./types.js" */
import { fill, h } from "../../shared/dom.js";
import { table } from "../tables.js";
import { timeOf } from "../time.js";
import { button, card } from "../widgets.js";
import { discardDraft, keptDays } from "./drafts.js";

/** @param {Draft} draft */
export function isBlank({ file, text }) {
  return !file && !text.trim();
}

/**
 * The person's other drafts, to go back to or to discard.
 * @param {Draft[]} drafts loses those that are discarded
 * @param {Draft} current
 * @param {(draft: Draft) => Promise<void>} open
 */
export function earlierOrders(drafts, current, open) {
  const element = h("div", { tabindex: -1 });
  /** @param {Draft} draft */
  const discard = async (draft) => {
    await discardDraft(draft.id);
    drafts.splice(drafts.indexOf(draft), 1);
    draw().focus();
  };
  const draw = () => {
    const others = drafts.filter((draft) => draft !== current && !isBlank(draft));
    return fill(element, others.length > 0 && card({ title: "Earlier orders", note: `Kept in this browser for ${keptDays} days, with your choices.`, id: "earlier" },
      table({
        Customer: ({ customer }) => (customer ? h("bdi", {}, customer) : h("span", { class: "muted" }, "None")),
        Order: ({ file, text }) => h("bdi", { class: "excerpt" }, file?.name ?? text.trim().slice(0, 200)),
        Changed: ({ savedAt }) => timeOf(new Date(savedAt).toISOString()),
        Actions: (draft) => [button("Open", () => open(draft), { kind: "small" }), button("Discard", () => discard(draft), { kind: "small" })],
      }, others),
    ));
  };
  return draw();
}
