/** @import { LineResult } from "./types.js" */

/**
 * Names each line by what it says and not by its place, so that a choice follows it through an edit.
 * Equal lines are told apart by their order. Their keys change with their number, since it is then
 * unknown which of them came or went.
 * @param {LineResult[]} results
 * @param {number} revision of the order's text. A line that could not be read keeps its key only within one
 */
export function lineKeys(results, revision) {
  const contents = results.map(({ ref, line: { row, ...said } }) => {
    const isLegible = said.text || said.sku || said.upc || said.customerSku || said.name;
    return JSON.stringify(isLegible ? [said, ref] : [revision, row]);
  });
  const places = Map.groupBy(contents.keys(), (index) => contents[index]);
  return contents.map((content, index) => {
    const equals = places.get(content) ?? [];
    return `${content} ${equals.indexOf(index) + 1} of ${equals.length}`;
  });
}
