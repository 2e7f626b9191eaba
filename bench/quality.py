#!/usr/bin/env python3
"""Measures the estimate and the monitor on the public data in ../shared, and prints Markdown.

    bench/quality.py                   every part
    bench/quality.py estimate faults   some of: estimate, faults, more-faults, healthy, cost

No tagger is measured on a page that it learnt from. The draws are seeded, in quality-draws.java.
"""

import argparse
import copy
import json
import random
import re
import subprocess
import tempfile
from pathlib import Path

from extract import ROOT, remblai

DATA = ROOT.parent / "shared/data"
PARIS_LEARNT = {"Bottin1_1820-0589", "Bottin3_1854a-0200", "Didot_1841a-0316",
                "Duverneuil_et_La_Tynna_1801-0260", "Favre_et_Duchesne_1798-0429"}

# A tagger's collection and task, and which pages it learns from.
TAGGERS = {
    "paris": ("paris-directories", ROOT / "examples/trade-directory/tagger.yaml", PARIS_LEARNT.__contains__),
    "invoices": ("invoices", DATA / "invoices/tagger.yaml", lambda id: int(id[2:]) % 20 == 0),
    "four-layouts": ("invoices", DATA / "invoices/tagger.yaml", lambda id: int(id[2:]) % 20 == 0 and id < "5"),
    "salon": ("salon-1863", DATA / "salon-1863/tagger.yaml", {"0012", "0025", "0040", "0053", "0067"}.__contains__),
    "receipts": ("receipts", ROOT / "examples/receipts/tagger.yaml", lambda id: int(id) < 40),
}


def lines(path):
    return [json.loads(line) for line in Path(path).read_bytes().splitlines()]


def write(path, documents):
    path.write_text("".join(json.dumps(document) + "\n" for document in documents))
    return path


class Sets:
    """Makes each set of predictions once, in a folder. A set is the arguments of a job."""

    def __init__(self, folder):
        self.folder = folder

    def tagged(self, name, pages=None):
        collection, task, learnt = TAGGERS[name]
        truth, ocr = DATA / collection / "truth.jsonl", DATA / collection / "ocr"
        model = self.folder / f"{name}.tagger"
        out = self.folder / f"{pages.name if pages else name}.jsonl"
        if not model.exists():
            few = write(self.folder / "learnt.jsonl", [line for line in lines(truth) if learnt(line["id"])])
            remblai("train", "--task", task, "--pages", ocr, "--truth", few, "--folds", "0", "--out", model)
        if not out.exists():
            remblai("extract", "--task", task, "--model", model, "--out", out, pages or ocr)
        return {"task": task, "truth": truth, "prediction": out, "pages": pages or ocr}

    def cards(self):
        """Equal weights, so that no card's truth has a part in the vote."""
        cards, out = DATA / "library-cards", self.folder / "cards.jsonl"
        if not out.exists():
            remblai("vote", "--task", cards / "cards.yaml", "--out", out, *sorted(cards.glob("predictions/*.jsonl")))
        return {"task": cards / "cards.yaml", "truth": cards / "truth.jsonl", "prediction": out}

    def worse_ocr(self, rate):
        """The Paris tagger on pages in which that share of the letters and digits is misread."""
        pages, chance = self.folder / f"paris-misread-{rate}", random.Random(1)
        pages.mkdir(exist_ok=True)
        for page in sorted((DATA / "paris-directories/ocr").glob("*.txt")):
            if page.stem not in PARIS_LEARNT:
                (pages / page.name).write_text("".join(
                    chance.choice("abcdefghilmnorstuv") if c.isalnum() and chance.random() < rate else c
                    for c in page.read_text()))
        return self.tagged("paris", pages)

    def changed(self, source, change=None, keep=lambda id: True, bare=False):
        """Some of a set's pages, with a fault; if bare, with no confidence, grounding or OCR."""
        documents = [line for line in lines(source["prediction"]) if keep(line["id"])]
        chance = random.Random(1)
        for line in documents:
            if change:
                change(line["data"], chance)
            if bare:
                line.pop("confidence", None)
            if change or bare:
                line.pop("grounding", None)
        out = tempfile.NamedTemporaryFile(dir=self.folder, prefix="changed-", suffix=".jsonl", delete=False)
        return {**source, "prediction": write(Path(out.name), documents), **({"pages": ""} if bare else {})}


def swap(one, other, records=lambda data: [data]):
    def change(data, chance):
        for record in records(data):
            record[one], record[other] = record.get(other), record.get(one)
    return change


def rewrite(field, new, records=lambda data: [data]):
    def change(data, chance):
        for record in records(data):
            if record.get(field):
                record[field] = new(record[field])
    return change


def empty(data, chance):
    data.update(lines=[], total_untaxed=None, tax_amount=None)


def sometimes(share, change):
    return lambda data, chance: chance.random() < share and change(data, chance)


def fault(name, healthy, faulty, before=200):
    return {"job": "fault", "name": name, "healthy": healthy, "faulty": faulty, "before": before}


def collections(sets):
    return {"Paris": sets.tagged("paris"), "Invoices": sets.tagged("invoices"), "Library cards": sets.cards(),
            "Salon": sets.tagged("salon"), "Receipts": sets.tagged("receipts")}


