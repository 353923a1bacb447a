/** @import { Link, LinkKind, Visit } from "../types.js" */
import { unlessGone } from "../../shared/client.js";
import { adminRoute } from "../address.js";

/**
 * What came of saving some links.
 * @typedef {object} Saved
 * @property {Link[]} existing those that were stored before, by anyone
 * @property {string} [warning] the server's, about what a single link does
 * @property {() => Promise<unknown>} [takeBack] removes the others, if there are any
 */

/**
 * Stores all of the links or none.
 * @param {Visit} visit
 * @param {{kind: LinkKind, first: string, second: string, reason: string}[]} links
 * @returns {Promise<Saved>}
 */
export async function saveLinks(visit, links) {
  const { client, connection } = visit;
  if (links.length === 1) {
    /** @type {Link & {created: boolean, warning?: string}} */
    const link = await client.call(adminRoute(connection, "links"), { method: "POST", body: links[0] });
    return link.created ? { existing: [], warning: link.warning, takeBack: () => removeLink(visit, link.id) } : { existing: [link] };
  }
  /** @type {{links: Link[], batch?: string}} */
  const { links: stored, batch } = await client.call(adminRoute(connection, "links", "bulk"), { method: "POST", body: { links } });
  return batch ? { existing: stored.filter((link) => link.batch !== batch), takeBack: () => removeBatch(visit, batch) } : { existing: stored };
}

/**
 * @param {Visit} visit
 * @param {string} id
 */
export function removeLink({ client, connection }, id) {
  return client.call(adminRoute(connection, "links", id), { method: "DELETE" }).catch(unlessGone);
}

/**
 * @param {Visit} visit
 * @param {string} batch
 * @returns {Promise<{removed: number, folded: number}>} `folded` counts the links whose records a reconcile has stored as one
 */
export async function removeBatch({ client, connection }, batch) {
  const answer = await client.call(adminRoute(connection, "links"), { method: "DELETE", query: { batch } }).catch(unlessGone);
  return answer ?? { removed: 0, folded: 0 };
}
