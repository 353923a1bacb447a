/** @import { Results } from "../shared/results.js" */
import { ApiError } from "../shared/client.js";
import { failureState } from "../shared/states.js";

/**
 * Why an entry was not added. Host pages read `reason`, so those names stay.
 * @typedef {{reason: string, message: string, canRetry?: boolean}} Miss
 */

/** @type {Miss} */
export const closedEarly = { reason: "closed", message: "The search was closed before its turn came.", canRetry: true };

/** @type {Miss} */
export const scopeChanged = { reason: "scope_changed", message: "The catalog or the customer changed before its turn came." };

/**
 * @param {Results} results an answer with no exact hit, or a failure
 * @returns {Miss}
 */
export function missOf({ answer, error, parts, isNotForSale }) {
  if (!answer) {
    const isToken = error instanceof ApiError && (error.status === 401 || error.isTokenTimeout);
    return { reason: isToken ? "signed_out" : "failed", message: `${failureState(error).title}.`, canRetry: true };
  }
  if (isNotForSale) return { reason: "not_for_sale", message: "Not for sale." };
  const outage = answer.warnings.find(({ code }) => code === "twins_unavailable" || code === "customer_unavailable");
  if (outage) return { reason: "failed", message: outage.message, canRetry: true };
  if (!parts.length) return { reason: "not_found", message: "Nothing found." };
  const message = parts.length > 1 ? "Several parts match. Choose one." : "No exact match. Choose the row if it is the right part.";
  return { reason: "needs_choice", message };
}
