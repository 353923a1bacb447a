/** @import { Visit } from "../types.js" */
/** @import { Rules } from "./rules.js" */
import { h } from "../../shared/dom.js";
import { toast } from "../widgets.js";
import { Editor } from "./editor.js";
import { isSame, without } from "./json.js";
import { parseRules, rulesOf } from "./rules.js";
import { formatSets, formatWords, parseSets, parseWords } from "./word-lists.js";

/** @type {Map<string, ReturnType<typeof newEditors>>} those that were left with edits, by connection and person */
const unsaved = new Map();

/**
 * The editor of each control of the Settings card. Whoever leaves the page without saving finds their edits again.
 * @param {Visit} visit
 */
export function settingEditors({ connection, me, signal }) {
  const key = JSON.stringify([connection, me.subject]);
  const editors = unsaved.get(key) ?? newEditors();
  unsaved.delete(key);
  signal.addEventListener("abort", () => {
    if (!Object.values(editors).some((editor) => editor.isEdited)) return;
    unsaved.set(key, editors);
    toast(`Your changes to the settings of ${connection} are not saved yet. They stay on its page until you reload or close this tab.`);
  });
  return editors;
}

function newEditors() {
  return {
    type: textEditor("Type", "type"),
    currency: textEditor("Currency", "currency"),
    tolerance: textEditor("Price tolerance", "price_tolerance", "None"),
    suffixes: new Editor({
      label: "SKU suffixes",
      control: h("input", { name: "sku_suffixes" }),
      get: (settings) => settings.sku_suffixes ?? [],
      put: (words) => ({ sku_suffixes: words }),
      format: formatWords,
      parse: (text) => parseWords(text),
      describe: (before, after) => describeList(before, after, (word) => word),
    }),
    synonyms: new Editor({
      label: "Synonyms",
      control: h("textarea", { name: "synonyms", rows: 4 }),
      get: (settings) => settings.synonyms ?? [],
      put: (synonyms) => ({ synonyms }),
      format: formatSets,
      parse: parseSets,
      describe: (before, after) => describeList(before, after, formatWords),
    }),
    acceptSure: new Editor({
      label: "Accept sure suggestions",
      control: h("input", { type: "checkbox", role: "switch", name: "accept_sure" }),
      get: (settings) => settings.accept_sure === true,
      put: (isOn) => ({ accept_sure: isOn }),
      format: String,
      parse: (text) => text === "true",
      describe: (_, isOn) => h("p", {}, `They turned it ${isOn ? "on" : "off"}.`),
    }),
    rules: new Editor({
      label: "Rules",
      control: h("textarea", { name: "rules", class: "mono", rows: 12, spellcheck: "false" }),
      get: rulesOf,
      put: (rules) => rules,
      format: (rules) => JSON.stringify(rules, null, 2),
      parse: parseRules,
      describe: describeRules,
    }),
  };
}

/**
 * @param {string} label
 * @param {"type" | "currency" | "price_tolerance"} name
 * @param {string} [placeholder]
 */
function textEditor(label, name, placeholder) {
  return new Editor({
    label,
    control: h("input", { name, placeholder }),
    get: (settings) => settings[name] ?? "",
    put: (text) => ({ [name]: text }),
    format: (text) => text.replace(/[\r\n]/g, " "),
    parse: (text) => text.trim(),
    describe: (_, text) => h("p", {}, text ? `They set it to “${text}”.` : "They emptied it."),
  });
}

/**
 * @template Item
 * @param {Item[]} before
 * @param {Item[]} after
 * @param {(item: Item) => string} format
 */
function describeList(before, after, format) {
  const lines = [
    ...without(after, before).map((item) => h("p", {}, "They added: ", h("bdi", {}, format(item)))),
    ...without(before, after).map((item) => h("p", {}, "They removed: ", h("bdi", {}, format(item)))),
  ];
  return lines.length > 0 ? lines : h("p", {}, "They changed the order.");
}

/**
 * @param {Rules} before
 * @param {Rules} after
 */
function describeRules(before, after) {
  const changed = Object.keys(after).filter((key) => !isSame(before[key], after[key]));
  return [
    ...changed.map((key) => h("p", {}, `They set “${key}” to `, h("code", {}, JSON.stringify(after[key])))),
    h("p", {}, "If you keep both changes, yours counts wherever you both changed the same value."),
  ];
}
