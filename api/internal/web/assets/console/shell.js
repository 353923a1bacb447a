/** @import { Me, Page, Visit } from "./types.js" */
import { assign, fill, h } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { skeleton } from "../shared/states.js";
import { addressOf } from "./address.js";
import { connectionField } from "./connection-field.js";
import { pagesFor } from "./routes.js";
import { themePicker } from "./theme.js";
import { brand, button, toast } from "./widgets.js";

const connectionKey = "onepart.connection";

/**
 * The connection that the address names, else the one used last, else the first. One that is named
 * stays chosen even if it is out of reach: another catalog's rows must not stand in for it.
 * @param {Me} me
 * @param {string | null} named
 */
export function chooseConnection({ connections }, named) {
  const last = sessionStorage.getItem(connectionKey);
  const chosen = named || connections.find((id) => id === last) || connections[0] || "";
  sessionStorage.setItem(connectionKey, chosen);
  return chosen;
}

/** Takes a page's rows and buttons away until the next page is ready. */
export function emptyPage() {
  document.querySelector(".page-head .actions")?.replaceChildren();
  const content = document.querySelector(".content");
  if (content) fill(assign(content, { "aria-busy": true }), skeleton());
}

/**
 * The side bar. `update` lists the connections that the visit has by then.
 * @param {Page} current
 * @param {Visit} visit
 * @param {() => void} signOut
 */
export function sidebar(current, visit, signOut) {
  const { me, connection } = visit;
  const links = pagesFor(me).flatMap((page, index, pages) => [
    page.section !== (pages[index - 1]?.section ?? "") && h("p", { class: "nav-section" }, page.section),
    h("a", {
      href: addressOf(page.path, page.perConnection ? { connection } : {}),
      "aria-current": page === current ? "page" : null,
    }, icon(page.icon), page.title),
  ]);
  const picker = h("label", { class: "connection-picker" });
  const update = () => {
    const hadFocus = picker.contains(document.activeElement);
    fill(picker, visit.me.connections.length > 0 && [h("span", {}, "Connection"), connectionPicker(current, visit)]);
    if (hadFocus) picker.control?.focus();
  };
  update();
  const element = h("header", { class: "sidebar" },
    brand(),
    picker,
    h("nav", { "aria-label": "Pages" }, links),
    h("div", { class: "account" },
      h("p", { class: "who" }, h("bdi", {}, me.subject), " ", h("span", { class: "badge" }, me.role)),
      themePicker(),
      button("Sign out", signOut),
    ),
  );
  return { element, update };
}

/**
 * @param {Page} page
 * @param {Visit} visit
 */
function connectionPicker(page, { me, connection, reload }) {
  const { control, element } = connectionField("connection", me.connections, connection);
  const choose = () => {
    const chosen = control.value.trim();
    if (!me.connections.includes(chosen)) {
      // The field must go on naming the connection whose rows are up.
      control.value = connection;
      if (chosen) toast(`You have no connection with the id “${chosen}”.`);
      return;
    }
    history.pushState(null, "", addressOf(page.path, { connection: chosen }));
    // The old connection's rows must not stay up under the new one's name.
    emptyPage();
    reload();
  };
  assign(control, { id: "connection", onchange: choose });
  return element;
}
