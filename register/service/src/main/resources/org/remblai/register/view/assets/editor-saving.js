// Keeps the draft on the server. What has not reached it yet waits in the browser's own storage,
// so that a reload, a closed tab or a service that is down loses nothing.
import { api } from "./remblai.js";
import { Stash } from "./editor-stash.js";
import { exactly } from "./editor-tree.js";

const PAUSE_MS = 300;
const RETRY_MS = 3000;

export class Saving {
  #route;
  #listener;
  #stash;
  /** The draft that the writer has seen: its version, its data and the digest of its truth. */
  #base;
  #waiting = null;
  /** The data of saves that got no answer, and may have arrived. */
  #unanswered = [];
  #conflict = false;
  #timer;
  #queue = Promise.resolve();

  /**
   * @param route gives the address of the draft, or of something below it
   * @param listener has state(name, error), saved(report, nodes) and overtaken(base, theirs, report)
   */
  constructor(route, listener) {
    this.#route = route;
    this.#listener = listener;
    this.#stash = new Stash(route("draft"));
    addEventListener("beforeunload", (event) => {
      if (this.#waiting && !this.#keep()) event.preventDefault();
    });
  }

  /** The server's report, and what this browser's tabs had not saved, each with the data that it began from. */
  async open() {
    const report = await this.#call("GET");
    const { draft } = report;
    this.#adopt(draft);
    const unsaved = this.#stash.left().map(({ base, content, unanswered, forget }) => {
      this.#unanswered.push(...unanswered);
      const current = unanswered.includes(JSON.stringify(draft.data)) || (base.version === draft.version && base.truth === draft.truth);
      return { base: current ? draft.data : base.data, content, forget };
    });
    return { report, unsaved };
  }

  /** Saves this soon. The nodes come back with the report, unless a later change overtakes it. */
  change(content, nodes) {
    this.#waiting = { content, nodes };
    this.#keep();
    if (!this.#conflict) this.#listener.state("saving");
    this.#later(PAUSE_MS);
  }

  /** Makes the draft the page's truth if, once saved, it is still `asSeen()`. Says whether it did. */
  complete(asSeen) {
    return this.#inTurn(async () => {
      await this.#save();
      if (this.#waiting || this.#conflict || !asSeen()) return false;
      try {
        this.#adopt((await this.#call("POST", "/complete", { version: this.#base.version })).draft);
      } catch (error) {
        if (error.status !== 409) throw error;
        this.examine(await this.#call("GET"));
        return false;
      }
      this.#listener.state(this.#waiting ? "saving" : "complete");
      return true;
    });
  }

  /** Says whether a report holds someone else's draft or newer truth. If so, saving waits for `settle`. */
  examine(report) {
    const { draft, newer_truth: newer } = report;
    const overtaken = draft.version !== this.#base.version || draft.truth !== this.#base.truth;
    if (!overtaken && !newer) return false;
    this.#conflict = true;
    if (overtaken) this.#listener.overtaken(this.#base.data, draft, report);
    else this.#listener.overtaken(report.older_truth, { version: draft.version, truth: newer.digest, data: newer.data });
    return true;
  }

  /** The other side's work has been merged. What waited is dropped; a change then saves the result. */
  settle(theirs) {
    this.#adopt(theirs);
    this.#conflict = false;
    this.#waiting = null;
    this.#keep();
  }

  async #save() {
    while (this.#waiting && !this.#conflict) {
      const work = this.#waiting;
      const report = await this.#send(work.content);
      if (!report) continue;
      this.#adopt(report.draft);
      if (this.#waiting === work) this.#waiting = null;
      this.#keep();
      if (!this.examine(report) && !this.#waiting) this.#listener.saved(report, work.nodes);
    }
  }

  /** Null if the server's draft had moved on, whether by an unanswered save or by someone else's. */
  async #send(content) {
    this.#unanswered = [...new Set([...this.#unanswered, JSON.stringify(content.data)])];
    this.#keep();
    try {
      return await this.#call("PUT", "", {}, { ...this.#base, ...content });
    } catch (error) {
      if (error.status !== 409) throw error;
      const latest = await this.#call("GET");
      if (this.#unanswered.includes(JSON.stringify(latest.draft.data))) this.#adopt(latest.draft);
      else this.examine(latest);
      return null;
    }
  }

  #adopt({ version, truth, data }) {
    this.#base = { version, truth, data };
    this.#unanswered = [];
  }

  #later(delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(async () => {
      try {
        await this.#inTurn(() => this.#save());
      } catch (error) {
        this.#listener.state("unsaved", error);
        if (!(error.status < 500)) this.#later(RETRY_MS);
      }
    }, delay);
  }

  /** One request at a time, since each needs the version that the last one gave. */
  #inTurn(work) {
    const result = this.#queue.then(work);
    this.#queue = result.catch(() => {});
    return result;
  }

  #call(method, below = "", query = {}, body = undefined) {
    return api(method, this.#route(`draft${below}`, query), body, exactly);
  }

  #keep() {
    return this.#stash.keep(this.#waiting && { base: this.#base, content: this.#waiting.content, unanswered: this.#unanswered });
  }
}
