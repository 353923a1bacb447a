/** @import { CatalogImport } from "./catalog-import.js" */
/** @import { Mapping, View } from "./types.js" */
/** @import { Visit } from "../types.js" */
import { fill, h } from "../../shared/dom.js";
import { adminRoute } from "../address.js";
import { ask, field } from "../forms.js";
import { table } from "../tables.js";
import { timeOf } from "../time.js";
import { button, card, toast } from "../widgets.js";

/**
 * The connection's saved mappings, and the dialog that adds to them.
 * @param {Visit} visit
 * @param {CatalogImport} work
 * @returns {Promise<View & {askToSave(): void}>}
 */
export async function savedMappings({ client, connection, signal }, work) {
  const route = adminRoute(connection, "mappings");
  /** @type {Mapping[]} */
  let mappings = [];
  const list = h("div");
  const note = "A file with the same columns is read with its mapping, here and at the command line.";
  const element = card({ title: "Saved mappings", note, id: "import-mappings" }, list);

  const update = () => {
    for (const use of list.querySelectorAll("button.use")) use.toggleAttribute("hidden", !work.preview);
  };
  const load = async () => {
    ({ mappings } = await client.call(route, { signal }));
    element.hidden = mappings.length === 0;
    fill(list, table({
      Name: ({ name }) => h("bdi", {}, name),
      Saved: ({ savedAt }) => timeOf(savedAt),
      By: ({ savedBy }) => savedBy,
      Actions: (mapping) => [
        button("Use", () => work.use(mapping), { kind: "small use", "aria-label": `Use ${mapping.name}` }),
        button("Delete", () => askToDelete(mapping), { kind: "small", "aria-label": `Delete ${mapping.name}` }),
      ],
    }, mappings));
    update();
  };

  /** @param {Mapping} mapping */
  const askToDelete = ({ name }) => ask({
    title: `Delete “${name}”?`, text: "Records that were imported with it stay as they are.", submit: "Delete the mapping", danger: true,
    onSubmit: () => client.call(route, { method: "DELETE", query: { name } }),
    onDone: async () => {
      await load();
      toast(`Deleted the mapping “${name}”.`);
      document.querySelector("h1")?.focus({ preventScroll: true });
    },
  });

  const askToSave = () => {
    const { reading, preview } = work;
    const name = h("input", { name: "name", required: true, autocomplete: "off", maxlength: 64, value: work.saved.name });
    const replaces = h("span");
    const warn = () => fill(replaces, mappings.some((each) => each.name === name.value.trim()) && "This replaces the mapping of that name.");
    name.addEventListener("input", warn);
    warn();
    ask({
      title: "Save the mapping", text: "The next file with these columns is then read in the same way.", submit: "Save",
      onSubmit: () => client.call(route, { method: "PUT", body: { ...reading, name: name.value.trim(), header: preview?.header } }),
      onDone: async () => {
        work.saved = { name: name.value.trim(), isEdited: false };
        work.onChange();
        await load();
        toast(`Saved the mapping “${work.saved.name}”.`);
      },
    }, field("Name", name, replaces));
  };

  await load();
  return { element, update, askToSave };
}
