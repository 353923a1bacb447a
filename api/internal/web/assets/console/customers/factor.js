import { h } from "../../shared/dom.js";

/** @param {number} amount */
export function formatAmount(amount) {
  return amount.toLocaleString(undefined, { maximumFractionDigits: 20 });
}

/**
 * A factor as people say it: six eaches are one case, and not one each is 0.1667 cases.
 * @param {number} factor
 * @returns {[ordered: number, booked: number]}
 */
function ratioOf(factor) {
  const inverse = Math.round(1 / factor);
  return inverse > 1 && Math.abs(inverse * factor - 1) < 1e-9 ? [inverse, 1] : [1, factor];
}

/**
 * @param {number} factor
 * @param {string | null} [orderedUnit]
 * @param {string | null} [partUnit]
 */
export function describeFactor(factor, orderedUnit, partUnit) {
  const [ordered, booked] = ratioOf(factor).map(formatAmount);
  return `${ordered} ${orderedUnit ?? "ordered"} = ${booked} ${partUnit ?? "booked"}`;
}

/**
 * A field for a number above zero.
 * @param {string} name
 * @param {number | undefined} value
 * @param {string} [label] for a field that has no visible one
 */
export function amountInput(name, value, label) {
  const input = h("input", { name, value, type: "number", min: 0, step: "any", autocomplete: "off", "aria-label": label });
  input.addEventListener("input", () => input.setCustomValidity(input.valueAsNumber === 0 ? "Give a number above zero." : ""));
  return input;
}

/**
 * The two sides of "6 EA = 1 case".
 * @param {number | undefined} factor
 * @param {string} orderedUnit
 * @param {string} partUnit
 */
export function factorFields(factor, orderedUnit, partUnit) {
  const [left, right] = factor ? ratioOf(factor) : [1, undefined];
  const ordered = amountInput("per", left, `Conversion: how many ${orderedUnit}`);
  const booked = amountInput("factor", right, `Conversion: how many ${partUnit} that is`);
  return {
    element: h("div", { class: "equation" }, ordered, h("bdi", {}, orderedUnit), "=", booked, h("bdi", {}, partUnit)),
    /** An empty side counts as 1, unless nothing was filled in. */
    read() {
      const per = ordered.valueAsNumber || 1;
      return booked.value || per !== 1 ? (booked.valueAsNumber || 1) / per : undefined;
    },
  };
}
