/** @import { CatalogImport } from "./catalog-import.js" */
/** @import { Plan, Report, Switches, Target, View } from "./types.js" */
/** @import { Connection, Visit } from "../types.js" */
import { assign, fill, h } from "../../shared/dom.js";
import { countOf } from "../../shared/format.js";
import { addressOf, adminRoute } from "../address.js";
import { ask, checkField, field, reasonInput } from "../forms.js";
import { button, card, toast } from "../widgets.js";
import { firstOf, reportView } from "./report.js";
import { capitalized, sentence } from "./wording.js";

/**
 * The dry run, and then the import with its progress and the way on.
 * @param {Visit} visit
 * @param {CatalogImport} work
 * @param {Target} target
 * @param {Connection} connection
 * @returns {View & {showProgress(): void}}
 */
export function outcomeCard(visit, work, target, connection) {
  const title = h("span");
  const switches = switchFields(work);
  const status = h("p", { id: "import-status", role: "status", tabindex: -1 });
  const stage = h("small");
  const bar = h("progress", { "aria-label": "Progress" });
  const meter = h("div", { class: "import-progress" }, bar, stage);
  const actions = h("div", { class: "actions" });
  const report = h("div", { class: "import-report" });
  const element = card({ title, id: "import-outcome" },
    switches.element,
    h("div", { class: "padded import-run" }, h("div", { class: "stack" }, status, meter), actions),
    report,
  );
  const place = target.collection ? `${connection.id}, in the Typesense collection “${target.collection}”` : connection.id;

  /** @param {Plan} plan */
  const start = (plan) => (plan.report.deleted > 0 ? confirmDeletions(plan, place, () => void work.run(plan)) : work.run(plan));
  const stop = h("button", { type: "button", class: "button", onclick: () => work.stop() }, "Stop");
  const checkAgain = () => button("Check again", () => work.check(), { kind: "primary" });

  /** @returns {[status: string, ...actions: (HTMLElement | false)[]]} */
  const describe = () => {
    const { phase, plan, result, failure } = work;
    if (phase === "running") return [`Importing into ${place}. Keep this tab open.`, stop];
    if (phase === "failed") return [sentence(failure), checkAgain()];
    if (phase === "stopped") {
      return [`The import may not be whole. ${sentence(failure)} What was written so far stays. Check again and import the same file to finish it.`, checkAgain()];
    }
    if (phase === "done" && result) return [summaryOf(result, place), ...waysOn(visit, connection, result)];
    if (phase !== "checked") return ["Checking the file. Nothing is written yet."];
    if (!plan) return ["The file cannot be imported as it is read now. The cause is shown under File."];
    if (plan.report.refusal) return [sentence(plan.report.refusal.detail)];
    const changes = countChanges(plan.report);
    // A run that was cut off after its last write leaves nothing to change, and is still finished by another.
    if (changes === 0) return [`The file changes nothing in ${place}.`, button("Import anyway", () => start(plan))];
    return [`The import would change ${countOf(changes, "record")} of ${place}.`, button("Import", () => start(plan), { kind: "primary", id: "import-run" })];
  };

  const showProgress = () => {
    const { stage: name = "uploading", done = 0, total = -1 } = work.progress ?? {};
    assign(bar, total > 0 ? { max: total, value: done } : { value: null });
    fill(stage, capitalized(name), total > 0 ? `: ${Math.floor((100 * done) / total)}%` : done > 0 && `: ${done.toLocaleString()}`);
  };

  return {
    element,
    showProgress,
    update() {
      const { phase, plan, result } = work;
      const hadFocus = element.contains(document.activeElement);
      element.hidden = !work.file;
      fill(title, phase === "done" ? "Imported" : phase === "running" ? "Importing" : "What would change");
      switches.update();
      const [text, ...buttons] = describe();
      if (status.textContent !== text) fill(status, text);
      status.className = phase === "failed" || phase === "stopped" || (phase === "checked" && (!plan || plan.report.refusal)) ? "fault" : "";
      fill(actions, buttons);
      meter.hidden = !["reading", "checking", "running"].includes(phase);
      showProgress();
      const shown = plan?.report ?? result;
      fill(report, shown && reportView(shown, phase === "done"));
      // The focus goes to the text and not to the next button, which a second Enter would press.
      if (hadFocus && !element.contains(document.activeElement)) status.focus({ preventScroll: true });
    },
  };
}

