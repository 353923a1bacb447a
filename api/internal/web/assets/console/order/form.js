/** @import { Draft } from "./types.js" */
/** @import { Customer, Visit } from "../types.js" */
import { ApiError } from "../../shared/client.js";
import { assign, fill, h } from "../../shared/dom.js";
import { countOf } from "../../shared/format.js";
import { customerInput } from "../customers/input.js";
import { fileOptionFields } from "../file-options.js";
import { field, form } from "../forms.js";

const example = "Hi, for Thursday please:\n4 cs 1616RG\n2 pails Napa Kimchi 5 gallon";

/** A larger file is not read into the page. The server has a lower limit of its own, and states it. */
const largestFile = 16 << 20;

/**
 * The form in which an order is given. It writes each edit into the draft.
 * @param {Visit} visit
 * @param {Draft} draft
 * @param {{onEdit: () => unknown, onSubmit: () => Promise<void>}} handlers
 */
export function orderForm(visit, draft, { onEdit, onSubmit }) {
  const customerNote = h("span", {}, describeCustomer(draft.customer));
  const customer = customerInput(visit, draft.customer, (known) => fill(customerNote, describeCustomer(customer.id(), known)));
  assign(customer.input, { placeholder: "None", "data-first": !draft.customer, oninput: () => fill(customerNote, describeCustomer(customer.id())) });
  const pasted = h("textarea", { name: "text", class: "mono", rows: 10, placeholder: example, spellcheck: "false", "data-first": true });
  const upload = h("input", { name: "file", type: "file", accept: ".csv,.tsv,.txt,.xlsx,.jsonl,.ndjson,.edi,.x12,.eml" });
  const options = fileOptionFields("sku=Vendor item", draft.options);
  pasted.value = draft.text;
  if (draft.file) upload.files = fileListOf(new File([draft.file.content], draft.file.name));

  /**
   * @param {string} text
   * @param {Draft["file"]} file
   */
  const setOrder = (text, file) => {
    Object.assign(draft, { text, file, revision: draft.revision + 1 });
    onEdit();
  };
  let reading = Promise.resolve();
  // Only one of the two is sent, so only one may look filled in.
  pasted.addEventListener("input", () => {
    upload.value = "";
    setOrder(pasted.value, null);
  });
  upload.addEventListener("change", () => {
    const file = upload.files?.[0];
    setOrder((pasted.value = ""), null);
    if (!file || file.size > largestFile) return;
    // A copy is kept, because each change sends the file again, and it may have been saved anew by then.
    reading = file.arrayBuffer().then((content) => {
      if (upload.files?.[0] === file) setOrder("", { name: file.name, content });
    }, () => {});
  });

  const check = async () => {
    await reading;
    const file = upload.files?.[0];
    if (file && !draft.file) throw new ApiError(0, file.size > largestFile ? "is too large for an order" : "could not be read", "file");
    if (!file && !draft.text.trim()) throw new Error("Paste an order or choose a file.");
    await onSubmit().catch((error) => {
      // To the server, pasted text is a file too.
      if (error instanceof ApiError && (error.parameter === "file" || error.parameter === "body")) error.parameter = file ? "file" : "text";
      throw error;
    });
  };

  const element = form({ submit: "Check the order", onSubmit: check },
    h("div", { class: "order-customer" }, field("Customer", customer.input, customerNote), customer.offers),
    field("Order text", pasted, "Paste an email, the text of a printed order, cells from a spreadsheet or an X12 850. Ctrl Enter checks it."),
    field("Order file", upload, "Or upload CSV, TSV, XLSX, JSON Lines, text or X12, with up to 1,000 lines."),
    options.element,
  );
  for (const part of [customer.input, options.element]) {
    part.addEventListener("input", () => {
      Object.assign(draft, { customer: customer.id(), options: options.read() });
      onEdit();
    });
  }
  pasted.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) element.requestSubmit();
  });
  return h("div", { class: "card padded" }, element);
}

/**
 * Says whether a customer is new, since a mistyped id would otherwise pass for a known one.
 * @param {string} id
 * @param {Customer[]} [known]
 */
function describeCustomer(id, known) {
  if (!id || !known) return "With a customer, their own numbers are found and your picks are remembered.";
  const entries = known.find((customer) => customer.id === id)?.entries;
  if (entries) return `Known, with ${countOf(entries, "entry", "entries")}.`;
  const lookalike = known.find((customer) => customer.id.toLowerCase() === id.toLowerCase());
  return lookalike ? `A new customer. Did you mean ${lookalike.id}?` : "A new customer.";
}

/** @param {File} file */
function fileListOf(file) {
  const transfer = new DataTransfer();
  transfer.items.add(file);
  return transfer.files;
}
