/** @typedef {Record<string, string | undefined>} Params */

/** The page and its parameters. They live in the fragment, which browsers do not send. */
export function readAddress() {
  const [, path = "", query = ""] = /^#\/([^?]*)\??(.*)$/.exec(location.hash) ?? [];
  return { path, params: new URLSearchParams(query) };
}

/**
 * @param {string} path
 * @param {Params} [params]
 */
export function addressOf(path, params = {}) {
  const query = new URLSearchParams(Object.entries(params).flatMap(([name, value]) => (value ? [[name, value]] : [])));
  return query.size ? `#/${path}?${query}` : `#/${path}`;
}

/**
 * The API's route for something of a connection's.
 * @param {string} connection
 * @param {...string} segments
 */
export function adminRoute(connection, ...segments) {
  return ["api/admin/connections", ...[connection, ...segments].map(encodeURIComponent)].join("/");
}
