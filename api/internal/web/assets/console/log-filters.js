/** @import { Visit } from "./types.js" */
/** @import { Attributes } from "../shared/dom.js" */
import { ApiError } from "../shared/client.js";
import { h } from "../shared/dom.js";
import { connectionField } from "./connection-field.js";
import { field, form } from "./forms.js";
import { actionList } from "./log-actions.js";
import { emptyCard } from "./widgets.js";

/** @typedef {Record<"connectionId" | "subject" | "action" | "grantId" | "from" | "to", string>} LogFilter an empty value picks all */

/** The days that are asked for are those of the times that are shown. */
export const { timeZone } = Intl.DateTimeFormat().resolvedOptions();

/**
 * The end of a grant's id, which the server takes for the whole.
 * @param {string} id
 */
export function shortGrantId(id) {
  return id.slice(-8);
}

/**
 * The access log's filters, filled from the address. What they hold is the only record of the filter.
 * @param {Visit} visit
 * @param {(filter: LogFilter) => unknown} apply is not waited for, so that a slow answer does not hold up the next filter
 */
export function logFilters({ me, params }, apply) {
  /**
   * @param {string} name
   * @param {Attributes} [attributes]
   */
  const input = (name, attributes) => h("input", { name, id: `filter-${name}`, value: params.get(name), autocomplete: "off", ...attributes });
  const day = { type: "date", max: "9999-12-31" };
  // The side bar's list names its choice `connection`.
  const connection = connectionField("connectionId", me.connections, params.get("connectionId") ?? params.get("connection") ?? "", "All");
  const element = form({ submit: "Filter", onSubmit: () => void apply(read()) },
    field("Connection", connection.element),
    field("Who", input("subject")),
    field("Action", actionList(params.get("action") ?? "")),
    field("Grant", input("grantId")),
    field("From", input("from", day)),
    field("To", input("to", day)),
    h("p", { class: "muted log-days" }, `Both days are included. This page goes by your time zone (${timeZone}), and a download gives its times in UTC.`),
  );
  const read = () => /** @type {LogFilter} */ (Object.fromEntries([...new FormData(element)].map(([name, value]) => [name, String(value).trim()])));
  /**
   * What to show in place of entries if the server refuses a filter.
   * @param {unknown} error
   */
  const faultView = (error) => {
    const text = error instanceof ApiError && adviceFor(error.parameter, read());
    return text ? h("div", { role: "alert" }, emptyCard({ icon: "warning", title: "These filters cannot be used", text })) : null;
  };
  return { element, read, faultView };
}

/**
 * @param {string | undefined} parameter the one that the server refused
 * @param {LogFilter} filter
 */
function adviceFor(parameter, { from, to }) {
  if (parameter === "grantId") return "Several grants have ids that end in this way. Choose Log beside the one you mean, on the Grants page.";
  if (parameter === "timeZone") return `The server does not know your time zone, ${timeZone}. Leave From and To empty.`;
  if (parameter === "to" && to < from) return "The day in To is before the day in From.";
  return (parameter === "from" || parameter === "to") && "From and To must be days with a year of four digits.";
}
