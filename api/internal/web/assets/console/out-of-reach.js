/** @import { Page, Visit } from "./types.js" */
import { h } from "../shared/dom.js";
import { stateView } from "../shared/states.js";
import { addressOf } from "./address.js";
import { addConnectionButton } from "./connections/add.js";

const maxOffered = 3;

const advice = {
  user: "Your token does not list it. Ask an admin for one that does.",
  support: "Ask an admin for a grant. This page opens by itself once you have one.",
  admin: "Add it under Connections.",
};

/**
 * @param {Page} page
 * @param {Visit} visit
 */
export function isInReach(page, { me, connection }) {
  return !page.perConnection || me.connections.includes(connection);
}

/**
 * What stands in for a page whose connection the caller may not use.
 * @param {Page} page
 * @param {Visit} visit
 */
export function outOfReach(page, visit) {
  const { me, connection } = visit;
  if (me.role === "admin" && me.connections.length === 0) {
    const text = "A connection holds one catalog. Add one, and then import a file into it.";
    return h("div", { class: "card" }, stateView({ icon: "sliders", title: "No connections yet", text }, addConnectionButton(visit, "import")));
  }
  const title = connection ? `No access to ${connection}` : "No connection to search";
  const others = me.connections.length <= maxOffered ? me.connections : [];
  const links = others.map((id) => h("a", { class: "button", href: addressOf(page.path, { connection: id }) }, `Open ${id}`));
  return h("div", { class: "card" },
    stateView({ icon: "lock", title, text: advice[me.role] }, links.length > 0 && h("div", { class: "actions" }, links)),
  );
}