def estimate(sets):
    every = collections(sets)
    every["Paris, no OCR"] = {**every["Paris"], "pages": ""}
    return (["Collection", "True `soft_f1`", "Pages of truth", "Plain interval: margin, holds",
             "Estimate: relative width, holds", "The same with shuffled signals", "Expected against true: correlation"],
            [{"job": "estimate", "name": name, **one} for name, one in every.items()])


FAULT_COLUMNS = ["Fault", "True `soft_f1`", "Pages to the alert: median", "Longest", "Within 25", "Usual signal"]


def faults(sets):
    invoices, four = sets.tagged("invoices"), sets.tagged("four-layouts")
    bare, known = sets.changed(invoices, bare=True), sets.changed(four, keep=lambda id: id < "5")
    swapped = swap("supplier", "address")
    return FAULT_COLUMNS, [
        fault("Invoices in two new layouts", known, sets.changed(four, keep=lambda id: id >= "5")),
        fault("Supplier and address swapped", invoices, sets.changed(invoices, swapped)),
        fault("The same, with no confidence and no OCR", bare, sets.changed(invoices, swapped, bare=True)),
        fault("Lines and totals empty", invoices, sets.changed(invoices, empty)),
        fault("The same, with no confidence and no OCR", bare, sets.changed(invoices, empty, bare=True)),
        fault("Paris, a tenth of the letters misread", sets.tagged("paris"), sets.worse_ocr(0.1), 30),
        fault("Paris, a twentieth", sets.tagged("paris"), sets.worse_ocr(0.05), 30)]


def more_faults(sets):
    """Smaller faults, all with no confidence and no OCR."""
    def bare(name, source, change, before=200):
        return fault(name, sets.changed(source, bare=True), sets.changed(source, change, bare=True), before)

    def entries(data):
        return data["entries"]

    def half(data, chance):
        del data["entries"][len(data["entries"]) // 2:]

    def loop(data, chance):
        data["entries"] += copy.deepcopy(data["entries"][-1:]) * 20

    invoices, paris, four = sets.tagged("invoices"), sets.tagged("paris"), sets.tagged("four-layouts")
    return FAULT_COLUMNS, [
        fault("Invoices in two new layouts", sets.changed(four, keep=lambda id: id < "5", bare=True),
              sets.changed(four, keep=lambda id: id >= "5", bare=True)),
        bare("Total and tax swapped", invoices, swap("total_untaxed", "tax_amount")),
        bare("Price and quantity swapped", invoices, swap("price", "quantity", lambda data: data.get("lines", []))),
        bare("Totals in cents", invoices, rewrite("total_untaxed", lambda total: total * 100)),
        bare("Always the same invoice number", invoices, rewrite("invoice_number", lambda _: "FA01/2016/000001")),
        bare("Lines and totals empty on a fifth of the pages", invoices, sometimes(0.2, empty)),
        bare("Paris, name and trade swapped", paris, swap("name", "activity", entries), 30),
        bare("Paris, half of each page lost", paris, half, 30),
        bare("Paris, the last entry repeated", paris, loop, 30),
        bare("Cards, first and last names swapped", sets.cards(),
             swap("first_name", "last_name", lambda data: [data["author"]]), 80),
        bare("Cards, titles cut at 20 characters", sets.cards(),
             rewrite("title", lambda title: title[:20], lambda data: [data["publication"]]), 80),
        bare("Receipts, company and address swapped", sets.tagged("receipts"), swap("company", "address"), 80)]


def healthy(sets):
    every = {"Paris": sets.tagged("paris"), "Invoices": sets.tagged("invoices"), "Library cards": sets.cards()}
    return (["Collection", "Alerts in 500 streams of 200 pages", "In 20 streams of 5,000"],
            [{"job": "healthy", "name": name, **one} for name, one in every.items()])


def cost(sets):
    return (["Collection", "Signals, µs a page", "Sending them", "Tests", "The monitor after 1,000 pages, kB", "After 30,000"],
            [{"job": "cost", "name": name.title(), **sets.tagged(name)} for name in ("paris", "invoices")])


def main():
    parts = {part.__name__.replace("_", "-"): part for part in (estimate, faults, more_faults, healthy, cost)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", default=list(parts))
    parser.add_argument("--keep", type=Path, help="a folder in which taggers and predictions are kept for the next time")
    parser.add_argument("--only", default="", help="a pattern: measure the rows whose name has it")
    options = parser.parse_args()
    if set(options.parts) - set(parts):
        parser.error("no such part")
    remblai("--help")  # builds first
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        folder.mkdir(exist_ok=True)
        for name in options.parts:
            columns, jobs = parts[name](Sets(folder))
            listed = Path(scratch) / "jobs.json"
            listed.write_text(json.dumps([job for job in jobs if re.search(options.only, job["name"])], default=str))
            print("\n| " + " | ".join(columns) + " |\n" + "|---" * len(columns) + "|", flush=True)
            subprocess.run(["java", "-Dfile.encoding=UTF-8", "-cp", ROOT / "cli/target/remblai-cli.jar", "--source", "17",
                            ROOT / "bench/quality-draws.java", listed], check=True)
            for changed in folder.glob("changed-*"):
                changed.unlink()


if __name__ == "__main__":
    main()
