/** @import { LineView } from "./line.js" */
/** @import { Attributes, Child } from "../../shared/dom.js" */
/** @import { Part } from "../../shared/types.js" */
import { h } from "../../shared/dom.js";
import { formatPrice, refOf } from "../../shared/format.js";
import { partRow } from "../../shared/part.js";
import { amountInput, factorFields } from "../customers/factor.js";
import { orderedPrice } from "./line-text.js";

const quantityCodes = ["quantity_missing", "quantity_invalid", "quantity_not_whole"];
const unitCodes = ["unit_differs", "quantity_not_whole"];

/**
 * @param {string} name finds the button again after its line is drawn anew
 * @param {Child | Child[]} label
 * @param {() => unknown} action
 * @param {Attributes} [attributes]
 */
export function lineButton(name, label, action, attributes) {
  return h("button", { type: "button", name, class: "button small quiet", onclick: () => action(), ...attributes }, label);
}

/**
 * The parts to choose from. They are buttons and not radio buttons, so moving over one picks nothing.
 * @param {LineView} view
 */
export function partChoices(view) {
  const { result, offered, answeredPick } = view.line;
  const current = result.part && refOf(result.part);
  const parts = new Map([...offered, ...result.candidates].map((part) => [refOf(part), part]));
  const inOrder = result.part && current && !parts.has(current) ? [result.part, ...parts.values()] : [...parts.values()];

  /** @param {Part} part */
  const choice = (part) => {
    const isCurrent = refOf(part) === current;
    const fit = part.score !== undefined && h("span", { class: "fit" }, `${Math.round(100 * part.score)}% fit`);
    const verb = isCurrent ? (answeredPick || !result.needsReview ? "Keep" : "Confirm") : "Pick";
    return lineButton(`part ${refOf(part)}`, [partRow(part, "", fit), h("span", { class: "verb" }, verb)], () => view.pickPart(part), {
      class: isCurrent ? "part-choice current" : "part-choice", "data-stop": true,
    });
  };
  return inOrder.map(choice);
}

/**
 * The ways out where no offered part is right.
 * @param {LineView} view
 */
export function otherChoices(view) {
  const { result: { line, part, candidates }, answeredPick } = view.line;
  const find = () => view.find(line.name ?? line.sku ?? line.upc ?? line.customerSku ?? "", (found) => view.pickPart(found));
  const plain = { class: "button small", "data-stop": true };
  return [
    lineButton("find", part || candidates.length > 0 ? "Find another part" : "Find the part", find, plain),
    !answeredPick?.leaveOut && lineButton("leave", "Leave out", () => view.pick({ leaveOut: true }), plain),
  ];
}

/**
 * The quantity and the conversion of its unit. Unless a person has opened the line, only what it lacks is asked for.
 * @param {LineView} view
 */
export function amountsForm(view) {
  const { result: { line, part, warnings }, answeredPick: pick } = view.line;
  const [lacksQuantity, lacksFactor] = [quantityCodes, unitCodes].map((codes) => warnings.some(({ code }) => codes.includes(code)));
  if (!part || !(view.isOpened || lacksQuantity || lacksFactor)) return null;

  const quantity = amountInput("quantity", pick?.quantity ?? ((line.quantity ?? 0) > 0 ? line.quantity : undefined));
  const factor = factorFields(pick?.factor, line.unit ?? "ordered", part.unitOfMeasure ?? "booked");
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const typed = quantity.valueAsNumber;
    view.amend({ quantity: typed && typed !== line.quantity ? typed : undefined, factor: factor.read() });
  };
  return h("form", { onsubmit },
    (view.isOpened || lacksQuantity) && h("label", { class: "equation", "data-asked": lacksQuantity }, "Quantity", quantity, h("bdi", {}, line.unit)),
    (view.isOpened || lacksFactor) && h("div", { "data-asked": lacksFactor }, factor.element),
    h("button", { class: "button small", name: "apply" }, "Apply"),
  );
}

/**
 * The catalog's price or the line's, where there is such a choice.
 * @param {LineView} view
 */
export function priceChoices(view) {
  const { result: { line, part, booking, warnings, needsReview }, answeredPick: pick } = view.line;
  if (!part || !line.price || line.price < 0) return null;
  const isInQuestion = warnings.some(({ code }) => code === "price_differs") || (needsReview && !part.price);
  if (!isInQuestion && !view.isOpened) return null;

  /** @type {(agreesPrice: boolean, label: string) => HTMLElement} */
  const option = (agreesPrice, label) => lineButton(`price ${agreesPrice}`, label, () => view.amend({ agreesPrice }), {
    class: "button small", "aria-pressed": pick !== undefined && Boolean(pick.agreesPrice) === agreesPrice, "data-stop": true,
  });
  // Ours may be one that was agreed earlier. It is only known while it is the one booked.
  const ours = !pick?.agreesPrice && booking?.unitPrice && formatPrice({ price: booking.unitPrice, currency: part.currency });
  return [
    (ours || Boolean(part.price)) && option(false, ours ? `Keep our price, ${ours}` : "Keep our price"),
    option(true, `Agree to their price, ${orderedPrice(line)}`),
  ];
}
