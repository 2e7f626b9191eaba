#!/usr/bin/env python3
"""Measures `remblai vote`, and prints Markdown.

    bench/vote.py              everything
    bench/vote.py cards speed  some of: cards, gains, lists, speed

All but `speed` read the public data in ../shared.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CARDS = ROOT.parent / "shared/data/library-cards"
LISTS = ROOT.parent / "shared/data/company-lists"

LISTS_TASK = """
compare:
  records: entries
  threshold: 1
  fields: {company_name: exact, location: exact}
"""


def remblai(*arguments):
    return subprocess.run([ROOT / "remblai", *arguments], stdout=subprocess.PIPE,
                          encoding="utf-8", check=True).stdout


def row(*cells):
    print("|", " | ".join(f"{c:.3f}" if isinstance(c, float) else str(c) for c in cells), "|", flush=True)


def vote(task, data, out, *options):
    voters = sorted((data / "predictions").glob("*.jsonl"))
    return remblai("vote", "--task", task, "--out", out, *options, *voters)


def score(task, data, prediction):
    return json.loads(remblai("score", "--json", "--task", task, "--truth", data / "truth.jsonl",
                              "--prediction", prediction))


def cards(folder):
    """Words against whole texts, each with equal weights and with a fit that leaves one card out."""
    whole = folder / "whole.yaml"
    whole.write_text((CARDS / "cards.yaml").read_text() + "\npanel: {fragments: false}\n")
    out = folder / "cards.jsonl"
    row("Texts", "Weights", "Fields right", "Titles right", "AUROC", "Brier", "ECE")
    for texts, task in (("by words", CARDS / "cards.yaml"), ("whole", whole)):
        for weights, options in (("equal", ()), ("fitted", ("--fit-truth", CARDS / "truth.jsonl"))):
            report = json.loads(vote(task, CARDS, out, "--json", *options))
            scored = score(CARDS / "cards.yaml", CARDS, out)
            signal = report.get("left_out", {}).get("confidence", {})
            row(texts, weights, scored["metrics"]["imq"]["value"], titles_right(out),
                *(signal.get(key, "") for key in ("auroc", "brier", "ece")))


def titles_right(prediction):
    def titles(path):
        lines = map(json.loads, path.read_bytes().splitlines())
        return {line["id"]: " ".join((line["data"]["publication"].get("title") or "").lower().split())
                for line in lines}

    truth, given = titles(CARDS / "truth.jsonl"), titles(prediction)
    return sum(given[id] == title for id, title in truth.items()) / len(truth)


def gains(folder):
    print(vote(CARDS / "cards.yaml", CARDS, folder / "cards.jsonl",
               "--fit-truth", CARDS / "truth.jsonl", "--gains"))


def lists(folder):
    """A record is a hit when both of its fields are exactly right."""
    task = folder / "lists.yaml"
    task.write_text(LISTS_TASK)
    vote(task, LISTS, folder / "equal weights.jsonl")
    print(vote(task, LISTS, folder / "fitted.jsonl", "--fit-truth", LISTS / "truth.jsonl"))
    row("System", "`precision`", "`recall`", "`f1`", "`soft_f1`")
    for system in (folder / "fitted.jsonl", folder / "equal weights.jsonl",
                   *sorted((LISTS / "predictions").glob("*.jsonl"))):
        metrics = score(task, LISTS, system)["metrics"]
        row(system.stem, *(metrics[key]["value"] for key in ("precision", "recall", "f1", "soft_f1")))


def invent(folder, pages, records, voters):
    """Each voter shuffles a page, omits or invents a record in twenty, and errs in a field in ten."""
    chance = random.Random(1)
    words = ["".join(chance.choices("abcdefghilmnoprstuv", k=chance.randint(3, 9))) for _ in range(5000)]

    def record():
        return {"name": " ".join(chance.choices(words, k=2)),
                "address": " ".join(chance.choices(words, k=5)),
                "amount": f"{chance.randint(100, 99999) / 100:.2f}",
                "pages": chance.sample(range(1, 2000), 3)}

    def misread(value):
        at = chance.randrange(len(value))
        return value[:at] + ("7" if isinstance(value, str) else [7]) + value[at + 1:]

    paths = [folder / f"voter-{n}.jsonl" for n in range(voters)]
    files = [path.open("w") for path in paths]
    with (folder / "truth.jsonl").open("w") as truth:
        for page in range(pages):
            true = [record() for _ in range(records)]
            print(json.dumps({"id": str(page), "data": {"entries": true}}), file=truth)
            for file in files:
                given = [record() if chance.random() < 0.05 else
                         {key: misread(v) if chance.random() < 0.1 else v for key, v in one.items()}
                         for one in true]
                chance.shuffle(given)
                print(json.dumps({"id": str(page), "data": {"entries": given}}), file=file)
    for file in files:
        file.close()
    return paths


def speed(folder):
    voters = invent(folder, pages=10_000, records=20, voters=7)
    row("Run", "Seconds", "Peak MB")
    for name, options in (("raw shares", ()), ("`--fit-truth`", ("--fit-truth", folder / "truth.jsonl"))):
        started = time.perf_counter()
        process = subprocess.Popen([ROOT / "remblai", "vote", "--out", folder / "out.jsonl", *options, *voters],
                                   stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            sys.exit("remblai vote failed")
        row(name, f"{time.perf_counter() - started:.1f}", usage.ru_maxrss // 1024)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (cards, gains, lists, speed)}
    if not set(sys.argv[1:]) <= parts.keys():
        sys.exit(__doc__)
    for name in sys.argv[1:] or parts:
        with tempfile.TemporaryDirectory() as scratch:
            parts[name](Path(scratch))
        print()
