/** @import { Miss, Visit } from "./types.js" */
/** @import { Part } from "../shared/types.js" */
import { ApiError } from "../shared/client.js";
import { h } from "../shared/dom.js";
import { refOf } from "../shared/format.js";
import { Results } from "../shared/results.js";
import { addressOf, adminRoute } from "./address.js";
import { without } from "./connections/json.js";
import { changeSettings, readConnection } from "./connections/requests.js";
import { hasLetterOrDigit } from "./connections/word-lists.js";
import { ask, field } from "./forms.js";
import { askForPointer } from "./pointers/dialog.js";
import { table } from "./tables.js";
import { timeOf } from "./time.js";
import { button, emptyCard, toast } from "./widgets.js";

/** @param {Visit} visit */
export async function missesPage(visit) {
  const { client, connection, signal } = visit;
  /** @type {{misses: Miss[]}} */
  const { misses } = await client.call(adminRoute(connection, "misses"), { query: { limit: 1000 }, signal });
  if (misses.length === 0) return emptyCard({ icon: "check", title: "No missed searches", text: "A search or an order line that finds nothing will be listed here." });

  return h("div", { class: "card" }, table({
    Search: ({ query }) => h("a", { href: addressOf("lookup", { connection, q: query }) }, h("bdi", {}, query)),
    Times: ({ count }) => count.toLocaleString(),
    Last: ({ lastAt }) => timeOf(lastAt),
    Actions: ({ query }) => [
      button("Point to a good", () => pointToGood(visit, query), { kind: "small" }),
      button("Add a synonym", () => askForSynonym(visit, query), { kind: "small" }),
      button("Dismiss", () => dismiss(visit, query).then(visit.reload), { kind: "small" }),
    ],
  }, misses));
}

/**
 * @param {Visit} visit
 * @param {string} query
 */
function dismiss({ client, connection }, query) {
  return client.call(adminRoute(connection, "misses"), { method: "DELETE", query: { q: query } });
}

/**
 * Repeats a missed search, and takes it off the list only if its rows are now the wanted ones.
 * @param {Visit} visit
 * @param {string} query
 * @param {(parts: Part[]) => boolean} isWanted
 */
async function searchAgain(visit, query, isWanted) {
  const results = new Results(visit.client, { connectionId: visit.connection }, query);
  await results.more();
  const isFound = isWanted(results.parts);
  if (isFound) await dismiss(visit, query).catch(() => {}); // it then stays listed, and can be dismissed by hand
  return { isFound, results };
}

/**
 * @param {Visit} visit
 * @param {string} query
 */
function pointToGood(visit, query) {
  askForPointer(visit, { text: query, reason: "Missed search" }, async (part) => {
    const { isFound, results } = await searchAgain(visit, query, (parts) => parts.some((each) => refOf(each) === refOf(part)));
    if (isFound) toast(`“${query}” now finds ${part.name}.`);
    else toast(results.error ? "Pointer added, but the search could not be checked." : `Pointer added, but “${query}” still does not find ${part.name}.`);
    await visit.reload();
  });
}

/**
 * @param {Visit} visit
 * @param {string} query
 */
function askForSynonym(visit, query) {
  const { client, connection } = visit;
  const typed = h("input", { name: "typed", value: query, required: true, autocomplete: "off" });
  const meant = h("input", { name: "meant", required: true, autocomplete: "off", autofocus: true });
  const save = async () => {
    const bare = [typed, meant].find(({ value }) => !hasLetterOrDigit(value));
    if (bare) throw new ApiError(400, "needs a letter or digit", bare.name);
    const set = [typed.value.trim(), meant.value.trim()];
    await changeSettings(client, await readConnection(client, connection), ({ settings }) => {
      const { synonyms = [] } = settings;
      return { ...settings, synonyms: [...synonyms, ...without([set], synonyms)] };
    });
  };
  const check = async () => {
    const { isFound, results } = await searchAgain(visit, query, (parts) => parts.length > 0);
    if (isFound) toast(`Synonym added. “${query}” now finds ${results.summary.toLowerCase()}.`);
    else toast(results.error ? "Synonym added." : `Synonym added, but “${query}” still finds nothing.`);
    await visit.reload();
  };
  ask({ title: "Add a synonym", text: "Rows found through a synonym are shown as near misses.", submit: "Add the synonym", onSubmit: save, onDone: check },
    field("What people type", typed),
    field("What the catalog calls it", meant),
  );
}
