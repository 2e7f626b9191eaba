// Sends decisions, and gives each control with a data-key its key. The register renders what comes next.
import { api, count, say } from "./remblai.js";

const run = document.getElementById("review").dataset.run;
const question = document.getElementById("question");
const { page, pointer, prediction, decision } = question?.dataset ?? {};
const current = document.querySelector(".review [aria-current]");
const neighbour = (side) => current?.parentElement[side]?.firstElementChild;
const readingThrough = new URLSearchParams(location.search).has("page");

const UNDO = `undo ${run}`;
const undoable = JSON.parse(sessionStorage.getItem(UNDO) ?? "[]");
let busy = false;

/** Makes one change and moves on. Until then no other is taken, lest it fall on the wrong value. */
async function change(action, destination = location.href) {
  if (busy) return;
  busy = true;
  try {
    sessionStorage.setItem("said", await action());
    sessionStorage.setItem(UNDO, JSON.stringify(undoable.slice(-100)));
    location.replace(destination);
  } catch (fault) {
    busy = false;
    say(fault);
  }
}

/** Stored JSON is passed on as text, since JavaScript would round a long number or drop its zeros. */
const ruling = (rest) => JSON.stringify({ page, pointer, prediction }).replace(/}$/, () => `,${rest.slice(1)}`);

function decide(rest, said) {
  const onward = readingThrough && said !== "taken back" ? neighbour("nextElementSibling")?.href : undefined;
  change(async () => {
    await api("POST", `reviews/${run}/decisions`, ruling(rest));
    undoable.push({ ruling: ruling(decision), place: location.href });
    return said;
  }, onward);
}

const SAID = { accept: "accepted", correct: "corrected", remove: "removed", "": "taken back" };
for (const button of document.querySelectorAll("[data-verdict]")) {
  const { verdict, value } = button.dataset;
  button.addEventListener("click", () =>
    decide(`{"verdict":${JSON.stringify(verdict || null)},"value":${value ?? null}}`, SAID[verdict]));
}

const correction = document.getElementById("correction");
correction?.addEventListener("submit", (event) => {
  event.preventDefault();
  decide(JSON.stringify({ verdict: "correct", text: correction.typed.value }), SAID.correct);
});

const undo = document.getElementById("undo");
undo.hidden = undoable.length === 0;
undo.addEventListener("click", () =>
  change(async () => {
    await api("POST", `reviews/${run}/decisions`, undoable.pop().ruling);
    return "undone";
  }, undoable.at(-1)?.place));

document.getElementById("confirm")?.addEventListener("click", () =>
  change(async () => {
    await api("POST", `reviews/${run}/confirmations`, { page, prediction });
    return `page ${page} is confirmed`;
  }, location.origin + location.pathname));

document.querySelector("[data-publish]")?.addEventListener("click", () =>
  change(async () => {
    const batch = await api("POST", `reviews/${run}/publications`, {});
    return `${count(batch.pages.length, "page")} went into version ${batch.truth_version} of the truth`;
  }));

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  if (event.target.id === "typed") {
    if (event.key === "Escape") event.target.blur();
    if (event.key === "Enter" && !event.shiftKey) {
      event.preventDefault();
      correction.requestSubmit();
    }
    return;
  }
  const key = event.key.toLowerCase();
  const moves = { j: neighbour("nextElementSibling"), k: neighbour("previousElementSibling") };
  const control = moves[key] ?? [...document.querySelectorAll("[data-key]:not([hidden])")].find((each) => each.dataset.key === key);
  // A key that is held down would decide on values that nobody has seen.
  if (!control || (event.repeat && !moves[key])) return;
  event.preventDefault();
  if (control.id === "typed") {
    control.focus();
    control.select();
  } else {
    control.click();
  }
});

for (const element of [current, document.querySelector("mark.asked") ?? document.querySelector(".ocr mark")]) {
  const box = element?.closest("ol, .ocr");
  if (box) box.scrollTop = element.offsetTop - box.clientHeight / 3;
}

if (sessionStorage.getItem("said")) say(sessionStorage.getItem("said"));
sessionStorage.removeItem("said");
