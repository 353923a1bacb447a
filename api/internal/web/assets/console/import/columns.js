/** @import { CatalogImport } from "./catalog-import.js" */
/** @import { Preview, View } from "./types.js" */
import { assign, fill, h } from "../../shared/dom.js";
import { warningLines } from "../../shared/part.js";
import { button, card, toast } from "../widgets.js";
import { fieldEditors } from "./fields.js";
import { fileSample, recordSample, scroller } from "./samples.js";

/**
 * The file's columns, the fields that they feed, and the records that come of them.
 * @param {CatalogImport} work
 * @param {() => void} askToSave
 * @returns {View}
 */
export function columnCards(work, askToSave) {
  const rows = scroller("The file’s first rows");
  const records = scroller("The first records");
  const editors = fieldEditors(work);
  const save = button("Save the mapping", () => {
    if (work.phase === "reading" || work.preview?.fault) toast("Save the mapping once the file has been read with it.");
    else askToSave();
  }, { kind: "small" });
  const columnsCard = card({ title: "Columns", note: "The file’s first rows, and the field that each column feeds.", action: save, id: "import-columns" },
    rows, editors.element,
  );
  const unpriced = h("div", { class: "notices" },
    warningLines([{ code: "", message: "No column gives a price. New records get none, and stored ones keep theirs." }]),
  );
  const recordsCard = card({ title: "Records", note: "The first rows as they would be stored.", id: "import-records" }, unpriced, records);
  const element = h("div", { class: "stack" }, columnsCard, recordsCard);

  /** @type {Preview | undefined} */
  let drawn;
  return {
    element,
    update() {
      const { preview, phase } = work;
      editors.update();
      element.hidden = !preview?.header.length;
      recordsCard.hidden = !preview?.records.length;
      for (const sample of [rows, records]) assign(sample, { "aria-busy": phase === "reading" || null });
      if (!preview || preview === drawn) return;
      drawn = preview;
      unpriced.hidden = preview.fields.some(({ field }) => field === "list_price" || field === "price1");
      fill(rows, fileSample(preview));
      fill(records, recordSample(preview));
    },
  };
}
