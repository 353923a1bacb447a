/** @import { Connection, Settings, Visit } from "../types.js" */
import { ApiError } from "../../shared/client.js";
import { fill, h } from "../../shared/dom.js";
import { checkField, field, form } from "../forms.js";
import { button, card, toast } from "../widgets.js";
import { confirmChange, isStaleConfirmation, previewMode } from "./confirm.js";
import { settingEditors } from "./editors.js";
import { patch } from "./patch.js";
import { changeSettings } from "./requests.js";
import { ruleFault, ruleKeys } from "./rules.js";

/**
 * @param {Visit} visit
 * @param {() => Promise<void>} refresh
 */
export function settingsCard(visit, refresh) {
  const { client, connection: id } = visit;
  const editors = settingEditors(visit);
  const all = Object.values(editors);
  const note = h("span");
  /** @type {Connection} */
  let latest;

  const discard = () => {
    for (const editor of all) editor.discard();
    clearFault();
    markUnsaved();
    editors.type.control.focus({ preventScroll: true });
  };
  const unsaved = h("span", { class: "actions unsaved" }, button("Discard the changes", discard), h("span", { class: "muted" }, "Not saved yet"));
  const markUnsaved = () => {
    unsaved.hidden = !all.some((editor) => editor.isEdited);
  };
  const clearFault = () => {
    for (const fault of controls.querySelectorAll(".fault")) fill(fault);
    for (const { control } of all) control.ariaInvalid = null;
  };

  /** @param {Connection} connection */
  const show = (connection) => {
    latest = connection;
    for (const editor of all) editor.show(connection.settings);
    markUnsaved();
    const labels = (connection.overridden ?? []).map((key) => all.find(({ control }) => control.name === key)?.label ?? `“${key}”`);
    patch(note, labels.length > 0 && `Changed here, so the config file no longer decides: ${labels.join(", ")}.`);
  };

  /**
   * Only what was edited is laid over the settings, so someone else's change to the rest is kept.
   * @param {Connection} connection
   * @returns {Settings}
   */
  const edited = (connection) => {
    show(connection);
    const overtaken = all.filter((editor) => editor.hasConflict);
    for (const { conflict } of overtaken) conflict.closest("details")?.toggleAttribute("open", true);
    if (overtaken.length > 0) {
      throw new Error(`Nothing was saved, because someone else changed ${new Intl.ListFormat("en").format(overtaken.map(({ label }) => label))} meanwhile. ` +
        "What you typed is still in the form, with their change below it. Choose what to keep, and save again.");
    }
    return Object.assign({}, connection.settings, ...all.map((editor) => editor.edit()));
  };

  /**
   * @param {string} type the Type as it was previewed
   * @param {{confirmation: string, reason?: string}} [confirmed]
   */
  const send = async (type, confirmed) => {
    /** @type {string[]} */
    let sent = [];
    const saved = await changeSettings(client, latest, (connection) => {
      if (editors.type.text !== type && "type" in editors.type.edit()) throw new Error("Nothing was saved, since Type was edited meanwhile. Save again.");
      const settings = edited(connection);
      sent = all.map(({ text }) => text);
      return settings;
    }, confirmed).catch(rethrowInWords);
    for (const [i, editor] of all.entries()) editor.showSaved(saved.settings, sent[i]);
    show(saved);
    toast(`Saved the settings of ${id}.`);
  };

  /** @returns {Promise<void>} */
  const save = async () => {
    const type = editors.type.text;
    // Of what this card edits, only the type bears on the mode.
    if ((edited(latest).type ?? "") === (latest.settings.type ?? "")) return send(type).then(refresh);
    const preview = () => previewMode(visit, id, { settings: edited(latest) }).catch(rethrowInWords);
    const first = await preview();
    if (first.changesMode || first.decidedBy === "provider") {
      const title = first.changesMode ? "Save, and change the mode?" : "Save the new type?";
      return confirmChange(visit, { title, submit: "Save", first, preview, send: (confirmed) => send(type, confirmed), onDone: refresh });
    }
    return send(type, { confirmation: first.confirmation }).then(refresh, (error) => (isStaleConfirmation(error) ? save() : Promise.reject(error)));
  };

  const { type, currency, tolerance, suffixes, synonyms, acceptSure, rules } = editors;
  const controls = form({ submit: "Save the settings", onSubmit: save, secondary: unsaved },
    h("div", { class: "field-row" },
      field(type.label, type.control, "The type wherefour turns the merge on, unless a mode is set."),
      field(currency.label, currency.control, "For records that name none."),
      field(tolerance.label, tolerance.control, "How far an order’s price may be off, as in 1% or 0.05."),
      field(suffixes.label, suffixes.control, "What a re-registration appends, with commas between."),
    ),
    [type, currency, tolerance, suffixes].map(({ conflict }) => conflict),
    field(synonyms.label, synonyms.control, 'One set a line, with commas between. Put a word that has a comma in quotes, as in "1,5 mm", 1.5 mm.'),
    synonyms.conflict,
    checkField(acceptSure.label, /** @type {HTMLInputElement} */ (acceptSure.control),
      "The server links each twin whose suggestion is sure, without a review. They are listed under Links, in batches that can be removed."),
    acceptSure.conflict,
    h("details", { class: "more-options", open: rules.isEdited },
      h("summary", {}, "Units, channels, sources, intermediates, only and except"),
      h("div", { class: "form" }, field(rules.label, rules.control, "As JSON. The keys are those of the config file."), rules.conflict),
    ),
  );
  controls.addEventListener("settled", clearFault);
  for (const event of ["input", "change", "settled"]) controls.addEventListener(event, markUnsaved);
  return { element: card({ title: "Settings", note, id: "settings" }, h("div", { class: "padded" }, controls)), show };
}

/**
 * The server names a fault by its path in the settings. This leads it to the control that has it.
 * @param {unknown} error
 * @returns {never}
 */
function rethrowInWords(error) {
  if (!(error instanceof ApiError) || error.status !== 400 || !error.message.startsWith(`${error.parameter}: `)) throw error;
  const parameter = String(error.parameter);
  const reason = error.message.slice(`${parameter}: `.length);
  const path = parameter.replace(/^settings\./, "").split(".");
  if (reason === "is not a known field") throw new ApiError(400, `“${parameter}” is not a key that the config file has there.`, "rules");
  if (ruleKeys.some((key) => key === path[0])) throw new ApiError(400, ruleFault(path, reason), "rules");
  if (parameter.startsWith("synonyms[")) throw new ApiError(400, "Each line needs two words or more, each with a letter or digit.", "synonyms");
  throw error;
}
