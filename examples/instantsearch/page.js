import { hitTemplate } from "./hit.js";
import { settings } from "./settings.js";

const isDirect = new URLSearchParams(location.search).has("direct");
document.getElementById(isDirect ? "direct" : "through")?.setAttribute("aria-current", "page");

const { searchClient } = new TypesenseInstantSearchAdapter({
  server: {
    // The address is all that changes for onepart.
    nodes: [{ url: isDirect ? settings.typesense : settings.onepart }],
    apiKey: settings.apiKey,
  },
  additionalSearchParameters: { query_by: "name,brand,sku,upc", sort_by: "_text_match:desc,name:asc" },
});

const { collection } = settings;
const { widgets } = instantsearch;
const search = instantsearch({ indexName: collection, searchClient, future: { preserveSharedStateOnUnmount: true } });

search.addWidgets([
  widgets.configure({ hitsPerPage: 8, filters: settings.filter }),
  widgets.searchBox({ container: "#query", placeholder: "Name, brand, SKU or barcode", autofocus: true, showSubmit: false, showReset: false }),
  widgets.stats({ container: "#stats" }),
  widgets.sortBy({
    container: "#sort",
    items: [
      { label: "Relevance", value: collection },
      { label: "Lowest price", value: `${collection}/sort/list_price:asc` },
      { label: "Highest price", value: `${collection}/sort/list_price:desc` },
    ],
  }),
  widgets.refinementList({ container: "#category", attribute: "category", sortBy: ["name:asc"] }),
  widgets.refinementList({ container: "#brand", attribute: "brand", sortBy: ["name:asc"], searchable: true, searchablePlaceholder: "Find a brand" }),
  widgets.rangeInput({ container: "#price", attribute: "list_price" }),
  widgets.clearRefinements({ container: "#clear", templates: { resetLabel: () => "Clear filters" } }),
  widgets.hits({ container: "#hits", templates: { item: hitTemplate, empty: () => "Nothing matches." } }),
  widgets.pagination({ container: "#pages", padding: 2, showFirst: false, showLast: false }),
]);

const failure = /** @type {HTMLElement} */ (document.getElementById("failure"));
search.on("error", (/** @type {Error} */ error) => {
  failure.textContent = `The search failed: ${error.message}`;
});
search.on("render", () => {
  if (search.status === "idle") failure.textContent = "";
});
search.start();
