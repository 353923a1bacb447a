/** @import { Answer, Mode, Part } from "./types.js" */

/** @typedef {(request: {refresh: boolean}) => string | null | undefined | Promise<string | null | undefined>} TokenSource */
/** @typedef {Record<string, string | string[] | number | boolean | null | undefined>} Query */
/** @typedef {{method?: string, query?: Query, body?: object, headers?: Record<string, string>, signal?: AbortSignal}} CallOptions */
/** @typedef {{connectionId: string, customerId?: string | null, mode?: Mode}} Scope */

const lookupTimeout = 20_000;
const tokenTimeout = 20_000;

/** A refusal or a failure. The status is 0 where the server gave no answer. */
export class ApiError extends Error {
  /** The page's `getToken` gave no answer in time, so the server was not asked. */
  isTokenTimeout = false;

  /**
   * @param {number} status
   * @param {string} message
   * @param {string} [parameter] the one at fault
   * @param {object[]} [links] the stored links that are in the way of a new one
   */
  constructor(status, message, parameter, links = []) {
    super(message);
    this.status = status;
    this.parameter = parameter;
    this.links = links;
  }
}

/**
 * Catches the failure to remove what another person has removed already.
 * @param {unknown} error
 */
export function unlessGone(error) {
  if (!(error instanceof ApiError) || error.status !== 404) throw error;
}

/** Calls onepart's routes. The token travels only in the Authorization header. */
export class Client {
  #base;
  #getToken;

  /**
   * @param {string | URL} base
   * @param {TokenSource} getToken
   */
  constructor(base, getToken) {
    this.#base = new URL(base, document.baseURI);
    this.#base.pathname = this.#base.pathname.replace(/\/?$/, "/");
    this.#getToken = getToken;
  }

  /**
   * @param {Scope} scope
   * @param {{q: string, page: number, limit: number}} request
   * @param {AbortSignal} signal
   * @returns {Promise<Answer>}
   */
  search(scope, request, signal) {
    signal = AbortSignal.any([signal, AbortSignal.timeout(lookupTimeout)]);
    return this.call("api/erp/parts", { query: { ...scope, ...request }, signal });
  }

  /**
   * @param {Scope} scope
   * @param {{id: string, source?: string | null}} record
   * @returns {Promise<Part>}
   */
  part({ connectionId, mode }, { id, source }) {
    const signal = AbortSignal.timeout(lookupTimeout);
    return this.call(`api/erp/parts/${encodeURIComponent(id)}`, { query: { connectionId, mode, source }, signal });
  }

  /**
   * @param {string} path
   * @param {CallOptions} [options]
   * @returns {Promise<any>}
   */
  async call(path, options) {
    const response = await this.request(path, options);
    if (response.status === 204) return null;
    return response.json().catch(() => Promise.reject(new ApiError(0, "The server’s answer could not be read.")));
  }

  /**
   * A successful response, unread.
   * @param {string} path
   * @param {CallOptions} [options]
   */
  async request(path, options = {}) {
    const token = await this.#token(false, options.signal);
    let response = await this.#send(path, options, token);
    if (response.status === 401) {
      const fresh = await this.#token(true, options.signal);
      if (fresh !== token) response = await this.#send(path, options, fresh);
    }
    if (response.ok) return response;
    const problem = await response.json().catch(() => null);
    throw new ApiError(response.status, problem?.detail ?? `The server answered with status ${response.status}.`, problem?.parameter, problem?.links);
  }

  /**
   * @param {boolean} refresh
   * @param {AbortSignal} [signal]
   */
  async #token(refresh, signal) {
    const deadline = AbortSignal.any([AbortSignal.timeout(tokenTimeout), ...(signal ? [signal] : [])]);
    /** @type {string | null | undefined} */
    const token = await new Promise((resolve, reject) => {
      const giveUp = () => reject(Object.assign(new ApiError(0, "The page gave no token in time."), { isTokenTimeout: true }));
      if (deadline.aborted) return giveUp();
      deadline.addEventListener("abort", giveUp);
      Promise.resolve({ refresh }).then(this.#getToken).catch(() => null).then(resolve)
        .finally(() => deadline.removeEventListener("abort", giveUp));
    });
    if (!token) throw new ApiError(401, "There is no token.");
    return token;
  }

  /**
   * @param {string} path
   * @param {CallOptions} options
   * @param {string} token
   */
  async #send(path, { method = "GET", query = {}, body, headers: given, signal }, token) {
    const url = new URL(path, this.#base);
    for (const [name, value] of Object.entries(query)) {
      for (const each of [value ?? []].flat()) url.searchParams.append(name, String(each));
    }
    const isJSON = body && !(body instanceof FormData);
    const headers = { ...given, Authorization: `Bearer ${token}`, ...(isJSON && { "Content-Type": "application/json" }) };
    try {
      return await fetch(url, { method, headers, signal, body: isJSON ? JSON.stringify(body) : body });
    } catch {
      throw new ApiError(0, "The server could not be reached.");
    }
  }
}
