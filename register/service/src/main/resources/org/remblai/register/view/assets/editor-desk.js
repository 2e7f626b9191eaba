// The records that are being corrected, and all that can be done to them.
import { say } from "./remblai.js";
import { showExtras } from "./editor-extras.js";
import { Fields } from "./editor-fields.js";
import { History } from "./editor-history.js";
import { combine } from "./editor-merge.js";
import { OcrText } from "./editor-text.js";
import { annotate, around, cells, copy, extent, extras, grow, harvest, isBlank, isOneRecord, merge, recordLists, signature, split, takeReadings } from "./editor-tree.js";

/** Puts a blank item in a list, and gives it. */
function insert(list, at) {
  const added = grow(list.form.parts[0]);
  list.items.splice(at, 0, added);
  return added;
}

export class Desk {
  root;
  /** The system whose output the records began as. */
  origin = null;
  #form;
  #oneRecord;
  #cell;
  /** The cell that the mouse filled last, until another is entered by hand. */
  #mouseFilled = null;
  #history = new History();
  #fields;
  #text;
  #textElement = document.getElementById("text");
  #listener;

  /** @param listener has changed(), moved(record, field) and counted(counts) */
  constructor(worksheet, listener) {
    this.#form = worksheet.form;
    this.#oneRecord = isOneRecord(worksheet);
    this.#listener = listener;
    this.#fields = new Fields(document.getElementById("fields"), {
      entered: (cell) => this.#enter(cell),
      typed: (cell, text) => {
        this.#history.record(this.#snapshot, cell);
        // The service looks for the new text; the old place would make anything look printed.
        Object.assign(cell, { text, pin: null });
        this.#mouseFilled = null;
        listener.changed();
      },
    });
    this.#text = new OcrText(this.#textElement, worksheet.page, (picked, widens) => this.#fillByMouse(picked, widens));
    for (const byHand of ["pointerdown", "keydown"]) document.getElementById("fields").addEventListener(byHand, () => (this.#mouseFilled = null));
    this.#textElement.addEventListener("blur", () => this.#text.deselect());
  }

  /** Puts other records in place of these, which Undo brings back. */
  load(data, grounding, origin) {
    if (this.root) this.#history.record(this.#snapshot);
    const root = grow(this.#form, data, grounding);
    this.#fields.fit(root);
    this.#restore({ root, origin, at: 0 });
  }

  /** Shows new OCR of the page. */
  loadText(page) {
    this.#text.load(page);
    for (const cell of cells(this.root)) cell.pin = null;
  }

  /** Whether these are the records on the desk. */
  holds(data) {
    return signature(grow(this.#form, data)) === signature(this.root);
  }

  /** What these records and another draft have both changed since `base`, in different ways. */
  conflictsWith(base, theirs) {
    return combine(grow(this.#form, base), this.root, grow(this.#form, theirs.data)).conflicts;
  }

  /** Takes in another draft's changes since `base`. The cursor stays where it is, and Undo brings back what `side` gave up. */
  takeIn(base, theirs, side) {
    const [old, other] = [grow(this.#form, base), grow(this.#form, theirs.data, theirs.grounding)];
    const { selectionStart, selectionEnd } = this.#fields.input(this.#cell);
    const { root, conflicts, successor } = combine(old, this.root, other, side);
    if (conflicts.length && side !== "mine") this.#history.record(this.#snapshot);
    this.#history.rebase((earlier) => combine(old, earlier, other).root);
    const cell = successor(this.#cell) ?? cells(root)[this.position] ?? cells(root)[0];
    const unchanged = cell.text === this.#cell.text;
    this.#mouseFilled &&= successor(this.#mouseFilled);
    Object.assign(this, { root, origin: this.origin ?? theirs.corrected_from });
    this.#redraw(cell);
    if (unchanged && !this.#picking) this.#fields.input(cell).setSelectionRange?.(selectionStart, selectionEnd);
  }

  /** The number of the current cell. */
  get position() {
    return cells(this.root).indexOf(this.#cell);
  }

  /** @param nodes given when the report answers a save of what they were harvested into */
  annotate(report, nodes) {
    if (nodes) takeReadings(nodes, report.draft.data);
    annotate(this.root, nodes ?? harvest(this.root).nodes, report);
    this.#fields.mark();
    this.#count();
    this.#locate();
  }

  undo() {
    this.#travel(this.#history.undo(this.#snapshot));
  }

  redo() {
    this.#travel(this.#history.redo(this.#snapshot));
  }

  /** Adds a record (depth 0) or an inner item (-1); while text is selected, a record goes where that text is. */
  add(depth) {
    const { list, item } = this.#around(depth);
    const selected = depth === 0 && this.#picking && this.#text.selection();
    const before = selected ? list.items.findLastIndex((other) => extent(other)?.start <= selected.start) : list.items.indexOf(item);
    this.#edit(() => {
      if (isBlank(list)) list.items = [];
      return cells(insert(list, before + 1))[0];
    });
  }

  remove(depth) {
    const { list, item } = this.#around(depth, true);
    this.#edit(() => {
      const at = list.items.indexOf(item);
      list.items.splice(at, 1, ...(list.items.length === 1 ? [grow(list.form.parts[0])] : []));
      return cells(list.items[at] ?? list.items.at(-1))[0];
    });
  }

  split() {
    const { list, item } = this.#around(0, true);
    const offset = this.#fields.input(this.#cell).selectionStart ?? 0;
    this.#edit(() => {
      const rest = split(item, this.#cell, offset);
      list.items.splice(list.items.indexOf(item) + 1, 0, rest);
      return cells(rest)[0];
    });
  }

  merge() {
    const { list, item } = this.#around(0, true);
    const at = list.items.indexOf(item);
    if (at === list.items.length - 1) throw new Error("this is the last record; go to the first of the two to merge");
    this.#edit(() => {
      list.items.splice(at, 2, merge(item, list.items[at + 1]));
      return cells(list.items[at])[0];
    });
  }

  focus(cell = this.#cell) {
    this.#fields.input(cell).focus({ preventScroll: true });
    this.#enter(cell);
  }

  stepRecord(step) {
    const [{ list, item } = {}] = around(this.root, this.#cell);
    const other = list?.items[list.items.indexOf(item) + step];
    const all = cells(this.root);
    this.focus(other ? (cells(other).find((cell) => cell.form === this.#cell.form) ?? cells(other)[0]) : all[this.position + step]);
  }

  /** Goes to the next value that breaks the schema, and says whether there is one. */
  nextProblem() {
    const all = cells(this.root);
    const faulty = [...all.slice(this.position + 1), ...all].find((cell) => cell.fault);
    this.focus(faulty);
    return faulty !== undefined;
  }

  /** Goes to the text: to the field's own words, or to those after the fields before it. */
  pick() {
    const earlier = cells(this.root).slice(0, this.position).findLast((cell) => extent(cell));
    const own = this.#cell.places.find((place) => place.own);
    if (!this.#text.select(own ?? { start: earlier ? extent(earlier).end : 0 })) throw new Error("the page has no text; type the value");
    this.#enterText();
  }

  /** Goes to unclaimed words, and to the field printed before them, or to an empty one after that. */
  pickUnclaimed() {
    const from = this.#picking ? this.#text.selection()?.end : extent(this.#record)?.start;
    if (!this.#text.selectUnclaimed(from ?? 0)) throw new Error("every word of the page is claimed");
    const { start } = this.#text.selection();
    const all = cells(this.root);
    const before = all.findLastIndex((cell) => cell.places.some((place) => place.home && place.start < start));
    this.#enterText();
    if (before >= 0) this.#enter(all[before + 1]?.text === "" ? all[before + 1] : all[before]);
  }

  moveSelection(key, extend) {
    const moved = this.#text.move(key, extend);
    if (moved) this.#locate();
    return moved;
  }

  fill() {
    const picked = this.#text.selection();
    if (!picked) return;
    this.#put(picked);
    this.#text.select({ start: picked.end });
    this.skip(1);
  }

  append() {
    const picked = this.#text.selection();
    if (picked) this.#put({ value: `${this.#cell.text} ${picked.value}`.trim() });
  }

  /** Takes another field of the record. Past its end the text is left, lest the next record be overwritten. */
  skip(step) {
    const own = cells(this.#record);
    const next = own[own.indexOf(this.#cell) + step];
    if (next) this.#enter(next);
    else this.focus();
  }

  get #picking() {
    return document.activeElement === this.#textElement;
  }

  get #record() {
    return around(this.root, this.#cell)[0]?.item ?? this.root;
  }

  /** The record, or the inner item, that holds the cell; or else the last of the nearest such list. */
  #around(depth, strictly = false) {
    const lists = around(this.root, this.#cell);
    if (this.#oneRecord && depth === 0) throw new Error("the whole page is one record; add or delete an item instead");
    const holding = depth === 0 ? lists[0] : lists.slice(this.#oneRecord ? 0 : 1).at(-1);
    if (holding) return holding;
    const [list] = strictly || (depth !== 0 && !lists.length && !this.#oneRecord) ? [] : recordLists(this.#record);
    if (!list) throw new Error(depth === 0 ? "this field is in no list of records" : "this field is in no list within a record");
    return { list, item: list.items.at(-1) };
  }

  /** Once a record's last field is filled, the next selection begins another record. */
  #fillByMouse(picked, widens) {
    if (widens && cells(this.root).includes(this.#mouseFilled)) {
      this.#enter(this.#mouseFilled);
    } else if (this.#cell === this.#mouseFilled) {
      const [{ list, item } = {}] = around(this.root, this.#cell);
      if (!list) return say(new Error("that was the last field; click a field to fill it again"));
      const at = list.items.indexOf(item) + 1;
      if (!list.items[at] || !isBlank(list.items[at])) this.#edit(() => cells(insert(list, at))[0]);
      else this.#enter(cells(list.items[at])[0]);
    }
    this.#put(picked);
    this.#mouseFilled = this.#cell;
    this.skip(1);
    this.focus();
  }

  #put({ value, start, end }) {
    const pin = end ? { status: "grounded", start, end } : null;
    this.#edit(() => Object.assign(this.#cell, { text: value, pin, places: pin ? [{ start, end, own: true, home: true }] : [] }));
  }

  #removeExtras(some) {
    this.#edit(() => {
      for (const { group, key } of some) group.rest = group.rest.filter(([other]) => other !== key);
      return this.#cell;
    });
  }

  /** Makes a change, which gives the cell to go on from. */
  #edit(change) {
    this.#history.record(this.#snapshot);
    this.#redraw(change());
    this.#listener.changed();
  }

  #snapshot = () => ({ root: copy(this.root), origin: this.origin, at: this.position });

  #travel(state) {
    if (!state) return;
    this.#restore(state);
    this.#listener.changed();
  }

  #restore({ root, origin, at }) {
    Object.assign(this, { root, origin });
    this.#redraw(cells(root)[at] ?? cells(root)[0]);
  }

  #redraw(cell) {
    this.#cell = cell;
    this.#fields.draw(this.root);
    showExtras(document.getElementById("extras"), extras(this.root), (some) => this.#removeExtras(some));
    this.#count();
    if (this.#picking) this.#enter(cell);
    else this.focus(cell);
  }

  #enterText() {
    this.#textElement.focus({ preventScroll: true });
    this.#locate();
  }

  #enter(cell) {
    this.#cell = cell;
    this.#fields.show(cell);
    this.#locate();
  }

  #locate() {
    const selected = this.#picking && this.#text.selection();
    const field = this.#cell.places.filter((place) => place.own);
    const record = extent(this.#record === this.root ? this.#cell : this.#record);
    this.#text.show(record, field, !selected);
    this.#listener.moved(selected || record, selected ? [selected] : field);
  }

  #count() {
    const all = cells(this.root);
    this.#listener.counted({
      unclaimed: this.#text.claim(all.flatMap((cell) => cell.places)),
      problems: all.filter((cell) => cell.fault).length,
    });
  }
}
