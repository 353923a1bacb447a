/** @import { CheckedLine, Visit } from "../types.js" */
import { fill, h } from "../../shared/dom.js";
import { download } from "../downloads.js";
import { field, form, select } from "../forms.js";
import { button } from "../widgets.js";
import { withChoices } from "./csv.js";
import { orderResults } from "./results.js";

const example = "sku,upc,name,quantity\n1616RG,,,4\n,86998200005,Roasted Garlic Kraut,2";

/** @param {Visit} visit */
export function orderPage(visit) {
  const pasted = h("textarea", { name: "lines", class: "mono", rows: 8, placeholder: example, spellcheck: "false", "data-first": true });
  const upload = h("input", { name: "file", type: "file", accept: ".csv,.tsv,.txt,.xlsx,.jsonl,.ndjson" });
  const sheet = h("input", { name: "sheet" });
  const encoding = h("input", { name: "encoding", placeholder: "windows-1252" });
  const mapping = h("textarea", { name: "map", class: "mono", rows: 2, placeholder: "sku=Our item" });
  const decimal = select("decimal", [["", "As the file shows"], ["point", "Point: 1,800.50"], ["comma", "Comma: 1.800,50"]]);
  // Only one of the two is sent, so only one may look filled in.
  pasted.addEventListener("input", () => (upload.value = ""));
  upload.addEventListener("change", () => (pasted.value = ""));

  const check = async () => {
    const file = upload.files?.[0] ?? (pasted.value.trim() && new File([pasted.value], "pasted order.txt"));
    if (!file) throw new Error("Paste some lines or choose a file.");
    const body = new FormData();
    // A copy, because the download sends the file again, and it may have been saved anew by then.
    body.set("file", new Blob([await file.arrayBuffer()]), file.name);
    const query = {
      connectionId: visit.connection,
      sheet: sheet.value.trim() || null,
      encoding: encoding.value.trim() || null,
      decimal: decimal.value || null,
      map: mapping.value.split("\n").map((line) => line.trim()).filter(Boolean),
    };
    /** @param {"json" | "csv"} format */
    const match = (format) => visit.client.request("api/erp/parts/match", { method: "POST", query: { ...query, format }, body });
    /** @type {{results: CheckedLine[]}} */
    const { results: lines } = await (await match("json")).json();
    if (lines.length === 0) throw new Error("The order has no lines.");

    const save = async () => {
      const table = withChoices(await (await match("csv")).text(), lines);
      download(`${file.name.replace(/\.[^.]*$/, "")} checked.csv`, table);
    };
    const downloadButton = button("Download CSV", save, { kind: "primary" });
    if (visit.signal.aborted) return;
    fill(page, orderResults(visit.connection, lines));
    fill(visit.actions, button("Back to the order", edit), downloadButton);
    downloadButton.focus();
  };

  const entry = h("div", { class: "card padded" },
    form({ submit: "Check the order", onSubmit: check },
      field("Paste the order", pasted, [
        "Copy cells from a spreadsheet, or paste CSV. ",
        "The first row names the columns: sku, upc or name, and any of unit, price, quantity and ref.",
      ]),
      field("Or upload it", upload, "CSV, TSV, XLSX or JSON Lines, with up to 1,000 lines."),
      h("details", { class: "more-options" },
        h("summary", {}, "If the file is not read right"),
        h("div", { class: "field-row" },
          field("Sheet", sheet, "The sheet of a workbook."),
          field("Encoding", encoding, "For text that is not Unicode."),
          field("Decimal mark", decimal),
          field("Columns", mapping, "One FIELD=COLUMN a line."),
        ),
      ),
    ),
  );
  const page = h("div", { class: "stack" }, entry);
  const edit = () => {
    fill(visit.actions);
    fill(page, entry);
    pasted.focus();
  };
  return page;
}
