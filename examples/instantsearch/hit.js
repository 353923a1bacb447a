/** @import { Hit, TemplateParams } from "instantsearch.js" */

/**
 * What onepart adds to a merged hit.
 * @typedef {{ priceFrom: string | null, mergedIds: string[], warnings: { code: string, message: string }[] }} MergeNote
 */

const dollars = new Intl.NumberFormat("en-US", { style: "currency", currency: "USD" });

/**
 * InstantSearch's `html` keeps every value as text.
 * @param {Hit} hit
 * @param {TemplateParams} helpers
 */
export function hitTemplate(hit, { html, components }) {
  // The adapter copies only Typesense's own fields to a hit, and keeps the whole of it under this name.
  /** @type {MergeNote | undefined} */
  const note = hit._rawTypesenseHit.onepart;
  const marked = (/** @type {string} */ attribute) => hit[attribute] && components.Highlight({ hit, attribute });
  return html`
    <div>
      <h2>${marked("name")}</h2>
      <p class="details">${marked("brand")} ${marked("sku")} ${marked("upc")}</p>
    </div>
    <div class="offer">
      ${hit.list_price > 0
        ? html`<p class="price"><strong>${dollars.format(hit.list_price)}</strong> / ${hit.unit_of_measure}</p>`
        : html`<p class="price missing">No price</p>`}
      ${note?.priceFrom && html`<p class="lender">Price from record ${note.priceFrom}</p>`}
    </div>
  `;
}
