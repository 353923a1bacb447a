/** @import { Connection, FlagChange, Visit } from "../types.js" */
import { h } from "../../shared/dom.js";
import { addressOf, adminRoute } from "../address.js";
import { ask, field, reasonInput } from "../forms.js";
import { table } from "../tables.js";
import { badge, button, card, emptyCard, toast } from "../widgets.js";
import { deciders, historyTable, modeBadge, modeCard } from "./mode.js";
import { settingsCard } from "./settings.js";
import { shadowCard } from "./shadow.js";

const killSwitchRoute = "api/admin/kill-switch";

/** @param {Visit} visit */
export async function connectionsPage(visit) {
  const { client, params, signal, actions } = visit;
  if (params.get("connection")) return connectionPage(visit);

  /** @type {[{connections: Connection[]}, {engaged: boolean, history: FlagChange[]}]} */
  const [{ connections }, killSwitch] = await Promise.all([
    client.call("api/admin/connections", { signal }),
    client.call(killSwitchRoute, { signal }),
  ]);
  actions.append(button("Add a connection", () => askForConnection(visit), { kind: "primary" }));
  const list = connections.length === 0
    ? emptyCard({ icon: "sliders", title: "No connections yet", text: "Add one here or in the config file." })
    : h("div", { class: "card" }, table({
      Connection: ({ id }) => h("a", { href: addressOf("connections", { connection: id }) }, h("strong", {}, id)),
      Type: ({ settings }) => settings.type,
      Merge: ({ mode }) => modeBadge(mode),
      "Decided by": ({ decidedBy }) => h("span", { class: "muted" }, deciders[decidedBy]),
      Actions: ({ id }) => h("a", { class: "button small", href: addressOf("connections", { connection: id }), "aria-label": `Manage ${id}` }, "Manage"),
    }, connections));
  return [list, killSwitchCard(visit, killSwitch)];
}

/** @param {Visit} visit */
async function connectionPage(visit) {
  const { client, connection: id, signal, actions } = visit;
  const [connection, { history }, shadow] = await Promise.all(
    [adminRoute(id), adminRoute(id, "merge", "history"), adminRoute(id, "shadow")].map((route) => client.call(route, { signal })),
  );
  const refresh = async () => {
    await client.call(adminRoute(id, "refresh"), { method: "POST" });
    toast("Every server is reading this catalog’s twins again.");
  };
  actions.append(h("a", { class: "button", href: addressOf("connections") }, "All connections"), button("Refresh twins", refresh));
  return [
    h("h2", { class: "subject" }, id),
    modeCard(visit, connection, history),
    shadowCard(visit, connection, shadow),
    settingsCard(visit, connection),
  ];
}

/**
 * @param {Visit} visit
 * @param {{engaged: boolean, history: FlagChange[]}} killSwitch
 */
function killSwitchCard({ client, reload }, { engaged, history }) {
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
  return card({
    title: ["Kill switch ", engaged && badge("Engaged", "bad")],
    note: engaged ? "The merge is off for every connection." : "Turns the merge off for every connection at once, whatever its mode.",
    action: button(label, flip, { id: "kill-switch", kind: engaged ? "primary" : "" }),
  }, historyTable(history));
}

/** @param {Visit} visit */
function askForConnection({ client }) {
  const id = h("input", { name: "id", required: true, autocomplete: "off" });
  const type = h("input", { name: "type", autocomplete: "off" });
  const currency = h("input", { name: "currency", autocomplete: "off", placeholder: "USD" });
  const settings = () => ({ id: id.value.trim(), type: type.value.trim(), currency: currency.value.trim() });
  ask({
    title: "Add a connection",
    submit: "Add",
    onSubmit: () => client.call("api/admin/connections", { method: "POST", body: settings() }),
    onDone: () => location.assign(addressOf("connections", { connection: settings().id })),
  },
  field("Id", id, "Letters, digits, - and _. It cannot be changed later."),
  field("Type", type, "With the type wherefour, the merge starts on."),
  field("Currency", currency));
}
