import { searchParts } from "./parts.js";

const form = /** @type {HTMLFormElement} */ (document.querySelector("form"));
const status = /** @type {HTMLElement} */ (document.querySelector("[role=status]"));
const rows = /** @type {HTMLTableSectionElement} */ (document.querySelector("tbody"));

let pending = new AbortController();

form.addEventListener("input", async () => {
  // Each key cancels the request before it, so that a slow answer cannot replace a newer one.
  pending.abort();
  const { signal } = (pending = new AbortController());
  const field = (/** @type {string} */ name) => String(new FormData(form).get(name)).trim();
  try {
    const answer = await searchParts({
      server: field("server"),
      connection: field("connection"),
      token: field("token"),
      query: field("query"),
      signal,
    });
    const found = `Found: ${answer.totalIsExact ? "" : "about "}${answer.total}.`;
    status.textContent = [found, ...answer.warnings.map((warning) => warning.message)].join(" ");
    rows.replaceChildren(...answer.parts.map(rowOf));
  } catch (error) {
    if (signal.aborted) return;
    status.textContent = `The search failed: ${error instanceof Error ? error.message : error}`;
    rows.replaceChildren();
  }
});

/** @param {import("./parts.js").Part} part */
function rowOf(part) {
  const price = part.price === null ? "No price" : `${part.price} ${part.currency ?? ""}`;
  const notes = part.warnings.map((warning) => warning.message);
  if (part.mergedIds.length > 0) notes.unshift(`Merged with ${part.mergedIds.join(", ")}.`);
  if (part.matchedBy?.endsWith("_partial")) notes.unshift("Near miss.");

  const row = document.createElement("tr");
  for (const text of [part.sku, part.name, price, notes.join(" ")]) {
    row.insertCell().textContent = text; // never innerHTML: anyone may have typed a product's name
  }
  return row;
}
