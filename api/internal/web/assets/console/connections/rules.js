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
  const unknown = Object.keys(rules).find((key) => !Object.hasOwn(stored, key));
  if (unknown !== undefined) throw new Error(`“${unknown}” is not a key of this box, which takes ${ruleKeys.join(", ")}.`);
  for (const key of ruleKeys) {
    const advice = `To empty it, write "${key}": {}.`;
    if (!(key in rules)) {
      if (!isSame(stored[key], {})) throw new Error(`“${key}” is missing. ${advice}`);
    } else if (!isObject(rules[key])) {
      throw new Error(`“${key}” must be an object in braces. ${advice}`);
    }
    refuseNull(rules[key], [key]);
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
 * @param {unknown} value
 * @param {string[]} path
 */
function refuseNull(value, path) {
  if (value === null) throw new Error(`${placeOf(path)} cannot be null. Give it a value, or take it out.`);
  if (isObject(value)) for (const [key, each] of Object.entries(value)) refuseNull(each, [...path, key]);
  // In a condition's list, null stands for a blank field.
  if (Array.isArray(value) && !["only", "except"].includes(path[0]) && value.includes(null)) {
    throw new Error(`The list ${placeOf(path)} cannot have null in it.`);
  }
}

/**
 * Names a key by those around it, as in “amazon” under “channels”.
 * @param {string[]} path
 */
export function placeOf(path) {
  return path.map((key) => `“${key}”`).reverse().join(" under ");
}
