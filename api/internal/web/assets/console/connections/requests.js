/** @import { CallOptions, Client } from "../../shared/client.js" */
/** @import { Connection, Settings } from "../types.js" */
import { ApiError } from "../../shared/client.js";
import { adminRoute } from "../address.js";
import { parseExactly } from "./json.js";

const attempts = 5;

/**
 * @param {Client} client
 * @param {string} id
 * @param {CallOptions} [options]
 * @returns {Promise<Connection>}
 */
export async function readConnection(client, id, options) {
  const response = await client.request(adminRoute(id), options);
  return response.text().then(parseExactly).catch(() => Promise.reject(new ApiError(0, "The server’s answer could not be read.")));
}

/**
 * Stores what `change` makes of the settings, provided that they are still those that it was given. If someone
 * else has saved meanwhile, it is given theirs, so nobody's change is overwritten unseen.
 * @param {Client} client
 * @param {Connection} connection as it was last read
 * @param {(current: Connection) => Settings} change
 * @param {CallOptions["query"]} [query]
 */
export async function changeSettings(client, connection, change, query) {
  for (let attempt = 0; attempt < attempts; attempt++) {
    try {
      return await readConnection(client, connection.id, { method: "PUT", query, headers: { "If-Match": connection.etag }, body: change(connection) });
    } catch (error) {
      if (!(error instanceof ApiError) || error.parameter !== "If-Match") throw error;
    }
    connection = await readConnection(client, connection.id);
  }
  throw new Error("Nothing was saved, because others keep changing these settings. Try again.");
}
