#!/usr/bin/env python3
"""Measures the tagger on the public data in ../shared, and prints Markdown.

    bench/tagger.py                every part
    bench/tagger.py paris speed    some of: paris, paris-few, receipts, speed

No tagger is scored on a page that it learnt from. Times are those of whole processes.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from extract import COLLECTIONS, ROOT, documents, remblai


def task(collection):
    return ROOT / "examples" / COLLECTIONS[collection][0] / "tagger.yaml"


def write(path, truths, ids):
    path.write_text("".join(json.dumps({"id": id, "data": truths[id]}) + "\n" for id in ids))
    return path


def timed(*arguments):
    """Runs remblai, and gives its seconds and its peak resident megabytes."""
    started = time.monotonic()
    process = subprocess.Popen([ROOT / "remblai", *arguments], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(os.waitstatus_to_exitcode(status))
    return time.monotonic() - started, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def exactly_right(truths, predictions, ids):
    """The share of fields that equal the truth, spaces aside."""
    def bare(text):
        return "".join(text.split())
    right = [bare(value) == bare(predictions.get(id, {}).get(field, ""))
             for id in ids for field, value in truths[id].items()]
    return sum(right) / len(right)


def quality(part, folder):
    collection = part.removesuffix("-few")
    _, instrument, truth, ocr, scored = COLLECTIONS[collection]
    truths = documents(truth)
    learnt = [id for id in truths if id not in scored]
    if part.endswith("-few"):
        learnt, scored = scored, learnt
    model, out = folder / f"{part}.tagger", folder / f"{part}.jsonl"
    fitting, _ = timed("train", "--task", task(collection), "--pages", ocr, "--folds", "0",
                       "--truth", write(folder / "learnt.jsonl", truths, learnt), "--out", model)
    seconds, _ = timed("extract", "--task", task(collection), "--model", model, "--out", out,
                       *[ocr / f"{id}.txt" for id in scored])
    metrics = json.loads(remblai(
        "score", "--task", instrument, "--prediction", out, "--json",
        "--truth", write(folder / "scored.jsonl", truths, scored)))["metrics"]
    exact = f"{exactly_right(truths, documents(out), scored):.3f}" if part == "receipts" else ""
    print(f"| {part} | {len(learnt)} | {len(scored)} | {metrics['soft_f1']['value']:.3f} "
          f"| {metrics['imq']['value']:.3f} | {exact} | {fitting:.0f} | {seconds / len(scored):.2f} |",
          flush=True)


def speed(folder, count):
    """Extracts copies of the Paris pages. Nothing is remembered from one page to the next."""
    originals = sorted(COLLECTIONS["paris"][3].glob("*.txt"))
    (folder / "pages").mkdir()
    for number in range(count):
        shutil.copy(originals[number % len(originals)], folder / f"pages/{number:05}.txt")
    out = folder / "speed.jsonl"
    seconds, megabytes = timed("extract", "--task", task("paris"), "--model", folder / "paris.tagger",
                               "--out", out, folder / "pages")
    with open(out, "rb") as lines:
        entries = sum(len(json.loads(line)["data"]["entries"]) for line in lines)
    print(f"\n{count} pages, {entries} entries in {seconds:.1f} s: "
          f"{entries / seconds:.0f} entries a second, in {megabytes:.0f} MB")


def main():
    scored = ["paris", "paris-few", "receipts"]
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", default=[*scored, "speed"])
    parser.add_argument("--pages", type=int, default=5000, help="how many pages speed extracts")
    options = parser.parse_args()
    if set(options.parts) - {*scored, "speed"}:
        parser.error("no such part")
    remblai("--help")  # builds first, so that no time includes that
    print("| Part | Learnt from | Scored on | soft_f1 | imq | Exact, spaces aside | Seconds to fit "
          "| Seconds a page |")
    print("|---" * 8 + "|")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["REMBLAI_HOME"] = os.environ["REMBLAI_MODELS"] = folder
        for part in scored:
            if part in options.parts or (part == "paris" and "speed" in options.parts):
                quality(part, Path(folder))
        if "speed" in options.parts:
            speed(Path(folder), options.pages)


if __name__ == "__main__":
    main()
