import { h } from "../shared/dom.js";

const moment = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {string} at RFC 3339 */
export function timeOf(at) {
  return h("time", { datetime: at, title: at }, moment.format(new Date(at)));
}

/** @param {number} milliseconds */
export function timeLeft(milliseconds) {
  const seconds = Math.ceil(milliseconds / 1000);
  const minutes = Math.floor(seconds / 60);
  if (seconds <= 0) return "Expired";
  if (minutes === 0) return `${seconds} s left`;
  return minutes < 60 ? `${minutes} min left` : `${Math.floor(minutes / 60)} h ${minutes % 60} min left`;
}

/**
 * A length of time in its largest whole unit.
 * @param {number} seconds
 */
export function duration(seconds) {
  if (seconds < 60) return `${seconds} s`;
  if (seconds < 3600) return `${Math.floor(seconds / 60)} min`;
  return seconds < 2 * 86400 ? `${Math.floor(seconds / 3600)} h` : `${Math.floor(seconds / 86400)} days`;
}

/**
 * @param {number} period in milliseconds
 * @param {AbortSignal} signal ends the repeats
 * @param {() => unknown} action
 */
export function every(period, signal, action) {
  if (signal.aborted) return;
  const timer = setInterval(action, period);
  signal.addEventListener("abort", () => clearInterval(timer));
}
