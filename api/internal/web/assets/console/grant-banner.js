/** @import { Grant, Me, Visit } from "./types.js" */
import { fill, h } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { every, timeLeft } from "./time.js";

/**
 * Tells a member of support whose catalog this is, why they may see it, and for how long.
 * @param {Visit} visit
 */
export function watchGrant({ connection, signal, withdraw }) {
  const element = h("div");
  const clock = h("span", { role: "timer" });
  /** @type {Grant | undefined} */
  let grant;
  const tick = () => {
    if (grant) fill(clock, timeLeft(grant.expiresAt));
    if (grant && Date.parse(grant.expiresAt) <= Date.now()) withdraw();
  };
  every(1000, signal, tick);
  /** @param {Me} me */
  const show = (me) => {
    grant = grantFor(me, connection);
    fill(element, grant && banner(grant, fill(clock, timeLeft(grant.expiresAt))));
  };
  return { element, show };
}

/**
 * @param {Grant} grant
 * @param {HTMLElement} clock
 */
function banner(grant, clock) {
  return h("section", { class: "grant-banner", "aria-label": "Your grant" },
    icon("lock"),
    h("p", {},
      "You are in ", h("strong", {}, grant.connectionId), "’s catalog, granted by ", h("bdi", {}, grant.grantedBy),
      ": ", h("q", {}, grant.reason), ". Your lookups are logged.",
    ),
    h("strong", { class: "time-left" }, clock),
  );
}

/**
 * The grant that lasts longest.
 * @param {Me} me
 * @param {string} connection
 */
function grantFor({ grants }, connection) {
  return grants
    .filter((grant) => grant.connectionId === connection)
    .sort((a, b) => Date.parse(b.expiresAt) - Date.parse(a.expiresAt))[0];
}
