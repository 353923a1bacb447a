/** @import { Connection, FlagChange, Visit } from "../types.js" */
import { h } from "../../shared/dom.js";
import { warningLines } from "../../shared/part.js";
import { adminRoute } from "../address.js";
import { form, isEdited } from "../forms.js";
import { button, card, toast } from "../widgets.js";
import { confirmChange, previewMode } from "./confirm.js";
import { historyTable, modeBadge } from "./history.js";
import { patch } from "./patch.js";

const deciders = {
  provider: "The flag provider",
  runtime: "An admin",
  config: "Its settings",
  type: "Its type",
};

const modes = {
  off: { title: "Off", text: "Each stored record is a row." },
  shadow: { title: "Shadow", text: "Answers as off, and counts what would merge." },
  on: { title: "On", text: "One row for each good." },
};

/**
 * What decides the connection's own mode.
 * @param {Connection} connection
 */
export function deciderOf({ ownDecidedBy, followsDefaults }) {
  return followsDefaults && ownDecidedBy === "config" ? "The defaults" : deciders[ownDecidedBy];
}

/**
 * @param {Visit} visit
 * @param {() => Promise<void>} refresh
 */
export function modeCard(visit, refresh) {
  const { client, connection: id } = visit;
  const radios = Object.keys(modes).map((value) => h("input", { type: "radio", name: "mode", value }));
  const chosen = () => radios.find((radio) => radio.checked)?.value;
  /** @param {Connection} saved */
  const announce = ({ mode, ownMode }) => toast(
    mode === ownMode ? `The merge is now ${mode} for ${id}.` : `The mode of ${id} is ${ownMode} once the kill switch is released.`);
  const finish = () => {
    controls.reset();
    return refresh();
  };
  const set = () => {
    const mode = chosen();
    return confirmChange(visit, {
      title: `Set the mode to ${mode}?`,
      submit: "Set the mode",
      preview: () => previewMode(visit, id, { mode }),
      send: ({ confirmation, reason }) =>
        client.call(adminRoute(id, "merge"), { method: "PUT", query: { confirmation }, body: { mode, reason } }).then(showSaved),
      onDone: finish,
    });
  };
  const clear = button("Follow the settings again", () => confirmChange(visit, {
    title: "Follow the settings again?",
    submit: "Follow the settings",
    preview: () => previewMode(visit, id, { clear: true }),
    send: (query) => client.call(adminRoute(id, "merge"), { method: "DELETE", query }).then(showSaved),
    onDone: finish,
  }));
  const controls = form({ submit: "Set the mode", onSubmit: set, secondary: clear },
    h("div", { class: "field-row", role: "radiogroup", "aria-label": "Mode" }, Object.values(modes).map(({ title, text }, i) =>
      h("label", { class: "choice" }, radios[i], h("span", {}, h("strong", {}, title), h("small", {}, text))))),
  );
  const atProvider = h("p", {}, "Change the mode in the flag provider.");
  const [state, note, notices, changes] = [h("span"), h("span"), h("div", { class: "notices" }), historyTable()];

  /** @param {string} ownMode */
  const showChoice = (ownMode) => {
    const choice = isEdited(controls) ? chosen() : ownMode;
    for (const radio of radios) radio.defaultChecked = radio.value === ownMode;
    for (const radio of radios) radio.checked = radio.value === choice;
  };
  /** @param {Connection} saved */
  const showSaved = (saved) => {
    showChoice(saved.ownMode);
    announce(saved);
  };
  /**
   * @param {Connection} connection
   * @param {FlagChange[]} history
   */
  const show = (connection, history) => {
    const { mode, decidedBy, ownMode, ownDecidedBy, providerDown } = connection;
    const isKilled = decidedBy === "kill_switch";
    patch(state, modeBadge(mode));
    patch(note, isKilled ? `Its own mode is ${ownMode}. ${deciderOf(connection)} decided that.` : `${deciderOf(connection)} decided this.`);
    patch(notices, warningLines([
      isKilled && "The kill switch is engaged. Its own mode takes effect once that is released.",
      providerDown && "The flag provider is not answering, so its last known value counts.",
    ].flatMap((message) => (message ? [{ code: "", message }] : []))));
    controls.hidden = ownDecidedBy === "provider";
    atProvider.hidden = !controls.hidden;
    clear.hidden = ownDecidedBy !== "runtime";
    showChoice(ownMode);
    changes.show(history);
  };
  const element = card({ title: ["Merge mode ", state], note, id: "mode" }, notices, h("div", { class: "padded" }, atProvider, controls), changes.element);
  return { element, show };
}
