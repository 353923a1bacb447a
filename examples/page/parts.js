// The one call that a page needs. /openapi.yaml has every field of the answer.

/**
 * @typedef {{code: string, message: string}} Warning
 * @typedef {{
 *   id: string, name: string, sku: string | null, price: number | null, currency: string | null,
 *   mergedIds: string[], matchedBy: string | null, warnings: Warning[],
 * }} Part
 * @typedef {{parts: Part[], total: number, totalIsExact: boolean, hasMore: boolean, warnings: Warning[]}} Answer
 */

/**
 * A failure throws, so that it is never shown as an empty catalog.
 * @param {{server: string, connection: string, token: string, query: string, signal?: AbortSignal}} request
 * @returns {Promise<Answer>}
 */
export async function searchParts({ server, connection, token, query, signal }) {
  const url = new URL("/api/erp/parts", server);
  url.search = new URLSearchParams({ connectionId: connection, q: query }).toString();
  const response = await fetch(url, { headers: { Authorization: `Bearer ${token}` }, signal });
  if (!response.ok) {
    const problem = await response.json().catch(() => ({}));
    throw new Error(problem.detail ?? `The server answered ${response.status}.`);
  }
  return response.json();
}
