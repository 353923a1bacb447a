/** @import { Connection, FlagChange, KillSwitch, Visit } from "../types.js" */
import { ApiError } from "../../shared/client.js";
import { h } from "../../shared/dom.js";
import { stateView } from "../../shared/states.js";
import { addressOf, adminRoute } from "../address.js";
import { follow } from "../follow.js";
import { emptyCatalogNotice } from "../import/empty-notice.js";
import { button, toast } from "../widgets.js";
import { addConnectionButton } from "./add.js";
import { healthCard } from "./health.js";
import { killSwitchCard, killSwitchRoute } from "./kill-switch.js";
import { connectionList } from "./list.js";
import { modeCard } from "./mode.js";
import { patch } from "./patch.js";
import { readConnection } from "./requests.js";
import { settingsCard } from "./settings.js";
import { shadowCard } from "./shadow.js";

/** @param {Visit} visit */
export function connectionsPage(visit) {
  if (!visit.params.get("connection")) return listPage(visit);
  return managePage(visit).catch((error) => {
    if (!(error instanceof ApiError) || error.status !== 404) throw error;
    const state = { title: `There is no connection “${visit.connection}”`, text: "Check the id in the address, or choose one from the list." };
    return h("div", { class: "card" }, stateView({ icon: "sliders", ...state }, linkToList()));
  });
}

function linkToList() {
  return h("a", { class: "button", href: addressOf("connections") }, "All connections");
}

/** @param {Visit} visit */
async function listPage(visit) {
  const { client, signal, actions } = visit;
  const killSwitch = killSwitchCard(visit, () => following.refresh());
  const list = connectionList(visit);
  /** @type {() => Promise<[{connections: Connection[]}, KillSwitch]>} */
  const load = () => Promise.all([client.call("api/admin/connections", { signal }), client.call(killSwitchRoute, { signal })]);
  const following = await follow(visit, load, ([{ connections }, state]) => {
    killSwitch.show(state);
    list.show(connections);
  });
  actions.append(addConnectionButton(visit, "connections"));
  return [killSwitch.element, list.element];
}

/** @param {Visit} visit */
async function managePage(visit) {
  const { client, connection: id, signal, actions } = visit;
  /** @type {() => Promise<void>} */
  const refresh = () => following.refresh();
  const [killSwitch, mode, settings, shadow] = [killSwitchCard(visit, refresh), modeCard(visit, refresh), settingsCard(visit, refresh), shadowCard(visit)];
  const health = h("div");
  const defaults = h("p", { class: "muted", id: "defaults" },
    "This connection follows the defaults. Once you save its settings, later changes to the defaults no longer reach it.");

  /** @type {() => Promise<[Connection, {history: FlagChange[]}, KillSwitch]>} */
  const load = () => Promise.all([
    readConnection(client, id, { signal }), client.call(adminRoute(id, "merge", "history"), { signal }), client.call(killSwitchRoute, { signal }),
  ]);
  const following = await follow(visit, load, ([connection, { history }, state]) => {
    killSwitch.show(state);
    // Beside one connection, a button to engage it might be taken for that connection's own.
    killSwitch.element.hidden = !state.engaged;
    mode.show(connection, [...history, ...state.history].sort((a, b) => Date.parse(b.at) - Date.parse(a.at)));
    patch(health, healthCard(connection));
    shadow.showMode(connection.mode);
    defaults.hidden = !connection.followsDefaults;
    settings.show(connection);
  });
  await shadow.update();

  const refreshTwins = async () => {
    await client.call(adminRoute(id, "refresh"), { method: "POST" });
    toast("Every server is reading this catalog’s twins again.");
  };
  actions.append(linkToList(), h("a", { class: "button", href: addressOf("import", { connection: id }) }, "Import"), button("Refresh twins", refreshTwins));
  return [killSwitch.element, h("h2", { class: "subject" }, id), emptyCatalogNotice(visit), mode.element, health, shadow.element, defaults, settings.element];
}
