/** @import { Order } from "./order.js" */
/** @import { CheckedLine } from "./types.js" */
import { h } from "../../shared/dom.js";
import { icon } from "../../shared/icons.js";
import { saySame } from "./lessons.js";
import { lineButton } from "./line-controls.js";

/** @typedef {{text: string, action?: "Try again" | "This order only" | "Remember it"}} MemoryNote */

/**
 * What has become of a line's pick in the customer's entries.
 * @param {Order} order
 * @param {CheckedLine} line
 * @returns {MemoryNote | undefined}
 */
export function memoryNote(order, line) {
  const { lessons, customer, mayRemember } = order;
  const { needsReview, remember, part } = line.result;
  const [failure, lesson, choice] = [lessons.failures.get(line.key), lessons.of(line), order.choiceOf(line)];
  if (failure) return { text: failure, action: "Try again" };
  if (!mayRemember || !customer || !choice?.pick.partId) return undefined;
  if (choice.isThisOrderOnly) return { text: lesson ? "Taking it back…" : "For this order only.", action: "Remember it" };

  const action = "This order only";
  if (!lesson && needsReview) return { text: `Once it can be booked, it will be remembered for ${customer}.`, action };
  if (!lesson && !remember) return { text: "Not remembered: nothing on this line would safely identify it again." };
  if (!lesson?.isSaved) return { text: "Remembering…", action };
  const successor = lessons.successorOf(lesson);
  if (successor?.isSaved && !saySame(successor.entry, lesson.entry)) return { text: "A later pick on another line is remembered in its place.", action };
  const former = lesson.replaced?.part;
  return { text: `Remembered for ${customer}${former && former.id !== part?.id ? `, in place of ${former.name}` : ""}.`, action };
}

/**
 * @param {Order} order
 * @param {CheckedLine} line
 * @param {MemoryNote} note
 */
export function memoryLine(order, line, { text, action }) {
  const hasFailed = action === "Try again";
  const switchOver = () => {
    const choice = order.choiceOf(line);
    if (choice) order.choose(line, { ...choice, isThisOrderOnly: action === "This order only" });
  };
  return [
    h("p", { class: hasFailed ? "failed" : null }, icon(hasFailed ? "warning" : "bookmark"), h("span", {}, text)),
    action && lineButton("memory", action, hasFailed ? () => order.retry() : switchOver),
  ];
}
