/** @import { Part, StoredRecord, Warning } from "./types.js" */
/** @import { Child } from "./dom.js" */
import { h } from "./dom.js";
import { countOf, formatPrice, refOf } from "./format.js";
import { icon } from "./icons.js";
import { markCode, markWords } from "./marks.js";

/**
 * The readings that a row should own up to, because its own text does not show why it was found.
 * @type {Record<string, string | undefined>}
 */
const readingLabels = {
  text_partial: "Near miss",
  code_partial: "Near miss",
  former_key: "Former code",
  pointer: "Pointer",
  sku_suffix: "Similar SKU",
  sku_truncated: "Shortened SKU",
  customer_sku: "Customer’s number",
  customer_name: "Customer’s wording",
};

/**
 * A part as one row.
 * @param {Part} part
 * @param {string} query the text to mark
 * @param {Child} [action] goes at the end of the line of codes
 */
export function partRow(part, query, action) {
  const reading = part.matchedBy ?? "";
  const label = readingLabels[reading];
  const words = reading.startsWith("text") ? query : "";
  /**
   * @param {string} title
   * @param {string | null} code
   * @param {boolean} matched
   */
  const codeField = (title, code, matched) => {
    const typed = matched ? query : words.split(/\s+/).filter((word) => word.length > 3 && /\d/.test(word)).join(" ");
    return code && h("span", { class: "part-code" }, `${title} `, h("code", {}, markCode(code, typed)));
  };
  const isPartial = reading === "code_partial";
  const isTaught = reading === "pointer" || reading.startsWith("customer");
  return h("div", { class: "part" },
    h("div", { class: "part-name" },
      h("bdi", {}, markWords(part.name, words)),
      part.pack && h("bdi", { class: "part-pack" }, " ", markWords(part.pack, words)),
      " ",
      label && h("span", { class: isTaught ? "badge badge-accent" : "badge badge-warn" }, label),
    ),
    h("div", { class: "part-codes" },
      codeField("SKU", part.sku, isPartial || reading.startsWith("sku")),
      codeField("UPC", part.upc, isPartial || reading.startsWith("upc")),
      (reading === "upc_case" || !part.upc) && codeField("Case UPC", part.upcCase, isPartial || reading.startsWith("upc")),
      !part.sku && h("span", {}, "No SKU"),
      part.unitsPerCase ? h("span", {}, `${part.unitsPerCase.toLocaleString()} per case`) : null,
      action,
    ),
    h("div", { class: part.price ? "part-price" : "part-price missing" }, formatPrice(part)),
    h("div", { class: "part-unit" }, part.unitOfMeasure),
    warningLines(part.warnings.filter(({ code }) => code !== "no_price")),
  );
}

/** @param {Warning[]} warnings */
export function warningLines(warnings) {
  return warnings.map(({ message }) => h("div", { class: "warning" }, icon("warning"), h("span", {}, message)));
}

/**
 * The content of the control that opens a merged row.
 * @param {Part} part
 */
export function mergedLabel(part) {
  return [icon("merge"), `${countOf(part.mergedIds.length + 1, "record")} merged`, icon("chevron")];
}

/**
 * Where a part's price came from, in a sentence.
 * @param {Part} part
 */
function priceOrigin(part) {
  if (!part.price) return "None of these records has a price.";
  const price = formatPrice(part);
  return part.priceFrom ? `The price, ${price}, comes from record ${part.priceFrom}.` : `The price, ${price}, is record ${part.id}’s own.`;
}

/**
 * The records behind a part.
 * @param {Part} part as the route for one part answers it
 */
export function recordsBehind(part) {
  const rows = (part.records ?? []).map((record, index) => recordLine(record, index === 0 ? "Kept" : "Merged"));
  return [...rows, h("p", { class: "price-origin" }, priceOrigin(part))];
}

/**
 * @param {StoredRecord} record
 * @param {string} [role]
 */
export function recordLine(record, role) {
  const codes = Object.entries({ SKU: record.sku, UPC: record.upc, "Case UPC": record.upcCase, Unit: record.unitOfMeasure });
  return h("div", { class: "record" },
    h("div", { class: "record-id" }, h("code", {}, refOf(record)), role && h("span", {}, " ", role)),
    h("div", {},
      h("bdi", {}, [record.name, record.pack].join(" ").trim()),
      h("div", { class: "part-codes" }, codes.map(([title, code]) => code && h("span", {}, `${title} `, h("code", {}, code)))),
    ),
    h("div", { class: record.price ? "part-price" : "part-price missing" }, formatPrice(record)),
  );
}
