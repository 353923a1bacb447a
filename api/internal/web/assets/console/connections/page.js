/** @import { Connection, KillSwitch, Visit } from "../types.js" */
import { h } from "../../shared/dom.js";
import { addressOf, adminRoute } from "../address.js";
import { emptyCatalogNotice } from "../import/empty-notice.js";
import { button, toast } from "../widgets.js";
import { addConnectionButton } from "./add.js";
import { healthCard } from "./health.js";
import { killSwitchButton, killSwitchCard, killSwitchRoute } from "./kill-switch.js";
import { connectionList } from "./list.js";
import { modeCard } from "./mode.js";
import { settingsCard } from "./settings.js";
import { shadowCard } from "./shadow.js";

/** @param {Visit} visit */
export async function connectionsPage(visit) {
  const { client, params, signal, actions } = visit;
  if (params.get("connection")) return connectionPage(visit);

  /** @type {[{connections: Connection[]}, KillSwitch]} */
  const [{ connections }, killSwitch] = await Promise.all([
    client.call("api/admin/connections", { signal }),
    client.call(killSwitchRoute, { signal }),
  ]);
  actions.append(killSwitchButton(visit, killSwitch), addConnectionButton(visit, "connections"));
  const cards = [connectionList(visit, connections), killSwitchCard(killSwitch)];
  return killSwitch.engaged ? cards.reverse() : cards;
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
  actions.append(
    h("a", { class: "button", href: addressOf("connections") }, "All connections"),
    h("a", { class: "button", href: addressOf("import", { connection: id }) }, "Import"),
    button("Refresh twins", refresh),
  );
  return [
    h("h2", { class: "subject" }, id),
    emptyCatalogNotice(visit),
    modeCard(visit, connection, history),
    healthCard(connection),
    shadowCard(visit, connection, shadow),
    connection.followsDefaults && h("p", { class: "muted", id: "defaults" },
      "This connection follows the defaults. Once you save its settings, later changes to the defaults no longer reach it."),
    settingsCard(visit, connection),
  ];
}
