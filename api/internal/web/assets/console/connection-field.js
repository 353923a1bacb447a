import { h } from "../shared/dom.js";
import { select } from "./forms.js";

/** A longer list is quicker to search than to scroll. */
const maxListed = 25;

/**
 * A control that names a connection: a list of a few, or a field that offers those of a fleet as one types.
 * @param {string} name
 * @param {string[]} ids
 * @param {string} chosen
 * @param {string} [none] the label for no connection, if that may be chosen
 * @returns {{control: HTMLInputElement | HTMLSelectElement, element: HTMLElement}}
 */
export function connectionField(name, ids, chosen, none) {
  if (ids.length <= maxListed) {
    const control = select(name, [...new Set([...(none ? [""] : []), ...ids, chosen])].map((id) => [id, id || none || ""]), chosen);
    return { control, element: control };
  }
  const offers = h("datalist", { id: `${name}-offers` }, ids.map((value) => h("option", { value })));
  const control = h("input", {
    name, value: chosen, list: offers.id, placeholder: none, required: !none, autocomplete: "off", autocapitalize: "off", spellcheck: "false",
  });
  // The browser offers only what holds the field's text, so typing must replace it.
  control.addEventListener("focus", () => control.select());
  return { control, element: h("div", {}, control, offers) };
}
