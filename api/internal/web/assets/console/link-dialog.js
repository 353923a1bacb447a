/** @import { Visit } from "./types.js" */
import { fill, h } from "../shared/dom.js";
import { refOf } from "../shared/format.js";
import { recordLine } from "../shared/part.js";
import { adminRoute } from "./address.js";
import { finder } from "./finder.js";
import { ask, field, reasonInput, select } from "./forms.js";
import { messageOf, toast } from "./widgets.js";

/**
 * Asks for two records and what to say of them, showing each so that a mistyped id is seen.
 * @param {Visit} visit
 * @param {{first?: string, second?: string, reason?: string}} [given]
 */
export function askForLink(visit, given = {}) {
  const kind = select("kind", [["same", "The same good: keep the first"], ["different", "Different goods: keep them apart"]]);
  const first = recordField(visit, "first", "First record", given.first);
  const second = recordField(visit, "second", "Second record", given.second);
  const reason = Object.assign(reasonInput(false), { value: given.reason ?? "" });
  const save = async () => {
    const body = { kind: kind.value, first: first.id(), second: second.id(), reason: reason.value };
    await visit.client.call(adminRoute(visit.connection, "links"), { method: "POST", body });
    toast(`Linked ${body.first} and ${body.second} as ${body.kind}.`);
  };
  ask({ title: "Link two records", submit: "Add the link", onSubmit: save, onDone: visit.reload },
    first.element, second.element, field("They are", kind), field("Reason", reason),
  );
}

/**
 * @param {Visit} visit
 * @param {string} name
 * @param {string} label
 * @param {string} [value]
 */
function recordField(visit, name, label, value) {
  const input = h("input", { name, value, required: true, autocomplete: "off", placeholder: "ERP id, or source:id", oninput: () => preview(250) });
  const shown = h("div", { class: "records", role: "status" });
  const id = () => input.value.trim();

  const showRecord = async () => {
    const asked = id();
    const content = await storedRecord(visit, asked).then(recordLine, (error) => h("p", { class: "muted" }, messageOf(error)));
    if (asked === id()) fill(shown, content);
  };
  let timer = 0;
  /** @param {number} delay */
  const preview = (delay) => {
    clearTimeout(timer);
    fill(shown);
    if (id()) timer = setTimeout(showRecord, delay);
  };
  preview(0);

  const find = finder({
    connection: visit.connection,
    label: "Find",
    onPick: (part) => {
      input.value = refOf(part);
      preview(0);
    },
  });
  return { id, element: h("div", {}, h("div", { class: "field-with-button" }, field(label, input), find), shown) };
}

/**
 * With the merge off, an id gives its own record and not its good.
 * @param {Visit} visit
 * @param {string} ref an id, which may itself hold a colon, or source:id
 */
function storedRecord({ client, connection }, ref) {
  /** @param {{id: string, source?: string}} record */
  const get = (record) => client.part({ connectionId: connection, mode: "off" }, record);
  const [, source, id] = /^([^:]+):(.+)$/.exec(ref) ?? [];
  return source ? get({ source, id }).catch(() => get({ id: ref })) : get({ id: ref });
}
