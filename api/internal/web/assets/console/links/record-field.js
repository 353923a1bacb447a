/** @import { StoredRecord } from "../../shared/types.js" */
/** @import { Visit } from "../types.js" */
import { fill, h } from "../../shared/dom.js";
import { refOf } from "../../shared/format.js";
import { recordLine } from "../../shared/part.js";
import { finder } from "../finder.js";
import { field } from "../forms.js";
import { messageOf } from "../messages.js";
import { isNoRecord, storedRecord } from "./find.js";

const typingPause = 250;

/**
 * A field for a record's id, with the finder beside it and the record below.
 * @param {Visit} visit
 * @param {{name: string, record?: StoredRecord, list: string}} given `list` is the id of a datalist of records to offer
 * @param {() => void} onChange is called when the record that is shown changes
 */
export function recordField(visit, { name, record, list }, onChange) {
  const input = h("input", {
    name, list, value: record && refOf(record), required: true, autocomplete: "off", placeholder: "ERP id, or source:id", oninput: () => preview(typingPause),
  });
  const labelled = field("", input);
  const shown = h("div", { class: "records", role: "status" }, record && recordLine(record));
  const find = finder({ connection: visit.connection, label: "Find", onPick: (part) => self.set(refOf(part)) });

  let timer = 0;
  /** @param {number} delay */
  const preview = (delay) => {
    clearTimeout(timer);
    self.record = undefined;
    fill(shown);
    onChange();
    if (self.id()) timer = setTimeout(() => self.settle().catch(() => {}), delay); // the failure is shown in the record's place
  };

  const self = {
    element: h("div", {}, h("div", { class: "field-with-button" }, labelled, find), shown),
    label: /** @type {Element} */ (labelled.firstElementChild),
    /** The record that is shown, if the id has one. */
    record,
    id: () => input.value.trim(),
    focus: () => input.focus(),

    /** @param {string} id */
    set(id) {
      input.value = id;
      preview(0);
    },

    /** Shows the record of the id as it is now. It fails if that is unknown, but not if there is no such record. */
    async settle() {
      clearTimeout(timer);
      while (self.id() && !self.record) {
        const asked = self.id();
        const answer = await storedRecord(visit, asked).catch((error) => /** @type {Error} */ (error));
        if (asked !== self.id() || self.record) continue;
        if (answer instanceof Error) {
          fill(shown, h("p", { class: "muted" }, messageOf(answer)));
          if (isNoRecord(answer)) return;
          throw answer;
        }
        self.record = answer;
        fill(shown, recordLine(answer));
        onChange();
      }
    },
  };
  return self;
}
