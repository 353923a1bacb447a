/** @import { Change, Report } from "./types.js" */
import { h } from "../../shared/dom.js";
import { countOf } from "../../shared/format.js";
import { warningLines } from "../../shared/part.js";
import { table } from "../tables.js";
import { badge, stats } from "../widgets.js";
import { fieldLabel, sentence } from "./wording.js";

const firstRows = 10;

/** @type {Record<Change["action"], [label: string, tone: string]>} The kinds of change, those that can do harm first. */
const actions = { delete: ["Delete", "bad"], update: ["Update", "accent"], create: ["New", "good"] };

/**
 * What an import would do, or has done.
 * @param {Report} report
 * @param {boolean} isDone
 */
export function reportView(report, isDone) {
  const { read, created, updated, unchanged, deleted, inactive, rejected, notes, refusal } = report;
  /** @type {[string, number][]} */
  const figures = [["Rows read", read], ["New", created], ["Updated", updated], ["Unchanged", unchanged], ["Bad rows", rejected]];
  if (inactive > 0) figures.push(["Inactive", inactive]);
  if (deleted > 0) figures.push(["Deleted", deleted]);
  return [
    !refusal && stats(figures),
    h("div", { class: "notices" }, warningLines(notes.map((note) => ({ code: "", message: sentence(note) })))),
    rejected > 0 && rejectionTable(report),
    !isDone && report.changes.length > 0 && changeTable(report),
  ];
}

/** @param {Report} report */
function rejectionTable({ rejected, rejections }) {
  return h("div", { id: "import-rejections" },
    h("p", { class: "table-summary" }, firstOf(rejections.length, rejected, "bad row")),
    table({ Line: ({ line }) => line, Cause: ({ reason }) => sentence(reason) }, rejections, firstRows),
  );
}

/** @param {Report} report */
function changeTable({ changes, created, updated, deleted }) {
  const ordered = Object.keys(actions).flatMap((kind) => changes.filter(({ action }) => action === kind));
  return h("div", { id: "import-changes" },
    h("p", { class: "table-summary" }, firstOf(changes.length, created + updated + deleted, "change")),
    table({
      Change: ({ action }) => badge(...actions[action]),
      Id: ({ id }) => h("code", {}, id),
      Name: ({ name }) => h("bdi", {}, name),
      ...(updated > 0 && { Values: differences }),
    }, ordered, firstRows),
  );
}

/** @param {Change} change */
function differences({ fields = [] }) {
  return fields.map((each) => h("p", {},
    h("span", { class: "muted" }, fieldLabel(each.field)), " ", h("del", {}, h("bdi", {}, each.old)), " → ", h("ins", {}, h("bdi", {}, each.new)),
  ));
}

/**
 * @param {number} shown
 * @param {number} all
 * @param {string} noun
 */
export function firstOf(shown, all, noun) {
  return shown < all ? `The first ${shown} of ${countOf(all, noun)}` : countOf(all, noun);
}
