/** @import { PartsSearch } from "../modal/parts-search.js" */
/** @import { Attributes } from "../shared/dom.js" */
/** @import { Part } from "../shared/types.js" */
import { assign, fill, h } from "../shared/dom.js";
import { partRow } from "../shared/part.js";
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
  // A finder chooses one part and adds no lines, so a code that picks nothing leaves nothing to come back to.
  search.addEventListener("notadded", (event) => event.preventDefault());
  return fill(search, h("span", { slot: "label" }, label));
}

/**
 * A form's way to choose one part: the finder, and below it the part that was picked.
 * @param {string} connection
 * @param {string} label
 */
export function partField(connection, label) {
  /** @type {Part | undefined} */
  let part;
  const shown = h("div", { class: "records", role: "status" });
  /** @param {Part} picked */
  const onPick = (picked) => {
    part = picked;
    fill(shown, partRow(picked, ""));
  };
  return { element: h("div", {}, finder({ connection, label, onPick }), shown), read: () => part };
}
