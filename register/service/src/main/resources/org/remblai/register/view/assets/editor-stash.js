// What has not reached the server yet, in the browser's own storage. Each opening of a page has a
// key of its own, so that two tabs do not write over each other.
import { exactly } from "./editor-tree.js";

export class Stash {
  #page;
  #key;

  /** @param page names the page, and holds no space */
  constructor(page) {
    this.#page = page;
    this.#key = `${page} ${Date.now()} ${Math.random()}`;
  }

  /** Keeps this work in place of the last, or none. Says whether it could. */
  keep(work) {
    return stored((storage) => {
      if (work) storage.setItem(this.#key, JSON.stringify(work));
      else storage.removeItem(this.#key);
      return true;
    });
  }

  /** The work that other openings left, the oldest first. `forget` removes one, unless its tab has gone on since. */
  left() {
    const read = (storage, key) => {
      const text = storage.getItem(key);
      return { ...JSON.parse(text, exactly), forget: () => storage.getItem(key) === text && storage.removeItem(key) };
    };
    return stored((storage) => Object.keys(storage).filter((key) => key.split(" ")[0] === this.#page).sort().map((key) => read(storage, key))) ?? [];
  }
}

/** The storage may be full or forbidden; saving to the server goes on without it. */
function stored(action) {
  try {
    return action(localStorage);
  } catch {
    return null;
  }
}
