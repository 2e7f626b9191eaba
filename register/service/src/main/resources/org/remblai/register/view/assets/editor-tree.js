// A page's records as a tree that follows the form: groups have members, lists have items, and
// cells have text. A list is never without an item, so there is always somewhere to type; blank
// items stay out of the data.

const NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?$/;

/** A reviver that keeps the digits of numbers that a double would round. */
export function exactly(key, value, context) {
  return typeof value === "number" && context?.source.length > 15 ? JSON.rawJSON(context.source) : value;
}

const isObject = (value) => Object.getPrototypeOf(value) === Object.prototype;
const isNumeric = (form) => form.kind === "integer" || form.kind === "number";
const step = (pointer, key) => `${pointer}/${String(key).replaceAll("~", "~0").replaceAll("/", "~1")}`;
const valueAt = (data, pointer) => pointer.split("/").slice(1).reduce((value, key) => value?.[key.replaceAll("~1", "/").replaceAll("~0", "~")], data);

/** A list of numbers is typed as one field, with commas. */
export const isCellForm = (form) => (form.kind === "list" ? isNumeric(form.parts[0]) : form.kind !== "group");
export const children = (node) => node.members ?? node.items ?? [];
export const cells = (node) => ("text" in node ? [node] : children(node).flatMap(cells));
export const isBlank = (node) => cells(node).every((cell) => !cell.text.trim());

/** The outermost lists, whose items are the records. */
export const recordLists = (node) => (node.items ? [node] : children(node).flatMap(recordLists));

/** Whether the page is a single record, such as an invoice, whose lists hold mere items. */
export const isOneRecord = ({ form, one_record: declared }) => form.kind === "group" && (declared || !recordLists(grow(form)).length);

export const records = (node) => recordLists(node).flatMap((list) => list.items).filter((item) => !isBlank(item));

/** Each list around a cell, with the item that holds it, from the outside in. */
export function around(node, cell) {
  const item = children(node).find((child) => cells(child).includes(cell));
  if (!item) return [];
  return [...(node.items ? [{ list: node, item }] : []), ...around(item, cell)];
}

export function textOf(value) {
  if (value == null) return "";
  return typeof value === "string" ? value : JSON.stringify(value);
}

/** The tree of a value; a blank one when there is none. What the form does not know is kept. */
export function grow(form, value, grounding, pointer = "") {
  if (form.kind === "group" && (value == null || isObject(value))) {
    const known = new Set(form.parts.map((part) => part.key));
    const own = new Map(Object.entries(value ?? {}));
    return {
      form,
      members: form.parts.map((part) => grow(part, own.get(part.key), grounding, step(pointer, part.key))),
      rest: [...own].filter(([key]) => !known.has(key)),
    };
  }
  if (form.kind === "list" && !isCellForm(form)) {
    const values = [value ?? []].flat();
    const items = values.map((item, i) => grow(form.parts[0], item, grounding, step(pointer, i)));
    return { form, items: items.length ? items : [grow(form.parts[0])], given: value != null, bare: value != null && !Array.isArray(value) };
  }
  const text = form.kind === "list" && Array.isArray(value) ? value.map(textOf).join(", ") : textOf(value);
  const { status, start, end, page, more } = grounding?.[pointer] ?? {};
  const pin = status === "grounded" || status === "inherited" ? { status, start, end, page, more } : null;
  return { form, text, given: { text, value }, pin, places: [], fault: null };
}

export function copy(node) {
  if (node.members) return { ...node, members: node.members.map(copy) };
  return node.items ? { ...node, items: node.items.map(copy) } : { ...node };
}

/** The data of a tree, the places that were picked for it, and the node at each JSON Pointer. */
export function harvest(root) {
  const grounding = {};
  const nodes = new Map();
  function valueOf(node, pointer) {
    nodes.set(pointer, node);
    if (node.members) {
      const members = node.members.map((member) => [member.form.key, valueOf(member, step(pointer, member.form.key))]);
      const wanted = node.form.required || !isBlank(node) || node.rest.length;
      return wanted ? Object.fromEntries([...members.filter(([, value]) => value !== undefined), ...node.rest]) : undefined;
    }
    if (node.items) {
      const sole = textInPlaceOf(node);
      if (sole) return typed(node.form.instead, sole);
      const items = node.items.filter((item) => !isBlank(item) || item.rest?.length);
      return items.length || node.given || node.form.required ? items.map((item, i) => valueOf(item, step(pointer, i))) : undefined;
    }
    if (node.pin) grounding[pointer] = node.pin;
    return node.text === node.given.text && node.given.value !== undefined ? node.given.value : typed(node.form, node.text.trim());
  }
  return { data: valueOf(root, ""), grounding, nodes };
}

/** The text that stands for a whole list, where the schema allows one: it was given so, or is one that the schema names. */
function textInPlaceOf(list) {
  const [sole, ...more] = cells(list).map((cell) => cell.text.trim()).filter(Boolean);
  const { instead } = list.form;
  return instead && !more.length && (instead.choices.length ? instead.choices.map(textOf).includes(sole) : list.bare) ? sole : null;
}

