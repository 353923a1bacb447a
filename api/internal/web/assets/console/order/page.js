/** @import { Draft } from "./types.js" */
/** @import { Visit } from "../types.js" */
import { fill, h } from "../../shared/dom.js";
import { mayChangeEntries } from "../customers/book.js";
import { download } from "../downloads.js";
import { emptyCatalogNotice } from "../import/empty-notice.js";
import { button, failureView } from "../widgets.js";
import { discardDraft, draftToResume, listDrafts, markOpen, newDraft, saveDraft } from "./drafts.js";
import { earlierOrders, isBlank } from "./earlier.js";
import { orderForm } from "./form.js";
import { Order } from "./order.js";
import { orderResults } from "./results.js";

/** @type {Order | undefined} It goes on saving after its page is left, and must finish before a draft is read again. */
let latestOrder;

/** @param {Visit} visit */
export async function orderPage(visit) {
  await latestOrder?.finished;
  const drafts = await listDrafts(visit);
  const draft = draftToResume(drafts) ?? newDraft(visit);
  markOpen(draft);

  const view = h("div", { class: "stack" });
  const unkept = h("p", { class: "fault", role: "alert" });
  const keepDraft = async () => {
    const isKept = await saveDraft(draft).then(() => true, () => false);
    fill(unkept, !isKept && "This browser could not store the order, so your choices will be lost when you leave the page.");
  };

  /** @param {Draft} next */
  const switchTo = async (next) => {
    await latestOrder?.finished;
    await Promise.allSettled([saveDraft(next), isBlank(draft) && discardDraft(draft.id)]);
    markOpen(next);
    await visit.reload();
    scrollTo(0, 0);
    focusFirst(document);
  };
  const newOrderButton = button("New order", () => switchTo(newDraft(visit)));

  const showForm = async () => {
    await latestOrder?.finished;
    if (draft.isChecked) {
      draft.isChecked = false;
      await keepDraft();
    }
    fill(visit.actions, newOrderButton);
    fill(view, orderForm(visit, draft, { onEdit: keepDraft, onSubmit: showResults }), earlierOrders(drafts, draft, switchTo));
    focusFirst(view);
  };
  const backButton = button("Back to the order", showForm);

  const showResults = async () => {
    // The draft must not change while the order is read.
    const focused = /** @type {HTMLElement | null} */ (document.activeElement);
    view.inert = true;
    const order = (latestOrder = new Order(draft, { keepDraft, mayRemember: mayChangeEntries(visit.me) }));
    await order.open(visit.signal).finally(() => {
      view.inert = false;
      if (view.contains(focused)) focused?.focus();
    });
    if (visit.signal.aborted) return;
    draft.isChecked = true;
    await keepDraft();
    const save = async () => download(`${order.fileName.replace(/\.[^.]*$/, "")} checked.csv`, await order.csv());
    const downloadButton = button("Download CSV", save, { kind: "primary" });
    fill(visit.actions, newOrderButton, backButton, downloadButton);
    fill(view, orderResults(visit, order, downloadButton));
    scrollTo(0, 0);
    focusFirst(view);
  };

  await (draft.isChecked ? showResults() : showForm()).catch((error) => {
    fill(visit.actions, newOrderButton, backButton);
    fill(view, failureView(error, visit.reload));
  });
  return [emptyCatalogNotice(visit), unkept, view];
}

/** @param {ParentNode} parent */
function focusFirst(parent) {
  /** @type {HTMLElement | null} */ (parent.querySelector("[data-first]"))?.focus({ preventScroll: true });
}
