import { ApiError } from "../shared/client.js";

/**
 * Parameters whose names mean nothing to a person. Any other is spelt out, as "Price tolerance" for `price_tolerance`.
 * @type {Record<string, string>}
 */
const parameterLabels = { q: "Search", body: "Request", connectionId: "Connection", customerId: "Customer", partId: "Part" };

/**
 * An error as a sentence for a person. The API writes for programmers: in lower case, after the parameter at fault.
 * @param {unknown} error
 */
export function messageOf(error) {
  if (!(error instanceof ApiError)) return error instanceof Error ? error.message : String(error);
  if (error.status === 401) return "Your token had expired, so this was not done.";
  const reason = reasonOf(error);
  const name = parameterName(error);
  // A list with no field named, as in parts[0], is only how the page wrapped what was typed.
  const isLabelled = name && reason !== error.message && !error.parameter?.endsWith("]");
  return sentence(isLabelled ? `${parameterLabels[name] ?? name.replace(/_|(?=[A-Z])/g, " ").toLowerCase()}: ${reason}` : reason);
}

/**
 * What is wrong, without the parameter's name before it.
 * @param {ApiError} error
 */
export function reasonOf({ message, parameter }) {
  return parameter ? message.replace(/^[a-z][\w.[\]]*: /, "") : message;
}

/**
 * The field at fault, and what is wrong with it. A fault in an item of a list starts with its field.
 * @param {ApiError} error
 */
export function fieldFault(error) {
  const reason = reasonOf(error);
  const inItem = error.parameter?.endsWith("]") && /^(?:column ")?(\w+)(?:":)? (.*)$/s.exec(reason);
  return inItem ? { name: inItem[1], reason: inItem[2] } : { name: parameterName(error), reason };
}

/**
 * The field that a parameter stands for, as `quantity` for `lines[2].quantity`.
 * @param {ApiError} error
 */
function parameterName({ parameter = "" }) {
  return parameter.replace(/\[\d+\]/g, "").split(".").at(-1) ?? "";
}

/** @param {string} text */
export function sentence(text) {
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.!?]$/.test(text) ? "" : ".");
}
