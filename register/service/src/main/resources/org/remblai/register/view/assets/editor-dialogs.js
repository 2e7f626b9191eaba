// The questions that the editor asks.
import { count, el } from "./remblai.js";

/** Shows a dialog, and gives the value of the button pressed; undefined if it is dismissed. */
function ask(name, title, content, choices) {
  return new Promise((resolve) => {
    const buttons = choices.map(({ label }, i) => el("button", { value: i, autofocus: i === 0 }, label));
    const dialog = el("dialog", { id: name, "aria-label": title }, el("h2", {}, title), content, el("form", { method: "dialog", class: "actions" }, buttons));
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(choices[dialog.returnValue]?.value);
    });
    document.body.append(dialog);
    dialog.showModal();
  });
}

/** Gives the page's truth, a system's extraction, or an empty start; `size` says how much data holds. */
export function chooseStart({ truth, starts }, size) {
  const choices = [...(truth ? [{ data: truth }] : []), ...starts].map((start) => ({ label: `${start.system ?? "The page’s truth"} (${size(start.data)})`, value: start }));
  const advice = "Correcting a system’s records is quicker, but its mistakes are easier to miss. Its figures will say that such truth may flatter it.";
  return ask("start", "What do you start from?", starts.length ? el("p", {}, advice) : null, [...choices, { label: "Nothing", value: {} }]);
}

export function confirmEmpty(unclaimed) {
  const warning = `Nothing is entered, but the page has ${count(unclaimed, "word")}. Every record that a system finds on it would count as a mistake.`;
  return ask("empty", "Does this page hold no record?", el("p", {}, warning), [{ label: "Go on correcting" }, { label: "It holds none", value: true }]);
}

/** The words of a conflict, by whose the other version is. */
export const OTHER = {
  person: { title: "Someone else has changed the same thing", mine: ["Yours", "Keep mine"], theirs: ["Theirs", "Take theirs"] },
  tab: { title: "This browser holds text that was never saved", mine: ["On the page", "Keep the page"], theirs: ["Never saved", "Take the unsaved text"] },
};

/**
 * Lists conflicts above the fields, and gives "mine", "theirs" or "both". It takes no focus and comes
 * before the fields, so no keystroke or Tab on its way can answer it.
 *
 * @param conflicts gives them as they stand, since typing goes on
 */
export function chooseSide(conflicts, other) {
  return new Promise((resolve) => {
    const fields = document.getElementById("fields");
    const panel = el("section", { class: "conflict notice warn", role: "alert" });
    const answer = (side) => {
      fields.removeEventListener("input", draw);
      panel.remove();
      resolve(side);
    };
    function draw() {
      const now = conflicts();
      const lines = (side) => now.map((conflict) => el("li", { dir: "auto" }, conflict[side].join(" · ") || el("i", {}, "deleted")));
      const buttons = [["mine", other.mine[1]], ["theirs", other.theirs[1]], ...(now.every(({ whole }) => whole) ? [["both", "Keep both"]] : [])];
      panel.replaceChildren(
        el("h3", {}, other.title),
        el("div", { class: "sides" }, ["mine", "theirs"].map((side) => el("div", {}, el("b", {}, other[side][0]), el("ul", {}, lines(side))))),
        el("p", { class: "actions" }, buttons.map(([side, label]) => el("button", { type: "button", value: side, onclick: () => answer(side) }, label)), "All other changes are merged."),
      );
    }
    draw();
    fields.addEventListener("input", draw);
    fields.before(panel);
  });
}

/** @param sections each a title and pairs of keys and what they do */
export function showKeys(sections) {
  const list = ([title, keys]) => el("section", {}, el("h3", {}, title), el("dl", { class: "facts" }, keys.flatMap(([key, does]) => [el("dt", {}, el("kbd", {}, key)), el("dd", {}, does)])));
  return ask("keys", "Keys", el("div", { class: "sides" }, sections.map(list)), [{ label: "Close" }]);
}
