/** @type {Record<string, string>} The fields in the order in which records show them. */
const labels = {
  erp_product_id: "Id",
  spare_id: "Id if no SKU",
  sku: "SKU",
  name: "Name",
  list_price: "List price",
  price1: "Price 1",
  currency: "Currency",
  unit_of_measure: "Unit",
  pack: "Pack",
  units_per_case: "Units per case",
  upc: "Barcode",
  more_upcs: "More barcodes",
  upc_case: "Case barcode",
  more_upc_cases: "More case barcodes",
  variant_option: "Variant",
  price_per: "Price is per",
  for_sale: "For sale",
  not_for_sale: "Not for sale",
  source: "Source",
  delete_flag: "Deleted",
  onepart_inactive: "Inactive",
  onepart_other_id: "Other id",
  onepart_other_source: "Other source",
  description: "Description",
};

const order = Object.keys(labels);

/** @param {string} field */
export function fieldLabel(field) {
  return Object.hasOwn(labels, field) ? labels[field] : capitalized(field.replaceAll("_", " "));
}

/** @param {Iterable<string>} fields */
export function inFieldOrder(fields) {
  /** @param {string} field */
  const place = (field) => (order.includes(field) ? order.indexOf(field) : order.length);
  return [...new Set(fields)].sort((a, b) => place(a) - place(b));
}

/** @param {string} text */
export function capitalized(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * A message of the server's as a sentence. One that starts with a file's name keeps its spelling.
 * @param {string} text
 */
export function sentence(text) {
  return (/^[a-z]+[ ,]/.test(text) ? capitalized(text) : text) + (/[.?!…]$/.test(text) ? "" : ".");
}
