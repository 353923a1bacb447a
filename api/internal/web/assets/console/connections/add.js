/** @import { Visit } from "../types.js" */
import { ApiError } from "../../shared/client.js";
import { h } from "../../shared/dom.js";
import { addressOf } from "../address.js";
import { ask, field } from "../forms.js";
import { button } from "../widgets.js";
import { confirmationStep, previewMode } from "./confirm.js";

/**
 * @param {Visit} visit
 * @param {string} nextPage the page on which the new connection is opened
 */
export function addConnectionButton(visit, nextPage) {
  return button("Add a connection", () => askForConnection(visit, nextPage), { kind: "primary" });
}

/**
 * @param {Visit} visit
 * @param {string} nextPage
 */
function askForConnection(visit, nextPage) {
  const id = h("input", { name: "id", required: true, autocomplete: "off" });
  const type = h("input", { name: "type", autocomplete: "off" });
  const currency = h("input", { name: "currency", autocomplete: "off", placeholder: "USD" });
  /** The settings as they were when Add was pressed. */
  let settings = { id: "", type: "", currency: "" };
  const preview = () => previewMode(visit, settings.id, { create: settings });
  const step = confirmationStep(preview);
  const warning = h("fieldset", { class: "form confirmation", hidden: true, disabled: true }, step.fields);
  const withdrawWarning = () => Object.assign(warning, { hidden: true, disabled: true });
  for (const control of [id, type]) control.addEventListener("input", withdrawWarning);

  const add = async () => {
    settings = { id: id.value.trim(), type: type.value.trim(), currency: currency.value.trim() };
    // The id is a part of the preview's address, which text such as ".." would change.
    if (!/^[\w-]+$/.test(settings.id)) throw new ApiError(400, "may have only letters, digits, - and _", "id");
    if (warning.hidden) {
      const effect = await preview();
      step.show(effect);
      if (effect.changesMode) {
        Object.assign(warning, { hidden: false, disabled: false });
        step.reason.focus();
        throw new Error("Nothing is added yet. Give a reason for this mode, and press Add again.");
      }
    }
    await step.submit((query) => visit.client.call("api/admin/connections", { method: "POST", query, body: settings }));
  };
  const open = () => visit.signal.aborted || location.assign(addressOf(nextPage, { connection: settings.id }));
  ask({ title: "Add a connection", submit: "Add", onSubmit: add, onDone: open },
    field("Id", id, "Letters, digits, - and _, as in shop. It cannot be changed later."),
    field("Type", type, "Optional. With the type wherefour, the merge starts on."),
    field("Currency", currency, "Optional. For prices that name none."),
    warning,
  );
}
