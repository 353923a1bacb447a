/** @import { Visit } from "../types.js" */
import { assign, fill, h } from "../../shared/dom.js";
import { adminRoute } from "../address.js";
import { csvButton } from "../downloads.js";
import { emptyCard, messageOf, toast } from "../widgets.js";
import { comparison } from "./comparison.js";
import { queueList } from "./list.js";
import { isDecided, ReviewQueue } from "./queue.js";

/** @param {Visit} visit */
export async function reviewPage(visit) {
  const queue = new ReviewQueue(visit);
  await queue.loadNear(0);
  if (queue.entries.length === 0) return emptyCard({ icon: "check", title: "Nothing to review", text: "No twin is left that looks like another record." });

  visit.actions.append(csvButton("Download as a sheet", `${visit.connection} review.csv`, adminRoute(visit.connection, "suggestions")));
  const progress = h("p", { class: "muted", role: "status" });
  const detail = h("div", { class: "review-detail" });
  const fault = h("p", { class: "fault", role: "alert" });
  const list = queueList(queue, {
    onChoose: (index) => perform(() => queue.moveTo(index)),
    onReach: (index) => queue.loadNear(index).then((grew) => grew && draw(false), (error) => visit.signal.aborted || toast(messageOf(error))),
  });

  /** @type {Record<string, (() => unknown) | undefined>} */
  const decisions = { s: () => queue.decide("same"), d: () => queue.decide("different"), n: () => queue.skip(), u: () => queue.undo() };
  const buttons = Object.entries({ s: "Same", d: "Different", n: "Skip", u: "Undo" }).map(([key, label]) => h("button", {
    type: "button",
    class: key === "s" ? "button primary" : "button",
    "aria-keyshortcuts": key,
    onclick: () => perform(decisions[key]),
  }, label, h("kbd", { "aria-hidden": true }, key.toUpperCase())));

  /** @param {boolean} followPosition */
  const draw = (followPosition) => {
    const [same, different, , undo] = buttons;
    const hadFocus = detail.contains(document.activeElement);
    const { outcome } = queue.current;
    list.update(followPosition);
    fill(detail, comparison(queue.current, (index) => perform(() => queue.chooseCandidate(index))));
    fill(progress,
      `${(queue.position + 1).toLocaleString()} of ${queue.total.toLocaleString()} · ${queue.decided.toLocaleString()} decided`,
      isDecided(queue.current) && ` · this one is ${outcome}`,
    );
    for (const control of [same, different]) assign(control, { "aria-disabled": isDecided(queue.current) });
    assign(undo, { "aria-disabled": !queue.canUndo });
    if (hadFocus) list.element.focus({ preventScroll: true });
  };

  let isSaving = false;
  /**
   * A key that comes while a link is being saved is dropped. Held back, it would decide a pair that nobody has seen.
   * @param {(() => unknown) | undefined} action
   */
  const perform = async (action) => {
    if (isSaving) return;
    isSaving = true;
    fill(fault);
    try {
      await action?.();
    } catch (error) {
      fill(fault, messageOf(error));
    }
    isSaving = false;
    draw(true);
  };

  document.addEventListener("keydown", (event) => {
    const isTyping = /** @type {Element} */ (event.target).closest("input, select, textarea, dialog");
    if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
    const action = movement(queue, event.key) ?? (event.repeat ? undefined : decisions[event.key.toLowerCase()]);
    if (!action) return;
    event.preventDefault();
    perform(action);
  }, { signal: visit.signal });

  draw(false);
  return h("div", { class: "card review" },
    list.element,
    h("section", { class: "review-main", "aria-label": "Comparison" },
      detail,
      fault,
      h("div", { class: "review-foot" }, h("div", { class: "actions" }, buttons), progress),
    ),
  );
}

/**
 * @param {ReviewQueue} queue
 * @param {string} key
 */
function movement(queue, key) {
  if (/^[1-9]$/.test(key)) return () => queue.chooseCandidate(Number(key) - 1);
  const steps = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10, Home: -Infinity, End: Infinity }[key];
  return steps ? () => queue.moveTo(queue.position + steps) : undefined;
}
