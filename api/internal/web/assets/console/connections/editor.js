/** @import { Child } from "../../shared/dom.js" */
/** @import { Settings } from "../types.js" */
import { ApiError } from "../../shared/client.js";
import { h } from "../../shared/dom.js";
import { isEdited } from "../forms.js";
import { messageOf } from "../messages.js";
import { button } from "../widgets.js";
import { combine, isSame } from "./json.js";
import { patch } from "./patch.js";

/**
 * @template Value
 * @typedef {object} Setting how one control shows a part of the settings
 * @property {string} label
 * @property {HTMLInputElement | HTMLTextAreaElement} control
 * @property {(settings: Settings) => Value} get
 * @property {(value: Value) => Partial<Settings>} put
 * @property {(value: Value) => string} format
 * @property {(text: string, stored: Value) => Value} parse what it throws is shown under the label
 * @property {(before: Value, after: Value) => Child | Child[]} describe says what someone else changed
 */

/**
 * Keeps one control in step with the server. Left alone, it follows the stored value. Once edited it keeps
 * its text, and someone else's change to the same value is shown beside it until the person settles that.
 * @template Value
 */
export class Editor {
  #setting;
  /** @type {Value} the value that the text started from */
  #base;
  /** @type {Value} the value on the server */
  #stored;
  #theirChange = h("div");

  /** @param {Setting<Value>} setting */
  constructor(setting) {
    this.#setting = setting;
    this.#base = this.#stored = setting.get({ id: "" });
    this.label = setting.label;
    this.control = setting.control;
    this.control.addEventListener("change", () => this.#compare());
    this.conflict = h("div", { class: "notice notice-warn conflict", role: "status", hidden: true },
      h("p", {}, h("strong", {}, `${this.label}: someone else saved a change while you were editing.`)),
      this.#theirChange,
      h("div", { class: "actions" },
        button(this.#base instanceof Object ? "Keep both changes" : "Keep mine", () => this.#settle(combine(this.#base, this.#parse(), this.#stored))),
        button("Discard mine", () => this.#settle(this.#stored)),
      ),
    );
  }

  get text() {
    const { control } = this;
    return isCheckbox(control) ? String(control.checked) : control.value;
  }

  get isEdited() {
    return isEdited(this.control);
  }

  get hasConflict() {
    return !this.conflict.hidden;
  }

  /** @param {Settings} settings */
  show(settings) {
    this.#stored = this.#setting.get(settings);
    this.#compare();
  }

  /** What the person has changed, to lay over the stored settings. */
  edit() {
    return this.isEdited ? this.#setting.put(this.#parse()) : {};
  }

  discard() {
    this.#restart(this.#setting.format(this.#stored));
  }

  /**
   * Starts again from settings that the person has saved. What they typed during the save stays.
   * @param {Settings} settings
   * @param {string} sent the text that was saved
   */
  showSaved(settings, sent) {
    this.#stored = this.#setting.get(settings);
    this.#restart(this.text === sent ? this.#setting.format(this.#stored) : this.text);
  }

  #parse() {
    try {
      return this.#setting.parse(this.text, this.#base);
    } catch (error) {
      throw new ApiError(400, messageOf(error), this.control.name);
    }
  }

  #compare() {
    if (!this.isEdited) return this.discard();
    const isOvertaken = !isSame(this.#base, this.#stored);
    if (isOvertaken && this.#agreesWithStored()) return this.#restart(this.text);
    this.conflict.hidden = !isOvertaken;
    if (isOvertaken) patch(this.#theirChange, this.#setting.describe(this.#base, this.#stored));
  }

  #agreesWithStored() {
    try {
      return isSame(this.#parse(), this.#stored);
    } catch {
      return false;
    }
  }

  /** @param {Value} value */
  #settle(value) {
    this.#restart(this.#setting.format(value));
    this.control.focus();
    this.control.dispatchEvent(new Event("settled", { bubbles: true }));
  }

  /**
   * Makes the stored value the one that the text starts from.
   * @param {string} text
   */
  #restart(text) {
    const { control } = this;
    const stored = this.#setting.format(this.#stored);
    this.#base = this.#stored;
    this.conflict.hidden = true;
    if (isCheckbox(control)) return void Object.assign(control, { defaultChecked: stored === "true", checked: text === "true" });
    // Writing the same text again would move the caret.
    if (control.defaultValue !== stored) control.defaultValue = stored;
    if (control.value !== text) control.value = text;
  }
}

/**
 * @param {HTMLInputElement | HTMLTextAreaElement} control
 * @returns {control is HTMLInputElement & {type: "checkbox"}}
 */
function isCheckbox(control) {
  return control.type === "checkbox";
}
