/** @import { PartsSearch } from "../modal/parts-search.js" */
/** @import { Attributes } from "../shared/dom.js" */
/** @import { Part } from "../shared/types.js" */
import { assign, fill, h } from "../shared/dom.js";
import { getToken } from "./session.js";

/**
 * The search modal, embedded as any other page would embed it.
 * @param {{connection: string, label: string, onPick: (part: Part) => void}} options
 * @param {Attributes} [attributes]
 */
export function finder({ connection, label, onPick }, attributes = { hotkey: "none" }) {
  const search = /** @type {PartsSearch} */ (document.createElement("parts-search"));
  search.getToken = getToken;
  assign(search, { ...attributes, "connection-id": connection, onpick: (event) => onPick(event.detail.part) });
  return fill(search, h("span", { slot: "label" }, label));
}
