/** @import { Grant, Visit } from "./types.js" */
import { fill, h } from "../shared/dom.js";
import { addressOf } from "./address.js";
import { follow } from "./follow.js";
import { askForGrant, askToExtend, grantsRoute, revoke } from "./grant-changes.js";
import { shortGrantId } from "./log-filters.js";
import { everySecond, millisecondsUntil } from "./server-clock.js";
import { table } from "./tables.js";
import { timeLeft, timeOf } from "./time.js";
import { badge, button, emptyCard } from "./widgets.js";

/** @param {Visit} visit */
export async function grantsPage(visit) {
  const list = h("div");
  /** @type {Grant[]} */
  let grants = [];
  /** @type {Map<Grant, HTMLElement>} the time left of each grant that is drawn as live */
  let clocks = new Map();

  const draw = () => {
    const focusedId = list.contains(document.activeElement) && document.activeElement?.id;
    const rowsShown = list.querySelectorAll("tbody tr").length;
    clocks = new Map(grants.filter(isLive).map((grant) => [grant, badge(timeLeftOf(grant), "good")]));
    fill(list, grantList(visit, grants, clocks, rowsShown, () => following.refresh()));
    if (focusedId) document.getElementById(focusedId)?.focus({ preventScroll: true });
  };
  const following = await follow(visit, () => visit.client.call(grantsRoute, { query: { all: true }, signal: visit.signal }), (answer) => {
    grants = answer.grants;
    draw();
  });
  everySecond(visit.signal, () => {
    if (grants.some((grant) => isLive(grant) !== clocks.has(grant))) draw();
    for (const [grant, clock] of clocks) fill(clock, timeLeftOf(grant));
  });
  visit.actions.append(button("Grant access", () => askForGrant(visit, following.refresh), { kind: "primary", id: "add-grant" }));
  return list;
}

/**
 * @param {Visit} visit
 * @param {Grant[]} grants
 * @param {Map<Grant, HTMLElement>} clocks
 * @param {number} rowsShown keeps the rows that Show more has added
 * @param {() => Promise<void>} refresh
 */
function grantList(visit, grants, clocks, rowsShown, refresh) {
  if (grants.length === 0) return emptyCard({ icon: "lock", title: "No grants", text: "Support staff can see no catalog until an admin lets them in." });
  const live = [...clocks.keys()];
  return h("div", { class: "card" }, table({
    Who: (grant) => h("strong", {}, grant.subject),
    Connection: (grant) => grant.connectionId,
    Reason: (grant) => [grant.reason, h("p", { class: "muted grant-id" }, "Grant ", h("code", {}, shortGrantId(grant.id)))],
    "Granted by": (grant) => grant.grantedBy,
    Ends: (grant) => timeOf(wasCutShort(grant) ? grant.revokedAt : grant.expiresAt),
    Status: (grant) => (clocks.has(grant) ? [clocks.get(grant), overlapNote(grant, live)] : howItEnded(grant)),
    Actions: (grant) => [
      clocks.has(grant) && button("Extend", () => askToExtend(visit, grant, refresh), { kind: "small", id: `extend-${grant.id}` }),
      clocks.has(grant) && button("Revoke", () => revoke(visit, grant, refresh), { kind: "small", id: `revoke-${grant.id}` }),
      h("a", { class: "button small", id: `log-${grant.id}`, href: addressOf("log", { grantId: grant.id }) }, "Log"),
    ],
  }, [...live, ...grants.filter((grant) => !clocks.has(grant))], Math.max(rowsShown, 100)));
}

/**
 * @param {Grant} grant
 * @param {Grant[]} live
 */
function overlapNote(grant, live) {
  const count = live.filter((each) => each.subject === grant.subject && each.connectionId === grant.connectionId).length;
  const standing = grant.inForce ? "In force" : "Behind a newer grant";
  return count > 1 && h("p", { class: "muted" }, `${standing}. Revoke ends ${count === 2 ? "both" : `all ${count}`}.`);
}

/** @param {Grant} grant */
function howItEnded(grant) {
  return wasCutShort(grant) ? [badge("Revoked"), h("p", { class: "muted" }, "by ", h("bdi", {}, grant.revokedBy))] : badge("Expired");
}

/**
 * A grant can be revoked after it has expired, which changes nothing.
 * @param {Grant} grant
 * @returns {grant is Grant & {revokedAt: string}}
 */
function wasCutShort(grant) {
  return Date.parse(grant.revokedAt ?? "") < Date.parse(grant.expiresAt);
}

/** @param {Grant} grant */
function isLive(grant) {
  return !grant.revokedAt && millisecondsUntil(grant.expiresAt) > 0;
}

/** @param {Grant} grant */
function timeLeftOf(grant) {
  return timeLeft(millisecondsUntil(grant.expiresAt));
}
