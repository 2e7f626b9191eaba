// Draws the tree as fields: narrow records as the rows of a table, and all else as a form.
import { el } from "./remblai.js";
import { cells, isCellForm, textOf } from "./editor-tree.js";

const MOST_COLUMNS = 6;

const label = (form) => form.key.replaceAll("_", " ");
const leaves = (form) => (isCellForm(form) ? [form] : form.parts.flatMap(leaves));

export class Fields {
  #container;
  #listener;
  #inputs = new Map();
  #widths = new Map();

  /** @param listener has entered(cell) and typed(cell, text) */
  constructor(container, listener) {
    this.#container = container;
    this.#listener = listener;
  }

  /** Gives each column room for its usual text. Not done at each change, lest the table jump. */
  fit(root) {
    const filled = cells(root).filter((cell) => cell.text);
    for (const form of leaves(root.form)) {
      const lengths = filled.filter((cell) => cell.form === form).map((cell) => cell.text.length).sort((a, b) => a - b);
      const usual = lengths[Math.floor(lengths.length * 0.8)] ?? 14;
      this.#widths.set(form, Math.min(Math.max(usual, form.key.length) + 3, 36));
    }
  }

  draw(root) {
    const scrolled = this.#container.scrollTop;
    this.#inputs.clear();
    this.#container.replaceChildren(this.#form(root));
    this.#container.scrollTop = scrolled;
    this.mark();
  }

  /** Shows what the service said of each cell. */
  mark() {
    for (const [cell, input] of this.#inputs) {
      input.setAttribute("aria-invalid", Boolean(cell.fault));
      input.classList.toggle("unprinted", Boolean(cell.unprinted));
      input.title = cell.unprinted ? "Not found in the OCR text" : cell.form.description;
      if (input.nextSibling.textContent !== (cell.fault ?? "")) input.nextSibling.textContent = cell.fault;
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

  #form(node) {
    if ("text" in node) return el("label", { class: "field" }, el("span", { class: "name" }, label(node.form)), this.#cell(node));
    const title = node.form.key && el("h3", { class: "name" }, label(node.form));
    if (node.members) return el("div", { class: "group" }, node.members.map((member) => this.#form(member)));
    const table = leaves(node.form).length <= MOST_COLUMNS;
    return el(
      "section",
      { class: "list" },
      title,
      table && el("div", { class: "heads", "aria-hidden": "true" }, this.#heads(node.form.parts[0])),
      el("ol", {}, node.items.map((item) => el("li", { class: "record" }, table ? this.#row(item) : this.#form(item)))),
    );
  }

  #row(node) {
    if ("text" in node) return this.#sized(node.form, this.#cell(node));
    const parts = (node.members ?? node.items).map((part) => this.#row(part));
    return this.#sized(node.form, el("div", { class: node.members ? "across" : "down" }, parts));
  }

  #heads(form) {
    const head = isCellForm(form) ? el("span", { class: "name" }, label(form)) : el("div", { class: "across" }, form.parts.map((part) => this.#heads(part)));
    return this.#sized(form, head);
  }

  #sized(form, element) {
    element.style.flexGrow = leaves(form).reduce((sum, leaf) => sum + this.#widths.get(leaf), 0);
    return element;
  }

  #cell(cell) {
    const attributes = {
      "aria-label": label(cell.form),
      onfocus: () => this.#listener.entered(cell),
      oninput: () => this.#listener.typed(cell, input.value),
    };
    const choices = new Set(["", ...cell.form.choices.map(textOf), cell.text]);
    const input = cell.form.choices.length
      ? el("select", attributes, [...choices].map((choice) => el("option", { value: choice }, choice)))
      : el("textarea", { ...attributes, rows: 1, spellcheck: "false", dir: "auto", placeholder: label(cell.form) });
    input.value = cell.text;
    this.#inputs.set(cell, input);
    return el("div", { class: "cell" }, input, el("small", { class: "fault", role: "status" }));
  }
}
