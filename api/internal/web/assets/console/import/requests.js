/** @import { Client } from "../../shared/client.js" */
/** @import { Progress, Reading, Report } from "./types.js" */
import { ApiError } from "../../shared/client.js";

/**
 * The file and its options as a form. Servers keep no upload, so each request carries the file.
 * @param {File} file
 * @param {Reading & Record<string, unknown>} options
 */
export function uploadOf(file, { map, set, ...others }) {
  const body = new FormData();
  for (const [field, column] of Object.entries(map)) body.append("map", `${field}=${column}`);
  for (const [field, constant] of Object.entries(set)) body.append("set", `${field}=${constant}`);
  for (const [name, value] of Object.entries(others)) {
    if (value || value === 0) body.append(name, String(value));
  }
  body.append("file", file);
  return body;
}

/**
 * Follows an answer of JSON lines to its report. One that ends sooner was cut off.
 * @param {Client} client
 * @param {string} route
 * @param {{body: FormData, signal: AbortSignal, onProgress: (progress: Progress) => void}} request
 * @returns {Promise<Report>}
 */
export async function followImport(client, route, { body, signal, onProgress }) {
  const response = await client.request(route, { method: "POST", body, signal });
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = ""; ;) {
    const chunk = await reader?.read().catch(() => null);
    if (!chunk || chunk.done) throw new ApiError(0, "The connection to the server was lost.");
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop() ?? "";
    for (const { progress, report, problem } of lines.map((line) => JSON.parse(line))) {
      if (report) return report;
      if (problem) throw new ApiError(problem.status, problem.detail, problem.parameter);
      if (progress && !signal.aborted) onProgress(progress);
    }
  }
}
