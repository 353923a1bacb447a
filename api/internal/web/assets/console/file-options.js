/** @import { FileOptions } from "./types.js" */
import { h } from "../shared/dom.js";
import { field, select } from "./forms.js";

/** @type {FileOptions} */
export const noFileOptions = { sheet: "", encoding: "", decimal: "", map: "" };

/** @type {[value: string, label: string][]} */
export const decimalMarks = [["", "As the file shows"], ["point", "Point: 1,800.50"], ["comma", "Comma: 1.800,50"]];

/**
 * The fields that say how to read a file. They are folded while none is filled in.
 * @param {string} exampleColumn
 */
export function fileOptionFields(exampleColumn, given = noFileOptions) {
  const sheet = h("input", { name: "sheet", value: given.sheet });
  const encoding = h("input", { name: "encoding", value: given.encoding, placeholder: "windows-1252" });
  const decimal = select("decimal", decimalMarks, given.decimal);
  const map = h("textarea", { name: "map", class: "mono", rows: 2, placeholder: exampleColumn }, given.map);
  return {
    element: h("details", { class: "more-options", open: Object.values(given).some(Boolean) },
      h("summary", {}, "If the file is not read right"),
      h("div", { class: "field-row" },
        field("Sheet", sheet, "The sheet of a workbook."),
        field("Encoding", encoding, "For text that is not Unicode."),
        field("Decimal mark", decimal),
        field("Columns", map, "One FIELD=COLUMN a line."),
      ),
    ),
    /** @returns {FileOptions} */
    read: () => ({ sheet: sheet.value, encoding: encoding.value, decimal: decimal.value, map: map.value }),
  };
}

/** @param {FileOptions} options */
export function fileQuery({ sheet, encoding, decimal, map }) {
  return {
    sheet: sheet.trim() || null,
    encoding: encoding.trim() || null,
    decimal: decimal || null,
    map: map.split("\n").map((line) => line.trim()).filter(Boolean),
  };
}
