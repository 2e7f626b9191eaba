#!/usr/bin/env python3
"""Measures `match`, `with: meaning` and the votes for long texts, and prints Markdown.

    bench/meaning.py                      everything
    bench/meaning.py pairs speed          some of: pairs, speed, titles, planted
    bench/meaning.py titles --cards 20 --arbiter smollm2-135m --votes words arbiter

`titles` and `planted` read the library cards in ../shared. The pairs are model-labelled.
"""

import argparse
import csv
import json
import os
import random
import re
import subprocess
import tempfile
import time
from pathlib import Path

from vote import CARDS, ROOT, remblai, row


def write_lines(path, documents):
    path.write_text("".join(json.dumps({"id": id, "data": data}) + "\n" for id, data in documents.items()))
    return path


def pairs(folder, _):
    """Each pair is a field of one record, so that `score` gives its quality."""
    with open(ROOT / "bench/meaning-pairs.tsv", encoding="utf-8") as file:
        labelled = list(csv.DictReader(file, delimiter="\t"))
    truth, prediction = (write_lines(folder / f"{side}.jsonl", {"p": {f"f{i}": pair[side] for i, pair in enumerate(labelled)}})
                         for side in ("first", "second"))
    kinds = list(dict.fromkeys(pair["kind"] for pair in labelled))
    row("Comparator", "AUROC", "French", "English", *(f"{k} ({sum(p['kind'] == k for p in labelled)})" for k in kinds))
    for comparator in ("levenshtein", "meaning"):
        (folder / "task.yaml").write_text(f"compare: {{records: '.', default: {{with: {comparator}}}}}")
        fields = json.loads(remblai("score", "--json", "--task", folder / "task.yaml",
                                    "--truth", truth, "--prediction", prediction))["fields"]
        scored = [{**pair, "quality": fields[f"f{i}"]["soft_f1"]["value"]} for i, pair in enumerate(labelled)]
        row(comparator, auroc(scored), *(auroc([p for p in scored if p["language"] == one]) for one in ("fr", "en")),
            *(sum(p["quality"] >= 0.7 for p in scored if p["kind"] == kind) for kind in kinds))


def auroc(scored):
    same, other = ([p["quality"] for p in scored if p["same"] == label] for label in "10")
    return sum((a > b) + (a == b) / 2 for a in same for b in other) / len(same) / len(other)


def speed(folder, _):
    """Terms of two or three words from a small stock, so that each has many rivals. A tenth have no partner."""
    draw = random.Random(1)
    words = ["".join(draw.choice("bcdflmnprstv") + draw.choice("aeiou") for _ in range(draw.randint(2, 4)))
             for _ in range(600)]
    terms = list(dict.fromkeys(" ".join(draw.sample(words, draw.randint(2, 3))) for _ in range(12_000)))
    misread = ["".join(draw.choice("ceilnu") if draw.random() < 0.08 else c for c in term) for term in terms[1000:11_000]]
    (folder / "a.txt").write_text("\n".join(misread))
    (folder / "b.txt").write_text("\n".join(terms[:10_000]))
    row("10,000 against 10,000", "Seconds", "CPU seconds", "MB", "Of 9,000 true pairs")
    for name, options in (("one to one", ()), ("many to one", ("--many-to-one",))):
        start = time.monotonic()
        child = subprocess.Popen([ROOT / "remblai", "match", *options, "--out", folder / "pairs.csv",
                                  folder / "a.txt", folder / "b.txt"], stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(child.pid, 0)
        assert status == 0
        seconds = time.monotonic() - start
        with open(folder / "pairs.csv", encoding="utf-8-sig") as file:
            right = sum(r["status"] == "pair" and int(r["b_id"]) == int(r["a_id"]) + 1000 for r in csv.DictReader(file))
        row(name, f"{seconds:.1f}", f"{usage.ru_utime + usage.ru_stime:.1f}", usage.ru_maxrss // 1024, right)


def read_titles(path):
    def title(data):
        publication = data.get("publication") if isinstance(data, dict) else None
        return str(publication.get("title") or "") if isinstance(publication, dict) else ""

    return {line["id"]: title(line["data"]) for line in map(json.loads, path.read_bytes().splitlines())}


def compare_votes(name, folder, truth, voters, options):
    """Equal weights. A title is right whatever its case and spacing."""
    def folded(text):
        return " ".join((text or "").lower().split())

    ids = sorted(truth)[:options.cards]
    files = [write_lines(folder / f"{name}-{i}.jsonl", {id: {"title": voter[id]} for id in ids if id in voter})
             for i, voter in enumerate(voters)]
    flags = {"words": (), "whole": (), "clusters": ("--clusters",), "arbiter": ("--arbiter", options.arbiter)}
    for vote in options.votes:
        (folder / "task.yaml").write_text(json.dumps({
            "compare": {"records": ".", "fields": {"title": {"with": "exact", "normalise": ["trim", "spaces", "lowercase"]}}},
            "panel": {"fragments": vote != "whole"}}))
        remblai("vote", "--task", folder / "task.yaml", "--out", folder / "voted.jsonl", *flags[vote], *files)
        voted = map(json.loads, (folder / "voted.jsonl").read_bytes().splitlines())
        row(name, vote, f"{sum(folded(v['data'].get('title')) == folded(truth[v['id']]) for v in voted)} of {len(ids)}")


def titles(folder, options):
    voters = [read_titles(path) for path in sorted((CARDS / "predictions").glob("*.jsonl"))]
    compare_votes("titles", folder, read_titles(CARDS / "truth.jsonl"), voters, options)


def planted(folder, options):
    """Each true title gets three codes. Five voters each read every 0 of those as O, one time in five."""
    draw = random.Random(1)
    truth = {id: f"{title}, no {draw.randint(1, 9)}0{draw.randint(1, 9)}, 190{draw.randint(1, 9)}, p. {draw.randint(1, 9)}0"
             for id, title in read_titles(CARDS / "truth.jsonl").items()}
    voters = [{id: re.sub("0", lambda _: "O" if draw.random() < 0.2 else "0", text) for id, text in truth.items()}
              for _ in range(5)]
    compare_votes("planted", folder, truth, voters, options)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (pairs, speed, titles, planted)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("parts", nargs="*", default=list(parts))
    parser.add_argument("--cards", type=int, help="only the first so many, by id")
    parser.add_argument("--arbiter", default="smollm2-360m")
    parser.add_argument("--votes", nargs="+", default=["words", "whole", "clusters", "arbiter"])
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        for name in arguments.parts:
            parts[name](Path(temporary), arguments)
