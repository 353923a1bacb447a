/** @import { Results } from "./results.js" */
/** @import { IconName } from "./icons.js" */
/** @import { Child } from "./dom.js" */
import { ApiError } from "./client.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { isNearMiss } from "./results.js";

/** @typedef {{icon: IconName, title: string, text: string}} State */

/**
 * Why a search shows no rows.
 * @param {Results} results
 * @returns {State}
 */
export function emptyState({ query, answer, error, isNotForSale }) {
  if (error || !answer) return failureState(error);
  const text = answer.warnings.map(({ message }) => message).join(" ");
  if (isNotForSale) return { icon: "blocked", title: "Not for sale", text };
  if (!query) return { icon: "list", title: "This catalog is empty", text: text || "It has no parts to search yet." };
  return { icon: "search", title: `Nothing found for “${query}”`, text: text || "Check the code, or try fewer words of the name." };
}

/**
 * @param {unknown} error
 * @returns {State}
 */
export function failureState(error) {
  if (error instanceof ApiError && error.isTokenTimeout) {
    return { icon: "lock", title: "Your sign-in did not answer", text: "Try again. If it keeps happening, reload the page and sign in." };
  }
  const { status, message } = error instanceof ApiError ? error : { status: 0, message: "" };
  switch (status) {
    case 401:
      return { icon: "lock", title: "You are signed out", text: "Sign in again to keep searching." };
    case 403:
      return { icon: "lock", title: "No access to this catalog", text: "Ask an administrator for access." };
    case 429:
      return { icon: "clock", title: "Too many searches at once", text: "Wait a moment, then try again." };
    case 400:
    case 413:
      return { icon: "warning", title: "That cannot be searched", text: message };
    default:
      return { icon: "warning", title: "Search is unavailable", text: "The catalog did not answer, so the part may still exist." };
  }
}

/**
 * What to say above a search's rows.
 * @param {Results} results
 */
export function noticesOf({ parts, answer }) {
  const nearMiss = { code: "near_miss", message: "Nothing matches exactly. These come close, so check before you pick one." };
  return parts.length ? [...(parts.some(isNearMiss) ? [nearMiss] : []), ...(answer?.warnings ?? [])] : [];
}

/**
 * @param {State} state
 * @param {Child} [action]
 */
export function stateView(state, action) {
  return h("div", { class: "state" },
    h("span", { class: "state-icon" }, icon(state.icon)),
    h("p", { class: "state-title" }, state.title),
    h("p", {}, state.text),
    action,
  );
}

export function skeleton() {
  return h("div", { class: "skeleton", "aria-hidden": true }, h("div"), h("div"), h("div"));
}
