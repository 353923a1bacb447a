/** @import { KillSwitch, Visit } from "../types.js" */
import { ask, field, reasonInput } from "../forms.js";
import { badge, button, card } from "../widgets.js";
import { historyTable } from "./mode.js";

export const killSwitchRoute = "api/admin/kill-switch";

/**
 * It stands at the head of the page, since an incident leaves no time to scroll past a fleet.
 * @param {Visit} visit
 * @param {KillSwitch} killSwitch
 */
export function killSwitchButton({ client, reload }, { engaged }) {
  const label = engaged ? "Release the kill switch" : "Engage the kill switch";
  const flip = () => {
    const reason = reasonInput();
    ask({
      title: `${label}?`,
      text: engaged ? "Each connection goes back to its own mode." : "Within a second, every connection answers its records unmerged.",
      submit: engaged ? "Release" : "Engage",
      danger: !engaged,
      onSubmit: () => client.call(killSwitchRoute, { method: "PUT", body: { engaged: !engaged, reason: reason.value } }),
      onDone: reload,
    }, field("Reason", reason));
  };
  return button(label, flip, { id: "kill-switch" });
}

/** @param {KillSwitch} killSwitch */
export function killSwitchCard({ engaged, history }) {
  return (engaged || history.length > 0) && card({
    title: ["Kill switch ", engaged ? badge("Engaged", "bad") : badge("Released")],
    note: engaged ? "The merge is off for every connection." : "Each connection is in its own mode.",
  }, historyTable(history));
}
