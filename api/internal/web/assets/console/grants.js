/** @import { Grant, Visit } from "./types.js" */
import { h } from "../shared/dom.js";
import { addressOf } from "./address.js";
import { connectionField } from "./connection-field.js";
import { ask, field, reasonInput, select } from "./forms.js";
import { table } from "./tables.js";
import { timeLeft, timeOf } from "./time.js";
import { badge, button, emptyCard, toast } from "./widgets.js";

const route = "api/support/grants";

/** @type {[seconds: string, label: string][]} */
const durations = [["900", "15 minutes"], ["3600", "1 hour"], ["14400", "4 hours"], ["28800", "8 hours"]];

/** @param {Visit} visit */
export async function grantsPage(visit) {
  /** @type {{grants: Grant[]}} */
  const { grants } = await visit.client.call(route, { query: { all: true }, signal: visit.signal });
  visit.actions.append(button("Grant access", () => askForGrant(visit), { kind: "primary", id: "add-grant" }));
  if (grants.length === 0) return emptyCard({ icon: "lock", title: "No grants", text: "Support staff can see no catalog until an admin lets them in." });

  return h("div", { class: "card" }, table({
    Who: (grant) => h("strong", {}, grant.subject),
    Connection: (grant) => grant.connectionId,
    Reason: (grant) => grant.reason,
    "Granted by": (grant) => grant.grantedBy,
    Ends: (grant) => timeOf(grant.revokedAt ?? grant.expiresAt),
    Status: (grant) => (isLive(grant) ? badge(timeLeft(grant.expiresAt), "good") : badge(grant.revokedAt ? "Revoked" : "Expired")),
    Actions: (grant) => [
      isLive(grant) && button("Revoke", () => revoke(visit, grant), { kind: "small" }),
      h("a", { class: "button small", href: addressOf("log", { grantId: grant.id }) }, "Log"),
    ],
  }, grants.toSorted((a, b) => Number(isLive(b)) - Number(isLive(a)))));
}

/** @param {Grant} grant */
function isLive(grant) {
  return !grant.revokedAt && Date.parse(grant.expiresAt) > Date.now();
}

/**
 * @param {Visit} visit
 * @param {Grant} grant
 */
async function revoke({ client, reload }, grant) {
  await client.call(`${route}/${encodeURIComponent(grant.id)}`, { method: "DELETE" });
  toast(`Revoked ${grant.subject}’s grant for ${grant.connectionId}.`);
  await reload();
}

/** @param {Visit} visit */
function askForGrant({ client, me, connection, reload }) {
  const subject = h("input", { name: "subject", required: true, autocomplete: "off" });
  const target = connectionField("connectionId", me.connections, connection);
  const duration = select("duration", durations, "3600");
  const reason = reasonInput();
  const grant = () => {
    const body = { subject: subject.value.trim(), connectionId: target.control.value.trim(), reason: reason.value, ttlSeconds: Number(duration.value) };
    return client.call(route, { method: "POST", body });
  };
  ask({ title: "Grant access", submit: "Grant", onSubmit: grant, onDone: reload },
    field("Who", subject, "The subject of their support token."),
    h("div", { class: "field-row" }, field("Connection", target.element), field("For", duration)),
    field("Reason", reason, "They see it on every page, and it is logged."),
  );
}
