/** @import { Connection, ViewHealth } from "../types.js" */
import { h } from "../../shared/dom.js";
import { countOf } from "../../shared/format.js";
import { duration } from "../time.js";
import { badge, card } from "../widgets.js";

/** @type {Record<ViewHealth["state"], {title: string, tone?: string, text: string}>} */
const states = {
  loaded: { title: "Loaded", tone: "good", text: "This server holds the catalog’s twins, and checks for changes before it uses them." },
  loading: { title: "Loading", tone: "accent", text: "This server is scanning the catalog, or is about to." },
  idle: { title: "Idle", text: "This server is not following the catalog. It starts to when a lookup needs that." },
  behind: { title: "Behind", tone: "warn", text: "The scan that a refresh asked for has not ended, or the catalog could not be checked for a while." },
  failing: { title: "Failing", tone: "bad", text: "The last scan failed. The server’s log has the cause, under “catalog view not loaded”." },
};

/** @param {Connection} connection */
export function needsAttention({ view, providerDown }) {
  return view.state === "failing" || view.state === "behind" || Boolean(providerDown);
}

/** @param {ViewHealth} view */
export function healthBadge({ state, secondsFailing }) {
  const { title, tone } = states[state];
  return badge(secondsFailing === null ? title : `${title} for ${duration(secondsFailing)}`, tone);
}

/** @param {number | null} seconds */
export function ago(seconds) {
  return seconds !== null && `${duration(seconds)} ago`;
}

/** @param {Connection} connection */
export function healthCard({ view }) {
  const { state, records, secondsSinceScan, secondsSinceCheck } = view;
  return card({ title: ["Catalog view ", healthBadge(view)], note: states[state].text, id: "view" },
    records !== null && h("p", { class: "padded" },
      `${countOf(records, "record")}, scanned ${ago(secondsSinceScan)} and checked for changes ${ago(secondsSinceCheck)}.`),
  );
}
