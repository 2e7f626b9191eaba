#!/usr/bin/env python3
"""Measures the tagger on the public data in ../shared, and prints Markdown.

    bench/tagger.py                every part
    bench/tagger.py salon speed    some of: salon, invoices, layouts, paris, paris-many, receipts, speed

`layouts` leaves each layout of the invoices out in turn; `layout-3` does so for one. No tagger is
scored on a page that it learnt from. Times are those of whole processes.
"""

import argparse
import difflib
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Callable, NamedTuple

from extract import COLLECTIONS, DATA, ROOT, documents, remblai

SALON_PAGES = {"0012", "0025", "0040", "0053", "0067"}
PARIS_PAGES = set(COLLECTIONS["paris"][4])
LAYOUTS = "123456"


class Part(NamedTuple):
    data: Path
    task: Path
    instrument: Path
    learnt: Callable[[str], bool]
    scored: Callable[[str], bool] = lambda id: True


def own_task(name, *choices):
    return Part(DATA / name, DATA / name / "tagger.yaml", DATA / name / "tagger.yaml", *choices)


def example_task(collection, learnt):
    example, instrument, truth, *_ = COLLECTIONS[collection]
    return Part(truth.parent, ROOT / "examples" / example / "tagger.yaml", instrument, learnt)


def twentieth(id):
    return int(id[2:]) % 20 == 0


def without_layout(layout):
    return own_task("invoices", lambda id: id[0] != layout and twentieth(id), lambda id: id[0] == layout)


PARTS = {
    "salon": own_task("salon-1863", lambda id: id in SALON_PAGES),
    "invoices": own_task("invoices", twentieth),
    **{f"layout-{layout}": without_layout(layout) for layout in LAYOUTS},
    "paris": example_task("paris", lambda id: id in PARIS_PAGES),
    "paris-many": example_task("paris", lambda id: id not in PARIS_PAGES),
    "receipts": example_task("receipts", lambda id: int(id) >= 50),
}


def write(path, truths, ids):
    path.write_text("".join(json.dumps({"id": id, "data": truths[id]}) + "\n" for id in ids))
    return path


def timed(program, *arguments):
    """Runs a build of remblai, and gives its seconds, its CPU seconds and its peak megabytes."""
    started = time.monotonic()
    with tempfile.TemporaryFile() as errors:
        process = subprocess.Popen([program, *arguments], stdout=subprocess.DEVNULL, stderr=errors)
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            errors.seek(0)
            sys.exit(errors.read().decode())
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return time.monotonic() - started, usage.ru_utime + usage.ru_stime, megabytes


def reliability(*arguments):
    """How good a prediction's confidences are, by the code that rates those of a panel."""
    jar = ROOT / "cli/target/remblai-cli.jar"
    source = Path(__file__).with_name("tagger-ece.java")
    return subprocess.check_output(["java", "-cp", jar, source, *arguments], encoding="utf-8").split()


def misnumbered(truths, predictions, ids):
    """How many titles stand under the number of another work of their page, and how many there are."""
    def works(document):
        return [(work.get("number"), work.get("title") or "")
                for entry in document.get("entries", []) for work in entry.get("works", [])]

    def alike(one, other):
        return difflib.SequenceMatcher(None, one.lower(), other.lower(), autojunk=False).ratio() >= 0.8

    wrong = total = 0
    for id in ids:
        true = works(truths[id])
        total += len(true)
        for number, title in works(predictions.get(id, {})):
            own = [other for true_number, other in true if true_number == number]
            fits = any(alike(title, other) for other in own)
            wrong += (bool(own) or not number) and not fits and any(alike(title, other) for _, other in true)
    return wrong, total