/** Text that is not of the form's type stays text, for the service to read or object to. */
function typed(form, text) {
  if (!text && !form.required) return undefined;
  if (form.kind === "list") {
    if (form.instead && (/\p{L}/u.test(text) || form.instead.choices.map(textOf).includes(text))) return typed(form.instead, text);
    const separator = form.parts[0].kind === "integer" ? /[\s,;]+/ : /,?\s+|;|,$/;
    return text.split(separator).filter(Boolean).map((item) => typed(form.parts[0], item));
  }
  if (!text) return form.kind === "string" && !form.nullable ? "" : null;
  const choice = form.choices.find((each) => textOf(each) === text);
  return choice ?? (isNumeric(form) && NUMBER.test(text) ? JSON.parse(text, exactly) : text);
}

/** The same for nodes that mean the same; empty for one that holds nothing. */
export function signature(node) {
  if ("text" in node) return node.text.trim() && JSON.stringify(harvest(node).data);
  const parts = node.items ? node.items.map(signature).filter(Boolean) : [...node.members.map(signature), ...node.rest.map((entry) => JSON.stringify(entry)).sort()];
  return parts.some(Boolean) ? `[${parts}]` : "";
}

/** Each key that the form lacks, with the group that holds it and the number of its record. */
export function extras(node, record = null) {
  const own = (node.rest ?? []).map(([key, value]) => ({ group: node, key, value, record }));
  return [...own, ...children(node).flatMap((child, i) => extras(child, record ?? (node.items ? i + 1 : null)))];
}

/** Takes in how the service read the harvested nodes, such as the number that "1,234.50" is. */
export function takeReadings(nodes, saved) {
  for (const [pointer, cell] of nodes) {
    const value = "text" in cell ? valueAt(saved, pointer) : undefined;
    if (value != null && JSON.stringify(value) !== JSON.stringify(harvest(cell).data)) cell.given = { text: cell.text, value, read: true };
  }
}

/** Takes in what the service says of the harvested nodes: where each is printed, and what is wrong. */
export function annotate(root, nodes, report) {
  const cellAt = (pointer) => (nodes.has(pointer) ? cells(nodes.get(pointer))[0] : cellAt(pointer.replace(/\/?[^/]*$/, "")));
  for (const cell of cells(root)) Object.assign(cell, { places: [], fault: null, unprinted: false });
  for (const [pointer, trace] of Object.entries(report.places)) {
    const cell = cellAt(pointer);
    // A key that the form lacks has no cell of its own, but its text is claimed all the same.
    const own = nodes.get(pointer) === cell || cell?.form.kind === "list";
    if (own && trace.status === "ungrounded") cell.unprinted = true;
    const here = [trace, ...(trace.more ?? [])].filter((place) => place.start != null && !place.page);
    cell?.places.push(...here.map(({ start, end }) => ({ start, end, own, home: trace.status === "grounded" })));
  }
  for (const { pointer, message, absent } of report.violations) {
    const cell = cellAt(pointer);
    if (cell && !absent) cell.fault ??= message;
  }
}

/** The stretch of text that a record is printed in; null when none of it is found. */
export function extent(node) {
  const places = cells(node).flatMap((cell) => cell.places);
  const home = places.some((place) => place.home) ? places.filter((place) => place.home) : places.slice(0, 1);
  return home.length ? { start: Math.min(...home.map((p) => p.start)), end: Math.max(...home.map((p) => p.end)) } : null;
}

/** Cuts a record at an offset in one of its cells, and gives what follows as a new record. */
export function split(node, cell, offset) {
  if (node === cell) {
    const [head, tail] = [cell.text.slice(0, offset).replace(/[\s,;]+$/, ""), cell.text.slice(offset).trim()];
    const moved = { ...(head ? grow(cell.form) : cell), text: tail };
    if (tail) Object.assign(cell, { text: head, pin: null, places: [] });
    return moved;
  }
  const parts = children(node);
  const at = parts.findIndex((part) => cells(part).includes(cell));
  const later = [split(parts[at], cell, offset), ...parts.splice(at + 1)];
  if (node.items) {
    node.items = withoutBlanks(parts);
    return { ...node, items: withoutBlanks(later) };
  }
  parts.push(...node.form.parts.slice(at + 1).map((form) => grow(form)));
  return { form: node.form, members: [...node.form.parts.slice(0, at).map((form) => grow(form)), ...later], rest: [] };
}

/** Two records as one: texts follow each other, and lists are joined. */
export function merge(first, second) {
  if (isBlank(first) || isBlank(second)) return isBlank(second) ? first : second;
  if (first.members && second.members) {
    const members = first.members.map((member, i) => merge(member, second.members[i]));
    return { ...first, members, rest: [...second.rest, ...first.rest] };
  }
  if (first.items) return { ...first, items: withoutBlanks([...first.items, ...second.items]) };
  const texts = new Set([...cells(first), ...cells(second)].map((cell) => cell.text).filter(Boolean));
  return { ...cells(first)[0], form: first.form, text: [...texts].join(first.form.kind === "list" ? ", " : " "), pin: null };
}

function withoutBlanks(items) {
  const filled = items.filter((item) => !isBlank(item));
  return filled.length ? filled : items.slice(0, 1);
}

/** A line for each record, and for each field outside the records. */
export function summary(node) {
  if (node.members) return node.members.flatMap(summary);
  const line = (part) => cells(part).map((cell) => cell.text).filter(Boolean).join(" · ");
  return node.items ? node.items.map(line).filter(Boolean) : node.text ? [`${node.form.key}: ${node.text}`] : [];
}
