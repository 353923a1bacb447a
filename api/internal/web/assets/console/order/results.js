/** @import { CheckedLine } from "../types.js" */
/** @import { Part } from "../../shared/types.js" */
import { assign, fill, h } from "../../shared/dom.js";
import { countOf, formatPrice } from "../../shared/format.js";
import { partRow, warningLines } from "../../shared/part.js";
import { finder } from "../finder.js";
import { table } from "../tables.js";
import { badge, button, card, stats } from "../widgets.js";

const statusLabels = {
  matched: "Check this match",
  ambiguous: "Several parts fit",
  conflict: "Points to different parts",
  unmatched: "Not found",
};

/**
 * A checked order, with the lines that need a person first.
 * @param {string} connection
 * @param {CheckedLine[]} lines take the choices that are made
 */
export function orderResults(connection, lines) {
  const doubtful = lines.filter((line) => line.needsReview);
  const ready = lines.filter((line) => !line.needsReview);

  const progress = h("div", { class: "card", role: "status" });
  const showProgress = () => {
    const open = doubtful.filter((line) => line.choice === undefined).length;
    fill(progress, stats([["Lines", lines.length], ["Need review", open], ["Reviewed", doubtful.length - open], ["Ready as sent", ready.length]]));
  };
  showProgress();

  /** @type {(part: Part) => void} */
  let takeFound = () => {};
  const search = finder({ connection, label: "", onPick: (part) => takeFound(part) }, { hotkey: "none", "no-button": true });
  /** @type {Find} */
  const find = (query, onFound) => {
    takeFound = onFound;
    search.show(query);
  };

  return [
    progress,
    doubtful.length > 0 && card({ title: "Needs review", note: "Choose a part for each line, or leave it unmatched.", id: "doubtful" },
      h("div", { class: "rows" }, doubtful.map((line) => doubtfulLine(line, find, showProgress))),
      search,
    ),
    ready.length > 0 && card({ title: "Ready", note: `${countOf(ready.length, "line")} can be booked unseen.`, id: "ready" },
      table({
        Line: ({ line }) => line.row,
        Ordered: orderedAs,
        Part: (line) => line.part && partRow(line.part, ""),
      }, ready),
    ),
  ];
}

/** @typedef {(query: string, onFound: (part: Part) => void) => void} Find */

/**
 * @param {CheckedLine} line
 * @param {Find} find
 * @param {() => void} onChoice
 */
function doubtfulLine(line, find, onChoice) {
  const status = badge(statusLabels[line.status], line.status === "matched" ? "warn" : "bad");
  /** @param {Part | null} part */
  const choice = (part) => {
    const choose = () => {
      line.choice = part;
      fill(assign(status, { class: "badge badge-good" }), "Reviewed");
      onChoice();
    };
    return h("label", { class: "choice" },
      h("input", { type: "radio", name: `row-${line.line.row}`, onchange: choose }),
      part ? partRow(part, "") : h("span", { class: "muted" }, "Leave unmatched"),
    );
  };
  const offered = line.part ? [line.part, ...line.candidates] : line.candidates;
  const none = choice(null);
  /** @param {Part} part */
  const addFound = (part) => {
    const found = choice(part);
    none.before(found);
    found.click();
  };
  const query = line.line.name ?? line.line.sku ?? line.line.upc ?? "";
  return h("div", { class: "order-line", role: "group", "aria-label": `Line ${line.line.row}` },
    h("div", { class: "order-line-sent" },
      h("p", {}, h("strong", {}, `Line ${line.line.row} `), status),
      orderedAs(line),
      warningLines(line.warnings),
    ),
    h("div", { class: "choices" }, offered.map(choice), none, button("Find another part", () => find(query, addFound), { kind: "small" })),
  );
}

/** @param {CheckedLine} checked */
function orderedAs({ line }) {
  const price = line.price && formatPrice({ price: line.price });
  const values = Object.entries({ SKU: line.sku, UPC: line.upc, Quantity: line.quantity, Unit: line.unit, Price: price });
  return [
    line.name && h("p", {}, h("bdi", {}, line.name)),
    h("div", { class: "part-codes" },
      values.map(([title, value]) => value !== undefined && h("span", { class: "part-code" }, `${title} `, h("code", {}, value))),
    ),
  ];
}
