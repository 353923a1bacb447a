/** @import { Grant, Me, Visit } from "./types.js" */
import { fill, h } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { everySecond, millisecondsUntil } from "./server-clock.js";
import { timeLeft, timeOf } from "./time.js";

/** In a grant's last seconds the server is asked each second, so that a late extension saves the page. */
const lastMoments = 4000;
const longestWait = 5000;

/**
 * Tells a member of support whose catalog this is, why they may see it, and for how long.
 * It takes the catalog off the page when that time is up, even with no server to ask.
 * @param {Visit} visit
 */
export function watchGrant({ client, connection, signal, withdraw }) {
  const element = h("div");
  const clock = h("span", { role: "timer" });
  /** @type {Grant[]} in the order in which the server puts them in force */
  let grants = [];
  /** @type {Grant | undefined} */
  let shown;
  let isAsking = false;

  const accessLeft = () => Math.max(0, ...grants.map((grant) => millisecondsUntil(grant.expiresAt)));

  const draw = () => {
    const grant = grants.find((each) => millisecondsUntil(each.expiresAt) > 0) ?? grants.at(-1);
    if (grant !== shown) fill(element, grant && banner(grant, grants, clock));
    if (grant) fill(clock, timeLeft(millisecondsUntil(grant.expiresAt)));
    shown = grant;
  };

  /** @param {Me} me */
  const show = (me) => {
    grants = me.grants.filter((grant) => grant.connectionId === connection);
    draw();
  };

  const askServer = async () => {
    isAsking = true;
    const me = await client.call("api/me", { signal: AbortSignal.any([signal, AbortSignal.timeout(longestWait)]) }).catch(() => null);
    isAsking = false;
    if (me) show(me);
    if (accessLeft() === 0) withdraw();
  };

  everySecond(signal, () => {
    if (grants.length === 0) return;
    draw();
    // A hidden tab has not followed the server, and nobody sees its rows while it asks.
    if (accessLeft() === 0 && !document.hidden) withdraw();
    else if (accessLeft() < lastMoments && !isAsking) askServer();
  });
  return { element, show };
}

/**
 * @param {Grant} grant
 * @param {Grant[]} all
 * @param {HTMLElement} clock
 */
function banner(grant, all, clock) {
  const last = all.reduce((latest, each) => (Date.parse(each.expiresAt) > Date.parse(latest.expiresAt) ? each : latest), grant);
  return h("section", { class: "grant-banner", "aria-label": "Your grant" },
    icon("lock"),
    h("p", {},
      "You are in ", h("strong", {}, grant.connectionId), "’s catalog, granted by ", h("bdi", {}, grant.grantedBy),
      ": ", h("q", {}, grant.reason), ". Your lookups are logged.",
      last !== grant && [" An earlier grant then keeps you in until ", timeOf(last.expiresAt), "."],
    ),
    h("strong", { class: "time-left" }, clock),
  );
}
