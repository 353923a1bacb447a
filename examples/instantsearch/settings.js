export const settings = {
  onepart: "http://127.0.0.1:8080",
  typesense: "http://127.0.0.1:8108",
  collection: "pantry",
  // This key can only search. Where customers share a collection, give each page a scoped key with its filter.
  apiKey: "pantry-search-only",
  filter: "connection_id:=pantry",
};
