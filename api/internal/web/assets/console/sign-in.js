import { ApiError, Client } from "../shared/client.js";
import { h } from "../shared/dom.js";
import { field, form } from "./forms.js";
import { session } from "./session.js";
import { brand } from "./widgets.js";

export const pipelineTokenReason = "That is a pipeline’s token, which can only report changes. Sign in with a person’s.";

/**
 * Only a pipeline's token is valid and yet may not ask who it is.
 * @param {unknown} outcome what came of a call to api/me
 */
export function isPipelineRefusal(outcome) {
  return outcome instanceof ApiError && outcome.status === 403;
}

/**
 * @param {string | undefined} reason why the last session ended
 * @param {() => unknown} onSignedIn
 */
export function signInPage(reason, onSignedIn) {
  // With no name, the field could not be put into an address even by a plain submit.
  const input = h("input", { id: "token", type: "password", required: true, autocomplete: "off" });
  const signIn = async () => {
    const token = input.value.replace(/^\s*Bearer\s/i, "").replace(/\s/g, "");
    await new Client(".", () => token).call("api/me").catch((error) => {
      throw isPipelineRefusal(error) ? new ApiError(403, pipelineTokenReason) : error;
    });
    session.start(token);
    await onSignedIn();
  };
  return h("main", { class: "centered" },
    h("div", { class: "card padded sign-in" },
      brand(),
      h("h1", {}, "Sign in"),
      form({ submit: "Sign in", onSubmit: signIn, error: reason },
        field("Token", input, ["An admin makes one with ", h("code", {}, "onepart token"), ". It is kept in this tab only."]),
      ),
    ),
  );
}
