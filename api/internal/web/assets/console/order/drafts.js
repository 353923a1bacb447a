/** @import { Draft } from "./types.js" */
/** @import { Visit } from "../types.js" */
import { noFileOptions } from "../file-options.js";

export const keptDays = 7;
const keptPerConnection = 20;
const openDraftKey = "onepart.draft";

/** @type {Promise<IDBDatabase> | undefined} */
let database;

function openDatabase() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open("onepart", 1);
    request.onupgradeneeded = () => {
      const store = request.result.createObjectStore("drafts", { keyPath: "id" });
      store.createIndex("place", ["owner", "connection"]);
      store.createIndex("age", "savedAt");
    };
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * Makes one request, and gives its result once it is committed.
 * @template Result
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest<Result>} ask
 * @returns {Promise<Result>}
 */
async function inStore(mode, ask) {
  const transaction = (await (database ??= openDatabase())).transaction("drafts", mode);
  const request = ask(transaction.objectStore("drafts"));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

/** Deletes everyone's drafts that are past their age. A browser that stores nothing has none. */
export async function dropOldDrafts() {
  const old = IDBKeyRange.upperBound(Date.now() - keptDays * 24 * 3600 * 1000);
  const ids = await inStore("readonly", (store) => store.index("age").getAllKeys(old)).catch(() => []);
  await Promise.allSettled(ids.map(discardDraft));
}

/**
 * The visitor's own drafts for the connection, the latest first.
 * @param {Visit} visit
 * @returns {Promise<Draft[]>}
 */
export async function listDrafts({ me, connection }) {
  await dropOldDrafts();
  const drafts = await inStore("readonly", (store) => store.index("place").getAll([me.subject, connection])).catch(() => []);
  drafts.sort((a, b) => b.savedAt - a.savedAt);
  await Promise.allSettled(drafts.splice(keptPerConnection).map(({ id }) => discardDraft(id)));
  return drafts;
}

/**
 * The draft that this tab had open, so that two tabs can work on two orders. Else it is the latest.
 * @param {Draft[]} drafts the latest first
 * @returns {Draft | undefined}
 */
export function draftToResume(drafts) {
  return drafts.find(({ id }) => id === sessionStorage.getItem(openDraftKey)) ?? drafts[0];
}

/** @param {Draft} draft */
export function markOpen({ id }) {
  sessionStorage.setItem(openDraftKey, id);
}

/**
 * @param {Visit} visit
 * @returns {Draft}
 */
export function newDraft({ me, connection }) {
  return {
    id: crypto.getRandomValues(new Uint32Array(4)).join("-"),
    owner: me.subject,
    connection,
    savedAt: Date.now(),
    customer: "",
    text: "",
    file: null,
    options: noFileOptions,
    revision: 0,
    isChecked: false,
    choices: new Map(),
    lessons: [],
  };
}

/** @param {Draft} draft */
export function saveDraft(draft) {
  draft.savedAt = Date.now();
  return inStore("readwrite", (store) => store.put(draft));
}

/** @param {IDBValidKey} id */
export function discardDraft(id) {
  return inStore("readwrite", (store) => store.delete(id));
}
