#!/usr/bin/env python3
"""Measures the way from scans to records on the public data in ../shared.

    bench/scans.py                    every part
    bench/scans.py accuracy tables    some of: accuracy, tables, speed
    bench/scans.py speed --scans 4    on the first scans only

It needs Tesseract with eng, deu and fra. No tagger is scored on a page that it learnt from.
"""

import argparse
import json
import os
import re
import resource
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from extract import DATA, ROOT, documents, remblai

LISTS = DATA / "company-lists/from-scans"
LANGUAGE = "eng+deu+fra"


def pages(*paths):
    return [json.loads(line) for line in remblai("read", "--json", *paths).split("\n") if line]


def nearest(value, text):
    """The part of a text with the fewest edits from a value (Sellers, 1980)."""
    if value in text:
        return value
    row = [(0, start) for start in range(len(text) + 1)]
    for length, wanted in enumerate(value, 1):
        above, row = row, [(length, 0)]
        for at, found in enumerate(text):
            row.append(min((above[at][0] + (wanted != found), above[at][1]),
                           (above[at + 1][0] + 1, above[at + 1][1]),
                           (row[at][0] + 1, row[at][1])))
    end = min(range(len(row)), key=lambda at: row[at][0])
    return text[row[end][1]:end]


def accuracy(folder, _):
    """A tagger in three folds, beside the best that anything could copy from the same OCR."""
    task = ["--task", LISTS / "tagger.yaml", "--truth", LISTS / "truth.jsonl"]
    remblai("ocr", "--language", LANGUAGE, "--out", folder / "ocr", LISTS / "scans")
    report = remblai("train", *task, "--pages", folder / "ocr", "--folds", "3", "--out", folder / "lists.tagger")
    print(report[report.index("Cross-validated"):])
    texts = {page["id"]: " ".join(page["text"].split()) for page in pages(folder / "ocr")}
    with open(folder / "copied.jsonl", "w", encoding="utf-8") as copied:
        for id, truth in documents(LISTS / "truth.jsonl").items():
            entries = [{field: nearest(value, texts[id]) for field, value in entry.items()} for entry in truth["entries"]]
            print(json.dumps({"id": id, "data": {"entries": entries}}), file=copied)
    best = json.loads(remblai("score", *task, "--prediction", folder / "copied.jsonl", "--json"))
    print(f"Each true value copied from the nearest text of its page: soft_f1 {best['metrics']['soft_f1']['value']:.4f}")


def tables(folder, _):
    """The records of a marked table, and the neighbours of a newspaper whose pages hold areas."""
    table = DATA / "layouts/transkribus-table.xml"
    record = {"type": "object", "properties": {"folios": {"type": "string"}, "item": {"type": "string"}}}
    (folder / "schema.json").write_text(json.dumps({"type": "object", "properties": {"rows": {"type": "array", "items": record}}}))
    (folder / "task.yaml").write_text(
        "name: inventory\nschema: schema.json\n"
        "extract: {strategy: entries, entries: {layout: rows}, fields: {folios: {column: 1}, item: {column: 2}}}\n")
    remblai("extract", "--task", folder / "task.yaml", "--model", "none", "--out", folder / "rows.jsonl", table)
    rows = set(re.findall(r'<TableCell row="(\d+)"', table.read_text(encoding="utf-8")))
    print(f"Transkribus table: {len(documents(folder / 'rows.jsonl')[table.stem]['rows'])} records for {len(rows)} rows")
    for page in pages(DATA / "layouts/british-library/0002647_18240217_mets.xml"):
        print(f"Newspaper: {page['id']}, then {page.get('next', 'nothing')}")


def timed(commands, environment, at_once):
    """The seconds on the clock and on the processors that some commands take."""
    def processor():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    def run(command):
        subprocess.run(command, env=os.environ | environment, check=True, capture_output=True)

    started, used = time.monotonic(), processor()
    with ThreadPoolExecutor(at_once) as pool:
        list(pool.map(run, commands))
    return time.monotonic() - started, processor() - used


def speed(folder, options):
    """`remblai ocr` with nothing kept, beside Tesseract alone with a scan on each core."""
    scans = sorted((LISTS / "scans").iterdir())[:options.scans]
    command = [ROOT / "remblai", "ocr", "--language", LANGUAGE, "--out", folder / "timed", *scans]
    ours = timed([command], {"REMBLAI_HOME": str(folder / "home")}, 1)
    print(f"{len(scans)} scans on {os.cpu_count()} cores. remblai ocr: {ours[0]:.1f} s, {ours[1]:.1f} s of processor")
    same = pages(folder / "timed")[0]["sheets"][0]["ocr"]["settings"].split()
    for label, settings in ("the same settings", same), ("its default settings", ["-l", LANGUAGE]):
        alone = timed([["tesseract", scan, "stdout", *settings, "hocr"] for scan in scans], {"OMP_THREAD_LIMIT": "1"}, os.cpu_count())
        print(f"Tesseract with {label}: {alone[0]:.1f} s, {alone[1]:.1f} s of processor;"
              f" remblai ocr takes {ours[0] / alone[0]:.2f} and {ours[1] / alone[1]:.2f} times those")


def main():
    parts = {part.__name__: part for part in (accuracy, tables, speed)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="PART")
    parser.add_argument("--scans", type=int, help="how many scans to time")
    options = parser.parse_args()
    for name in options.parts or parts:
        if name not in parts:
            parser.error(f"{name} is none of {', '.join(parts)}")
        with tempfile.TemporaryDirectory() as folder:
            parts[name](Path(folder), options)


if __name__ == "__main__":
    main()
