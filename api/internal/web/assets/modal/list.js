/** @import { Part } from "../shared/types.js" */
/** @import { Results } from "../shared/results.js" */
import { assign, fill, h } from "../shared/dom.js";
import { mergedLabel, partRow, recordsBehind, warningLines } from "../shared/part.js";

/** How near to the end, in pixels, scrolling asks for more rows. */
const loadAhead = 240;

/** The rows, as the list box of a combobox. Focus stays in the input throughout. */
export class PartList {
  element = h("div", { id: "parts", role: "listbox", "aria-label": "Parts", tabindex: -1, hidden: true });

  /** @type {{part: Part, option: HTMLElement, results: Results}[]} */
  #rows = [];
  #active = -1;
  #input;
  #host;

  /**
   * @param {HTMLInputElement} input
   * @param {{pick(part: Part): void, loadMore(): void, announce(text: string): void}} host
   */
  constructor(input, host) {
    this.#input = input;
    this.#host = host;
    this.element.addEventListener("scroll", () => {
      const { scrollHeight, scrollTop, clientHeight } = this.element;
      if (this.#rows.length && scrollHeight - scrollTop - clientHeight < loadAhead) host.loadMore();
    });
  }

  get activePart() {
    return this.#rows[this.#active]?.part;
  }

  get isEmpty() {
    return this.#rows.length === 0;
  }

  clear() {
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
      // An option cannot hold a button. The keyboard opens a row with the right arrow.
      const merged = part.mergedIds.length > 0 && h("span", { class: "badge merged" }, mergedLabel(part));
      const option = h("div", {
        id: `part-${index}`,
        role: "option",
        "aria-selected": false,
        onpointermove: (/** @type {PointerEvent} */ event) => {
          if (event.movementX || event.movementY) this.activate(index);
        },
        onmousedown: (event) => event.target.closest(".records") || event.preventDefault(),
        onclick: (event) => {
          this.activate(index);
          if (event.target.closest(".merged")) this.expand(!option.classList.contains("expanded"));
          else if (event.target.closest(".records")) this.#input.focus();
          else this.#host.pick(part);
        },
      }, partRow(part, results.query, merged));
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
    if (!row?.part.mergedIds.length || row.option.classList.contains("expanded") === open) return false;
    row.option.classList.toggle("expanded", open);
    row.option.querySelector(".records")?.remove();
    if (open) this.#showRecords(row);
    return true;
  }

  /** @param {{part: Part, option: HTMLElement, results: Results}} row */
  async #showRecords({ part, option, results }) {
    const records = option.appendChild(h("div", { class: "records" }, h("p", { class: "price-origin" }, "Loading the records…")));
    const failure = { code: "", message: "The records could not be loaded. Close the row and open it again." };
    fill(records, await results.details(part).then(recordsBehind, () => warningLines([failure])));
    if (!records.isConnected) return;
    option.scrollIntoView({ block: "nearest" });
    this.#host.announce(records.innerText);
  }

  #showIfFilled() {
    this.element.hidden = this.isEmpty;
    assign(this.#input, { "aria-expanded": !this.isEmpty });
  }
}
