/** @import { Me, Page, Visit } from "./types.js" */
import { ApiError } from "../shared/client.js";
import { fill, h } from "../shared/dom.js";
import { skeleton } from "../shared/states.js";
import { addressOf, readAddress } from "./address.js";
import { followFrom, staleNotice } from "./follow.js";
import { watchGrant } from "./grant-banner.js";
import { isInReach, outOfReach } from "./out-of-reach.js";
import { pagesFor } from "./routes.js";
import { client } from "./session.js";
import { chooseConnection, sidebar } from "./shell.js";
import { failureView, toast } from "./widgets.js";

/**
 * @typedef {object} Frame what the console gives to a visit
 * @property {HTMLElement} root
 * @property {Me} me
 * @property {AbortSignal} signal
 * @property {boolean} isReload keeps the old page up until this one is ready, and then its scroll and focus
 * @property {() => Promise<void>} reload
 * @property {(me: Me) => void} redrawFor replaces the page at once, without asking who the caller is
 * @property {() => void} signOut
 */

/**
 * Draws the page that the address names, with the side bar and the banner around it.
 * @param {Frame} frame
 * @returns {Promise<boolean>} whether the page's own content is up
 */
export async function visitPage({ root, me, signal, isReload, reload, redrawFor, signOut }) {
  const { path, params } = readAddress();
  const pages = pagesFor(me);
  const page = pages.find((each) => each.path === path) ?? pages[0];
  const connection = chooseConnection(me, params.get("connection"));
  if (page.perConnection && !params.has("connection")) {
    history.replaceState(null, "", addressOf(page.path, { ...Object.fromEntries(params), connection }));
  }
  const withdraw = () => signal.aborted || redrawFor(withoutConnection(visit.me, connection));
  /** @type {Visit} */
  const visit = { client, me, connection, params, signal, reload, withdraw, actions: h("div", { class: "actions" }) };

  const bar = sidebar(page, visit, () => signOut());
  const banner = watchGrant(visit);
  banner.show(me);
  followFrom(me, visit, () => client.call("api/me", { signal }), (/** @type {Me} */ next) => {
    const before = visit.me;
    const wasInReach = isInReach(page, visit);
    visit.me = next;
    if (String(next.connections) !== String(before.connections)) {
      if (!wasInReach || !isInReach(page, visit)) return redrawFor(next);
      bar.update();
      announceGrants(before, next);
    }
    banner.show(next);
  });

  const content = h("div", { class: "content", "aria-busy": true }, skeleton());
  const show = () => showPage(root, page, isReload, bar.element, [banner.element, staleNotice], visit.actions, content);
  if (!isReload) show();
  const { children, hasLoaded } = await contentOf(page, visit);
  if (signal.aborted) return false;
  fill(content, children).removeAttribute("aria-busy");
  if (isReload) show();
  else /** @type {HTMLElement | null} */ (content.querySelector("[data-first]"))?.focus({ preventScroll: true });
  return hasLoaded;
}

/**
 * @param {Me} me
 * @param {string} connection
 */
function withoutConnection(me, connection) {
  return {
    ...me,
    connections: me.connections.filter((id) => id !== connection),
    grants: me.grants.filter((grant) => grant.connectionId !== connection),
  };
}

/**
 * @param {Me} before
 * @param {Me} now
 */
function announceGrants(before, now) {
  const granted = now.connections.filter((id) => !before.connections.includes(id));
  if (now.role === "support" && granted.length > 0) toast(`You now have a grant for ${granted.join(", ")}. Choose it under Connection.`);
}

/**
 * @param {Page} page
 * @param {Visit} visit
 */
async function contentOf(page, visit) {
  if (!isInReach(page, visit)) return { children: outOfReach(page, visit), hasLoaded: false };
  try {
    return { children: await page.render(visit), hasLoaded: true };
  } catch (error) {
    if (!(error instanceof ApiError)) reportError(error);
    return { children: failureView(error, visit.reload), hasLoaded: false };
  }
}

/**
 * @param {HTMLElement} root
 * @param {Page} page
 * @param {boolean} keepPlace
 * @param {HTMLElement} bar
 * @param {HTMLElement[]} notices
 * @param {HTMLElement} actions
 * @param {HTMLElement} content
 */
function showPage(root, page, keepPlace, bar, notices, actions, content) {
  const focusedId = keepPlace && document.activeElement?.id;
  const heading = h("h1", { tabindex: -1 }, page.title);
  document.title = `${page.title} · onepart`;
  fill(root, bar,
    h("main", { "data-page": page.path },
      notices,
      h("header", { class: "page-head" }, h("div", {}, heading, h("p", { class: "muted" }, page.summary)), actions),
      content,
    ),
  );
  root.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
  if (!keepPlace) scrollTo(0, 0);
  ((focusedId && document.getElementById(focusedId)) || heading).focus({ preventScroll: true });
}
