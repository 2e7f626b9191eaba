// Undo and redo, by whole states.

const DEPTH = 200;
const TYPING_PAUSE_MS = 1000;

export class History {
  #past = [];
  #future = [];
  #typing = null;

  /** Called before a change. Keystrokes in one cell that follow closely make one step. */
  record(snapshot, typedIn = null) {
    const continues = typedIn && this.#typing?.cell === typedIn && Date.now() - this.#typing.at < TYPING_PAUSE_MS;
    if (!continues) this.#past = [...this.#past.slice(-DEPTH), snapshot()];
    this.#typing = { cell: typedIn, at: Date.now() };
    this.#future = [];
  }

  /** Has each state take in someone else's change when it is returned to, so that Undo leaves their work alone. */
  rebase(change) {
    for (const state of [...this.#past, ...this.#future]) (state.pending ??= []).push(change);
  }

  /** The state to go back to, if any. */
  undo(snapshot) {
    return this.#move(this.#past, this.#future, snapshot);
  }

  redo(snapshot) {
    return this.#move(this.#future, this.#past, snapshot);
  }

  #move(from, to, snapshot) {
    this.#typing = null;
    if (from.length) to.push(snapshot());
    const state = from.pop();
    return state && { ...state, root: (state.pending ?? []).reduce((root, change) => change(root), state.root) };
  }
}
