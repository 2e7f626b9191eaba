// Draws the tree as fields: narrow records as the rows of a table, and all else as a form.
import { el } from "./remblai.js";
import { cells, children, isCellForm, recordLists, textOf } from "./editor-tree.js";

const MOST_COLUMNS = 6;

const label = (form) => form.key.replaceAll("_", " ");
const leaves = (form) => (isCellForm(form) ? [form] : form.parts.flatMap(leaves));
const isTable = (list) => leaves(list.form).length <= MOST_COLUMNS;
const inputsIn = (element) => [...element.querySelectorAll("textarea, select")];

/** How many parts a node has at each depth. Nodes with one outline are drawn alike. */
const outline = (node) => `(${children(node).map(outline).join("")})`;
/** All that lies outside the lists of records. */
const frame = (node) => (node.members ? node.members.map(frame) : (node.text ?? null));

export class Fields {
  #container;
  #frame;
  #inputs = new Map();
  #cells = new Map();
  #widths = new Map();

  /** @param listener has entered(cell) and typed(cell, text) */
  constructor(container, listener) {
    this.#container = container;
    container.addEventListener("focusin", ({ target }) => this.#cells.has(target) && listener.entered(this.#cells.get(target)));
    container.addEventListener("click", ({ target }) => {
      if (!target.matches(".instead")) return;
      const input = target.parentElement.firstChild;
      input.value = target.textContent;
      input.focus();
      input.dispatchEvent(new Event("input", { bubbles: true }));
    });
    container.addEventListener("input", ({ target }) => listener.typed(this.#cells.get(target), target.value));
  }

  /** Gives each column room for its usual text. Not done at each change, lest the table jump. */
  fit(root) {
    this.#frame = null;
    const filled = cells(root).filter((cell) => cell.text);
    for (const form of leaves(root.form)) {
      const lengths = filled.filter((cell) => cell.form === form).map((cell) => cell.text.length).sort((a, b) => a - b);
      const usual = lengths[Math.floor(lengths.length * 0.9)] ?? 14;
      this.#widths.set(form, Math.min(Math.max(usual, form.key.length) + 5, 30));
    }
  }

  draw(root) {
    const outside = JSON.stringify(frame(root));
    if (outside !== this.#frame) this.#container.replaceChildren(this.#form(root));
    this.#frame = outside;
    const drawn = this.#container.querySelectorAll("ol:not(ol ol)");
    recordLists(root).forEach((list, i) => this.#mend(drawn[i], list));
    const inputs = inputsIn(this.#container);
    this.#inputs = new Map(cells(root).map((cell, i) => [cell, inputs[i]]));
    this.#cells = new Map([...this.#inputs].map(([cell, input]) => [input, cell]));
    for (const [cell, input] of this.#inputs) if (input.value !== cell.text) input.value = cell.text;
    this.mark();
  }

  /** Shows what the service said of each cell. */
  mark() {
    for (const [cell, input] of this.#inputs) {
      input.setAttribute("aria-invalid", Boolean(cell.fault));
      input.classList.toggle("unprinted", Boolean(cell.unprinted));
      input.title = cell.fault ?? (cell.unprinted ? "Not found in the OCR text" : cell.form.description);
      const note = cell.fault ?? (cell.given.read && cell.given.text === cell.text ? `Read as ${[cell.given.value].flat().map(textOf).join(", ")}` : "");
      if (input.nextSibling.textContent !== note) input.nextSibling.textContent = note;
    }
  }

  input(cell) {
    return this.#inputs.get(cell);
  }

  /** Marks the cell and its record, which stay marked while the focus is in the text. */
  show(cell) {
    const input = this.input(cell);
    for (const marked of this.#container.querySelectorAll(".current")) marked.classList.remove("current");
    input.classList.add("current");
    input.closest(".record")?.classList.add("current");
    input.scrollIntoView({ block: "nearest" });
  }

  /** Replaces only the rows that differ, since laying out hundreds takes long enough to feel. */
  #mend(drawn, list) {
    const [rows, items] = [[...drawn.children], [...list.items]];
    const shows = (row, item) => item && row?.dataset.outline === outline(item) && inputsIn(row).every((input, i) => input.value === cells(item)[i].text);
    let following = null;
    for (; shows(rows[0], items[0]); items.shift()) rows.shift();
    for (; shows(rows.at(-1), items.at(-1)); items.pop()) following = rows.pop();
    for (const row of rows) row.remove();
    for (const item of items) drawn.insertBefore(this.#record(list, item), following);
  }

  #record(list, item) {
    return el("li", { class: "record", "data-outline": outline(item) }, isTable(list) ? this.#row(item) : this.#form(item, false));
  }

  #form(node, titled = true) {
    if ("text" in node) return el("label", { class: "field" }, el("span", { class: "name" }, label(node.form)), this.#cell(node));
    const title = node.form.key && el("h3", { class: "name" }, label(node.form));
    if (node.members) return el("div", { class: "group" }, titled && title, node.members.map((member) => this.#form(member)));
    return el(
      "section",
      { class: "list" },
      title,
      isTable(node) && el("div", { class: "heads", "aria-hidden": "true" }, this.#heads(node.form.parts[0])),
      el("ol", {}, node.items.map((item) => this.#record(node, item))),
    );
  }

  #row(node) {
    if ("text" in node) return this.#sized(node.form, this.#cell(node));
    const parts = (node.members ?? node.items).map((part) => this.#row(part));
    return this.#sized(node.form, el("div", { class: node.members ? "across" : "down" }, parts));
  }

  #heads(form, titled = false) {
    const name = el("span", { class: "name" }, label(form));
    if (isCellForm(form)) return this.#sized(form, name);
    const parts = el("div", { class: "across" }, form.parts.map((part) => this.#heads(part, form.kind === "group")));
    return this.#sized(form, titled && leaves(form).some((leaf) => leaf.key !== form.key) ? el("div", { class: "titled" }, name, parts) : parts);
  }

  #sized(form, element) {
    element.style.flexGrow = leaves(form).reduce((sum, leaf) => sum + this.#widths.get(leaf), 0);
    return element;
  }

  #cell(cell) {
    const attributes = { "aria-label": label(cell.form) };
    const choices = new Set(["", ...cell.form.choices.map(textOf), cell.text]);
    const input = cell.form.choices.length
      ? el("select", attributes, [...choices].map((choice) => el("option", { value: choice }, choice)))
      : el("textarea", { ...attributes, rows: 1, spellcheck: "false", dir: "auto", placeholder: label(cell.form) });
    input.value = cell.text;
    const instead = (cell.form.instead?.choices ?? []).map((choice) => el("button", { type: "button", class: "instead", tabindex: -1 }, textOf(choice)));
    return el("div", { class: "cell" }, input, el("small", { class: "fault" }), instead);
  }
}
