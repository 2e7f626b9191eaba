// The questions that the editor asks.
import { el } from "./remblai.js";

/**
 * Shows a dialog, and gives the value of the button pressed; undefined if it is dismissed.
 * One that interrupts starts with the focus on its title, lest a keystroke on its way answer it.
 */
function ask(name, title, content, choices, interrupts = false) {
  return new Promise((resolve) => {
    const buttons = choices.map(({ label }, i) => el("button", { value: i, autofocus: i === 0 && !interrupts }, label));
    const dialog = el("dialog", { id: name, "aria-label": title }, el("h2", { tabindex: -1, autofocus: interrupts }, title), content, el("form", { method: "dialog", class: "actions" }, buttons));
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(choices[dialog.returnValue]?.value);
    });
    document.body.append(dialog);
    dialog.showModal();
  });
}

/** Gives a system's extraction, or an empty start; `size` says how much an extraction holds. */
export function chooseStart(starts, size) {
  const choices = starts.map((start) => ({ label: `${start.system} (${size(start)})`, value: start }));
  const advice = "Correcting a system’s records is quicker, but its mistakes are easier to miss. Its figures will say that such truth may flatter it.";
  return ask("start", "What do you start from?", el("p", {}, advice), [...choices, { label: "Nothing", value: {} }]);
}

/** Shows the lines that differ, and gives "mine" or "theirs". It cannot be dismissed. */
export async function chooseSide(mine, theirs) {
  const only = (title, lines, others) => {
    const left = [...others];
    const own = lines.filter((line) => !left.includes(line) || !left.splice(left.indexOf(line), 1));
    return el("section", {}, el("h3", {}, title), own.length ? el("ul", {}, own.map((line) => el("li", {}, line))) : el("p", { class: "muted" }, "Nothing."));
  };
  const content = [
    el("p", {}, "Nothing has been overwritten. If you take theirs, Undo brings yours back."),
    el("div", { class: "sides" }, only("Only in yours", mine, theirs), only("Only in theirs", theirs, mine)),
  ];
  const choices = [{ label: "Take theirs", value: "theirs" }, { label: "Replace theirs with mine", value: "mine" }];
  return (await ask("conflict", "Someone else has changed this page", content, choices, true)) ?? chooseSide(mine, theirs);
}

/** @param sections each a title and pairs of keys and what they do */
export function showKeys(sections) {
  const list = ([title, keys]) => el("section", {}, el("h3", {}, title), el("dl", { class: "facts" }, keys.flatMap(([key, does]) => [el("dt", {}, el("kbd", {}, key)), el("dd", {}, does)])));
  return ask("keys", "Keys", el("div", { class: "sides" }, sections.map(list)), [{ label: "Close" }]);
}
