/** @import { Query } from "../shared/client.js" */
import { h } from "../shared/dom.js";
import { client } from "./session.js";
import { button } from "./widgets.js";

/**
 * @param {string} name
 * @param {Blob} content
 */
export function download(name, content) {
  const href = URL.createObjectURL(content);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Saves a route's answer as CSV. A plain link could only carry the token in its address.
 * @param {string} name
 * @param {string} route
 * @param {Query} [query]
 */
export async function downloadCSV(name, route, query) {
  const response = await client.request(route, { query: { ...query, format: "csv" } });
  download(name, await response.blob());
}

/**
 * @param {string} label
 * @param {string} name
 * @param {string} route
 * @param {Query} [query]
 */
export function csvButton(label, name, route, query) {
  return button(label, () => downloadCSV(name, route, query));
}
