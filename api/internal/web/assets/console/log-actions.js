import { h } from "../shared/dom.js";

/** What the server and the commands write to the access log, by kind. */
const kinds = {
  Lookups: {
    search: "Searched", get: "Opened a part", match: "Checked an order", refused: "Was refused",
  },
  Grants: {
    grant: "Granted access", extend: "Extended a grant", revoke: "Revoked a grant", access_log: "Downloaded this log",
  },
  Customers: {
    customers: "Listed customers", customer_parts: "Read entries", remember: "Saved entries", forget: "Removed entries",
  },
  Connections: {
    flag: "Set a merge mode", kill_switch: "Used the kill switch", create_connection: "Added a connection", change_connection: "Changed settings",
    shadow: "Read shadow results", reset_shadow: "Reset shadow results", misses: "Read missed searches", dismiss_miss: "Dismissed a missed search",
    compare: "Compared searches", discover: "Discovered connections",
  },
  Catalogs: {
    import: "Imported", import_dry_run: "Tried an import", import_preview: "Previewed a file", save_mapping: "Saved a mapping",
    delete_mapping: "Removed a mapping", export: "Exported", changes: "Reported changes", refresh: "Refreshed a catalog", keys: "Checked a channel’s keys",
  },
  Cleanup: {
    audit: "Read the audit", suggestions: "Read suggestions", links: "Listed links", link: "Added a link", unlink: "Removed a link",
    accept_sure: "Accepted sure suggestions", pointers: "Listed pointers", point: "Added a pointer", unpoint: "Removed a pointer", reconcile: "Ran reconcile",
  },
};

/**
 * The list of actions, each with the name that it has in the log.
 * @param {string} chosen is offered even if it is not known here, so that the list never hides a filter
 */
export function actionList(chosen) {
  /**
   * @param {string} value
   * @param {string} label
   */
  const option = (value, label) => h("option", { value, selected: value === chosen }, label);
  const isKnown = !chosen || Object.values(kinds).some((actions) => Object.hasOwn(actions, chosen));
  return h("select", { name: "action" },
    option("", "All"),
    !isKnown && option(chosen, chosen),
    Object.entries(kinds).map(([label, actions]) => h("optgroup", { label },
      Object.entries(actions).map(([action, meaning]) => option(action, `${meaning} (${action})`)),
    )),
  );
}
