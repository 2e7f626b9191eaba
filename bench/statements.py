#!/usr/bin/env python3
"""Measures the sweep and the classification of statements on the public data in ../shared.

    bench/statements.py                 every part
    bench/statements.py rfc pure speed  some of: rfc, pure, speed, classes

Replies are kept in --cache, so an interrupted `classes` goes on where it stopped.
"""

import argparse
import collections
import csv
import json
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
DATA = ROOT.parent / "shared/data/statements"
SENTENCES = 200
SEED = 1

# The examples are invented, so that the model has seen none of the sentences that it is scored on.
CLASSES = {
    "name": "eu-classes",
    "prompt": "prompt.txt",
    "extract": {
        "strategy": "statements",
        "language": "en",
        "classes": {
            "regulatory": "it orders or forbids a named actor to do something",
            "constitutive": "it defines, amends, or says what applies and when, and orders nobody",
        },
        "reject": ["constitutive"],
        "examples": [
            {"text": "Operators shall report each landing to the port.", "class": "regulatory"},
            {"text": "This act shall take effect on 1 June.", "class": "constitutive"},
            {"text": "The levy shall be 4 euros a tonne.", "class": "constitutive"},
            {"text": "Member States shall inspect the vessels yearly.", "class": "regulatory"},
        ],
    },
}


def remblai(*arguments, out=subprocess.PIPE):
    run = subprocess.run([ROOT / "remblai", *arguments], stdout=out, encoding="utf-8")
    if run.returncode:
        sys.exit(run.returncode)
    return run.stdout


def write_set(path, documents):
    lines = (json.dumps({"id": id, "data": {"statements": [{"text": text} for text in texts]}})
             for id, texts in documents.items())
    path.write_text("\n".join(lines), encoding="utf-8")


def recall(pages, truth, folder):
    swept = folder / "swept.jsonl"
    swept.write_text(remblai("sweep", pages), encoding="utf-8")
    print(remblai("score", "--truth", truth, "--prediction", swept, "--pages", pages,
                  "--sweep", "coverage=0.25,0.5,0.75,1"))


def rfc(folder, _):
    recall(DATA / "rfc/text", DATA / "rfc/truth.jsonl", folder)


def pure(folder, _):
    """Each source document is rebuilt from its sentences, one to a paragraph."""
    sentences, requirements = collections.defaultdict(list), collections.defaultdict(list)
    with open(DATA / "pure/sentences.csv", encoding="utf-8", newline="") as table:
        for row in csv.DictReader(table):
            name = Path(row["Name of Doc"]).stem
            sentences[name].append(row["Requirement"])
            requirements[name] += [row["Requirement"]] * (row["Req/Not Req"] == "Req")
    pages = folder / "pure"
    pages.mkdir()
    for name, texts in sentences.items():
        (pages / f"{name}.txt").write_text("\n\n".join(texts), encoding="utf-8")
    write_set(folder / "pure.jsonl", requirements)
    recall(pages, folder / "pure.jsonl", folder)


def speed(folder, _):
    """Whole processes, on one document of two sizes: twice the text should take twice the time, less the start."""
    texts = {
        "RFC 9000": (DATA / "rfc/text/rfc9000.txt").read_text(encoding="utf-8-sig") + "\f",
        "a French code": (DATA / "french/code-relations-public-administration.md").read_text(encoding="utf-8") + "\f",
        "no full stop": "the server must keep a log of what it is asked and when " * 50_000 + "\f",
    }
    print("| Text | MB | Seconds | MB a second |\n|---|---|---|---|")
    for name, text in texts.items():
        for size in (15_000_000, 30_000_000):
            document = folder / "document.txt"
            document.write_bytes(text.encode() * (size // len(text.encode())))
            started = time.monotonic()
            remblai("sweep", document, out=subprocess.DEVNULL)
            seconds = time.monotonic() - started
            megabytes = document.stat().st_size / 1e6
            print(f"| {name} | {megabytes:.0f} | {seconds:.1f} | {megabytes / seconds:.1f} |")


def classes(folder, options):
    """A sentence counts as regulatory if a candidate in it is kept; one that the sweep passes over does not."""
    lines = (DATA / "eu-legislation/sentences.jsonl").read_text(encoding="utf-8").splitlines()
    sample = random.Random(SEED).sample([json.loads(line) for line in lines], SENTENCES)
    texts = [" ".join(row["text"].split()) for row in sample]
    (folder / "eu.txt").write_text("\n\n".join(texts), encoding="utf-8")
    (folder / "prompt.txt").write_text("Classify each numbered sentence of European legislation.")
    (folder / "task.json").write_text(json.dumps(CLASSES))
    labels = [row["label"] == "regulatory" for row in sample]
    majority = max(sum(labels), SENTENCES - sum(labels))
    print("| System | Right | Called regulatory | Unanswered |\n|---|---|---|---|")
    print(f"| the majority class | {majority} of {SENTENCES} | | |")
    for number, model in enumerate(["none", *options.model]):
        out = folder / f"eu-{number}.jsonl"
        remblai("extract", "--task", folder / "task.json", "--model", model, "--cache", options.cache,
                "--out", out, folder / "eu.txt")
        data = json.loads(out.read_text(encoding="utf-8"))["data"]
        kept, start = [], 0
        for text in texts:
            kept.append(any(start <= item["start"] < start + len(text) for item in data["statements"]))
            start += len(text) + 2
        right = sum(label == called for label, called in zip(labels, kept))
        print(f"| {model} | {right} of {SENTENCES} | {sum(kept)} | {len(data.get('unanswered', []))} |")


def main():
    parts = {part.__name__: part for part in (rfc, pure, speed, classes)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="PART")
    parser.add_argument("--model", nargs="+", default=["smollm2-360m"])
    parser.add_argument("--cache", type=Path, default=ROOT / "bench/target/replies")
    options = parser.parse_args()
    if not set(options.parts) <= set(parts):
        parser.error("the parts are " + ", ".join(parts))
    for name in options.parts or parts:
        print(f"\n## {name}\n", flush=True)
        with tempfile.TemporaryDirectory() as folder:
            parts[name](Path(folder), options)


if __name__ == "__main__":
    main()
