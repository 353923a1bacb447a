/** @import { LineResult, OrderLine, Pick } from "./types.js" */
import { h } from "../../shared/dom.js";
import { formatPrice } from "../../shared/format.js";
import { describeFactor, formatAmount } from "../customers/factor.js";

/**
 * What the customer wrote.
 * @param {OrderLine} line
 */
export function orderedAs(line) {
  const codes = Object.entries({ "Their number": line.customerSku, SKU: line.sku, UPC: line.upc });
  const amount = [line.quantity !== undefined && formatAmount(line.quantity), line.unit].filter(Boolean).join(" ");
  return [
    h("p", { class: "amount" },
      amount ? h("strong", {}, h("bdi", {}, amount)) : h("span", { class: "muted" }, "No quantity"),
      line.price !== undefined && h("span", { class: "muted" }, " at ", h("bdi", {}, orderedPrice(line))),
    ),
    (line.name || line.pack) && h("p", {}, h("bdi", {}, line.name), line.pack && h("bdi", { class: "part-pack" }, " ", line.pack)),
    h("div", { class: "part-codes" }, codes.map(([title, code]) => code && h("span", { class: "part-code" }, `${title} `, h("code", {}, code)))),
    line.text && h("p", { class: "as-written" }, h("bdi", {}, line.text)),
  ];
}

/** @param {OrderLine} line */
export function orderedPrice({ price, currency, pricePer = 1, priceUnit }) {
  const per = [pricePer !== 1 && formatAmount(pricePer), priceUnit].filter(Boolean).join(" ");
  return (price ? formatPrice({ price, currency }) : "0") + (per && ` per ${per}`);
}

/**
 * What to key into the ERP, and what a person changed to get there.
 * @param {LineResult} result
 * @param {Pick | undefined} pick
 */
export function bookedAs({ line, part, booking }, pick) {
  if (!booking || !part) return h("span", { class: "muted" }, pick?.leaveOut || !part ? "Nothing to book" : "No quantity to book");
  const changes = [
    pick?.quantity && `Quantity changed to ${formatAmount(pick.quantity)} ${line.unit ?? ""}`,
    pick?.factor && describeFactor(pick.factor, line.unit, part.unitOfMeasure),
    pick?.agreesPrice && "Agreed price",
  ];
  return [
    h("strong", {}, h("bdi", {}, `${formatAmount(booking.quantity)} ${booking.unit ?? ""}`.trim())),
    h("span", {}, booking.unitPrice ? ` at ${formatPrice({ price: booking.unitPrice, currency: part.currency })}` : " with no price"),
    ...changes.flatMap((change) => (change ? [" ", h("span", { class: "badge" }, change)] : [])),
  ];
}
