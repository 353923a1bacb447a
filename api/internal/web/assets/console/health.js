/** @import { Audit, Finding, FindingKind, Visit } from "./types.js" */
/** @import { Child } from "../shared/dom.js" */
import { fill, h } from "../shared/dom.js";
import { countOf } from "../shared/format.js";
import { icon } from "../shared/icons.js";
import { recordLine } from "../shared/part.js";
import { addressOf, adminRoute } from "./address.js";
import { csvButton } from "./downloads.js";
import { askForLink } from "./links/dialog.js";
import { linksWithIds } from "./links/find.js";
import { linkLines } from "./links/lines.js";
import { proposedLink } from "./links/proposal.js";
import { removeButton } from "./links/remove.js";
import { messageOf } from "./messages.js";
import { inBatches } from "./tables.js";
import { badge, button, card, emptyCard } from "./widgets.js";

/** The most findings of one kind to fetch. The download has them all. */
const findingsShown = 500;

/** @param {Visit} visit */
export async function healthPage(visit) {
  const { client, connection, signal, actions } = visit;
  const route = adminRoute(connection, "audit");
  /** @type {Audit} */
  const audit = await client.call(route, { query: { limit: findingsShown }, signal });
  if (audit.before.records === 0) return emptyCard({ icon: "list", title: "This catalog is empty", text: "Import some records first." });

  actions.append(csvButton("Download CSV", `${connection} audit.csv`, route));
  const review = h("a", { class: "button", href: addressOf("review", { connection }) }, "Open the review queue");
  return [
    chart(audit),
    audit.summary.length === 0
      ? emptyCard({ icon: "check", title: "No findings", text: "Nothing in this catalog needs a person." })
      : card({ title: "Findings", note: "Open one to see its records.", action: review },
        h("div", { class: "findings" }, audit.summary.map((kind) => findingGroup(visit, kind, audit.findings))),
      ),
  ];
}

/** @param {Audit} audit */
function chart({ before, after, absorbed, intermediates }) {
  const title = `${before.unpriced.toLocaleString()} of ${countOf(before.records, "record")} show no price. After the merge, ` +
    `${after.unpriced.toLocaleString()} of ${countOf(after.goods, "good")} do.`;
  return card({ title },
    h("div", { class: "chart" },
      bar("Before", countOf(before.records, "record"), { priced: before.priced, unpriced: before.unpriced }),
      bar("After", countOf(after.goods, "good"), { priced: after.priced, unpriced: after.unpriced, absorbed, hidden: intermediates }),
    ),
  );
}

const shareLabels = { priced: "priced", unpriced: "with no price", absorbed: "merged into another", hidden: "not for sale" };

/**
 * @param {string} title
 * @param {string} total
 * @param {Partial<Record<keyof typeof shareLabels, number>>} shares
 */
function bar(title, total, shares) {
  const kinds = /** @type {(keyof typeof shareLabels)[]} */ (Object.keys(shares));
  const segments = kinds.filter((kind) => shares[kind]).map((kind) => {
    const segment = h("span", { class: `share-${kind}` });
    segment.style.flexGrow = String(shares[kind]);
    return segment;
  });
  return h("div", { class: "chart-row" },
    h("p", {}, h("strong", {}, title), h("span", { class: "muted" }, total)),
    h("div", { class: "chart-bar", "aria-hidden": true }, segments),
    h("ul", { class: "legend" },
      kinds.map((kind) => h("li", {}, h("i", { class: `share-${kind}` }), h("strong", {}, shares[kind]?.toLocaleString()), ` ${shareLabels[kind]}`)),
    ),
  );
}

/**
 * @param {Visit} visit
 * @param {FindingKind} kind
 * @param {Finding[]} all
 */
function findingGroup(visit, kind, all) {
  const { code, title, advice, count } = kind;
  const group = disclosure([h("strong", {}, title), badge(count.toLocaleString())], () => {
    const findings = all.filter((finding) => finding.code === code);
    const cut = findings.length < count && ` The first ${findings.length} are listed here, and the CSV has them all.`;
    const list = h("div", { class: "finding-list" }, h("p", { class: "muted" }, advice, cut));
    return [list, inBatches(list, findings, (finding) => findingLine(visit, finding, kind))];
  });
  group.dataset.code = code;
  return group;
}

/**
 * @param {Visit} visit
 * @param {Finding} finding
 * @param {FindingKind} kind
 */
function findingLine(visit, finding, { advice, link }) {
  // The advice ends each message, and is already shown above them all.
  return disclosure([h("span", {}, finding.message.replace(advice, ""))], () => {
    const proposal = link && proposedLink(finding, link);
    return [
      h("div", { class: "records" }, finding.records.map((record) => recordLine(record))),
      proposal && button("Add a link", () => askForLink(visit, proposal), { kind: "small" }),
      finding.links && causingLinks(visit, finding.links),
    ];
  });
}

/**
 * The links that caused a finding, each with its Remove button. They are drawn when they arrive.
 * @param {Visit} visit
 * @param {string[]} ids
 */
function causingLinks(visit, ids) {
  const place = h("p", { class: "muted" }, "Looking for the links…");
  linksWithIds(visit, ids).then(
    (links) => place.replaceWith(linkLines(links, (link) => removeButton(visit, link))),
    (error) => fill(place, messageOf(error)),
  );
  return place;
}

/**
 * Makes its content when it is first opened, so that a large audit costs only what is looked at.
 * @param {Child[]} summary
 * @param {() => Child[]} content
 */
function disclosure(summary, content) {
  const body = h("div");
  const details = h("details", {}, h("summary", {}, icon("chevron"), summary), body);
  details.addEventListener("toggle", () => fill(body, content()), { once: true });
  return details;
}
