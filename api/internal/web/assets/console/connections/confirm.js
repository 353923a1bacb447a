/** @import { Child } from "../../shared/dom.js" */
/** @import { Effect, Visit } from "../types.js" */
import { ApiError } from "../../shared/client.js";
import { fill, h } from "../../shared/dom.js";
import { adminRoute } from "../address.js";
import { ask, field, reasonInput } from "../forms.js";

/** @typedef {{confirmation: string, text: Child | Child[]}} Preview what a change would do, and the server's name for that */
/** @typedef {(confirmed: {confirmation: string, reason: string}) => Promise<unknown>} Send */

const outcomes = {
  off: "Users see each stored record as a row, twins included.",
  shadow: "Users see each stored record as a row, and what would merge is counted.",
  on: "Users see one row for each good, which can change the prices and goods that they find.",
};

/**
 * The part of a dialog that says what a change would do, and takes the reason. The server refuses the change
 * if it would by now do something else, and this then says that instead.
 * @param {() => Promise<Preview>} preview
 */
export function confirmationStep(preview) {
  const text = h("div", { class: "effect", role: "status" });
  const reason = reasonInput();
  let confirmation = "";
  /** @param {Preview} next */
  const show = (next) => {
    confirmation = next.confirmation;
    fill(text, next.text);
  };
  /** @param {Send} send */
  const submit = async (send) => {
    try {
      await send({ confirmation, reason: reason.value });
    } catch (error) {
      if (!isStaleConfirmation(error)) throw error;
      show(await preview());
      throw new Error("Someone else made a change meanwhile, so yours was not made. Read what it would do now, and confirm it again.");
    }
  };
  return { fields: [text, field("Reason", reason)], reason, show, submit };
}

/**
 * Asks for a confirmation and a reason, and then sends the change.
 * @param {Visit} visit
 * @param {{title: string, submit: string, first?: Preview, preview: () => Promise<Preview>, send: Send, onDone: () => unknown}} options
 */
export async function confirmChange({ signal }, { first, preview, send, ...options }) {
  const step = confirmationStep(preview);
  step.show(first ?? await preview());
  if (!signal.aborted) ask({ ...options, onSubmit: () => step.submit(send) }, step.fields);
}

/** @param {unknown} error */
export function isStaleConfirmation(error) {
  return error instanceof ApiError && error.status === 412 && !error.parameter;
}

/**
 * Asks the server what a change would do to a connection's mode.
 * @param {Visit} visit
 * @param {string} id
 * @param {object} change has one of mode, clear, settings and create
 * @returns {Promise<Effect & Preview & {changesMode: boolean}>}
 */
export async function previewMode({ client }, id, change) {
  /** @type {Effect} */
  const effect = await client.call(adminRoute(id, "merge", "preview"), { method: "POST", body: change });
  return { ...effect, changesMode: effect.to !== (effect.from ?? "off"), text: describe(id, effect) };
}

/**
 * @param {string} id
 * @param {Effect} effect
 */
function describe(id, { from, to, decidedBy, killSwitch }) {
  const change = !from ? `starts in mode ${to}` : from === to ? `stays in mode ${to}` : `goes from ${from} to ${to}`;
  return [
    h("p", {}, h("strong", {}, `${id} ${change}.`), " ", from !== to && outcomes[to]),
    decidedBy === "provider" && h("p", {}, "The flag provider decides the mode. It is told the type, so a new type may change its answer."),
    killSwitch && h("p", {}, "The kill switch is engaged, so the merge stays off until that is released."),
  ];
}
