/** @import { Connection, FlagChange, Visit } from "../types.js" */
import { h } from "../../shared/dom.js";
import { warningLines } from "../../shared/part.js";
import { adminRoute } from "../address.js";
import { field, form, reasonInput } from "../forms.js";
import { table } from "../tables.js";
import { timeOf } from "../time.js";
import { badge, button, card, toast } from "../widgets.js";

const deciders = {
  kill_switch: "The kill switch",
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

/** @param {Connection} connection */
export function deciderOf({ decidedBy, followsDefaults }) {
  return followsDefaults && decidedBy === "config" ? "The defaults" : deciders[decidedBy];
}

/** @param {string} mode */
export function modeBadge(mode) {
  return badge(mode, { on: "good", shadow: "accent", engaged: "bad" }[mode]);
}

/**
 * @param {Visit} visit
 * @param {Connection} connection
 * @param {FlagChange[]} history
 */
export function modeCard({ client, reload }, connection, history) {
  const { id, mode, decidedBy, providerDown } = connection;
  let chosen = /** @type {string} */ (mode);
  const choices = Object.entries(modes).map(([value, { title, text }]) => h("label", { class: "choice" },
    h("input", { type: "radio", name: "mode", value, checked: value === mode, onchange: () => (chosen = value) }),
    h("span", {}, h("strong", {}, title), h("small", {}, text)),
  ));
  const reason = reasonInput();
  const save = async () => {
    /** @type {Connection} */
    const saved = await client.call(adminRoute(id, "merge"), { method: "PUT", body: { mode: chosen, reason: reason.value } });
    toast(saved.mode === chosen ? `The merge is now ${chosen} for ${id}.` : `Saved, but the merge stays ${saved.mode} for now.`);
    await reload();
  };
  const clear = async () => {
    await client.call(adminRoute(id, "merge"), { method: "DELETE", query: { reason: reason.value } });
    await reload();
  };
  const notices = [
    decidedBy === "kill_switch" && "The kill switch is engaged. A mode that you set here takes effect once it is released.",
    providerDown && "The flag provider is not answering, so its last known value counts.",
  ].flatMap((message) => (message ? [{ code: "", message }] : []));
  const secondary = decidedBy === "runtime" && button("Follow the settings again", clear);
  return card({ title: ["Merge mode ", modeBadge(mode)], note: `${deciderOf(connection)} decided this.`, id: "mode" },
    h("div", { class: "notices" }, warningLines(notices)),
    h("div", { class: "padded" },
      decidedBy === "provider"
        ? h("p", {}, "Change the mode in the flag provider.")
        : form({ submit: "Set the mode", onSubmit: save, secondary },
          h("div", { class: "field-row", role: "radiogroup", "aria-label": "Mode" }, choices),
          field("Reason", reason),
        ),
    ),
    historyTable(history),
  );
}

/** @param {FlagChange[]} history */
export function historyTable(history) {
  return history.length > 0 && table({
    Changed: (change) => timeOf(change.at),
    To: (change) => modeBadge(change.mode),
    By: (change) => change.subject,
    Reason: (change) => change.reason,
  }, history);
}
