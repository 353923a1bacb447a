/** @import { Visit } from "./types.js" */
/** @import { Mode, Part } from "../shared/types.js" */
import { Burst, isCharacter } from "../modal/burst.js";
import { assign, fill, h } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { mergedLabel, partRow, warningLines } from "../shared/part.js";
import { loadRecords } from "../shared/records.js";
import { Results } from "../shared/results.js";
import { emptyState, noticesOf, skeleton, stateView } from "../shared/states.js";
import { addressOf, adminRoute } from "./address.js";
import { customerInput } from "./customers/input.js";
import { finder } from "./finder.js";
import { follow } from "./follow.js";
import { emptyCatalogNotice } from "./import/empty-notice.js";
import { badge, button, card, searchInput } from "./widgets.js";

const typingPause = 200;
/** How long the last query's rows stay up, so that a quick answer replaces them without a flicker. */
const oldRowsStay = 500;

/** @param {Visit} visit */
export async function lookupPage(visit) {
  const { connection, params, signal, actions } = visit;
  let address = location.hash;
  const columns = await columnsFor(visit);
  const onkeydown = onCodeEnd(() => {
    input.select(); // The next scan then replaces this one.
    search(0);
  });
  const { input, element } = searchInput("Name, SKU or barcode", { value: params.get("q"), oninput: () => search(typingPause), onkeydown });
  const customer = customerInput(visit, params.get("customer") ?? "");
  assign(customer.input, { placeholder: "No customer", "aria-label": "Customer", oninput: () => search(typingPause) });

  let timer = 0;
  const cancel = () => {
    clearTimeout(timer);
    for (const column of columns) column.cancel();
  };
  /** @param {number} delay */
  const search = (delay) => {
    cancel();
    modal.customer = customer.id();
    timer = setTimeout(() => {
      // A followed link changes the address a moment before this page hears of it, and must not be undone.
      if (signal.aborted || location.hash !== address) return;
      const query = input.value.trim();
      history.replaceState(null, "", addressOf("lookup", { connection, customer: customer.id(), q: query }));
      address = location.hash;
      for (const column of columns) column.search(query, customer.id());
    }, delay);
  };
  signal.addEventListener("abort", cancel);

  /** @param {Part} part */
  const onPick = (part) => {
    input.value = part.sku ?? part.upc ?? part.name;
    search(0);
  };
  const modal = actions.appendChild(finder({ connection, label: "Search modal", onPick }, {}));
  search(0);
  return [
    emptyCatalogNotice(visit),
    h("div", { class: "search-row" }, element, h("div", { class: "search-field" }, icon("people"), customer.input, customer.offers)),
    h("div", { class: "columns" }, columns.map((column) => column.element)),
  ];
}

/**
 * A key listener that acts on Enter, and on the Tab with which some scanners end a code.
 * @param {() => void} action
 * @returns {(event: KeyboardEvent) => void}
 */
function onCodeEnd(action) {
  const burst = new Burst();
  return (event) => {
    if (event.isComposing || event.repeat) return;
    if (isCharacter(event)) burst.add(event);
    if (event.key === "Enter" || (event.key === "Tab" && burst.isScan(event.timeStamp))) {
      event.preventDefault();
      burst.reset();
      action();
    }
  };
}

/**
 * An admin sees both answers. Everyone else sees the one that the connection gives.
 * @param {Visit} visit
 */
async function columnsFor(visit) {
  if (visit.me.role !== "admin") return [resultsColumn(visit, "Parts")];
  const off = resultsColumn(visit, "Merge off", "off");
  const on = resultsColumn(visit, "Merge on", "on");
  const liveBadge = badge("What users see", "accent");
  const loadMode = async () => (await visit.client.call(adminRoute(visit.connection), { signal: visit.signal })).mode;
  await follow(visit, loadMode, (mode) => (mode === "on" ? on : off).heading.append(liveBadge));
  return [off, on];
}

/**
 * @param {Visit} visit
 * @param {string} title
 * @param {Mode} [mode]
 */
function resultsColumn({ client, connection }, title, mode) {
  const heading = h("span", {}, title, " ");
  const tally = h("span", { class: "muted", role: "status" });
  const notices = h("div", { class: "notices" });
  const rows = h("ul", { class: "rows" });
  const tail = h("div", {}, skeleton());
  const element = card({ title: heading, action: tally, id: `merge-${mode ?? "live"}` },
    notices, rows, tail,
  );
  /** @type {Results | undefined} */
  let current;
  let clearing = 0;

  const showSearching = () => {
    fill(tally, "Searching…");
    fill(notices);
    fill(rows);
    fill(tail, skeleton());
  };

  /** @param {Results} results */
  const load = async (results) => {
    const isFirstPage = results.parts.length === 0;
    const added = await results.more();
    if (!added) return;
    clearTimeout(clearing);
    if (isFirstPage) fill(rows);
    rows.append(...added.map((part) => lookupRow(part, results)));
    fill(notices, warningLines(noticesOf(results)));
    fill(tally, results.summary);
    const next = results.hasMore && button(results.error ? "Try again" : "Show more", () => load(results));
    const hasRows = results.parts.length > 0 && !results.error;
    fill(tail, hasRows ? next && h("div", { class: "card-foot" }, next) : stateView(emptyState(results), next));
    rows.removeAttribute("aria-busy");
  };

  return {
    element,
    heading,
    cancel() {
      current?.cancel();
      if (rows.hasAttribute("aria-busy")) return;
      if (rows.childElementCount === 0) showSearching();
      else clearing = setTimeout(showSearching, oldRowsStay);
      rows.setAttribute("aria-busy", "true");
    },
    /** @type {(query: string, customer: string) => Promise<void>} */
    search: (query, customer) => load((current = new Results(client, { connectionId: connection, customerId: customer || null, mode }, query))),
  };
}

/**
 * @param {Part} part
 * @param {Results} results
 */
function lookupRow(part, results) {
  const records = h("div", { class: "records", hidden: true });
  const toggle = async () => {
    const open = Boolean(records.hidden);
    if (open) {
      fill(records, await loadRecords(results, part));
      drawAgain();
    }
    records.hidden = !open;
    row.classList.toggle("expanded", open);
    assign(merged, { "aria-expanded": open });
  };
  const drawAgain = () => {
    const hasFocus = document.activeElement === merged;
    fill(merged, part.mergedIds.length > 0 ? mergedLabel(part) : ["1 record", icon("chevron")]);
    fill(row, partRow(part, results.query, merged), records);
    if (hasFocus) merged.focus();
  };
  const merged = button(mergedLabel(part), toggle, { class: "badge merged", "aria-expanded": false });
  const row = h("li", {}, partRow(part, results.query, part.mergedIds.length > 0 && merged), records);
  return row;
}
