/** @import { Customer, Visit } from "../types.js" */
import { fill, h } from "../../shared/dom.js";
import { countOf } from "../../shared/format.js";

const typingPause = 150;

/**
 * A field for a customer's id, which offers the known ones and takes a new one.
 * @param {Visit} visit
 * @param {string} value
 * @param {(known: Customer[]) => void} [onOffers] is given the customers that resemble what is typed
 */
export function customerInput({ client, connection, signal }, value, onOffers) {
  const offers = h("datalist", { id: `customers-${performance.now()}` });
  const input = h("input", { name: "customerId", value, list: offers.id, autocomplete: "off", spellcheck: "false" });
  const id = () => input.value.trim();

  const offer = async () => {
    const q = id();
    /** @type {{customers: Customer[]} | null} */
    const answer = await client.call("api/erp/customers", { query: { connectionId: connection, q, limit: 50 }, signal }).catch(() => null);
    // An id can be typed without the offers, so a failure needs no message.
    if (!answer || q !== id()) return;
    fill(offers, answer.customers.map((customer) => h("option", { value: customer.id }, countOf(customer.entries, "entry", "entries"))));
    onOffers?.(answer.customers);
  };
  let timer = 0;
  input.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(offer, typingPause);
  });
  if (value) offer();
  else input.addEventListener("focus", offer, { once: true });
  return { input, offers, id };
}
