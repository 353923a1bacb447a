/** @import { Link, Visit } from "../types.js" */
import { ApiError } from "../../shared/client.js";
import { h } from "../../shared/dom.js";
import { withRecords } from "../links/find.js";
import { linkLines } from "../links/lines.js";
import { messageOf, reasonOf } from "../messages.js";

const linksShown = 4;

/**
 * A sentence about links that this page did not add, and the first of them with their records and authors.
 * @param {Visit} visit
 * @param {Link[]} links
 * @param {string} text
 */
export async function othersLinks(visit, links, text) {
  const shown = await Promise.all(links.slice(0, linksShown).map((link) => withRecords(visit, link)));
  return [h("p", {}, text), linkLines(shown), links.length > linksShown && h("p", {}, `And ${(links.length - linksShown).toLocaleString()} more.`)];
}

/**
 * Why a step was not stored. Where other links are the cause, they are shown with a way to go on.
 * @param {Visit} visit
 * @param {unknown} error
 * @param {() => unknown} skip
 */
export async function refusal(visit, error, skip) {
  if (!(error instanceof ApiError) || error.links.length === 0) return [messageOf(error)];
  return [
    ...await othersLinks(visit, /** @type {Link[]} */ (error.links), `Not stored: ${reasonOf(error)}.`),
    h("button", { type: "button", class: "button small", onclick: skip }, "Skip and go on"),
  ];
}
