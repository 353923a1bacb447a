/** @import { CheckedLine } from "../types.js" */

const byteOrderMark = "\uFEFF"; // without it Excel does not read the file as UTF-8

/**
 * Writes what is on the screen into the server's CSV of an order. That keeps the order's own columns
 * as they were sent, which the JSON answer does not.
 * @param {string} csv
 * @param {CheckedLine[]} lines
 */
export function withChoices(csv, lines) {
  const [header, ...rows] = splitCells(csv);
  const firstResult = header.lastIndexOf("match_status");
  const written = rows.map((cells, index) => {
    const result = resultOf(lines[index]);
    return cells.map((text, column) => (column >= firstResult && header[column] in result ? cell(result[header[column]]) : text));
  });
  return new Blob([byteOrderMark, ...[header, ...written].map((cells) => `${cells.join(",")}\r\n`)], { type: "text/csv" });
}

/**
 * The rows of a well-formed CSV, each cell still as it was written, quotes and all.
 * @param {string} csv
 */
function splitCells(csv) {
  const rows = csv.match(/(?:"[^"]*"|[^"\r\n]+)+/g) ?? [];
  return rows.map((row) => [...`${row},`.matchAll(/((?:"[^"]*")+|[^,]*),/g)].map(([, text]) => text));
}

/**
 * A line that nobody has reviewed keeps its needs_review mark.
 * @param {CheckedLine} line
 * @returns {Record<string, unknown>}
 */
function resultOf({ status, needsReview, part: matched, choice }) {
  const isReviewed = choice !== undefined;
  const part = isReviewed ? choice : matched;
  return {
    match_status: isReviewed ? (part ? "picked" : "unmatched") : status,
    needs_review: needsReview && !isReviewed,
    match_id: part?.id,
    match_source: part?.source,
    match_sku: part?.sku,
    match_upc: part?.upc,
    match_name: part?.name,
    match_unit: part?.unitOfMeasure,
    match_price: part?.price,
    match_currency: part?.currency,
    matched_by: isReviewed ? null : part?.matchedBy,
  };
}

/** @param {unknown} value */
function cell(value) {
  // A spreadsheet would run text that starts like a formula.
  const text = typeof value === "string" && /^\s*[=+\-@＝＋－＠]|^[\t\r]/.test(value) ? `'${value}` : String(value ?? "");
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