/**
 * @param {CatalogImport} work
 * @returns {View}
 */
function switchFields(work) {
  /** @param {keyof Switches} name */
  const box = (name) => h("input", { type: "checkbox", name, onchange: (event) => work.setSwitches({ [name]: event.target.checked }) });
  const boxes = { skipBad: box("skipBad"), full: box("full"), force: box("force") };
  const force = checkField("Force the import", boxes.force, "Even if it deletes over half of the records, or bad rows may stand for some.");
  const element = h("div", { class: "padded field-row import-switches" },
    checkField("Skip bad rows", boxes.skipBad, "Import the good rows, and list the others."),
    checkField("Whole snapshot", boxes.full, "Delete the records that the file lacks, in the sources that it covers."),
    force,
  );
  return {
    element,
    update() {
      for (const [name, each] of Object.entries(boxes)) each.checked = work.switches[/** @type {keyof Switches} */ (name)];
      force.hidden = !work.switches.full;
      element.hidden = !work.preview || work.phase === "running" || work.phase === "done";
    },
  };
}

/** @param {Report} report */
function countChanges({ created, updated, deleted }) {
  return created + updated + deleted;
}

/**
 * @param {Report} report
 * @param {string} place
 */
function summaryOf(report, place) {
  const linked = report.acceptedSure?.added;
  return `Changed ${countOf(countChanges(report), "record")} of ${place}.${linked ? ` Linked ${countOf(linked, "sure suggestion")}.` : ""}`;
}

/**
 * @param {Plan} plan
 * @param {string} place
 * @param {() => void} run
 */
function confirmDeletions({ file, report }, place, run) {
  const records = countOf(report.deleted, "record");
  const listed = report.changes.filter(({ action }) => action === "delete");
  ask({
    title: `Delete ${records}?`,
    text: `As a whole snapshot, ${file.name} deletes what it lacks from ${place}. Importing a record again brings it back.`,
    submit: `Import, and delete ${records}`,
    danger: true,
    onSubmit: () => {},
    onDone: run,
  },
  h("div", { class: "import-deletions", role: "region", "aria-label": "Records to delete", tabindex: 0 },
    h("small", {}, firstOf(listed.length, report.deleted, "record")),
    h("ul", {}, listed.map(({ id, name }) => h("li", {}, h("code", {}, id), " ", h("bdi", {}, name)))),
  ));
}

/**
 * @param {Visit} visit
 * @param {Connection} connection
 * @param {Report} report
 */
function waysOn({ client }, { id, mode }, { acceptedSure }) {
  const search = addressOf("lookup", { connection: id });
  const askToMerge = () => {
    const reason = assign(reasonInput(), { value: "The catalog was imported" });
    const turnOn = async () => {
      /** @type {Connection} */
      const saved = await client.call(adminRoute(id, "merge"), { method: "PUT", body: { mode: "on", reason: reason.value } });
      toast(saved.mode === "on" ? `The merge is now on for ${id}.` : `Saved, but the merge stays ${saved.mode} for now.`);
    };
    ask({
      title: "Turn the merge on", submit: "Turn it on", onSubmit: turnOn, onDone: () => location.assign(search),
      text: "Users then get one priced row for each good, where the catalog holds it as several records. No record is changed, and Connections turns it off again.",
    }, field("Reason", reason));
  };
  return [
    h("a", { class: "button primary", href: search }, "Search the catalog"),
    mode !== "on" && button("Turn the merge on", askToMerge),
    Boolean(acceptedSure?.added) && h("a", { class: "button", href: addressOf("links", { connection: id, batch: acceptedSure?.batch }) }, "See the new links"),
  ];
}
