/** @import { Me } from "./types.js" */
import { ApiError, Client } from "../shared/client.js";
import { h } from "../shared/dom.js";
import { field, form } from "./forms.js";
import { sentence } from "./messages.js";
import { brand, button } from "./widgets.js";

export const pipelineTokenReason = "That is a pipeline’s token, which can only report changes. Sign in with a person’s.";

/**
 * Only a pipeline's token is valid and yet may not ask who it is.
 * @param {unknown} outcome what came of a call to api/me
 */
export function isPipelineRefusal(outcome) {
  return outcome instanceof ApiError && outcome.status === 403;
}

/** @typedef {(token: string, me: Me) => unknown} OnSignedIn */

/**
 * @param {string | undefined} reason why the last session ended
 * @param {OnSignedIn} onSignedIn
 */
export function signInPage(reason, onSignedIn) {
  return h("main", { class: "centered" }, signInCard("Sign in", onSignedIn, { error: reason }));
}

/**
 * Asks for a new token in a dialog that hides the page. The page stays as it is behind it, with all that was typed.
 * @param {Me} me whose token was refused
 * @param {OnSignedIn} onSignedIn
 * @param {() => unknown} signOut
 */
export function askToSignInAgain(me, onSignedIn, signOut) {
  const dialog = h("dialog", { class: "sign-in-again", "aria-label": "Sign in again" });
  dialog.addEventListener("keydown", (event) => {
    // The page's shortcuts must not act on what cannot be seen, and Esc must not throw the page away.
    event.stopPropagation();
    if (event.key === "Escape") event.preventDefault();
  });
  /** @type {OnSignedIn} */
  const closeAndGoOn = (token, next) => {
    dialog.close("signed in");
    return onSignedIn(token, next);
  };
  dialog.addEventListener("close", () => {
    dialog.remove();
    if (!dialog.returnValue) signOut();
  });
  const error = `Your token has expired or is no longer valid. Sign in as ${me.subject} to go on where you were.`;
  dialog.append(signInCard("Sign in again", closeAndGoOn, { error, secondary: button("Sign out", () => dialog.close()) }));
  document.body.appendChild(dialog).showModal();
  return {
    isOpen: () => dialog.open,
    dismiss: () => dialog.close("dismissed"),
    /** @param {string} token */
    submit(token) {
      const input = /** @type {HTMLInputElement} */ (dialog.querySelector("#token"));
      input.value = token;
      input.form?.requestSubmit();
    },
  };
}

/**
 * @param {string} title
 * @param {OnSignedIn} onSignedIn
 * @param {{error?: string, secondary?: HTMLElement}} options
 */
function signInCard(title, onSignedIn, options) {
  // With no name, the field could not be put into an address even by a plain submit.
  const input = h("input", { id: "token", type: "password", required: true, autocomplete: "off" });
  const signIn = async () => {
    const token = input.value.replace(/^\s*Bearer\s/i, "").replace(/\s/g, "");
    const me = await new Client(".", () => token).call("api/me").catch((error) => {
      if (isPipelineRefusal(error)) throw new Error(pipelineTokenReason);
      throw error.status === 401 ? new Error(sentence(error.message)) : error;
    });
    await onSignedIn(token, me);
  };
  return h("div", { class: "card padded sign-in" },
    brand(),
    h("h1", {}, title),
    form({ submit: "Sign in", onSubmit: signIn, ...options },
      field("Token", input, ["Paste one from your identity provider, or one that an admin made with ", h("code", {}, "onepart token"), ". It is kept in this tab only."]),
    ),
  );
}
