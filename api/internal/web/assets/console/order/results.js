/** @import { Order } from "./order.js" */
/** @import { Visit } from "../types.js" */
/** @import { Part } from "../../shared/types.js" */
import { assign, fill, h } from "../../shared/dom.js";
import { countOf } from "../../shared/format.js";
import { finder } from "../finder.js";
import { button, card, stats } from "../widgets.js";
import { LineView } from "./line.js";
import { LineList } from "./list.js";
import { orderNotices, skippedCards } from "./notices.js";
import { redraw } from "./redraw.js";

/** @type {Record<string, number | undefined>} */
const stepsByKey = { ArrowDown: 1, ArrowUp: -1 };

/**
 * A checked order, with the lines that need a person first.
 * @param {Visit} visit
 * @param {Order} order
 * @param {HTMLElement} lastStep takes the focus when no line is left to review
 */
export function orderResults({ connection }, order, lastStep) {
  /** @type {(part: Part) => void} */
  let takeFound = () => {};
  const search = finder({ connection, label: "", onPick: (part) => takeFound(part) }, { hotkey: "none", "no-button": true, customer: order.customer });
  const views = order.lines.map((line) => new LineView(order, line, (query, onFound) => {
    takeFound = onFound;
    search.show(query);
  }));

  const doubtful = new LineList("doubtful", keyHints());
  const ready = new LineList("ready", "These can be booked unseen.");
  const figures = h("div", { role: "status" });
  const notices = h("div", { class: "stack order-notices" });

  const focusNextOpen = () => {
    const inOrder = [...doubtful.views, ...ready.views];
    const from = inOrder.findIndex((view) => view.element.contains(document.activeElement)) + 1;
    const next = [...inOrder.slice(from), ...inOrder.slice(0, from)].find((view) => view.needsPerson);
    if (!next) return lastStep.focus();
    for (const list of [doubtful, ready]) list.drawUpTo(next);
    next.focus();
  };
  const nextButton = button("Next line to review", focusNextOpen, { "aria-keyshortcuts": "N", "data-first": true });
  const summary = card({ title: order.customer ? ["Order from ", h("bdi", {}, order.customer)] : "Order with no customer", action: nextButton, id: "summary" }, figures);

  const unread = order.skipped.filter(({ needsReview }) => needsReview).length;
  const update = () => {
    // A line stays where it is once a person works on it. Only one that falls into doubt by itself moves up.
    for (const view of views) view.isDoubtful ||= view.needsPerson && !order.choiceOf(view.line);
    doubtful.show(views.filter((view) => view.isDoubtful));
    ready.show(views.filter((view) => !view.isDoubtful));

    const open = views.filter((view) => view.needsPerson).length;
    const reviewed = views.filter((view) => !view.needsPerson && order.choiceOf(view.line)).length;
    const counts = { Lines: views.length, "Need review": open, Reviewed: reviewed, "Ready as sent": views.length - open - reviewed };
    redraw(figures, stats(Object.entries(unread > 0 ? { ...counts, "Not read": unread } : counts)));
    fill(nextButton, open ? "Next line to review" : "Go to the download");
    fill(doubtful.title, doubtful.views.some((view) => view.needsPerson) ? "Needs review" : "Reviewed");
    fill(ready.title, `Ready: ${countOf(ready.views.length, "line")}`);
    redraw(notices, orderNotices(order));
    assign(element, { "data-busy": order.isBusy });
  };

  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const { target, key } = event;
    if (event.altKey || event.ctrlKey || event.metaKey || !(target instanceof HTMLElement) || target.matches("input")) return;
    const step = stepsByKey[key];
    if (step) {
      const stops = /** @type {HTMLElement[]} */ ([...element.querySelectorAll("[data-stop]")]).filter((stop) => !stop.closest("[hidden]"));
      const direction = step > 0 ? Node.DOCUMENT_POSITION_FOLLOWING : Node.DOCUMENT_POSITION_PRECEDING;
      stops.filter((stop) => target.compareDocumentPosition(stop) & direction).at(step > 0 ? 0 : -1)?.focus();
    } else if (key.toLowerCase() === "n") {
      focusNextOpen();
    } else {
      return;
    }
    event.preventDefault();
  };

  const [hiding, harmless] = skippedCards(order.skipped);
  const element = h("div", { class: "stack order", onkeydown: onKey }, summary, notices, hiding, doubtful.element, ready.element, harmless);
  order.onChange = update;
  update();
  return [element, search];
}

function keyHints() {
  /** @type {(action: string, ...keys: string[]) => HTMLElement} */
  const hint = (action, ...keys) => h("span", { class: "key-hint" }, keys.map((key) => h("kbd", {}, key)), action);
  return [hint("move", "↑", "↓"), hint("pick", "Enter"), hint("next line to review", "N")];
}
