/** @import { Connection, KillSwitch, Visit } from "../types.js" */
import { h } from "../../shared/dom.js";
import { countOf } from "../../shared/format.js";
import { ask, field, reasonInput } from "../forms.js";
import { timeOf } from "../time.js";
import { badge, button, card } from "../widgets.js";
import { confirmChange } from "./confirm.js";
import { historyTable } from "./history.js";
import { patch } from "./patch.js";

export const killSwitchRoute = "api/admin/kill-switch";

const idsNamed = 10;

/**
 * It stands at the head of the page, since an incident leaves no time to scroll past a fleet.
 * @param {Visit} visit
 * @param {() => Promise<void>} refresh
 */
export function killSwitchCard(visit, refresh) {
  let isEngaged = false;
  const flip = button("", () => (isEngaged ? askToRelease : askToEngage)(visit, refresh), { id: "kill-switch" });
  const [state, note, changes] = [h("span"), h("span"), historyTable()];
  const past = h("details", { class: "past" }, h("summary", {}, "History"), changes.element);
  const element = card({ title: ["Kill switch ", state], note, action: flip, id: "kill-switch-card" }, past);

  /** @param {KillSwitch} killSwitch */
  const show = (killSwitch) => {
    const { engaged, configured, history } = killSwitch;
    isEngaged = engaged;
    element.classList.toggle("engaged", engaged);
    patch(state, engaged ? badge("Engaged", "bad") : badge("Released"));
    patch(note, noteOf(killSwitch));
    patch(flip, engaged ? "Release the kill switch" : "Engage the kill switch");
    flip.hidden = configured;
    past.hidden = history.length === 0;
    changes.show(history);
  };
  return { element, show };
}

/** @param {KillSwitch} killSwitch */
function noteOf({ engaged, configured, history: [last] }) {
  if (!engaged) return "Each connection is in its own mode.";
  const effect = "The merge is off for every connection. ";
  if (configured) return `${effect}The server’s config holds the switch, so releasing it takes a change there and a restart.`;
  return last?.mode === "engaged" ? [`${effect}Engaged by ${last.subject}, `, timeOf(last.at), last.reason && `: ${last.reason}`] : effect;
}

/**
 * @param {Visit} visit
 * @param {() => Promise<void>} refresh
 */
function askToEngage({ client }, refresh) {
  const reason = reasonInput();
  ask({
    title: "Engage the kill switch?",
    text: "Within a second, every connection answers its records unmerged.",
    submit: "Engage",
    danger: true,
    onSubmit: () => client.call(killSwitchRoute, { method: "PUT", body: { engaged: true, reason: reason.value } }),
    onDone: refresh,
  }, field("Reason", reason));
}

/**
 * @param {Visit} visit
 * @param {() => Promise<void>} refresh
 */
function askToRelease(visit, refresh) {
  const { client } = visit;
  const preview = async () => {
    // The confirmation is read first, so it is stale if the list has anything newer.
    /** @type {KillSwitch} */
    const { engaged, confirmation, history: [last] } = await client.call(killSwitchRoute);
    if (!engaged) {
      await refresh();
      throw new Error("Someone else has already released the kill switch.");
    }
    const { connections } = await client.call("api/admin/connections");
    const engagedFor = last?.mode === "engaged" && h("p", {}, `It was engaged by ${last.subject}`, last.reason ? `: ${last.reason}` : ".");
    return { confirmation, text: [describeRelease(connections), engagedFor] };
  };
  return confirmChange(visit, {
    title: "Release the kill switch?",
    submit: "Release",
    preview,
    send: ({ confirmation, reason }) => client.call(killSwitchRoute, { method: "PUT", query: { confirmation }, body: { engaged: false, reason } }),
    onDone: refresh,
  });
}

/** @param {Connection[]} connections */
function describeRelease(connections) {
  const merging = connections.filter(({ ownMode }) => ownMode === "on").map(({ id }) => id);
  const shadowing = connections.filter(({ ownMode }) => ownMode === "shadow").length;
  const rest = merging.length > idsNamed ? ` and ${(merging.length - idsNamed).toLocaleString()} more` : "";
  return h("p", {},
    merging.length > 0
      ? [h("strong", {}, `${countOf(merging.length, "connection")} will merge again:`), ` ${merging.slice(0, idsNamed).join(", ")}${rest}.`]
      : h("strong", {}, "No connection will merge, since none has the mode on."),
    shadowing > 0 && ` ${countOf(shadowing, "connection")} will go back to shadow.`,
  );
}
