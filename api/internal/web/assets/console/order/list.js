/** @import { LineView } from "./line.js" */
/** @import { Child } from "../../shared/dom.js" */
import { h } from "../../shared/dom.js";
import { button, card } from "../widgets.js";

const batchSize = 50;

/** A card of order lines. Only the first are drawn, so that a long order stays quick. */
export class LineList {
  /** @type {LineView[]} */
  views = [];
  title = h("span");

  #drawn = batchSize;
  #rows = h("div", { class: "rows" });
  #more = h("div", { class: "card-foot" }, button("Show more", () => this.#showMore(), { "data-stop": true }));

  /**
   * @param {string} id
   * @param {Child | Child[]} note
   */
  constructor(id, note) {
    const headings = h("div", { class: "order-headings", "aria-hidden": true }, h("span", {}, "Line"), h("span", {}, "Ordered"), h("span", {}, "To book"));
    this.element = card({ title: this.title, note, id }, headings, this.#rows, this.#more);
  }

  /** @param {LineView[]} views */
  show(views) {
    this.views = views;
    this.element.hidden = views.length === 0;
    this.#more.hidden = this.#drawn >= views.length;
    const wanted = new Set(views.slice(0, this.#drawn).map((view) => view.draw()));
    for (const row of [...this.#rows.children]) if (!wanted.has(/** @type {HTMLDivElement} */ (row))) row.remove();
    // A row that is in its place is not touched, which would take the focus from it.
    let place = this.#rows.firstElementChild;
    for (const row of wanted) {
      if (row === place) place = row.nextElementSibling;
      else this.#rows.insertBefore(row, place);
    }
  }

  /** @param {LineView} view */
  drawUpTo(view) {
    this.#drawn = Math.max(this.#drawn, Math.ceil((this.views.indexOf(view) + 1) / batchSize) * batchSize);
    this.show(this.views);
  }

  #showMore() {
    const next = this.views[this.#drawn];
    this.drawUpTo(next);
    next.focus();
  }
}
