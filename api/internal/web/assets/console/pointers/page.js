/** @import { Pointer, Visit } from "../types.js" */
/** @import { Columns } from "../tables.js" */
import { unlessGone } from "../../shared/client.js";
import { h } from "../../shared/dom.js";
import { countOf, refOf } from "../../shared/format.js";
import { addressOf, adminRoute } from "../address.js";
import { ask } from "../forms.js";
import { namedRecord } from "../links/lines.js";
import { searchedTable } from "../searched-table.js";
import { timeOf } from "../time.js";
import { button, toast } from "../widgets.js";
import { askForPointer } from "./dialog.js";

/** @param {Visit} visit */
export function pointersPage(visit) {
  const { client, connection, signal, actions, reload } = visit;
  const add = () => askForPointer(visit, {}, (part) => {
    toast(`Added a pointer to ${part.name}.`);
    return reload();
  });
  actions.append(button("Add a pointer", add, { kind: "primary", id: "add-pointer" }));

  /** @type {Columns<Pointer>} */
  const columns = {
    Text: ({ text }) => h("a", { href: addressOf("lookup", { connection, q: text }) }, h("bdi", {}, text)),
    Finds: ({ partId, source, record }) => namedRecord(refOf({ id: partId, source }), record),
    Reason: ({ reason }) => reason && h("bdi", {}, reason),
    Added: ({ author, createdAt }) => [h("bdi", {}, author), h("small", {}, timeOf(createdAt))],
    Actions: (pointer) => button("Remove", () => askToRemove(visit, pointer), { kind: "small", "aria-label": `Remove ${pointer.text}` }),
  };
  return searchedTable(visit, {
    label: "Find a pointer",
    read: async (q) => {
      /** @type {{pointers: Pointer[]}} */
      const { pointers } = await client.call(adminRoute(connection, "pointers"), { query: { q }, signal });
      const gone = pointers.filter(({ record }) => !record).length;
      return { items: pointers, summary: countOf(pointers.length, "pointer") + (gone ? ` · ${gone.toLocaleString()} whose good is gone` : "") };
    },
    columns,
    empty: { icon: "arrow", title: "No pointers yet", text: "Add one here, or choose “Point to a good” on a missed search." },
  });
}

/**
 * @param {Visit} visit
 * @param {Pointer} pointer
 */
function askToRemove({ client, connection, reload }, { id, text, partId, record }) {
  ask({
    title: "Remove this pointer?",
    text: `“${text}” will no longer lead to ${record?.name ?? partId}.`,
    submit: "Remove the pointer",
    danger: true,
    onSubmit: () => client.call(adminRoute(connection, "pointers", id), { method: "DELETE" }).catch(unlessGone),
    onDone: reload,
  });
}
