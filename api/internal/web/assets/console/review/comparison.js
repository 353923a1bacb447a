/** @import { StoredRecord } from "../../shared/types.js" */
/** @import { Span } from "../../shared/marks.js" */
/** @import { Entry } from "./queue.js" */
import { h } from "../../shared/dom.js";
import { formatPrice } from "../../shared/format.js";
import { foldText, withMarks } from "../../shared/marks.js";
import { isDecided } from "./queue.js";

/** A word, or a number with the marks inside it, so that 2.5 differs from 25 and 1/2 from 12. */
const terms = /[\p{L}\p{M}]+|\p{N}+(?:[.,/]\p{N}+)*/gu;

/** @type {[title: string, value: (record: StoredRecord) => string | null, isCode?: boolean][]} */
const fields = [
  ["Name", (record) => record.name],
  ["Pack", (record) => record.pack],
  ["Unit", (record) => record.unitOfMeasure],
  ["SKU", (record) => record.sku, true],
  ["UPC", (record) => record.upc, true],
  ["Case UPC", (record) => record.upcCase, true],
  ["Price", (record) => (record.price ? formatPrice(record) : null)],
];

/**
 * A twin beside its chosen candidate, with what differs marked.
 * @param {Entry} entry
 * @param {(index: number) => void} onCandidate
 */
export function comparison(entry, onCandidate) {
  const { id, record, evidence } = entry.candidates[entry.candidate];
  const rows = fields.map(([title, value, isCode]) => {
    const [ours, theirs] = [value(entry.record), value(record)];
    return h("tr", {}, h("th", { scope: "row" }, title), cell(ours, theirs, isCode), cell(theirs, ours, isCode));
  });
  const tabs = entry.candidates.map((candidate, index) => h("button", {
    type: "button",
    class: "button small",
    "aria-pressed": index === entry.candidate,
    disabled: index !== entry.candidate && (isDecided(entry) || entry.rejected.includes(index)),
    onclick: () => onCandidate(index),
  }, h("kbd", { "aria-hidden": true }, index + 1), h("code", {}, candidate.record.sku ?? candidate.id), `score ${candidate.score.toFixed(2)}`));

  return [
    h("div", { class: "candidates", role: "group", "aria-label": "Candidates" }, tabs),
    h("table", { class: "comparison" },
      h("thead", {}, h("tr", {},
        h("td"),
        h("th", { scope: "col" }, "Twin ", h("code", {}, entry.id)),
        h("th", { scope: "col" }, "Candidate ", h("code", {}, id)),
      )),
      h("tbody", {}, rows),
    ),
    h("ul", { class: "evidence", "aria-label": "Evidence" }, evidence.map((line) => h("li", {}, line))),
  ];
}

/**
 * A missing value disagrees with nothing, so it marks nothing on the other side.
 * @param {string | null} text
 * @param {string | null} other
 * @param {boolean} [isCode]
 */
function cell(text, other, isCode) {
  if (!text) return h("td", { class: "muted" }, "None");
  const differences = isCode ? tailBeyond : termsMissingFrom;
  return h("td", {}, h(isCode ? "code" : "bdi", {}, withMarks(text, other ? differences(other, text) : [])));
}

/**
 * A code from where it parts from the other, leading zeros aside. A lost check digit is then one mark.
 * @param {string} other
 * @param {string} code
 * @returns {Span[]}
 */
function tailBeyond(other, code) {
  const [ours, theirs] = [code, other].map((each) => each.replace(/^0+/, ""));
  const parting = ours.split("").findIndex((character, index) => character !== theirs[index]);
  return parting < 0 ? [] : [[code.length - ours.length + parting, code.length]];
}

/**
 * @param {string} other
 * @param {string} text
 * @returns {Span[]}
 */
function termsMissingFrom(other, text) {
  /** @param {string} term */
  const fold = (term) => (/\p{N}/u.test(term) ? term : foldText(term));
  const theirs = new Set(other.match(terms)?.map(fold));
  return [...text.matchAll(terms)].filter(([term]) => !theirs.has(fold(term))).map(({ 0: term, index }) => [index, index + term.length]);
}
