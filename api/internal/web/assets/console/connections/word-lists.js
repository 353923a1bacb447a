/** One word and the comma after it. A quote opens a word only at its start, so the inch mark in 1/2" is plain text. */
const word = /\s*(?:"((?:[^"]|"")*)"\s*|([^\s",][^,]*)?)(?:,|$)/y;

/**
 * Words with commas between. One that could not be read back as it is goes in quotes, as in a CSV file.
 * @param {string[]} words
 */
export function formatWords(words) {
  const quote = (/** @type {string} */ text) => (/,|^["\s]|\s$/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
  return words.map((text) => quote(text).replace(/[\r\n]/g, " ")).join(", ");
}

/**
 * @param {string} line
 * @param {string} [subject] what an error calls the line
 */
export function parseWords(line, subject = "This") {
  const words = [];
  for (word.lastIndex = 0; word.lastIndex < line.length;) {
    const match = word.exec(line);
    if (!match) throw new Error(`${subject} has a word that starts with a quote and does not end with one. Write it as in "1,5 mm".`);
    words.push(match[1]?.replaceAll('""', '"') ?? match[2]?.trim());
  }
  return words.filter(Boolean);
}

/** @param {string[][]} sets */
export function formatSets(sets) {
  return sets.map(formatWords).join("\n");
}

/**
 * @param {string} text one set a line
 * @param {string[][]} stored a line that was left alone gives its stored set back exactly
 */
export function parseSets(text, stored) {
  const byLine = new Map(stored.map((set) => [formatWords(set), set]));
  return text.split("\n").flatMap((line, i) => {
    if (!line.trim()) return [];
    const set = byLine.get(line) ?? parseWords(line, `Line ${i + 1}`);
    if (set.length < 2) throw new Error(`Line ${i + 1} needs two words or more, with commas between.`);
    const bare = set.find((each) => !hasLetterOrDigit(each));
    if (bare) throw new Error(`Line ${i + 1} has “${bare}”, but each word needs a letter or digit.`);
    return [set];
  });
}

/** @param {string} text */
export function hasLetterOrDigit(text) {
  return /[\p{L}\p{N}]/u.test(text);
}
