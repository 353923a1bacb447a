/** @import { Child } from "../../shared/dom.js" */
/** @import { Columns } from "../tables.js" */
import { h } from "../../shared/dom.js";
import { table, tableRow } from "../tables.js";
import { button } from "../widgets.js";

const moreRows = 100;

/**
 * Like `fill`, but it keeps the nodes that look the same, so the focus, a selection and a click under way
 * outlast new figures. A kept node keeps its old listeners, so those must not hold data.
 * @param {Element} parent
 * @param {...(Child | Child[])} children
 */
export function patch(parent, ...children) {
  patchChildren(parent, h("div", {}, ...children));
}

/**
 * @param {Node} shown
 * @param {Node} fresh
 */
function patchChildren(shown, fresh) {
  const [olds, news] = [[...shown.childNodes], [...fresh.childNodes]];
  for (const surplus of olds.slice(news.length)) surplus.remove();
  for (const [i, node] of news.entries()) {
    if (!olds[i]) shown.appendChild(node);
    else if (olds[i].isEqualNode(node)) continue;
    else if (olds[i].cloneNode().isEqualNode(node.cloneNode())) patchChildren(olds[i], node);
    else olds[i].replaceWith(node);
  }
}

/**
 * A table whose items change while it is read. It keeps as many rows as were asked for.
 * @template Item
 * @param {Columns<Item>} columns
 * @param {number} firstRows
 */
export function liveTable(columns, firstRows) {
  /** @type {Item[]} */
  let items = [];
  let count = firstRows;
  const frame = table(columns, []);
  const body = /** @type {HTMLElement} */ (frame.querySelector("tbody"));
  const more = h("div", { class: "card-foot" }, button("Show more", () => show(items, count + moreRows)));
  const element = h("div", { class: "live-table" }, frame, more);
  /**
   * @param {Item[]} next
   * @param {number} [nextCount]
   */
  const show = (next, nextCount = count) => {
    [items, count] = [next, nextCount];
    patch(body, items.slice(0, count).map((item) => tableRow(columns, item)));
    more.hidden = items.length <= count;
    element.hidden = items.length === 0;
  };
  return { element, show };
}