def train(name, program, folder):
    part = PARTS[name]
    truths = documents(part.data / "truth.jsonl")
    learnt = write(folder / "learnt.jsonl", truths, filter(part.learnt, truths))
    files = [file for file in sorted((part.data / "ocr").iterdir()) if name == "salon" or part.learnt(file.stem)]
    return timed(program, "train", "--task", part.task, "--pages", *files, "--folds", "0",
                 "--truth", learnt, "--out", folder / f"{name}.tagger")


def quality(name, program, folder):
    part = PARTS[name]
    truths = documents(part.data / "truth.jsonl")
    scored = [id for id in truths if part.scored(id) and not part.learnt(id)]
    seconds, cpu, _ = train(name, program, folder)
    out = folder / f"{name}.jsonl"
    # A page that was learnt from is still the neighbour of one that is scored.
    files = [file for file in sorted((part.data / "ocr").iterdir()) if part.scored(file.stem)]
    timed(program, "extract", "--task", part.task, "--model", folder / f"{name}.tagger", "--out", out, *files)
    truth = write(folder / "scored.jsonl", truths, scored)
    metrics = json.loads(remblai("score", "--task", part.instrument, "--prediction", out,
                                 "--truth", truth, "--json"))["metrics"]
    ece, auroc, accepted, precision = reliability(part.task, truth, out)
    note = "%d of %d titles on a wrong number" % misnumbered(truths, documents(out), scored) if name == "salon" else ""
    print(f"| {name} | {sum(map(part.learnt, truths))} | {len(scored)} | {metrics['soft_f1']['value']:.3f} "
          f"| {metrics['imq']['value']:.3f} | {ece} | {auroc} | {accepted} | {precision} "
          f"| {seconds:.0f} ({cpu:.0f}) | {note} |", flush=True)
    return metrics["soft_f1"]["value"]


def speed(program, folder, count):
    """Extracts copies of the Paris pages. Nothing is remembered from one page to the next."""
    if not (folder / "paris.tagger").exists():
        train("paris", program, folder)
    originals = sorted(COLLECTIONS["paris"][3].glob("*.txt"))
    (folder / "pages").mkdir()
    for number in range(count):
        shutil.copy(originals[number % len(originals)], folder / f"pages/{number:05}.txt")
    out = folder / "speed.jsonl"
    seconds, cpu, megabytes = timed(program, "extract", "--task", PARTS["paris"].task,
                                    "--model", folder / "paris.tagger", "--out", out, folder / "pages")
    with open(out, "rb") as lines:
        entries = sum(len(json.loads(line)["data"]["entries"]) for line in lines)
    print(f"\n{count} pages, {entries} entries in {seconds:.1f} s ({cpu:.1f} s of CPU): "
          f"{entries / seconds:.0f} entries a second, in {megabytes:.0f} MB")


def main():
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", default=[*PARTS, "speed"])
    parser.add_argument("--pages", type=int, default=5000, help="how many pages speed extracts")
    parser.add_argument("--remblai", type=Path, default=ROOT / "remblai",
                        help="another build to train and extract with; this one still scores")
    options = parser.parse_args()
    if set(options.parts) - {*PARTS, "layouts", "speed"}:
        parser.error("no such part")
    layouts = [f"layout-{layout}" for layout in LAYOUTS]
    wanted = {*options.parts, *(layouts if "layouts" in options.parts else [])}
    remblai("--help")  # builds first, so that no time includes that
    print("| Part | Learnt from | Scored on | soft_f1 | imq | ECE | AUROC | Accepted | Right among those "
          "| Seconds to learn (CPU) | |")
    print("|---" * 11 + "|")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["REMBLAI_HOME"] = os.environ["REMBLAI_MODELS"] = folder
        scores = {name: quality(name, options.remblai, Path(folder)) for name in PARTS if name in wanted}
        if wanted.issuperset(layouts):
            print(f"\nEach layout left out in turn: {sum(map(scores.get, layouts)) / len(layouts):.3f}")
        if "speed" in wanted:
            speed(options.remblai, Path(folder), options.pages)


if __name__ == "__main__":
    main()
