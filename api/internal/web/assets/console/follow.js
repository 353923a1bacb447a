import { h } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { every } from "./time.js";

const period = 3000;
const longestWait = 20_000;

/** The loads whose latest try failed. */
const failing = new Set();

/** It is up while anything on the page may be out of date. */
export const staleNotice = h("div", { class: "notice notice-warn stale-notice", role: "status", hidden: true },
  icon("warning"), h("p", {}, "The server is not answering, so this page may be out of date."),
);

/**
 * Shows what the server has, now and for as long as the page is up. Only the first load can reject.
 * @template Answer
 * @param {{signal: AbortSignal}} visit
 * @param {() => Promise<Answer>} load
 * @param {(answer: Answer) => unknown} show
 */
export async function follow(visit, load, show) {
  const first = await load();
  show(first);
  return followFrom(first, visit, load, show);
}

/**
 * Asks again every few seconds, and shows each answer that differs from the one before.
 * @template Answer
 * @param {Answer} first the answer that is on the page
 * @param {{signal: AbortSignal}} visit
 * @param {() => Promise<Answer>} load
 * @param {(answer: Answer) => unknown} show
 */
export function followFrom(first, { signal }, load, show) {
  let shown = JSON.stringify(first);
  /** @type {Promise<{answer: Answer} | null> | undefined} */
  let latest;

  /** Call it after a write. An answer that was asked for earlier is then dropped. */
  const refresh = async () => {
    if (signal.aborted) return;
    const attempt = tryLoad(load);
    latest = attempt;
    const outcome = await attempt;
    if (signal.aborted || attempt !== latest) return;
    latest = undefined;
    markFailing(load, !outcome);
    if (!outcome || JSON.stringify(outcome.answer) === shown) return;
    shown = JSON.stringify(outcome.answer);
    show(outcome.answer);
  };
  const refreshIfSeen = () => !document.hidden && refresh();

  every(period, signal, () => latest || refreshIfSeen());
  document.addEventListener("visibilitychange", refreshIfSeen, { signal });
  for (const event of ["online", "tokenrenewed"]) addEventListener(event, refreshIfSeen, { signal });
  signal.addEventListener("abort", () => markFailing(load, false));
  return { refresh };
}

/**
 * @template Answer
 * @param {() => Promise<Answer>} load
 * @returns {Promise<{answer: Answer} | null>} null if the load fails or hangs
 */
function tryLoad(load) {
  return new Promise((resolve) => {
    setTimeout(resolve, longestWait, null);
    load().then((answer) => resolve({ answer }), () => resolve(null));
  });
}

/**
 * @param {Function} load
 * @param {boolean} isFailing
 */
function markFailing(load, isFailing) {
  if (isFailing) failing.add(load);
  else failing.delete(load);
  staleNotice.hidden = failing.size === 0;
}
