/** @import { Visit } from "../types.js" */
import { h } from "../../shared/dom.js";
import { addressOf, adminRoute } from "../address.js";

/**
 * Leads an admin from a connection with no records to Import. The page does not wait for the answer,
 * and tells of a failing engine by itself.
 * @param {Visit} visit
 */
export function emptyCatalogNotice({ client, me, connection, signal }) {
  if (me.role !== "admin") return null;
  const notice = h("div", { class: "notice", id: "empty-catalog", hidden: true });
  client.call(adminRoute(connection, "import"), { signal }).then(({ isEmpty }) => {
    if (!isEmpty) return;
    notice.append(
      h("p", {}, `${connection} has no records yet.`),
      h("a", { class: "button primary", href: addressOf("import", { connection }) }, "Import a catalog"),
    );
    notice.hidden = false;
  }, () => {});
  return notice;
}
