import { Client } from "../shared/client.js";

const tokenKey = "onepart.token";

/** The token of this tab. It is gone when the tab closes. */
export const session = {
  token: () => sessionStorage.getItem(tokenKey),
  /** @param {string} token */
  start: (token) => sessionStorage.setItem(tokenKey, token),
  end: () => sessionStorage.clear(),
};

/** Moves the token of a sign-in link out of the address, and so out of the tab's history. */
export function takeTokenFromAddress() {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (token === null) return;
  history.replaceState(null, "", location.pathname);
  session.start(token);
}

/**
 * The console cannot renew a token. When one is refused, it tells the window to draw the sign-in page.
 * @type {import("../shared/client.js").TokenSource}
 */
export function getToken({ refresh }) {
  if (refresh) dispatchEvent(new Event("tokenrefused"));
  return session.token();
}

export const client = new Client(".", getToken);

/** A client for work that outlasts its page. It stops at a sign-out, so nothing is done in the next person's name. */
export function clientOfThisSession() {
  const token = session.token();
  return new Client(".", (request) => (session.token() === token ? getToken(request) : null));
}
