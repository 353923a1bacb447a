import { Client } from "../shared/client.js";
import { settingClock } from "./server-clock.js";

const tokenKey = "onepart.token";

/** Counts the sessions of this page. A renewed token goes on with the same one. */
let sessionNumber = 0;

/** The token of this tab. It is gone when the tab closes. */
export const session = {
  token: () => sessionStorage.getItem(tokenKey),
  /** @param {string} token */
  start(token) {
    sessionNumber++;
    sessionStorage.setItem(tokenKey, token);
  },
  /** Drops a token that was refused, so that nothing is sent until there is a new one. */
  pause: () => sessionStorage.removeItem(tokenKey),
  /** @param {string} token the same person's */
  renew(token) {
    sessionStorage.setItem(tokenKey, token);
    dispatchEvent(new Event("tokenrenewed"));
  },
  end() {
    sessionNumber++;
    sessionStorage.clear();
  },
};

/**
 * Moves the token of a sign-in link out of the address, and so out of the tab's history.
 * @param {string} instead the address that takes the link's place
 */
export function takeTokenFromAddress(instead) {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (token !== null) history.replaceState(null, "", instead);
  return token;
}

/**
 * The console cannot renew a token. When one is refused, it tells the window to ask for another.
 * @type {import("../shared/client.js").TokenSource}
 */
export function getToken({ refresh }) {
  if (refresh) dispatchEvent(new Event("tokenrefused"));
  return session.token();
}

/** Each answer tells the server's time, by which grants end. */
class ClockSettingClient extends Client {
  /** @type {Client["request"]} */
  request(path, options) {
    return settingClock(() => super.request(path, options));
  }
}

export const client = new ClockSettingClient(".", getToken);

/** A client for work that outlasts its page. It stops at a sign-out, so nothing is done in the next person's name. */
export function clientOfThisSession() {
  const own = sessionNumber;
  return new Client(".", (request) => (sessionNumber === own ? getToken(request) : null));
}
