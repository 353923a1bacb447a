/** @import { Part } from "../shared/types.js" */
/** @import { Results } from "../shared/results.js" */
import { assign, fill, h } from "../shared/dom.js";
import { mergedLabel, partRow } from "../shared/part.js";
import { loadRecords } from "../shared/records.js";
import { doubleClickTime } from "./double-tap.js";

/** How near to the end, in pixels, scrolling asks for more rows. */
const loadAhead = 240;
/** How far, in pixels, a mouse may slip during a click. */
const slip = 3;

/** @typedef {{part: Part, option: HTMLElement, results: Results}} Row */

/** The rows, as the list box of a combobox. The mouse never moves the highlight, so it cannot change what Enter picks. */
export class PartList {
  element = h("div", { id: "parts", role: "listbox", "aria-label": "Parts", tabindex: -1, hidden: true });

  /** @type {Row[]} */
  #rows = [];
  #active = -1;
  /** @type {PointerEvent | undefined} */
  #press;
  /** @type {{part: Part, pressedAt: number} | undefined} */
  #clicked;
  #clickTimer = 0;
  #input;
  #host;

  /**
   * @param {HTMLInputElement} input
   * @param {{click(part: Part, pressedAt: number): void, loadMore(): void, announce(text: string): void}} host
   */
  constructor(input, host) {
    this.#input = input;
    this.#host = host;
    assign(this.element, {
      onscroll: () => {
        const { scrollHeight, scrollTop, clientHeight } = this.element;
        if (this.#rows.length && scrollHeight - scrollTop - clientHeight < loadAhead) host.loadMore();
      },
      onpointerdown: (event) => {
        this.#press = event;
        this.#clicked = undefined;
      },
    });
  }

  get activePart() {
    return this.#rows[this.#active]?.part;
  }

  get isEmpty() {
    return this.#rows.length === 0;
  }

  clear() {
    // A list that is hidden while it has the focus would leave the keys to the host page.
    if (this.element.matches(":focus")) this.#input.focus();
    this.activate(-1);
    this.#rows = [];
    fill(this.element).scrollTop = 0;
    this.#showIfFilled();
  }

  /**
   * @param {Part[]} parts
   * @param {Results} results
   */
  append(parts, results) {
    for (const part of parts) {
      const index = this.#rows.length;
      const option = h("div", { id: `part-${index}`, role: "option", "aria-selected": false, onclick: (event) => this.#onClick(event, index) },
        rowContent(part, results),
      );
      this.#rows.push({ part, option, results });
      this.element.append(option);
    }
    this.#showIfFilled();
  }

  /** @param {number} index -1 for none */
  activate(index) {
    this.#rows[this.#active]?.option.setAttribute("aria-selected", "false");
    this.#active = index;
    const option = this.#rows[index]?.option;
    option?.setAttribute("aria-selected", "true");
    assign(this.#input, { "aria-activedescendant": option?.id });
  }

  /** @param {number} steps */
  move(steps) {
    if (this.isEmpty) return;
    this.activate(Math.max(0, Math.min(this.#rows.length - 1, this.#active + steps)));
    this.#rows[this.#active].option.scrollIntoView({ block: "nearest" });
    if (this.#active === this.#rows.length - 1) this.#host.loadMore();
  }

  /**
   * Opens or closes the records behind the active row.
   * @param {boolean} open
   * @returns {boolean} whether that changed anything
   */
  expand(open) {
    const row = this.#rows[this.#active];
    if (!row || row.option.classList.contains("expanded") === open || (open && !row.part.mergedIds.length)) return false;
    row.option.classList.toggle("expanded", open);
    row.option.querySelector(".records")?.remove();
    if (open) this.#showRecords(row);
    return true;
  }

  /** Acts now on a click that waits to see whether it is a double one. */
  finishClick() {
    const clicked = this.#clicked;
    this.#clicked = undefined;
    clearTimeout(this.#clickTimer);
    if (clicked) this.#host.click(clicked.part, clicked.pressedAt);
  }

  /**
   * @param {MouseEvent & {target: Element}} event
   * @param {number} index
   */
  #onClick(event, index) {
    const { part, option } = this.#rows[index];
    const press = event.detail ? this.#press : undefined; // A screen reader's click has no press.
    const isMouse = press?.pointerType === "mouse";
    const hasSelected = isMouse && Math.hypot(event.x - press.x, event.y - press.y) > slip && isTextSelected();
    if (hasSelected || this.element.ariaBusy === "true" || event.target.closest(".records")) return;
    if (event.target.closest(".merged")) {
      this.activate(index);
      this.expand(!option.classList.contains("expanded"));
      if (isMouse) this.#input.focus();
      return;
    }
    if (event.detail > 1) return;
    clearTimeout(this.#clickTimer);
    this.#clicked = { part, pressedAt: (press ?? event).timeStamp };
    // A double click selects a code, so its first click must not pick yet.
    if (isMouse && event.target.closest("code")) this.#clickTimer = setTimeout(() => this.finishClick(), doubleClickTime);
    else this.finishClick();
  }

  /** @param {Row} row */
  async #showRecords({ part, option, results }) {
    const records = option.appendChild(h("div", { class: "records" }, h("p", { class: "price-origin" }, "Loading the records…")));
    fill(records, await loadRecords(results, part));
    option.firstElementChild?.replaceWith(rowContent(part, results));
    if (!records.isConnected) return;
    option.scrollIntoView({ block: "nearest" });
    this.#host.announce(records.innerText);
  }

  #showIfFilled() {
    this.element.hidden = this.isEmpty;
    assign(this.#input, { "aria-expanded": !this.isEmpty });
  }
}

/** Of a selection in a shadow root, Chromium gives only the text, and Firefox only that it is not collapsed. */
function isTextSelected() {
  const selection = getSelection();
  return selection !== null && (!selection.isCollapsed || String(selection) !== "");
}

/**
 * An option cannot hold a button, so the keyboard opens a merged row with the right arrow.
 * @param {Part} part
 * @param {Results} results
 */
function rowContent(part, { query }) {
  return partRow(part, query, part.mergedIds.length > 0 && h("span", { class: "badge merged" }, mergedLabel(part)));
}
