/** @import { Settings } from "../types.js" */
import { messageOf } from "../messages.js";
import { isObject, isSame, parseExactly } from "./json.js";

/** @typedef {Record<string, unknown>} Rules the settings that are edited as JSON */

export const ruleKeys = /** @type {const} */ (["units", "channels", "sources", "intermediates", "only", "except"]);

/**
 * @param {Settings} settings
 * @returns {Rules}
 */
export function rulesOf(settings) {
  return Object.fromEntries(ruleKeys.map((key) => [key, settings[key] ?? {}]));
}

/**
 * Refuses whatever would erase a rule without saying so. The server checks the rest.
 * @param {string} text
 * @param {Rules} stored
 * @returns {Rules}
 */
export function parseRules(text, stored) {
  const rules = parseJSON(text);
  if (!isObject(rules)) throw new Error(`This must be one object in braces, with the keys ${ruleKeys.join(", ")}.`);
  refuseRepeatedKey(text);
  const unknown = Object.keys(rules).find((key) => !Object.hasOwn(stored, key));
  if (unknown !== undefined) throw new Error(`“${unknown}” is not a key of this box, which takes ${ruleKeys.join(", ")}.`);
  for (const key of ruleKeys) {
    const advice = `To empty it, write "${key}": {}.`;
    if (!(key in rules)) {
      if (!isSame(stored[key], {})) throw new Error(`“${key}” is missing. ${advice}`);
    } else if (!isObject(rules[key])) {
      throw new Error(`“${key}” must be an object in braces. ${advice}`);
    }
    checkValues(rules[key], [key]);
  }
  return { ...stored, ...rules };
}

/** @param {string} text */
function parseJSON(text) {
  try {
    return text.trim() ? parseExactly(text) : null;
  } catch (error) {
    const [, line] = /\bline (\d+)/.exec(messageOf(error)) ?? [];
    throw new Error(`This is not valid JSON${line ? ` at line ${line}` : ""}. Look for a missing or surplus comma, quote or brace.`);
  }
}

/**
 * JSON.parse keeps only the last of two keys with one name, which would drop what was typed under the first.
 * @param {string} text valid JSON
 */
function refuseRepeatedKey(text) {
  /** @type {Set<string>[]} the keys so far of each object that is open */
  const objects = [];
  for (const [token, quoted, colon] of text.matchAll(/[{}]|("(?:[^"\\]|\\.)*")(\s*:)?/g)) {
    if (token === "{") objects.push(new Set());
    if (token === "}") objects.pop();
    if (!colon) continue;
    const key = JSON.parse(quoted);
    if (objects.at(-1)?.has(key)) throw new Error(`“${key}” is written twice, and only the last would count. Make one of the two.`);
    objects.at(-1)?.add(key);
  }
}

/**
 * @param {unknown} value
 * @param {string[]} path
 */
function checkValues(value, path) {
  if (value === null) throw new Error(`${placeOf(path)} cannot be null. Give it a value, or take it out.`);
  if (isObject(value)) for (const [key, each] of Object.entries(value)) checkValues(each, [...path, key]);
  // A condition's list may have numbers, and null for a blank field.
  if (!Array.isArray(value) || ["only", "except"].includes(path[0])) return;
  const wrong = value.find((item) => typeof item !== "string");
  if (wrong !== undefined) throw new Error(`The list ${placeOf(path)} cannot have ${JSON.stringify(wrong)} in it. It takes only text in quotes.`);
}

/**
 * Words a fault that the server found.
 * @param {string[]} path it leaves out the keys that the admin chose if a value is of the wrong kind
 * @param {string} reason
 */
export function ruleFault(path, reason) {
  if (!/^(must|cannot) /.test(reason)) return `${placeOf(path)}: ${reason}.`;
  return `${path.length === 1 ? "Each value under " : ""}${placeOf(path)} ${reason}.`;
}

/**
 * Names a key by those around it, as in “amazon” under “channels”.
 * @param {string[]} path
 */
function placeOf(path) {
  return path.map((key) => `“${key}”`).reverse().join(" under ");
}
