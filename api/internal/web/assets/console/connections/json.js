/**
 * Like JSON.parse, but a number that a float would change, such as a long id under `only`, is sent back as it came.
 * @param {string} text
 * @returns {any}
 */
export function parseExactly(text) {
  const { parse, rawJSON } = /** @type {any} */ (JSON);
  return parse(text, (/** @type {string} */ _, /** @type {unknown} */ value, /** @type {{source: string}} */ context) =>
    (rawJSON && typeof value === "number" && String(value) !== context.source ? rawJSON(context.source) : value));
}

/**
 * @param {unknown} value
 * @returns {value is Record<string, unknown>}
 */
export function isObject(value) {
  return value instanceof Object && !Array.isArray(value);
}

/**
 * Whether two values are the same JSON, whatever the order of their keys.
 * @param {unknown} a
 * @param {unknown} b
 * @returns {boolean}
 */
export function isSame(a, b) {
  if (isObject(a) && isObject(b)) return Object.keys({ ...a, ...b }).every((key) => isSame(a[key], b[key]));
  return JSON.stringify(a) === JSON.stringify(b);
}

/**
 * The items of one list that another lacks.
 * @template Item
 * @param {Item[]} items
 * @param {Item[]} others
 */
export function without(items, others) {
  const unwanted = new Set(others.map((other) => JSON.stringify(other)));
  return items.filter((item) => !unwanted.has(JSON.stringify(item)));
}

/**
 * Makes two people's changes to one value. Where both changed the same text or number, mine counts.
 * @param {any} base
 * @param {any} mine
 * @param {any} theirs
 * @returns {any}
 */
export function combine(base, mine, theirs) {
  if (isSame(mine, base)) return theirs;
  if (isSame(theirs, base)) return mine;
  if (Array.isArray(mine) && Array.isArray(theirs)) {
    const before = Array.isArray(base) ? base : [];
    return [...without(theirs, without(before, mine)), ...without(mine, [...before, ...theirs])];
  }
  if (!isObject(mine) || !isObject(theirs)) return mine;
  const entries = Object.keys({ ...theirs, ...mine }).map((key) => [key, combine(base?.[key], mine[key], theirs[key])]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}
