// The editor's commands, with their keys and buttons.
import { el, say } from "./remblai.js";
import { showKeys } from "./editor-dialogs.js";

// On a Mac, Option types accents, and Control is free.
const MAC = /Mac|iP(hone|ad)/.test(navigator.platform);
const ALT = MAC ? "Ctrl" : "Alt";
const CTRL = MAC ? "Cmd" : "Ctrl";

const IN_FIELDS = [
  ["Tab", "Next field"],
  ["Enter ↓ ↑", "Same field of the next or the previous record"],
];
const IN_TEXT = [
  ["← → ↑ ↓", "Move; with Shift, select"],
  ["Enter", "Fill the field, and go on to the next"],
  ["Shift+Enter", "Add to the field"],
  ["Tab", "Skip the field"],
  ["Esc", "Back to the field"],
];

/** Each is its key, what it does, its action, and the bar and label of its button if it has one. */
function commands(desk, page) {
  return [
    [`${ALT}+N`, "Add a record", () => desk.add(0), "record-tools", "Add"],
    [`${ALT}+S`, "Split the record at the cursor", () => desk.split(), "record-tools", "Split"],
    [`${ALT}+M`, "Merge the record with the next", () => desk.merge(), "record-tools", "Merge"],
    [`${ALT}+X`, "Delete the record", () => desk.remove(0), "record-tools", "Delete"],
    [`${ALT}+I`, "Add an item to a list in the record", () => desk.add(-1), "item-tools", "Add item"],
    [`${ALT}+Shift+I`, "Delete that item", () => desk.remove(-1), "item-tools", "Delete item"],
    [`${ALT}+T`, "Fill the field from the text", () => desk.pick(), "text-tools", "Pick"],
    [`${ALT}+U`, "Go to the next unclaimed text", () => desk.pickUnclaimed(), "text-tools", "Next unclaimed"],
    [`${ALT}+P`, "Go to the next problem", () => desk.nextProblem()],
    [`${ALT}+C`, "Go to the conflict", () => document.querySelector(".conflict button")?.focus()],
    [`${ALT}+O`, "Shrink the scan", () => page.magnify(0.8), "scan-tools", "−"],
    [`${ALT}+Z`, "Enlarge the scan", () => page.magnify(1.25), "scan-tools", "+"],
    [`${CTRL}+Z`, "Undo", () => desk.undo(), "page-tools", "Undo"],
    [`${CTRL}+Shift+Z`, "Redo", () => desk.redo(), "page-tools", "Redo"],
    [`${ALT}+R`, "Start again", page.restart, "page-tools", "Start again"],
    [`${ALT}+K`, "Show the keys", () => help(desk, page), "page-tools", "Keys"],
    [`${CTRL}+Enter`, "Mark the page complete", page.complete, "page-tools", "Mark complete"],
  ];
}

function help(desk, page) {
  return showKeys([["Anywhere", commands(desk, page)], ["In a field", IN_FIELDS], ["In the text", IN_TEXT]]);
}

/** A letter goes by what it types, or by its place where the keyboard is not Latin. */
function chord(event) {
  const key = /^[a-z]$/i.test(event.key) ? event.key.toUpperCase() : event.code.startsWith("Key") ? event.code.slice(3) : event.key;
  return [event.metaKey && "Cmd", event.ctrlKey && "Ctrl", event.altKey && "Alt", event.shiftKey && "Shift", key].filter(Boolean).join("+");
}

function inText(desk, event) {
  const action = {
    Enter: () => desk.fill(),
    "Shift+Enter": () => desk.append(),
    Tab: () => desk.skip(1),
    "Shift+Tab": () => desk.skip(-1),
    Escape: () => desk.focus(),
  }[chord(event)];
  action?.();
  return Boolean(action) || desk.moveSelection(event.key, event.shiftKey);
}

/** The arrows are the field's own where it is a choice or has several lines. */
function inField(desk, event) {
  const field = event.target;
  const oneLine = field.matches("textarea") && field.scrollHeight < 2 * parseFloat(getComputedStyle(field).lineHeight);
  const leaves = (edge) => oneLine || field.selectionStart === edge;
  const step = { Enter: 1, "Shift+Enter": -1, ArrowDown: leaves(field.value.length) && 1, ArrowUp: leaves(0) && -1 }[chord(event)];
  if (step) desk.stepRecord(step);
  return Boolean(step);
}

/** @param page has the commands that are about the whole page */
export function bindKeys(desk, page) {
  const all = commands(desk, page);
  const run = async (action) => {
    try {
      await action();
    } catch (error) {
      say(error);
    }
  };
  for (const [key, does, action, bar, label] of all.filter((command) => command[3])) {
    // A press would take the focus, and with it the cursor that Split needs.
    const attributes = { type: "button", title: `${does} (${key})`, onmousedown: (event) => event.preventDefault(), onclick: () => run(action) };
    document.getElementById(bar).append(el("button", attributes, label));
  }
  const hints = { "field-hints": all.filter(([key]) => /\+([TUNK]|Enter)$/.test(key)), "text-hints": IN_TEXT };
  for (const [id, keys] of Object.entries(hints)) {
    document.getElementById(id).append(...keys.map(([key, does]) => el("span", {}, el("kbd", {}, key), ` ${does}`)));
  }
  addEventListener("keydown", (event) => {
    if (event.isComposing || document.querySelector("dialog")) return;
    const command = all.find(([key]) => key === chord(event));
    if (command) run(command[2]);
    const handled = command || (event.target.id === "text" ? inText(desk, event) : event.target.closest(".cell") && inField(desk, event));
    if (handled) event.preventDefault();
  });
}
