import { fill, h } from "../../shared/dom.js";

/**
 * Gives a list its options and its value, which is added if they lack it. A list whose options are
 * the same is not drawn again, since that would close it under the pointer.
 * @param {HTMLSelectElement} list
 * @param {[value: string, label: string][]} options
 * @param {string} chosen
 * @param {string} [chosenLabel]
 */
export function setOptions(list, options, chosen, chosenLabel = chosen) {
  const all = options.some(([value]) => value === chosen) ? options : [...options, [chosen, chosenLabel]];
  if (all.length !== list.length || all.some(([value], index) => list.options[index].value !== value)) {
    fill(list, all.map(([value]) => h("option", { value })));
  }
  for (const [index, [, label]] of all.entries()) {
    if (list.options[index].textContent !== label) fill(list.options[index], label);
  }
  if (list.value !== chosen) list.value = chosen;
}
