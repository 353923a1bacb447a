/** @import { Visit } from "../types.js" */
/** @import { Columns } from "../tables.js" */
/** @import { State } from "../../shared/states.js" */
import { fill, h } from "../../shared/dom.js";
import { addressOf } from "../address.js";
import { table, tableRow } from "../tables.js";
import { button, emptyCard, failureView, searchInput } from "../widgets.js";

const typingPause = 200;

/**
 * A search field above a table whose rows the server finds, a page at a time.
 * @template Item
 * @param {Visit} visit
 * @param {{label: string, route: string, list: string, columns: Columns<Item>, empty: State}} source `list` is the answer's field with the rows
 */
export async function searchedTable({ client, connection, params, signal }, { label, route, list, columns, empty }) {
  const found = h("div");
  let timer = 0;
  const { input, element } = searchInput(label, {
    value: params.get("q"),
    oninput: () => {
      found.ariaBusy = "true";
      clearTimeout(timer);
      timer = setTimeout(search, typingPause);
    },
  });

  /** @param {string} q */
  const rowsFor = async (q) => {
    /** @type {string | null} */
    let cursor = null;
    /** @returns {Promise<Item[]>} */
    const readPage = async () => {
      const answer = await client.call(route, { query: { connectionId: connection, q, cursor, limit: 50 }, signal });
      cursor = answer.next;
      more.hidden = !cursor;
      return answer[list];
    };
    const showMore = async () => {
      const items = await readPage();
      rows.querySelector("tbody")?.append(...items.map((item) => tableRow(columns, item)));
    };
    const more = h("div", { class: "card-foot" }, button("Show more", showMore));
    const first = await readPage();
    const rows = table(columns, first);
    if (first.length > 0) return h("div", { class: "card" }, rows, more);
    return emptyCard(q ? { icon: "search", title: `Nothing found for “${q}”`, text: "Check the spelling, or type less of it." } : empty);
  };

  let address = location.hash;
  const search = async () => {
    if (signal.aborted || location.hash !== address) return;
    const q = input.value.trim();
    history.replaceState(null, "", addressOf("customers", { ...Object.fromEntries(params), q }));
    address = location.hash;
    const rows = await rowsFor(q).catch((error) => failureView(error, search));
    if (q === input.value.trim()) fill(found, rows).ariaBusy = null;
  };
  await search();
  return [element, found];
}
