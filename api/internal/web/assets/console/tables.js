/** @import { Child } from "../shared/dom.js" */
import { h } from "../shared/dom.js";
import { button } from "./widgets.js";

/**
 * @template Item
 * @typedef {Record<string, (item: Item) => Child | Child[]>} Columns each heading, with what it shows of an item
 */

const batchSize = 100;
const narrowestTable = 600;

/**
 * A table that becomes a stack of labelled lines where its columns do not fit. A column called Actions has no visible heading.
 * @template Item
 * @param {Columns<Item>} columns
 * @param {Item[]} items
 * @param {number} [first] how many rows to draw at first
 */
export function table(columns, items, first) {
  const body = h("tbody");
  const headings = Object.keys(columns).map((name) => h("th", {}, h("span", { class: name === "Actions" ? "unseen" : null }, name)));
  const more = inBatches(body, items, (item) => tableRow(columns, item), first);
  const element = h("table", { class: "table" }, h("thead", {}, h("tr", {}, headings)), body);
  return h("div", {}, element, stackWhenTooWide(element, body), more);
}

/**
 * CSS cannot ask whether a table fits, and that depends on the longest word of each column.
 * @param {HTMLTableElement} element
 * @param {HTMLElement} body
 * @returns {HTMLElement} an empty element to put beside the table, which measures the room
 */
function stackWhenTooWide(element, body) {
  const ruler = h("div");
  const stackIfNeeded = () => {
    const room = ruler.offsetWidth;
    if (room > 0 && (room < narrowestTable || element.offsetWidth > room)) element.classList.add("stacked");
  };
  new MutationObserver(stackIfNeeded).observe(body, { childList: true, subtree: true });
  new ResizeObserver(() => {
    element.classList.remove("stacked");
    stackIfNeeded();
  }).observe(ruler);
  return ruler;
}

/**
 * @template Item
 * @param {Columns<Item>} columns
 * @param {Item} item
 */
export function tableRow(columns, item) {
  return h("tr", {}, Object.entries(columns).map(([name, show]) => h("td", { "data-label": name }, h("div", {}, show(item)))));
}

/**
 * Draws the first of many items, and returns the control that draws more.
 * @template Item
 * @param {HTMLElement} parent
 * @param {Item[]} items
 * @param {(item: Item) => Node} draw
 * @param {number} [first] how many to draw at first
 */
export function inBatches(parent, items, draw, first = batchSize) {
  let drawn = 0;
  /** @param {number} count */
  const drawBatch = (count) => {
    parent.append(...items.slice(drawn, (drawn += count)).map(draw));
    control.hidden = drawn >= items.length;
  };
  const control = h("div", { class: "card-foot" }, button("Show more", () => drawBatch(batchSize)));
  drawBatch(first);
  return control;
}
