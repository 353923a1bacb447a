/** @import { CatalogImport } from "./catalog-import.js" */
/** @import { Preview, Target, View } from "./types.js" */
/** @import { Settings } from "../types.js" */
import { fill, h } from "../../shared/dom.js";
import { icon } from "../../shared/icons.js";
import { decimalMarks } from "../file-options.js";
import { field } from "../forms.js";
import { button, card } from "../widgets.js";
import { setOptions } from "./options.js";
import { fieldLabel, sentence } from "./wording.js";

/** @type {[string, string][]} */
const encodings = [
  ["", "Unicode"], ["windows-1252", "Western (windows-1252)"], ["macintosh", "Western (Mac)"], ["windows-1250", "Central European (windows-1250)"],
  ["windows-1251", "Cyrillic (windows-1251)"], ["windows-1253", "Greek (windows-1253)"], ["windows-1254", "Turkish (windows-1254)"],
  ["shift_jis", "Japanese (Shift JIS)"], ["euc-jp", "Japanese (EUC-JP)"], ["gb18030", "Chinese (GB 18030)"], ["big5", "Chinese (Big5)"],
  ["euc-kr", "Korean (EUC-KR)"], ["utf-16le", "UTF-16 LE"], ["utf-16be", "UTF-16 BE"],
];

/**
 * The file, and the options that hold for all of it.
 * @param {CatalogImport} work
 * @param {Target} target
 * @param {Settings} settings
 * @returns {View}
 */
export function fileCard(work, target, settings) {
  const chooser = fileChooser(work, target.maxBytes);
  const options = readingOptions(work, target, Object.keys(settings.sources ?? {}));
  const origin = h("p", { id: "import-origin" });
  const reset = button("Start afresh", () => {
    options.element.querySelector("select")?.focus();
    work.use(null);
  }, { kind: "small" });
  const originRow = h("div", { class: "notice" }, origin, reset);
  const doubt = h("p", { class: "notice notice-warn", id: "import-doubt" });
  const fault = h("p", { class: "fault", role: "alert" });
  let shownFault = "";

  return {
    element: card({ title: "File", id: "import-file" }, h("div", { class: "padded stack" }, chooser.element, options.element, originRow, doubt, fault)),
    update() {
      chooser.update();
      options.update();
      const { name, isEdited } = work.saved;
      originRow.hidden = !name && !isEdited;
      fill(origin, name ? `Read with the saved mapping “${name}”${isEdited ? ", and your changes to it" : ""}.` : "Read with your changes.");
      doubt.hidden = !work.doubt;
      fill(doubt, `No saved mapping was used, since ${work.doubt}. Choose one under Saved mappings.`);
      const detail = work.phase === "empty" ? work.failure : faultOf(work.preview);
      // An alert is read out again whenever it is filled.
      if (detail !== shownFault) fill(fault, (shownFault = detail) && sentence(detail));
    },
  };
}

/**
 * The server's advice on columns is for a form with one text field, and here each field has a list.
 * @param {Preview} [preview]
 */
function faultOf(preview) {
  return preview?.fault?.detail.replace(/name the columns, as in (\w+)=COLUMN$/, (_, name) => `choose a column for ${fieldLabel(name)} below`) ?? "";
}

/**
 * @param {CatalogImport} work
 * @param {number} maxBytes
 * @returns {View}
 */
function fileChooser(work, maxBytes) {
  const input = h("input", { type: "file", name: "file", class: "unseen", accept: ".csv,.tsv,.txt,.xlsx,.json,.jsonl,.ndjson", "data-first": true });
  const title = h("strong");
  const hint = h("small");
  /** @param {FileList | null | undefined} files */
  const take = (files) => files?.[0] && work.choose(files[0], maxBytes);
  input.addEventListener("change", () => {
    take(input.files);
    input.value = ""; // or choosing the same file again, once it is mended, would be no change
  });
  /** @type {HTMLElement} */
  const element = h("label", {
    class: "drop-zone",
    ondragover: (event) => {
      event.preventDefault();
      element.classList.add("dragged-over");
    },
    ondragleave: () => element.classList.remove("dragged-over"),
    ondrop: (event) => {
      event.preventDefault();
      element.classList.remove("dragged-over");
      take(event.dataTransfer?.files);
    },
  }, input, h("span", { class: "state-icon" }, icon("upload")), h("span", {}, title, hint));
  return {
    element,
    update() {
      const { file } = work;
      element.classList.toggle("filled", Boolean(file));
      fill(title, file ? h("bdi", {}, file.name) : "Drop a catalog here, or choose a file");
      fill(hint, file
        ? `${Math.ceil(file.size / 1024).toLocaleString()} KB. Drop or choose another file.`
        : `CSV, TSV, XLSX, JSON or JSON Lines, as your system exports it, up to ${maxBytes >> 20} MB. Nothing is written until you say so.`);
    },
  };
}

/**
 * @param {CatalogImport} work
 * @param {Target} target
 * @param {string[]} sources those that the connection lists, if any
 * @returns {View}
 */
function readingOptions(work, { systems }, sources) {
  /** @param {"system" | "encoding" | "decimal" | "source"} name */
  const choice = (name) => h("select", { name, onchange: (event) => work.edit({ [name]: event.target.value }) });
  const controls = {
    system: choice("system"),
    // Another sheet has other columns.
    sheet: h("select", { name: "sheet", onchange: (event) => work.edit({ sheet: event.target.value, map: {} }) }),
    encoding: choice("encoding"),
    decimal: choice("decimal"),
    source: sources.length > 0
      ? choice("source")
      : h("input", { name: "source", autocomplete: "off", placeholder: "None", oninput: (event) => work.edit({ source: event.target.value.trim() }) }),
  };
  const sheet = field("Sheet", controls.sheet);
  const encoding = field("Encoding", controls.encoding);
  const element = h("div", { class: "field-row" },
    field("Exported by", controls.system), sheet, encoding, field("Decimal mark", controls.decimal), field("Source", controls.source, "For rows that name none."),
  );
  return {
    element,
    update() {
      const { preview, reading, plan } = work;
      element.hidden = !preview;
      if (!preview) return;
      const recognised = preview.system;
      const automatic = reading.system ? "Recognise the system" : recognised ? `${recognised} (recognised)` : "No known system";
      setOptions(controls.system, [["", automatic], ["none", "Plain columns"], ...systems.map(({ id, name }) => option(id, name))], reading.system);
      setOptions(controls.sheet, [["", (!reading.sheet && preview.sheet) || "Choose a sheet"], ...preview.sheets.map((name) => option(name))], reading.sheet);
      setOptions(controls.encoding, encodings, reading.encoding);
      setOptions(controls.decimal, decimalMarks, reading.decimal);
      if (controls.source instanceof HTMLSelectElement) {
        setOptions(controls.source, [["", "As each row says"], ...sources.map((name) => option(name))], reading.source);
      } else if (controls.source.value.trim() !== reading.source) {
        controls.source.value = reading.source;
      }
      const lacksSource = sources.length > 0 && !reading.source && !preview.fields.some((each) => each.field === "source");
      const asked = (preview.fault ?? plan?.report.refusal)?.parameter ?? (lacksSource && "source");
      for (const [name, control] of Object.entries(controls)) control.ariaInvalid = name === asked ? "true" : null;
      sheet.hidden = preview.sheets.length < 2 && asked !== "sheet" && !reading.sheet;
      encoding.hidden = preview.sheets.length > 0 || Boolean(preview.sheet);
    },
  };
}

/**
 * @param {string} value
 * @returns {[string, string]}
 */
function option(value, label = value) {
  return [value, label];
}
