import { h } from "./dom.js";

/** @typedef {[start: number, end: number]} Span */

/**
 * Marks the words of a name that begin with a word of the query.
 * @param {string} text
 * @param {string} query
 */
export function markWords(text, query) {
  const words = /[\p{L}\p{M}]+|\p{N}+/gu;
  const typed = (query.match(words) ?? []).map(foldText);
  /** @type {Span[]} */
  const spans = [];
  for (const { 0: word, index } of text.matchAll(words)) {
    const folded = foldText(word);
    const longest = Math.max(0, ...typed.filter((each) => folded.startsWith(each)).map((each) => each.length));
    if (longest) spans.push([index, index + locate(word, 0, longest)[1]]);
  }
  return withMarks(text, spans);
}

/**
 * Marks the part of a SKU or barcode that was typed, whatever its separators and leading zeros.
 * @param {string} code
 * @param {string} query
 */
export function markCode(code, query) {
  const folded = foldText(code);
  for (const typed of [query, ...query.split(/\s+/)].map(foldText)) {
    for (const form of [typed, typed.replace(/^0+/, "")]) {
      const start = form ? folded.indexOf(form) : -1;
      if (start >= 0) return withMarks(code, [locate(code, start, start + form.length)]);
    }
    if (folded && typed.includes(folded)) return withMarks(code, [[0, code.length]]);
  }
  return [code];
}

/**
 * Only the letters and digits, in lower case and without accents.
 * @param {string} text
 */
export function foldText(text) {
  return text.normalize("NFD").replace(/[^\p{L}\p{N}]/gu, "").toLowerCase();
}

/**
 * Where a span of the folded text lies in the text itself.
 * @param {string} text
 * @param {number} from
 * @param {number} to
 * @returns {Span}
 */
function locate(text, from, to) {
  let start = 0;
  let folded = 0;
  for (const { 0: character, index } of text.matchAll(/\P{M}\p{M}*/gu)) {
    if (folded <= from) start = index;
    folded += foldText(character).length;
    if (folded >= to) return [start, index + character.length];
  }
  return [start, text.length];
}

/**
 * @param {string} text
 * @param {Span[]} spans in order, and not overlapping
 */
export function withMarks(text, spans) {
  /** @type {(string | HTMLElement)[]} */
  const pieces = [];
  let done = 0;
  for (const [start, end] of spans) {
    pieces.push(text.slice(done, start), h("mark", {}, text.slice(start, end)));
    done = end;
  }
  return [...pieces, text.slice(done)];
}
