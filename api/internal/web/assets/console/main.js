/** @import { Me } from "./types.js" */
import { fill, h } from "../shared/dom.js";
import { dropSecondClicks } from "./double-clicks.js";
import { closeDialogs } from "./forms.js";
import { dropOldDrafts } from "./order/drafts.js";
import { client, session, takeTokenFromAddress } from "./session.js";
import { emptyPage } from "./shell.js";
import { askToSignInAgain, isPipelineRefusal, pipelineTokenReason, signInPage } from "./sign-in.js";
import { applyTheme } from "./theme.js";
import { visitPage } from "./visit.js";
import { failureView, toasts } from "./widgets.js";

const root = h("div", { class: "console" });
let visiting = new AbortController();
/** Counts the addresses that were opened, so that what ends late on one page cannot redraw the next. */
let navigations = 0;
/** @type {Me | undefined} The person whose page has loaded, and so may hold what they typed. */
let pageOwner;
/** @type {ReturnType<typeof askToSignInAgain> | undefined} */
let signInDialog;

/** Stops what the current page has under way, and gives the next one its signal. */
function leavePage() {
  pageOwner = undefined;
  visiting.abort();
  visiting = new AbortController();
  return visiting.signal;
}

function navigate() {
  navigations++;
  closeDialogs();
  signInDialog?.dismiss();
  const token = takeTokenFromAddress(location.pathname);
  if (token !== null) session.start(token);
  return session.token() ? draw(false) : signOut();
}

/**
 * A sign-in link answers the dialog that asks for a token, and so keeps the page behind it.
 * @param {HashChangeEvent} event
 */
function followAddress({ oldURL }) {
  const token = signInDialog?.isOpen() && takeTokenFromAddress(oldURL);
  if (token) signInDialog?.submit(token);
  else navigate();
}

/** @param {string} [reason] */
function signOut(reason) {
  navigations++;
  leavePage();
  session.end();
  closeDialogs();
  document.title = "Sign in · onepart";
  fill(root, signInPage(reason, signIn)).querySelector("input")?.focus();
}

/** @param {string} token */
function signIn(token) {
  session.start(token);
  return navigate();
}

/** The same person gets their page back as it was. Anyone else starts afresh. */
function askForNewToken() {
  if (!session.token()) return;
  if (!pageOwner) return signOut("That token has expired or is not valid. Sign in with a new one.");
  const { subject, role } = pageOwner;
  session.pause();
  signInDialog = askToSignInAgain(pageOwner, (token, next) => {
    if (next.subject === subject && next.role === role) return session.renew(token);
    signOut();
    return signIn(token);
  }, signOut);
}

/**
 * Draws the page that the address names.
 * @param {boolean} isReload keeps the old page up until the new one is ready
 */
async function draw(isReload) {
  // Nothing watches a grant's end while the next page loads, so support's rows cannot stay up for that.
  if (!isReload || pageOwner?.role === "support") emptyPage();
  const signal = leavePage();
  /** @type {Me | Error} */
  const me = await client.call("api/me", { signal }).catch((error) => error);
  if (signal.aborted) return;
  if (isPipelineRefusal(me)) return signOut(pipelineTokenReason);
  if (me instanceof Error) return void fill(root, h("main", { class: "centered" }, failureView(me, () => draw(true))));
  await drawFor(me, isReload);
}

/**
 * @param {Me} me
 * @param {boolean} isReload
 */
async function drawFor(me, isReload) {
  const signal = leavePage();
  const navigation = navigations;
  const reload = async () => {
    if (navigation === navigations && session.token()) await draw(true);
  };
  /** @param {Me} next */
  const redrawFor = (next) => {
    closeDialogs();
    drawFor(next, false);
  };
  const hasLoaded = await visitPage({ root, me, signal, isReload, reload, redrawFor, signOut });
  if (hasLoaded && !signal.aborted) pageOwner = me;
}

applyTheme();
dropOldDrafts();
dropSecondClicks();
document.body.append(root, toasts);
addEventListener("hashchange", followAddress);
addEventListener("tokenrefused", askForNewToken);
navigate();
