/** @import { Child } from "../../shared/dom.js" */
import { fill, h } from "../../shared/dom.js";

/**
 * Gives an element new children only if they look different, so that the focus and what is being
 * typed survive an answer that changes nothing here. Listeners must therefore read the state anew.
 * @param {HTMLElement} element
 * @param {...(Child | Child[])} children
 */
export function redraw(element, ...children) {
  const fresh = h("div", {}, ...children).childNodes;
  const isSame = fresh.length === element.childNodes.length && [...fresh].every((node, index) => node.isEqualNode(element.childNodes[index]));
  if (!isSame) fill(element, [...fresh]);
}
