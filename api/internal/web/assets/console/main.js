/** @import { Me, Page, Visit } from "./types.js" */
import { ApiError } from "../shared/client.js";
import { fill, h } from "../shared/dom.js";
import { skeleton, stateView } from "../shared/states.js";
import { addressOf, readAddress } from "./address.js";
import { addConnectionButton } from "./connections/add.js";
import { grantBanner, watchGrants } from "./grant-banner.js";
import { dropOldDrafts } from "./order/drafts.js";
import { pagesFor } from "./routes.js";
import { client, session, takeTokenFromAddress } from "./session.js";
import { chooseConnection, sidebar } from "./shell.js";
import { isPipelineRefusal, pipelineTokenReason, signInPage } from "./sign-in.js";
import { applyTheme } from "./theme.js";
import { failureView, toasts } from "./widgets.js";

const root = h("div", { class: "console" });
let visiting = new AbortController();

/** Stops what the current page has under way, and gives the next one its signal. */
function leavePage() {
  visiting.abort();
  visiting = new AbortController();
  return visiting.signal;
}

/** @param {string} [reason] */
function signOut(reason) {
  leavePage();
  session.end();
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  document.title = "Sign in · onepart";
  fill(root, signInPage(reason, draw)).querySelector("input")?.focus();
}

/** Draws the page that the address names. A reload keeps the old page up until the new one is ready. */
async function draw({ isReload = false } = {}) {
  takeTokenFromAddress();
  if (!session.token()) return signOut();
  const signal = leavePage();
  const reload = () => draw({ isReload: true });

  /** @type {Me | Error} */
  const me = await client.call("api/me", { signal }).catch((error) => error);
  if (signal.aborted) return;
  if (isPipelineRefusal(me)) return signOut(pipelineTokenReason);
  if (me instanceof Error) return void fill(root, h("main", { class: "centered" }, failureView(me, reload)));

  const { path, params } = readAddress();
  const pages = pagesFor(me);
  const page = pages.find((each) => each.path === path) ?? pages[0];
  const connection = chooseConnection(me, params.get("connection"));
  if (page.perConnection && !params.has("connection")) {
    history.replaceState(null, "", addressOf(page.path, { ...Object.fromEntries(params), connection }));
  }
  /** @type {Visit} */
  const visit = { client, me, connection, params, signal, reload, actions: h("div", { class: "actions" }) };
  watchGrants(visit);

  const content = h("div", { class: "content", "aria-busy": true }, skeleton());
  if (!isReload) showPage(page, visit, content, false);
  const children = await contentOf(page, visit);
  if (signal.aborted) return;
  fill(content, children).removeAttribute("aria-busy");
  if (isReload) showPage(page, visit, content, true);
  else /** @type {HTMLElement | null} */ (content.querySelector("[data-first]"))?.focus({ preventScroll: true });
}

/**
 * @param {Page} page
 * @param {Visit} visit
 */
async function contentOf(page, visit) {
  if (page.perConnection && !visit.me.connections.includes(visit.connection)) return outOfReach(visit);
  try {
    return await page.render(visit);
  } catch (error) {
    if (!(error instanceof ApiError)) reportError(error);
    return failureView(error, visit.reload);
  }
}

/** @param {Visit} visit */
function outOfReach(visit) {
  const { me, connection } = visit;
  if (me.role === "admin" && me.connections.length === 0) {
    const text = "A connection holds one catalog. Add one, and then import a file into it.";
    return h("div", { class: "card" }, stateView({ icon: "sliders", title: "No connections yet", text }, addConnectionButton(visit, "import")));
  }
  const advice = {
    user: "Your token does not list it. Ask an admin for one that does.",
    support: "Ask an admin for a grant. This page opens by itself once you have one.",
    admin: "Add it under Connections.",
  };
  const title = connection ? `No access to ${connection}` : "No connection to search";
  return h("div", { class: "card" }, stateView({ icon: "lock", title, text: advice[me.role] }));
}

/**
 * @param {Page} page
 * @param {Visit} visit
 * @param {HTMLElement} content
 * @param {boolean} keepPlace
 */
function showPage(page, visit, content, keepPlace) {
  const focusedId = keepPlace && document.activeElement?.id;
  const heading = h("h1", { tabindex: -1 }, page.title);
  document.title = `${page.title} · onepart`;
  fill(root,
    sidebar(page, visit, () => signOut()),
    h("main", { "data-page": page.path },
      grantBanner(visit),
      h("header", { class: "page-head" }, h("div", {}, heading, h("p", { class: "muted" }, page.summary)), visit.actions),
      content,
    ),
  );
  root.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
  if (!keepPlace) scrollTo(0, 0);
  ((focusedId && document.getElementById(focusedId)) || heading).focus({ preventScroll: true });
}

applyTheme();
dropOldDrafts();
document.body.append(root, toasts);
addEventListener("hashchange", () => draw());
addEventListener("tokenrefused", () => signOut("That token has expired or is not valid. Sign in with a new one."));
draw();
