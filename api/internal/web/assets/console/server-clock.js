import { every } from "./time.js";

/** The server's time at one moment of the browser's. Until the server has answered, the browser is believed. */
let known = { time: Date.now(), at: moment() };

function moment() {
  return { wall: Date.now(), steady: performance.now() };
}

/**
 * The steady clock may stop while a laptop sleeps, and the wall clock may be set back, so the one that ran further counts.
 * @param {ReturnType<typeof moment>} start
 */
function elapsedSince(start) {
  return Math.max(Date.now() - start.wall, performance.now() - start.steady);
}

/** The server's time in milliseconds, to about a second, however the browser's clock is set. */
function serverNow() {
  return known.time + elapsedSince(known.at);
}

/** @param {string} at RFC 3339 */
export function millisecondsUntil(at) {
  return Date.parse(at) - serverNow();
}

/**
 * Sends a request, and corrects the clock by the answer's Date header.
 * @param {() => Promise<Response>} send
 */
export async function settingClock(send) {
  const sent = moment();
  const response = await send();
  const earliest = Date.parse(response.headers.get("Date") ?? "");
  // The header leaves out the fraction of its second, and the answer may have been long on its way.
  const latest = earliest + 1000 + elapsedSince(sent);
  if (earliest) known = { time: Math.min(Math.max(serverNow(), earliest), latest), at: moment() };
  return response;
}

/**
 * Also acts as soon as the tab is shown, since a hidden tab's timers are slowed.
 * @param {AbortSignal} signal ends the repeats
 * @param {() => unknown} action
 */
export function everySecond(signal, action) {
  every(1000, signal, action);
  document.addEventListener("visibilitychange", action, { signal });
}
