/**
 * A price with all of its digits: a unit price of 0.004 must not read as $0.00.
 * @param {{price: number | null, currency?: string | null}} priced
 */
export function formatPrice({ price, currency }) {
  if (!price) return "No price";
  if (currency && /^[a-z]{3}$/i.test(currency)) {
    return price.toLocaleString(undefined, { style: "currency", currency, maximumFractionDigits: 20 });
  }
  const amount = price.toLocaleString(undefined, { minimumFractionDigits: 2, maximumFractionDigits: 20 });
  return currency ? `${amount} ${currency}` : amount;
}

/**
 * @param {number} count
 * @param {string} singular
 * @param {string} [plural]
 */
export function countOf(count, singular, plural = `${singular}s`) {
  return `${count.toLocaleString()} ${count === 1 ? singular : plural}`;
}

/**
 * A record's identity within its connection.
 * @param {{id: string, source?: string | null}} record
 */
export function refOf({ id, source }) {
  return source ? `${source}:${id}` : id;
}
