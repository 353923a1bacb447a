/** @import { Link, Visit } from "./types.js" */
import { h } from "../shared/dom.js";
import { countOf } from "../shared/format.js";
import { adminRoute } from "./address.js";
import { ask, field } from "./forms.js";
import { askForLink } from "./link-dialog.js";
import { table } from "./tables.js";
import { timeOf } from "./time.js";
import { badge, button, emptyCard, toast } from "./widgets.js";

/** @param {Visit} visit */
export async function linksPage(visit) {
  /** @type {{links: Link[]}} */
  const { links } = await visit.client.call(adminRoute(visit.connection, "links"), { signal: visit.signal });
  visit.actions.append(
    button("Upload a sheet", () => askForFile(visit), { id: "upload-links" }),
    button("Add a link", () => askForLink(visit), { kind: "primary", id: "add-link" }),
  );
  if (links.length === 0) return emptyCard({ icon: "link", title: "No links yet", text: "Each decision in the review queue adds one." });

  links.sort((a, b) => Date.parse(b.createdAt) - Date.parse(a.createdAt));
  return h("div", { class: "card" }, table({
    Records: (link) => [h("code", {}, link.first), " and ", h("code", {}, link.second)],
    Are: (link) => badge(link.kind, link.kind === "same" ? "good" : "warn"),
    Reason: (link) => link.reason,
    By: (link) => link.author,
    When: (link) => timeOf(link.createdAt),
    Actions: (link) => button("Remove", () => askToRemove(visit, link), { kind: "small" }),
  }, links));
}

/**
 * @param {Visit} visit
 * @param {Link} link
 */
function askToRemove({ client, connection, reload }, link) {
  ask({
    title: "Remove this link?",
    text: `The merge rules will decide about ${link.first} and ${link.second} again, which can change a price.`,
    submit: "Remove the link",
    danger: true,
    onSubmit: () => client.call(adminRoute(connection, "links", link.id), { method: "DELETE" }),
    onDone: reload,
  });
}

/** @param {Visit} visit */
function askForFile({ client, connection, reload }) {
  const upload = h("input", { type: "file", required: true, accept: ".csv,.tsv,.xlsx" });
  const send = async () => {
    const body = new FormData();
    body.set("file", upload.files?.[0] ?? "");
    const { created } = await client.call(adminRoute(connection, "links", "bulk"), { method: "POST", body });
    toast(`Added ${countOf(created, "new link")}.`);
  };
  ask({ title: "Upload links", text: "If one row is refused, none is added.", submit: "Add the links", onSubmit: send, onDone: reload },
    field("File", upload, "The review queue’s sheet with its decisions filled in, or the columns kind, first, second and reason."),
  );
}
