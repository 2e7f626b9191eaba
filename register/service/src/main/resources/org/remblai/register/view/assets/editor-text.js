// The OCR text: what no value claims, where the current record is, and a selection of whole words
// that the keyboard moves. Offsets from outside count code points, as the service's do.

import { layOut } from "./editor-tables.js";

const UNSPACED = "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}";
const WORD = new RegExp(`[${UNSPACED}]\\p{M}*|(?:[^\\s,;、，${UNSPACED}]|(?<=\\d),(?=\\d))+`, "gu");

export class OcrText {
  #element;
  #text;
  /** The UTF-16 index of each code point, and of the end. */
  #indices;
  #nodes;
  #words;
  #unclaimed = [];
  #anchor;
  #head;

  /** @param picked takes the value and the place of what the mouse selects, and whether it widens the last selection */
  constructor(element, page, picked) {
    this.#element = element;
    this.load(page);
    let last = null;
    element.addEventListener("mouseup", ({ detail: clicks }) => {
      const selection = getSelection();
      // A triple click has been a double click first, and that may have scrolled the text.
      const widens = clicks > 2 && last !== null;
      last = widens ? this.#lineAround(last) : this.#placeOf(selection);
      if (!last) return;
      selection.removeAllRanges();
      picked(this.#picking(last), widens);
    });
  }

  load(page) {
    const { text } = page;
    this.#indices = [0];
    this.#anchor = this.#head = 0;
    this.#text = text;
    for (const character of text) this.#indices.push(this.#indices.at(-1) + character.length);
    const offsets = new Map(this.#indices.map((index, offset) => [index, offset]));
    this.#words = [...text.matchAll(WORD)].map(({ 0: word, index }) => ({
      start: offsets.get(index),
      end: offsets.get(index + word.length),
      telling: /[\p{L}\p{N}]/u.test(word),
    }));
    this.#nodes = layOut(this.#element, page, this.#indices);
  }

  /** Highlights the words that none of these places touches, and gives their number. */
  claim(places) {
    const claimed = new Uint8Array(this.#indices.length);
    for (const { start, end } of places) claimed.fill(1, start, end);
    this.#unclaimed = this.#words.filter((word) => word.telling && !claimed.subarray(word.start, word.end).includes(1));
    const runs = [];
    for (const { start, end } of this.#unclaimed) {
      if (runs.length && /^[^\p{L}\p{N}\n\t]*$/u.test(this.#slice(runs.at(-1).end, start))) runs.at(-1).end = end;
      else runs.push({ start, end });
    }
    this.#highlight("unclaimed", runs);
    return this.#unclaimed.length;
  }

  show(record, field, scroll) {
    this.#highlight("record", record ? [record] : []);
    this.#highlight("field", field);
    if (record && scroll) this.#reveal(record);
  }

  /** Selects a place, or else the phrase that follows an offset. False if there is no word. */
  select({ start, end }) {
    if (!this.#words.length) return false;
    const first = this.#words.findIndex((word) => (end ? word.end > start : word.start >= start && word.telling));
    this.#anchor = first < 0 ? this.#words.length - 1 : first;
    this.#moveTo(end ? this.#words.findLastIndex((word) => word.start < end) : this.#phraseEnd(this.#anchor), true);
    return true;
  }

  /** Selects the first unclaimed phrase from an offset on, going round. False if there is none. */
  selectUnclaimed(offset) {
    const word = this.#unclaimed.find(({ start }) => start >= offset) ?? this.#unclaimed[0];
    return word !== undefined && this.select({ start: word.start });
  }

  deselect() {
    this.#highlight("picked", []);
  }

  /** The selected words: their value, and their place. Null on a page with none. */
  selection() {
    const [first, last] = [this.#anchor, this.#head].sort((a, b) => a - b).map((i) => this.#words[i]);
    return first ? this.#picking({ start: first.start, end: last.end }) : null;
  }

  /** Moves or extends the selection, and says whether the key was one that does. */
  move(key, extend) {
    const line = (i) => this.#text.lastIndexOf("\n", this.#indices[this.#words[i].start]);
    const edge = (i, step) => (this.#words[i + step] && line(i + step) === line(i) ? edge(i + step, step) : i);
    const target = {
      ArrowLeft: () => (extend ? this.#head : Math.min(this.#head, this.#anchor)) - 1,
      ArrowRight: () => (extend ? this.#head : Math.max(this.#head, this.#anchor)) + 1,
      ArrowUp: () => edge(Math.max(edge(this.#head, -1) - 1, 0), -1),
      ArrowDown: () => edge(this.#head, 1) + 1,
      Home: () => edge(this.#head, -1),
      End: () => edge(this.#head, 1),
    }[key];
    if (target && this.#words.length) this.#moveTo(target(), extend);
    return target !== undefined;
  }

  #placeOf(selection) {
    if (selection.isCollapsed) return null;
    const { startContainer, startOffset, endContainer, endOffset } = selection.getRangeAt(0);
    const [first, last] = [startContainer, endContainer].map((container) => this.#nodes.find(({ node }) => node === container));
    if (!first || !last) return null;
    return { start: this.#indices.indexOf(first.start + startOffset), end: this.#indices.indexOf(last.start + endOffset) };
  }

  /** Its line or, in a table, its cell. */
  #lineAround({ start }) {
    const at = this.#indices[start];
    const { node, start: first } = this.#nodes.findLast((each) => each.start <= at);
    const from = node.data.lastIndexOf("\n", at - first - 1) + 1;
    const to = node.data.indexOf("\n", at - first);
    return { start: this.#indices.indexOf(first + from), end: this.#indices.indexOf(first + (to < 0 ? node.length : to)) };
  }

  #moveTo(word, extend) {
    this.#head = Math.max(0, Math.min(word, this.#words.length - 1));
    if (!extend) this.#anchor = this.#head;
    const place = this.selection();
    this.#highlight("picked", [place]);
    this.#reveal(place);
  }

  /** A phrase runs to a comma, a colon, a number's full stop, a cell's end, or the end of a line that has no hyphen. */
  #phraseEnd(i) {
    const [word, next] = [this.#words[i], this.#words[i + 1]];
    const printed = next && this.#slice(word.start, next.start);
    return next && !/(?:\d\.|:|[,;、，])\s*$|[^-¬\s]\s*\n|\t/u.test(printed) ? this.#phraseEnd(i + 1) : i;
  }

  #picking({ start, end }) {
    const value = this.#slice(start, end)
      .replace(/[-¬\u00ad]\s*\n\s*(?=\p{Ll})/gu, "")
      .replace(/-\s*\n\s*/g, "-")
      .replace(/\s+/g, " ")
      .replace(/^[ ,;]+|[ ,;]+$|(?<=\d)\.$/g, "");
    return { value: value.normalize(), start, end };
  }

  #slice(start, end) {
    return this.#text.slice(this.#indices[start], this.#indices[end]);
  }

  #range({ start, end }) {
    const range = new Range();
    const [from, to] = [start, end].map((offset) => this.#indices[offset] ?? this.#text.length);
    const first = this.#nodes.findLast((each) => each.start <= from);
    const last = this.#nodes.findLast((each) => each.start < to) ?? first;
    range.setStart(first.node, from - first.start);
    range.setEnd(last.node, to - last.start);
    return range;
  }

  #highlight(name, places) {
    const highlight = new Highlight(...places.map((place) => this.#range(place)));
    highlight.priority = ["record", "unclaimed", "field", "picked"].indexOf(name);
    CSS.highlights.set(name, highlight);
  }

  #reveal(place) {
    const pane = this.#element.closest(".scrolls");
    const [shown, wanted] = [pane.getBoundingClientRect(), this.#range(place).getBoundingClientRect()];
    const margin = shown.height / 6;
    if (wanted.top < shown.top + margin || wanted.bottom > shown.bottom - margin) {
      pane.scrollTop += wanted.top - shown.top - shown.height / 3;
    }
  }
}
