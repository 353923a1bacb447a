/** @import { FlagChange } from "../types.js" */
import { h } from "../../shared/dom.js";
import { timeOf } from "../time.js";
import { badge } from "../widgets.js";
import { liveTable } from "./patch.js";

const firstRows = 10;

const sources = {
  runtime: "Set by an admin",
  settings: "Settings saved",
  created: "Connection added",
  config: "Config changed",
  provider: "Flag provider",
  kill_switch: "Kill switch",
};

/** @param {string} mode */
export function modeBadge(mode) {
  return badge(mode, { on: "good", shadow: "accent", engaged: "bad" }[mode]);
}

export function historyTable() {
  return liveTable({
    Changed: (/** @type {FlagChange} */ { at }) => timeOf(at),
    To: (change) => [modeBadge(change.to ?? change.mode), h("small", {}, causeOf(change))],
    By: ({ subject }) => subject,
    Reason: ({ reason }) => reason,
  }, firstRows);
}

/** @param {FlagChange} change */
function causeOf({ source, mode, from, to }) {
  const cause = source === "runtime" && mode === "cleared" ? "Follows the settings again" : sources[source];
  return from && from !== to ? `${cause}, was ${from}` : cause;
}
