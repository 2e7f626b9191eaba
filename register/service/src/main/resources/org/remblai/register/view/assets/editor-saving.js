// Keeps the draft on the server. What has not reached it yet waits in the browser's own storage,
// so that a reload, a closed tab or a service that is down loses nothing.
import { api } from "./remblai.js";
import { exactly } from "./editor-tree.js";

const PAUSE_MS = 300;
const RETRY_MS = 3000;

export class Saving {
  #route;
  #listener;
  /** The version of the draft and the digest of the truth that the writer has seen. */
  #base;
  #waiting = null;
  /** The data of saves that got no answer, and may have arrived. */
  #unanswered = [];
  #conflict = false;
  #timer;
  #queue = Promise.resolve();

  /**
   * @param route gives the address of the draft, or of something below it
   * @param listener has state(name, error), saved(report, nodes) and conflict(theirs)
   */
  constructor(route, listener) {
    this.#route = route;
    this.#listener = listener;
    addEventListener("beforeunload", (event) => {
      if (this.#waiting && !this.#stash()) event.preventDefault();
    });
  }

  /** The server's report, and what this browser had not saved when it last had the page open. */
  async open() {
    const report = await this.#call("GET");
    const left = this.#stored((storage, key) => JSON.parse(storage.getItem(key), exactly));
    const { version, truth } = left?.base ?? report.draft;
    this.#base = { version, truth };
    this.#unanswered = left?.unanswered ?? [];
    return { report, unsaved: left?.content };
  }

  /** Saves this soon. The nodes come back with the report, unless a later change overtakes it. */
  change(content, nodes) {
    this.#waiting = { content, nodes };
    this.#stash();
    if (!this.#conflict) this.#listener.state("saving");
    this.#later(PAUSE_MS);
  }

  /** Makes the draft the page's truth, and says whether it did. */
  complete() {
    return this.#inTurn(async () => {
      await this.#save();
      if (this.#waiting || this.#conflict) return false;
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

  /** Raises a conflict if a report holds someone else's draft or newer truth, and says whether. */
  examine({ draft, newer_truth: newer }) {
    const overtaken = draft.version !== this.#base.version || draft.truth !== this.#base.truth;
    if (!overtaken && !newer) return false;
    this.#conflict = true;
    this.#listener.state("conflict");
    this.#listener.conflict(overtaken ? draft : { version: draft.version, truth: newer.digest, data: newer.data });
    return true;
  }

  /** The writer has seen the other side's work, and the next change takes its place. */
  settle(theirs) {
    this.#adopt(theirs);
    this.#conflict = false;
  }

  async #save() {
    while (this.#waiting && !this.#conflict) {
      const work = this.#waiting;
      const report = await this.#send(work.content);
      if (!report) continue;
      this.#adopt(report.draft);
      if (this.#waiting === work) this.#waiting = null;
      this.#stash();
      if (!this.examine(report) && !this.#waiting) this.#listener.saved(report, work.nodes);
    }
  }

  /** Null if the server's draft had moved on, whether by an unanswered save or by someone else's. */
  async #send(content) {
    this.#unanswered = [...new Set([...this.#unanswered, JSON.stringify(content.data)])];
    this.#stash();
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

  #adopt({ version, truth }) {
    this.#base = { version, truth };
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

  #stash() {
    return this.#stored((storage, key) => {
      const left = { base: this.#base, content: this.#waiting?.content, unanswered: this.#unanswered };
      if (this.#waiting) storage.setItem(key, JSON.stringify(left));
      else storage.removeItem(key);
      return true;
    });
  }

  /** The storage may be full or forbidden; saving to the server goes on without it. */
  #stored(action) {
    try {
      return action(localStorage, this.#route("draft"));
    } catch {
      return null;
    }
  }
}
