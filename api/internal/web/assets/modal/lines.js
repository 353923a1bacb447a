/** @import { Child } from "../shared/dom.js" */
/** @import { IconName } from "../shared/icons.js" */
/** @import { Part } from "../shared/types.js" */
/** @import { Entry, PendingInput } from "./pending.js" */
import { fill, h } from "../shared/dom.js";
import { countOf, formatPrice } from "../shared/format.js";
import { icon } from "../shared/icons.js";
import { warningLines } from "../shared/part.js";

/** What became of the entries: those that were not added, those that wait, and the added ones, newest first. */
export class LineLog {
  #notAdded = h("ul", { class: "not-added", "aria-label": "Not added" });
  #waiting = h("ul", { class: "waiting", "aria-label": "Waiting" });
  #added = h("ul", { class: "added", "aria-label": "Added" });
  #counts = h("p", { class: "line-counts", role: "status" });

  element = h("section", { class: "lines", "aria-label": "Lines", tabindex: 0, hidden: true }, this.#counts, this.#notAdded, this.#waiting, this.#added);

  /** @type {Entry[] | undefined} */
  #drawnNotAdded;
  #host;

  /** @param {{reopen(entry: Entry): void, dismiss(entry: Entry): void}} host */
  constructor(host) {
    this.#host = host;
  }

  /** @param {PendingInput} pending */
  draw({ notAdded, waiting, added, current }) {
    // These lines hold buttons, which a redraw would take from under a finger.
    if (notAdded !== this.#drawnNotAdded) fill(this.#notAdded, notAdded.map((entry) => this.#notAddedLine(entry)));
    this.#drawnNotAdded = notAdded;
    fill(this.#waiting, waiting.map(({ results, part }) => line("clock", part?.name ?? h("code", {}, results.query))));
    while (this.#added.childElementCount > added.length) this.#added.firstElementChild?.remove();
    for (const part of added.slice(this.#added.childElementCount)) this.#added.prepend(addedLine(part));
    const counts = [
      added.length && `${countOf(added.length, "line")} added`,
      notAdded.length && `${notAdded.length} not added`,
      waiting.length && `${waiting.length} waiting`,
    ];
    fill(this.#counts, counts.filter(Boolean).join(", "));
    // The input already shows a lone entry that waits.
    this.element.hidden = !added.length && !notAdded.length && waiting.every((entry) => entry === current);
  }

  /** @param {Entry} entry */
  #notAddedLine(entry) {
    const { miss, results: { query } } = entry;
    /** @type {(label: string, onclick: () => void) => HTMLElement} */
    const action = (label, onclick) => h("button", { class: "button", type: "button", "aria-label": `${label}: ${query}`, onclick }, label);
    return line("warning", [h("code", {}, query), ` was not added. ${miss?.message}`],
      h("span", { class: "line-actions" },
        action(miss?.canRetry ? "Try again" : "Look up", () => this.#host.reopen(entry)),
        action("Dismiss", () => this.#host.dismiss(entry)),
      ),
    );
  }
}

/** @param {Part} part */
function addedLine(part) {
  const warnings = warningLines(part.warnings.filter(({ code }) => code !== "no_price"));
  const text = [h("bdi", {}, [part.name, part.pack].join(" ").trim()), " ", h("code", {}, part.sku), ...warnings];
  return line("check", text, h("span", { class: part.price ? "part-price" : "part-price missing" }, formatPrice(part)));
}

/**
 * @param {IconName} name
 * @param {Child | Child[]} text
 * @param {Child} [end]
 */
function line(name, text, end) {
  return h("li", {}, icon(name), h("div", { class: "line-text" }, text), end);
}
