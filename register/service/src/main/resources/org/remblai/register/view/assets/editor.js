// Opens a page for correction, and joins the desk to the scan, the server and the keys.
import { api, count, el, say } from "./remblai.js";
import { Desk } from "./editor-desk.js";
import { chooseSide, chooseStart } from "./editor-dialogs.js";
import { bindKeys } from "./editor-keys.js";
import { Saving } from "./editor-saving.js";
import { Scans } from "./editor-scan.js";
import { exactly, grow, harvest, isOneRecord, recordLists, records, summary } from "./editor-tree.js";

const STATES = {
  untouched: ["Not begun", ""],
  saving: ["Saving…", ""],
  saved: ["Draft saved", ""],
  complete: ["Complete: in the truth", "good"],
  unsaved: ["Not saved yet", "warn"],
  conflict: ["Conflict", "bad"],
};

const part = (id) => document.getElementById(id);
const { collection, page, imageOrigins } = part("editor").dataset;
const route = (name, query) => `collections/${encodeURIComponent(collection)}/${name}?${new URLSearchParams({ page, ...query })}`;

function showState(name, error) {
  const [text, tone] = STATES[name];
  Object.assign(part("state"), { textContent: text, className: `badge ${tone}` });
  part("editor").dataset.state = name;
  if (error) say(error);
}

function showWorksheet(worksheet, scans) {
  const { form, sample, overleaf } = worksheet;
  const lists = recordLists(grow(form));
  part("record-tools").hidden = isOneRecord(worksheet) || !lists.length;
  part("item-tools").hidden = !lists.some((list) => isOneRecord(worksheet) || recordLists(list.items[0]).length);
  part("sample").textContent = sample ? `${sample.position} of ${sample.size} for ${sample.use}` : "In no sample";
  part("next").href = sample?.next ? `?${new URLSearchParams({ page: sample.next })}` : part("back").href;
  part("next").textContent = sample?.next ? "Next page" : "Back to the samples";
  part("scan-pane").hidden = !scans.present;
  Object.assign(part("lack"), { textContent: scans.lack, hidden: !scans.lack });
  part("overleaf").hidden = !overleaf;
  part("overleaf").lastElementChild.textContent = overleaf;
  part("panes").hidden = false;
}

async function open() {
  const worksheet = await api("GET", route("worksheet"), undefined, exactly);
  const size = (root) => count(isOneRecord(worksheet) ? 1 : records(root).length, "record");
  const scans = new Scans(part("scans"), worksheet, (sheet) => `/api/v1/${route("scan", { sheet })}`, imageOrigins.split(" "));
  const desk = new Desk(worksheet, {
    changed: save,
    moved: (record, field) => scans.show(record, field),
    counted: ({ unclaimed, problems }) => {
      part("unclaimed").textContent = count(unclaimed, "unclaimed word");
      part("records").textContent = size(desk.root) + (desk.origin ? `, from ${desk.origin}` : "");
      Object.assign(part("problems"), { textContent: count(problems, "problem"), hidden: !problems });
    },
  });
  const saving = new Saving(route, { state: showState, saved: showReport, conflict: resolve });

  function save() {
    const { data, grounding, nodes } = harvest(desk.root);
    saving.change({ data, grounding, corrected_from: desk.origin }, nodes);
  }

  function showReport(report, nodes) {
    desk.annotate(report, nodes);
    showState(report.complete ? "complete" : report.draft.data ? "saved" : "untouched");
  }

  async function resolve(theirs) {
    const side = await chooseSide(summary(desk.root), summary(grow(worksheet.form, theirs.data)));
    saving.settle(theirs);
    if (side === "theirs") desk.load(theirs.data, theirs.grounding, theirs.corrected_from);
    desk.focus();
    save();
  }

  async function restart() {
    const start = await chooseStart(worksheet.starts, ({ data }) => size(grow(worksheet.form, data)));
    if (start) {
      desk.load(start.data, start.grounding, start.system);
      save();
    }
    desk.focus();
  }

  async function complete() {
    if (part("editor").dataset.state === "untouched") throw new Error("nothing has been entered; if the page holds no record, start again from nothing first");
    try {
      if (await saving.complete()) part("next").focus();
    } catch (error) {
      throw error.status === 400 && desk.nextProblem() ? new Error("a value breaks the schema; mend it first") : error;
    }
  }

  const { report, unsaved } = await saving.open();
  const { data, grounding, corrected_from: origin } = unsaved ?? report.draft;
  showWorksheet(worksheet, scans);
  bindKeys(desk, { restart, complete, magnify: (factor) => scans.magnify(factor) });
  desk.load(data, grounding, origin, history.state?.position);
  addEventListener("beforeunload", () => history.replaceState({ position: desk.position }, ""));
  if (unsaved) return save();
  showReport(report);
  if (!saving.examine(report) && !data && worksheet.starts.length) await restart();
}

open().catch((error) => part("panes").replaceWith(el("p", { class: "notice bad" }, `The page cannot be opened: ${error.message}.`)));
