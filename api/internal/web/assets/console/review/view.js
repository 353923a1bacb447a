/** @import { Link, LinkKind, Visit } from "../types.js" */
/** @import { ReviewQueue } from "./queue.js" */
import { assign, fill, h } from "../../shared/dom.js";
import { messageOf } from "../messages.js";
import { toast } from "../widgets.js";
import { queueList } from "./list.js";
import { othersLinks, refusal } from "./messages.js";
import { isDecided } from "./queue.js";

/**
 * How long a new entry is up before it can be decided, in milliseconds. Nobody reads one sooner, so a press within
 * this time is a bounce or a double tap. The halves of a double click can lie further apart than those of a key.
 */
const glance = { key: 200, click: 400 };

/**
 * One queue: its list, the current entry, and the keys and buttons that decide.
 * @param {Visit} visit
 * @param {ReviewQueue} queue
 * @param {() => void} onChange
 */
export function queueView(visit, queue, onChange) {
  const progress = h("p", { class: "muted", role: "status" });
  const detail = h("div", { class: "review-detail" });
  const notice = h("div", { class: "review-message", role: "status" });
  const fault = h("div", { class: "review-message fault", role: "alert" });
  const list = queueList(queue, {
    onChoose: (index) => perform(() => queue.moveTo(index)),
    onReach: (index) => queue.loadNear(index).then((grew) => grew && draw(false), (error) => visit.signal.aborted || toast(messageOf(error))),
  });

  /** @param {boolean} followPosition */
  const draw = (followPosition) => {
    const [same, different, , undo] = buttons;
    const { subject, current } = queue;
    const hadFocus = detail.contains(document.activeElement);
    list.update(followPosition);
    fill(detail,
      subject.detail(current, (change) => perform(() => queue.amend(change))),
      h("ul", { class: "evidence", "aria-label": "Evidence" }, subject.evidence(current).map((line) => h("li", {}, line))),
    );
    fill(progress,
      `${(queue.position + 1).toLocaleString()} of ${queue.total.toLocaleString()} · ${queue.decided.toLocaleString()} decided`,
      isDecided(current) && ` · this one is ${current.outcome}`,
    );
    for (const control of [same, different]) assign(control, { "aria-disabled": isDecided(current) });
    assign(undo, { "aria-disabled": !queue.canUndo });
    if (hadFocus) list.element.focus({ preventScroll: true });
    onChange();
  };

  let isSaving = false;
  /**
   * A key that comes while a link is being saved is dropped. Held back, it would decide a pair that nobody has seen.
   * @param {() => unknown} action
   */
  const perform = async (action) => {
    if (isSaving) return;
    isSaving = true;
    const { position } = queue;
    if (fault.contains(document.activeElement)) list.element.focus({ preventScroll: true });
    fill(fault);
    fill(notice);
    try {
      await action();
    } catch (error) {
      fill(fault, await refusal(visit, error, () => press("n", glance.click)));
    }
    isSaving = false;
    draw(true);
    // A long entry may have been read to its end, and the next one must be seen from its start.
    if (queue.position !== position && detail.getBoundingClientRect().top < 0) detail.scrollIntoView();
    for (const message of [notice, fault]) message.scrollIntoView({ block: "nearest" });
  };

  /**
   * @param {Link[]} links
   * @param {string} text
   */
  const tell = async (links, text) => links.length > 0 && fill(notice, await othersLinks(visit, links, text));
  /** @param {LinkKind} kind */
  const decide = async (kind) => tell(await queue.decide(kind), "Your last decision was stored already, so Undo will leave this in place:");
  /** @type {Record<string, () => unknown>} */
  const commands = {
    s: () => decide("same"),
    d: () => decide("different"),
    n: () => queue.skip(),
    u: async () => tell(await queue.undo(), "Not undone, because it was not added on this page. It can be removed under Links."),
  };

  let glancing = 0;
  /**
   * Runs a command, unless it would decide an entry that has only just come up.
   * @param {string} key
   * @param {number} wait how long the entry that it brings up cannot be decided
   */
  const press = async (key, wait) => {
    if (isSaving || (detail.ariaBusy && (key === "s" || key === "d"))) return;
    clearTimeout(glancing);
    detail.ariaBusy = "true";
    await perform(commands[key]);
    glancing = setTimeout(() => (detail.ariaBusy = null), wait);
  };

  const buttons = Object.entries({ s: "Same", d: "Different", n: "Skip", u: "Undo" }).map(([key, label]) => h("button", {
    type: "button",
    class: key === "s" ? "button primary" : "button",
    "aria-keyshortcuts": key,
    "data-repeats": key === "n" || key === "u",
    // The detail counts clicks, and is 0 for a key.
    onclick: ({ detail: clicks }) => press(key, clicks ? glance.click : glance.key),
    // A held Enter would click again and again.
    onkeydown: (event) => event.repeat && event.key === "Enter" && event.preventDefault(),
  }, label, h("kbd", { "aria-hidden": true }, key.toUpperCase())));

  const element = h("div", { class: "card review" },
    list.element,
    h("section", { class: "review-main", "aria-label": "Comparison" },
      detail,
      notice,
      fault,
      h("div", { class: "review-foot" }, h("div", { class: "actions" }, buttons), progress),
    ),
  );

  document.addEventListener("keydown", (event) => {
    const isTyping = /** @type {Element} */ (event.target).closest("input, select, textarea, dialog");
    if (!element.isConnected || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key.toLowerCase();
    const move = movement(queue, event.key);
    if (!move && (event.repeat || !Object.hasOwn(commands, key))) return;
    event.preventDefault();
    if (move) perform(move);
    else press(key, glance.key);
  }, { signal: visit.signal });

  draw(false);
  return { element, redraw: () => draw(true) };
}

/**
 * @param {ReviewQueue} queue
 * @param {string} key
 */
function movement(queue, key) {
  if (/^[1-9]$/.test(key)) return () => queue.amend(queue.subject.choose(queue.current, Number(key) - 1));
  const steps = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10, Home: -Infinity, End: Infinity }[key];
  return steps ? () => queue.moveTo(queue.position + steps) : undefined;
}
