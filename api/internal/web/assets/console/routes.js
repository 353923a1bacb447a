/** @import { Me, Page } from "./types.js" */
import { accessLogPage } from "./access-log.js";
import { connectionsPage } from "./connections/page.js";
import { customersPage } from "./customers/list.js";
import { grantsPage } from "./grants.js";
import { healthPage } from "./health.js";
import { importPage } from "./import/page.js";
import { linksPage } from "./links/page.js";
import { lookupPage } from "./lookup.js";
import { missesPage } from "./misses.js";
import { orderPage } from "./order/page.js";
import { pointersPage } from "./pointers/page.js";
import { reviewPage } from "./review/page.js";

const everyday = { section: "", adminOnly: false, perConnection: true };
const catalog = { section: "Catalog", adminOnly: true, perConnection: true };
const administration = { section: "Administration", adminOnly: true, perConnection: false };

/** @type {Page[]} */
const pages = [
  { ...everyday, path: "lookup", title: "Lookup", icon: "search", render: lookupPage,
    summary: "Find a part by name, SKU or barcode." },
  { ...everyday, path: "order", title: "Order check", icon: "check", render: orderPage,
    summary: "Match an order to the catalog, and settle what is in doubt." },
  { ...everyday, path: "customers", title: "Customers", icon: "people", render: customersPage,
    summary: "What each customer calls a part, and on what terms they buy it." },
  { ...catalog, path: "import", title: "Import", icon: "upload", render: importPage,
    summary: "Bring in a catalog file: see how it is read and what it would change, and then import it." },
  { ...catalog, path: "health", title: "Catalog health", icon: "pulse", render: healthPage,
    summary: "What the merge makes of the whole catalog, and what it leaves for a person." },
  { ...catalog, path: "review", title: "Review queue", icon: "merge", render: reviewPage,
    summary: "Twins that the merge left, and goods that seem to be listed under two SKUs." },
  { ...catalog, path: "links", title: "Links", icon: "link", render: linksPage,
    summary: "Decisions that two records are the same good, or different ones. They override the merge." },
  { ...catalog, path: "pointers", title: "Pointers", icon: "arrow", render: pointersPage,
    summary: "Old codes and phrases that lead to a good, in searches and in orders." },
  { ...catalog, path: "misses", title: "Missed searches", icon: "blocked", render: missesPage,
    summary: "Searches and order lines that found nothing, the most frequent first." },
  { ...administration, path: "connections", title: "Connections", icon: "sliders", render: connectionsPage,
    summary: "Each catalog, with its merge mode, health and settings." },
  { ...administration, path: "grants", title: "Grants", icon: "lock", render: grantsPage,
    summary: "Let one member of support into one connection, for a reason and a limited time." },
  { ...administration, path: "log", title: "Access log", icon: "list", render: accessLogPage,
    summary: "What support staff and admins looked up and changed, newest first." },
];

/**
 * The pages that a caller may use. The server enforces the same, whatever is drawn here.
 * @param {Me} me
 */
export function pagesFor(me) {
  return pages.filter((page) => me.role === "admin" || !page.adminOnly);
}
