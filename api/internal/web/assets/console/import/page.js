/** @import { Target } from "./types.js" */
/** @import { Connection, Visit } from "../types.js" */
import { h } from "../../shared/dom.js";
import { icon } from "../../shared/icons.js";
import { adminRoute } from "../address.js";
import { session } from "../session.js";
import { toast } from "../widgets.js";
import { CatalogImport } from "./catalog-import.js";
import { columnCards } from "./columns.js";
import { fileCard } from "./file-card.js";
import { savedMappings } from "./mappings.js";
import { outcomeCard } from "./outcome.js";

/** @type {Map<string, CatalogImport>} By token and connection. An import goes on, and a mapping waits, while other pages are visited. */
const unfinished = new Map();

/** @param {Visit} visit */
export async function importPage(visit) {
  const { client, connection: id, signal } = visit;
  const token = session.token();
  const key = `${token} ${id}`;
  for (const [other, { phase }] of unfinished) {
    if (other !== key && phase !== "running") unfinished.delete(other);
  }
  const work = unfinished.get(key) ?? new CatalogImport(id);
  unfinished.set(key, work);

  /** @type {[Target, Connection, Awaited<ReturnType<typeof savedMappings>>]} */
  const [target, connection, mappings] = await Promise.all([
    client.call(adminRoute(id, "import"), { signal }), client.call(adminRoute(id), { signal }), savedMappings(visit, work),
  ]);
  if (signal.aborted) return null;
  const file = fileCard(work, target, connection.settings);
  const columns = columnCards(work, mappings.askToSave);
  const outcome = outcomeCard(visit, work, target, connection);
  const editable = [[file, columns], [mappings]].map((views) => h("fieldset", { class: "stack" }, views.map(({ element }) => element)));

  work.onProgress = outcome.showProgress;
  work.onChange = () => {
    for (const view of [file, columns, outcome, mappings]) view.update();
    for (const part of editable) part.disabled = work.phase === "running";
  };
  signal.addEventListener("abort", () => {
    if (work.phase === "done") unfinished.delete(key);
    if (work.phase !== "running") work.stop();
    work.onProgress = () => {};
    work.onChange = () => {
      if (session.token() === token) toast(`The import into ${id} ${work.phase === "done" ? "is done" : "did not finish. Its page says why"}.`);
    };
  });
  work.onChange();
  // The catalog or the settings may have changed since the last dry run.
  if (["reading", "checking", "checked"].includes(work.phase)) work.check();
  return [target.collection && collectionNotice(id, target.collection), editable[0], outcome.element, editable[1]];
}

/**
 * @param {string} connection
 * @param {string} collection
 */
function collectionNotice(connection, collection) {
  return h("div", { class: "notice notice-warn", id: "import-collection" }, icon("warning"),
    h("p", {}, "An import writes ", h("strong", {}, connection), "’s records to the Typesense collection ", h("strong", {}, collection),
      ". Everything that reads the collection sees them at once. If another pipeline fills it, that pipeline’s next sync may overwrite or remove them."),
  );
}
