/** @import { Order } from "./order.js" */
/** @import { Skipped } from "./types.js" */
/** @import { Child } from "../../shared/dom.js" */
import { assign, h } from "../../shared/dom.js";
import { countOf } from "../../shared/format.js";
import { icon } from "../../shared/icons.js";
import { table } from "../tables.js";
import { button, card } from "../widgets.js";

/**
 * What concerns the order as a whole.
 * @param {Order} order
 */
export function orderNotices(order) {
  const unsaved = order.lessons.failures.size;
  const failure = order.failure
    ? `Your latest changes could not be checked: ${order.failure}`
    : unsaved > 0 && `What is remembered could not be updated for ${countOf(unsaved, "line")}.`;
  return [
    failure && notice("bad", failure, button("Try again", () => void order.retry(), { kind: "small" })),
    ...order.choicesForOthers().map(({ customer, lines }) => notice("warn",
      `This order has ${countOf(lines.length, "choice")} made ${customer ? `for ${customer}` : "with no customer"}, not used here.`
        + (customer && " Moving them also takes back what they made onepart remember."),
      button("Move them here", () => order.moveChoicesFrom(customer), { kind: "small" }),
    )),
    order.carriedOver > 0 && notice("plain",
      `Kept from before the edit: ${countOf(order.carriedOver, "choice")}. If this is another order, paste it under New order.`),
    !order.mayRemember && order.customer && notice("plain", "Support cannot change a customer’s entries, so your picks hold for this order only."),
  ];
}

/**
 * @param {"bad" | "warn" | "plain"} tone
 * @param {string} text
 * @param {Child} [action]
 */
function notice(tone, text, action) {
  return h("div", { class: `notice notice-${tone}`, role: tone === "bad" ? "alert" : null }, tone !== "plain" && icon("warning"), h("p", {}, text), action);
}

/**
 * The text that was not read as a line: what may hide one, and folded away, the rest.
 * @param {Skipped[]} skipped
 */
export function skippedCards(skipped) {
  /** @param {Skipped[]} rows */
  const list = (rows) => table({ Line: ({ row }) => row, Text: ({ text }) => h("bdi", { class: "as-written" }, text), Why: ({ reason }) => reason }, rows);
  const { hiding, harmless } = Object.groupBy(skipped, ({ needsReview }) => (needsReview ? "hiding" : "harmless"));
  const note = "Something may be ordered here, and nothing will be booked for it. Go back and correct the order, or key it in by hand.";
  return [
    hiding && assign(card({ title: `Not read: ${countOf(hiding.length, "line")}`, note, id: "unread" }, list(hiding)), { class: "card unread" }),
    harmless && h("details", { class: "card skipped", id: "skipped" },
      h("summary", {}, icon("chevron"), `Skipped as no part of the order: ${countOf(harmless.length, "line")}`),
      list(harmless),
    ),
  ];
}
