// index.html loads the two libraries with script tags, so that the page needs no bundler.
declare const instantsearch: typeof import("instantsearch.js").default & {
  widgets: typeof import("instantsearch.js/es/widgets/index.js");
};
declare const TypesenseInstantSearchAdapter: typeof import("typesense-instantsearch-adapter").default;
