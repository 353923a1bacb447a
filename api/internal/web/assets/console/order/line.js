/** @import { Order } from "./order.js" */
/** @import { CheckedLine, Pick } from "./types.js" */
/** @import { Part } from "../../shared/types.js" */
import { assign, h } from "../../shared/dom.js";
import { refOf } from "../../shared/format.js";
import { partRow, warningLines } from "../../shared/part.js";
import { badge } from "../widgets.js";
import { amountsForm, lineButton, otherChoices, partChoices, priceChoices } from "./line-controls.js";
import { memoryLine, memoryNote } from "./line-memory.js";
import { bookedAs, orderedAs } from "./line-text.js";
import { redraw } from "./redraw.js";

const statusLabels = { matched: "Check this match", ambiguous: "Several parts fit", conflict: "Points to different parts", unmatched: "Not found" };

/** @typedef {(query: string, onFound: (part: Part) => void) => void} Find */

/** One order line: what was ordered, what will be booked, and the ways to change that. */
export class LineView {
  element = h("div", { class: "order-line", role: "group" });
  /** Whether a person has asked to change a line that does not need it. */
  isOpened = false;

  #regions = Object.fromEntries(["status", "tools", "booked", "parts", "amounts", "prices", "others", "memory"].map((name) => [name, h("div", { class: `line-${name}` })]));
  #drawnState = "";
  #order;

  /**
   * @param {Order} order
   * @param {CheckedLine} line
   * @param {Find} find
   */
  constructor(order, line, find) {
    this.#order = order;
    this.line = line;
    this.find = find;
    /** Whether it is listed among the lines to review. */
    this.isDoubtful = this.needsPerson || this.choice !== undefined;
  }

  get choice() {
    return this.#order.choiceOf(this.line);
  }

  get needsPerson() {
    return this.line.result.needsReview;
  }

  /** @param {Pick | undefined} pick none undoes the choice */
  pick(pick) {
    this.isOpened = false;
    this.#order.choose(this.line, pick && { ...this.choice, pick });
  }

  /**
   * A factor and an agreed price belong to one part, so only the quantity carries over to another.
   * @param {Part} part
   */
  pickPart(part) {
    const shown = this.line.result.part;
    if (shown && refOf(shown) === refOf(part) && !this.#order.isAwaitingAnswer(this.line)) this.amend({});
    else this.pick({ partId: part.id, source: part.source ?? undefined, quantity: this.choice?.pick.quantity });
  }

  /**
   * Keeps the part that is shown, on other terms.
   * @param {Pick} terms
   */
  amend(terms) {
    const { result: { part }, answeredPick } = this.line;
    if (!part) return;
    const shown = { partId: part.id, source: part.source ?? undefined, ...answeredPick };
    // A pick that is still on its way keeps its terms, if it is of this part.
    const latest = this.choice?.pick;
    this.pick({ ...(latest?.partId === shown.partId && latest.source === shown.source ? latest : shown), ...terms });
  }

  focus() {
    this.#firstStop()?.focus({ preventScroll: true });
    this.element.scrollIntoView({ block: "nearest" });
  }

  /** Brings the element up to date. The focus stays on the line, and where it can, on its control. */
  draw() {
    const { result, offered } = this.line;
    const isAwaiting = this.#order.isAwaitingAnswer(this.line);
    const memory = memoryNote(this.#order, this.line);
    const state = JSON.stringify([result, offered, this.choice, this.isOpened, isAwaiting, memory]);
    if (state === this.#drawnState) return this.element;
    const { status, tools, booked, parts, amounts, prices, others, memory: remembered } = this.#regions;
    if (!this.#drawnState) {
      assign(this.element, { "aria-label": `Line ${result.line.row}` }).append(
        h("div", { class: "line-number" }, h("span", {}, "Line "), result.line.row),
        h("div", { class: "line-ordered" }, orderedAs(result.line)),
        h("div", { class: "line-outcome" }, h("div", { class: "line-head" }, status, tools), booked, parts, amounts, prices, others, remembered),
      );
    }
    this.#drawnState = state;
    assign(this.element, { "aria-busy": isAwaiting || null });
    // Until the answer comes, the line is only dimmed, so that nothing moves twice.
    if (isAwaiting && status.hasChildNodes()) return this.element;

    const focused = this.element.contains(document.activeElement) ? document.activeElement : null;
    const pick = this.line.answeredPick;
    const offersParts = this.isOpened || (result.needsReview && !(pick && result.part));
    const isEditable = this.isOpened || result.needsReview;
    const [label, tone] = this.#status();
    assign(this.element, { "data-tone": tone });
    redraw(status, h("p", { class: "amount" }, bookedAs(result, pick)), badge(label, tone));
    redraw(tools,
      this.choice && lineButton("undo", "Undo", () => this.pick(undefined)),
      (!offersParts || this.isOpened || result.part) && lineButton("change", this.isOpened ? "Close" : "Change", () => this.#toggle(), { "aria-expanded": this.isOpened, "data-stop": true }),
    );
    // A part's row shows its other warnings itself.
    const noPrice = result.part?.warnings.filter(({ code }) => code === "no_price" && result.needsReview) ?? [];
    redraw(booked, !offersParts && result.part && partRow(result.part, ""), warningLines([...result.warnings, ...noPrice]));
    redraw(parts, offersParts && partChoices(this));
    redraw(amounts, isEditable && amountsForm(this));
    redraw(prices, priceChoices(this));
    redraw(others, offersParts && otherChoices(this));
    redraw(remembered, memory && memoryLine(this.#order, this.line, memory));
    if (focused && !focused.isConnected) this.#refocus(focused);
    return this.element;
  }

  #toggle() {
    this.isOpened = !this.isOpened;
    this.draw();
  }

  /** @returns {[label: string, tone: string | undefined]} */
  #status() {
    const { result: { needsReview, status, part, candidates }, answeredPick } = this.line;
    if (needsReview && status === "unmatched" && candidates.length > 0) return ["Choose a part", "warn"];
    if (needsReview) return answeredPick && part ? ["Cannot be booked yet", "warn"] : [statusLabels[status], status === "matched" ? "warn" : "bad"];
    if (answeredPick?.leaveOut) return ["Left out", undefined];
    return [answeredPick ? "Reviewed" : "Ready", "good"];
  }

  /** @returns {HTMLElement | null} its first choice, else what it waits for, else its Change button */
  #firstStop() {
    const { parts, amounts, prices, others, tools } = this.#regions;
    return parts.querySelector("button") ?? others.querySelector("button") ?? amounts.querySelector("[data-asked] input:last-of-type")
      ?? (this.needsPerson ? prices.querySelector("button") : null) ?? tools.querySelector("[data-stop]");
  }

  /** @param {Element} lost the control that had the focus, and has been drawn anew or is gone */
  #refocus(lost) {
    const name = lost.getAttribute("name") ?? "";
    const again = this.element.querySelector(`[name="${CSS.escape(name)}"]`);
    (again instanceof HTMLElement ? again : this.#firstStop())?.focus({ preventScroll: true });
  }
}
