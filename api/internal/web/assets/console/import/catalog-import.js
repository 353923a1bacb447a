/** @import { Mapping, Plan, Preview, Progress, Reading, Report, Switches } from "./types.js" */
import { adminRoute } from "../address.js";
import { messageOf } from "../messages.js";
import { clientOfThisSession } from "../session.js";
import { followImport, uploadOf } from "./requests.js";

/** @type {Switches} */
const noSwitches = { skipBad: false, full: false, force: false };

/** Arrow keys in a list, like typing, make a change with each key. */
const editingPause = 300;

/** @param {Partial<Mapping> | null} [mapping] */
function readingOf(mapping) {
  const { map, set, system = "", sheet = "", encoding = "", decimal = "", source = "" } = mapping ?? {};
  return { map: { ...map }, set: { ...set }, system, sheet, encoding, decimal, source };
}

/** One file on its way into a connection. Each edit withdraws the plan, and asks for a new one. */
export class CatalogImport {
  /** @type {File | undefined} */
  file;
  /** @type {Reading} */
  reading = readingOf();
  switches = noSwitches;
  /** The saved mapping that the reading was taken from, and whether it has been edited since. */
  saved = { name: "", isEdited: false };
  /** Why no saved mapping was taken, although some have the file's columns. */
  doubt = "";
  /** @type {"empty" | "reading" | "checking" | "checked" | "failed" | "running" | "stopped" | "done"} */
  phase = "empty";
  /** @type {Preview | undefined} It stays while the next is on its way. */
  preview;
  /** @type {Plan | undefined} */
  plan;
  /** @type {Report | undefined} */
  result;
  /** @type {Progress | undefined} */
  progress;
  /** Why the phase is failed or stopped, or why there is no file. */
  failure = "";
  /** Counts the times that the reading was replaced as a whole, after which the controls must follow it. */
  resets = 0;

  onChange = () => {};
  onProgress = () => {};

  #client = clientOfThisSession();
  #connection;
  #work = new AbortController();
  /** @type {Reading | undefined} the reading that the preview is of */
  #previewed;
  #wantsSaved = false;

  /** @param {string} connection */
  constructor(connection) {
    this.#connection = connection;
  }

  /**
   * @param {File} chosen
   * @param {number} maxBytes
   */
  async choose(chosen, maxBytes) {
    if (this.phase === "running") return;
    const signal = this.#begin("reading");
    Object.assign(this, { file: undefined, preview: undefined, switches: noSwitches });
    this.#adopt(null);
    this.onChange();
    // A copy is sent, since the file on disk may be saved anew between its dry run and its import.
    const content = chosen.size > maxBytes ? null : await chosen.arrayBuffer().catch(() => null);
    if (signal.aborted) return;
    if (!content) {
      const cause = chosen.size > maxBytes ? `is over ${maxBytes >> 20} MB. Split it, or import it at the command line` : "could not be read";
      return this.#enter("empty", `${chosen.name} ${cause}.`);
    }
    this.file = new File([content], chosen.name);
    this.#wantsSaved = true;
    await this.check();
  }

  /** @param {Partial<Reading>} edit */
  edit(edit) {
    this.reading = { ...this.reading, ...edit };
    this.saved.isEdited = true;
    this.#wantsSaved = false;
    return this.check(editingPause);
  }

  /** @param {Partial<Switches>} edit */
  setSwitches(edit) {
    this.switches = { ...this.switches, ...edit };
    this.switches.force &&= this.switches.full;
    return this.check();
  }

  /** @param {Mapping | null} mapping null reads the file as it is recognised */
  use(mapping) {
    this.#adopt(mapping);
    return this.check();
  }

  /** Previews the file if its reading has changed, and then makes the dry run. */
  async check(pause = 0) {
    const { file } = this;
    if (!file || this.phase === "running") return;
    const signal = this.#begin(this.#previewed === this.reading ? "checking" : "reading");
    this.onChange();
    if (pause) await new Promise((resume) => setTimeout(resume, pause));
    try {
      if (this.#previewed !== this.reading) await this.#loadPreview(file, signal);
      signal.throwIfAborted();
      if (this.preview?.fault) return this.#enter("checked");
      this.#enter("checking");
      const options = { ...this.reading, ...this.switches };
      const report = await this.#follow(["import", "dry-run"], uploadOf(file, options), signal);
      signal.throwIfAborted();
      this.plan = { file, options, report };
      this.#enter("checked");
    } catch (error) {
      if (!signal.aborted) this.#enter("failed", messageOf(error));
    }
  }

  /** @param {Plan} plan is run only while it is the one that is shown */
  async run(plan) {
    if (plan !== this.plan) return;
    const signal = this.#begin("running");
    this.onChange();
    /** @param {Event} event */
    const holdTab = (event) => event.preventDefault();
    addEventListener("beforeunload", holdTab);
    try {
      const options = { ...plan.options, maxDeleted: plan.options.full && plan.report.deleted };
      this.result = await this.#follow(["import"], uploadOf(plan.file, options), signal);
      if (this.result.refusal) this.#enter("failed", `Nothing was written: ${this.result.refusal.detail}`);
      else this.#enter("done");
    } catch (error) {
      this.#enter("stopped", signal.aborted ? "You stopped it." : messageOf(error));
    } finally {
      removeEventListener("beforeunload", holdTab);
    }
  }

  /** Ends the request that is under way. */
  stop() {
    this.#work.abort();
  }

  /**
   * @param {File} file
   * @param {AbortSignal} signal
   */
  async #loadPreview(file, signal) {
    const body = uploadOf(file, { ...this.reading, useSaved: this.#wantsSaved });
    /** @type {Preview} */
    const preview = await this.#client.call(adminRoute(this.#connection, "import", "preview"), { method: "POST", body, signal });
    signal.throwIfAborted();
    // From here on the mapping's options are sent, not its name: someone may save another under that.
    if (preview.savedMapping) this.#adopt(preview.savedMapping);
    if (preview.savedMappingDoubt) this.doubt = preview.savedMappingDoubt;
    this.#wantsSaved = false;
    this.#previewed = this.reading;
    this.preview = preview;
  }

  /**
   * @param {string[]} route
   * @param {FormData} body
   * @param {AbortSignal} signal
   */
  #follow(route, body, signal) {
    return followImport(this.#client, adminRoute(this.#connection, ...route), {
      body, signal,
      onProgress: (progress) => {
        this.progress = progress;
        this.onProgress();
      },
    });
  }

  /** @param {Mapping | null} mapping */
  #adopt(mapping) {
    this.reading = readingOf(mapping);
    this.saved = { name: mapping?.name ?? "", isEdited: false };
    this.#wantsSaved = false;
    this.doubt = "";
    this.resets++;
  }

  /**
   * Abandons earlier work, so that its answer cannot overwrite a newer one.
   * @param {CatalogImport["phase"]} phase
   */
  #begin(phase) {
    this.stop();
    this.#work = new AbortController();
    Object.assign(this, { phase, plan: undefined, result: undefined, progress: undefined, failure: "" });
    return this.#work.signal;
  }

  /** @param {CatalogImport["phase"]} phase */
  #enter(phase, failure = "") {
    Object.assign(this, { phase, failure });
    this.onChange();
  }
}
