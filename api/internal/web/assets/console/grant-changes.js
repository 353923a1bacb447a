/** @import { Grant, Visit } from "./types.js" */
import { h } from "../shared/dom.js";
import { connectionField } from "./connection-field.js";
import { ask, field, reasonInput, select } from "./forms.js";
import { toast } from "./widgets.js";

export const grantsRoute = "api/support/grants";

const maxSeconds = 8 * 3600;

/** @type {[seconds: string, label: string][]} */
const durations = [["900", "15 minutes"], ["3600", "1 hour"], ["14400", "4 hours"], ["28800", "8 hours"]];

/**
 * @param {Visit} visit
 * @param {() => Promise<void>} refresh
 */
export function askForGrant({ client, me, connection }, refresh) {
  const subject = h("input", { name: "subject", required: true, autocomplete: "off" });
  const target = connectionField("connectionId", me.connections, connection);
  const duration = select("ttlSeconds", durations, "3600");
  const reason = reasonInput();
  const grant = () => {
    const body = { subject: subject.value.trim(), connectionId: target.control.value.trim(), reason: reason.value, ttlSeconds: Number(duration.value) };
    return client.call(grantsRoute, { method: "POST", body });
  };
  ask({ title: "Grant access", submit: "Grant", onSubmit: grant, onDone: refresh },
    field("Who", subject, "The subject of their support token."),
    h("div", { class: "field-row" }, field("Connection", target.element), field("For", duration)),
    field("Reason", reason, "They see it on every page, and it is logged."),
  );
}

/**
 * @param {Visit} visit
 * @param {Grant} grant
 * @param {() => Promise<void>} refresh
 */
export function askToExtend({ client }, grant, refresh) {
  const spare = maxSeconds - Math.round((Date.parse(grant.expiresAt) - Date.parse(grant.createdAt)) / 1000);
  if (spare <= 0) return toast("This grant already lasts 8 hours, which is the limit. Make a new one with Grant access.");
  const added = select("seconds", [...durations.filter(([seconds]) => Number(seconds) < spare), [String(spare), "As much as is allowed"]], "3600");
  const reason = reasonInput();
  const extend = async () => {
    await client.call(`${routeOf(grant)}/extend`, { method: "POST", body: { seconds: Number(added.value), reason: reason.value } });
    toast(`Extended ${grant.subject}’s grant for ${grant.connectionId}.`);
  };
  ask({ title: `Extend ${grant.subject}’s grant for ${grant.connectionId}`, submit: "Extend", onSubmit: extend, onDone: refresh },
    field("Add", added, "A grant lasts at most 8 hours in all."),
    field("Reason", reason, "It is logged."),
  );
}

/**
 * The server ends every grant that overlaps this one. It is then asked what is left, since
 * another admin may have made a new one.
 * @param {Visit} visit
 * @param {Grant} grant
 * @param {() => Promise<void>} refresh
 */
export async function revoke({ client }, grant, refresh) {
  const { subject, connectionId } = grant;
  await client.call(routeOf(grant), { method: "DELETE" });
  /** @type {{grants: Grant[]} | null} */
  const left = await client.call(grantsRoute, { query: { subject, connectionId } }).catch(() => null);
  const newer = left?.grants[0];
  if (!left) toast(`Revoked, but the server did not say whether ${subject} has a newer grant for ${connectionId}.`);
  else if (newer) toast(`That grant has ended, but ${subject} still has access to ${connectionId} under a newer one from ${newer.grantedBy}: “${newer.reason}”.`);
  else toast(`Revoked. ${subject} no longer has access to ${connectionId}.`);
  await refresh();
}

/** @param {Grant} grant */
function routeOf(grant) {
  return `${grantsRoute}/${encodeURIComponent(grant.id)}`;
}
