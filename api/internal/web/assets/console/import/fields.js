/** @import { CatalogImport } from "./catalog-import.js" */
/** @import { FieldReading, View } from "./types.js" */
import { assign, fill, h } from "../../shared/dom.js";
import { field as labelled } from "../forms.js";
import { button } from "../widgets.js";
import { setOptions } from "./options.js";
import { fieldLabel } from "./wording.js";

/** So many of the likeliest fields are offered even where nothing feeds them. */
const usualFields = 8;

const column = "column:";

/**
 * A control for each field, which says where its values come from.
 * @param {CatalogImport} work
 * @returns {View}
 */
export function fieldEditors(work) {
  /** @type {Map<string, View>} */
  const editors = new Map();
  const grid = h("div", { class: "import-fields" });
  let showsAll = false;
  let resets = work.resets;
  const more = button("", () => {
    showsAll = !showsAll;
    update();
  }, { kind: "small quiet" });

  const update = () => {
    const { preview, reading } = work;
    if (resets !== work.resets) {
      resets = work.resets;
      editors.clear();
      fill(grid);
    }
    if (!preview) return;
    const given = [...Object.keys(reading.map), ...Object.keys(reading.set)];
    for (const field of [...preview.mappable, ...given]) {
      if (editors.has(field)) continue;
      const editor = fieldEditor(work, field);
      editors.set(field, editor);
      grid.append(editor.element);
    }
    const shown = [...preview.mappable.slice(0, usualFields), ...preview.fields.map(({ field }) => field), ...given];
    for (const [field, editor] of editors) {
      editor.element.hidden = !showsAll && !shown.includes(field) && !editor.element.contains(document.activeElement);
      editor.update();
    }
    fill(assign(more, { "aria-expanded": showsAll }), showsAll ? "Show fewer fields" : "Show all fields");
  };
  return { element: h("div", { class: "padded stack" }, grid, h("div", {}, more)), update };
}

/**
 * @param {CatalogImport} work
 * @param {string} field
 * @returns {View}
 */
function fieldEditor(work, field) {
  const label = fieldLabel(field);
  const list = h("select", { name: field });
  const text = h("input", { name: `${field}-text`, autocomplete: "off", spellcheck: "false" });
  const hint = h("small");
  const found = () => work.preview?.fields.find((each) => each.field === field);

  let chosen = "";
  const { map, set } = work.reading;
  if (Object.hasOwn(set, field)) [chosen, text.value] = ["constant", set[field]];
  else if (map[field] === "") chosen = "unread";
  else if (Object.hasOwn(map, field)) {
    const isTemplate = map[field].includes("{") && !work.preview?.header.includes(map[field]);
    [chosen, text.value] = isTemplate ? ["template", map[field]] : [column + map[field], ""];
  }

  const apply = () => {
    const { map: { [field]: _column, ...map }, set: { [field]: _constant, ...set } } = work.reading;
    // A template or a constant that is still blank reads nothing, so that it empties no stored value.
    if (chosen === "constant" && text.value.trim()) set[field] = text.value.trim();
    else if (chosen === "template") map[field] = text.value.trim();
    else if (chosen) map[field] = chosen.startsWith(column) ? chosen.slice(column.length) : "";
    work.edit({ map, set });
  };
  list.addEventListener("change", () => {
    chosen = list.value;
    text.value = chosen === "template" ? templateOf(found()) : "";
    apply();
  });
  text.addEventListener("input", apply);

  return {
    element: h("div", { class: "import-field" }, labelled(label, list), text, hint),
    update() {
      const reading = found();
      const names = [...new Set(work.preview?.header)].filter(Boolean);
      setOptions(list, [
        ["", chosen ? "Automatic" : `Automatic: ${describe(reading)}`],
        ["unread", "Not read"], ["template", "Several columns…"], ["constant", "The same for every row…"],
        ...names.map((name) => /** @type {[string, string]} */ ([column + name, name])),
      ], chosen, chosen.slice(column.length));
      list.classList.toggle("muted", !reading);
      assign(text, { hidden: chosen !== "template" && chosen !== "constant", "aria-label": `${label}: the ${chosen}` });
      const rivals = !chosen && reading?.rivals.map((name) => `“${name}”`).join(" or ");
      fill(hint, chosen === "template" ? "Columns go in braces, as in {Pack}/{Volume} ml." : rivals && `It could also be ${rivals}.`);
    },
  };
}

/** @param {FieldReading} [reading] */
function describe(reading) {
  if (!reading) return "none";
  return reading.columns.join(" + ") || `“${reading.constant}”`;
}

/** @param {FieldReading} [reading] */
function templateOf(reading) {
  return reading?.map.includes("{") ? reading.map : reading?.columns.map((name) => `{${name}}`).join(" ") ?? "";
}
