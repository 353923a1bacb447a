/** @import { Part } from "./types.js" */
/** @import { Results } from "./results.js" */
import { ApiError } from "./client.js";
import { recordsBehind, warningLines } from "./part.js";
import { failureState } from "./states.js";

/**
 * What an opened row shows: the records behind its part, or why they could not be loaded.
 * The part then has the values of those records, so the caller must draw its row again.
 * @param {Results} results
 * @param {Part} part
 */
export function loadRecords(results, part) {
  return results.details(part).then(recordsBehind, (error) => warningLines([{ code: "", message: failureText(error) }]));
}

/** @param {unknown} error */
function failureText(error) {
  if (error instanceof ApiError && error.status === 404) return "This part is no longer in the catalog. Search again.";
  return `The records could not be loaded. ${failureState(error).title}. Close the row and open it again to retry.`;
}
