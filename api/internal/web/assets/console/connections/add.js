/** @import { Visit } from "../types.js" */
import { h } from "../../shared/dom.js";
import { addressOf } from "../address.js";
import { ask, field } from "../forms.js";
import { button } from "../widgets.js";

/**
 * @param {Visit} visit
 * @param {string} nextPage the page on which the new connection is opened
 */
export function addConnectionButton({ client }, nextPage) {
  return button("Add a connection", () => {
    const id = h("input", { name: "id", required: true, autocomplete: "off" });
    const type = h("input", { name: "type", autocomplete: "off" });
    const currency = h("input", { name: "currency", autocomplete: "off", placeholder: "USD" });
    const settings = () => ({ id: id.value.trim(), type: type.value.trim(), currency: currency.value.trim() });
    ask({
      title: "Add a connection",
      submit: "Add",
      onSubmit: () => client.call("api/admin/connections", { method: "POST", body: settings() }),
      onDone: () => location.assign(addressOf(nextPage, { connection: settings().id })),
    },
    field("Id", id, "Letters, digits, - and _, as in shop. It cannot be changed later."),
    field("Type", type, "Optional. With the type wherefour, the merge starts on."),
    field("Currency", currency, "Optional. For prices that name none."));
  }, { kind: "primary" });
}
