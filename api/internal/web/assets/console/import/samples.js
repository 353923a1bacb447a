/** @import { Child } from "../../shared/dom.js" */
/** @import { Preview } from "./types.js" */
import { h } from "../../shared/dom.js";
import { badge } from "../widgets.js";
import { fieldLabel, inFieldOrder, sentence } from "./wording.js";

/**
 * The file's first rows, under each column's name and the fields that it feeds.
 * @param {Preview} preview
 */
export function fileSample({ header, rows, fields }) {
  const fed = header.map((name) => fields.filter(({ columns }) => columns.includes(name)).map(({ field }) => badge(fieldLabel(field), "accent")));
  /** @param {number} index */
  const tone = (index) => ({ class: fed[index].length > 0 ? null : "muted" });
  return grid(
    header.map((name, index) => h("th", tone(index), cell(name), h("div", { class: "feeds" }, fed[index].length > 0 ? fed[index] : badge("Not read")))),
    rows.map((row) => header.map((_, index) => h("td", tone(index), cell(row[index])))),
  );
}

/**
 * The first records, with the fields that any of them has.
 * @param {Preview} preview
 */
export function recordSample({ records }) {
  const fields = inFieldOrder(["erp_product_id", "name", ...records.flatMap(({ values }) => Object.keys(values))]);
  return grid(
    ["Line", ...fields.map(fieldLabel)].map((label) => h("th", {}, label)),
    records.map(({ line, values, fault }) => [
      h("td", { class: "muted" }, line),
      ...(fault
        ? [h("td", { class: "bad-row", colspan: fields.length }, sentence(fault))]
        : fields.map((field) => h("td", {}, field === "delete_flag" ? values[field] && badge("Not for sale", "warn") : cell(values[field])))),
    ]),
  );
}

/**
 * A table that may be wider than the page. Its place stays, and so keeps how far it is scrolled.
 * @param {string} label
 */
export function scroller(label) {
  return h("div", { class: "sample", role: "region", "aria-label": label, tabindex: 0 });
}

/**
 * @param {Child[]} headings
 * @param {Child[][]} rows
 */
function grid(headings, rows) {
  return h("table", {}, h("thead", {}, h("tr", {}, headings)), h("tbody", {}, rows.map((cells) => h("tr", {}, cells))));
}

/** @param {string} [text] */
function cell(text) {
  return text && h("bdi", { title: text }, text);
}
