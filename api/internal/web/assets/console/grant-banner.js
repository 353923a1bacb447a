/** @import { Me, Visit } from "./types.js" */
import { fill, h } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { every, timeLeft } from "./time.js";

/**
 * Tells a member of support whose catalog this is, why they may see it, and for how long.
 * @param {Visit} visit
 */
export function grantBanner({ me, connection, signal }) {
  const grant = grantFor(me, connection);
  if (!grant) return null;
  const clock = h("span", { role: "timer" }, timeLeft(grant.expiresAt));
  every(1000, signal, () => fill(clock, timeLeft(grant.expiresAt)));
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
 * Draws the page again when its grant begins, runs out or is revoked, so that no rows outlast it.
 * @param {Visit} visit
 */
export function watchGrants({ client, me, connection, signal, reload }) {
  if (me.role !== "support") return;
  /** @param {Me} caller */
  const reach = (caller) => (connection ? caller.connections.includes(connection) : caller.connections.length > 0);
  every(5000, signal, async () => {
    const now = await client.call("api/me", { signal }).catch(() => me);
    if (!signal.aborted && reach(now) !== reach(me)) reload();
  });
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
