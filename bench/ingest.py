#!/usr/bin/env python3
"""Times collections of real ALTO pages into a local deployment whose heap is 256 MB.

Usage: bench/ingest.py [PAGES], for collections of PAGES and ten times as many (default: 1000).
The four services and the broker share that heap, and the command line has one of the same size.
Each collection is read, uploaded and committed by `remblai run`, whose run then takes one page.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from read import ROOT, collection

HEAP = "-Xmx256m"


def measure(scratch, name, pages):
    folder = collection(scratch / name, pages)
    command = [ROOT / "remblai", "run", "--limit", "1", "--task", scratch / "task.yaml", "--pages", folder]
    command += ["--prediction", scratch / "prediction.jsonl"]
    start = time.perf_counter()
    seconds = None
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as process:
        for line in process.stderr:
            if line.startswith(f"Collection {name}: {pages} new"):
                seconds = time.perf_counter() - start
            elif line.startswith(("remblai:", "Refused:")):
                print(line, end="", file=sys.stderr)
    if process.returncode or seconds is None:
        sys.exit(f"{pages} pages were not all stored; the exit code is {process.returncode}")
    print(f"{name:8} {pages:7} pages {seconds:6.1f} s {pages / seconds:4.0f} pages/s", flush=True)


def main():
    pages = int(sys.argv[1]) if len(sys.argv) > 1 else 1000
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        (scratch / "task.yaml").write_text("name: ingest\n")
        (scratch / "prediction.jsonl").write_text('{"id": "000000", "data": {"title": "Journal"}}\n')
        os.environ.pop("REMBLAI_SERVER", None)
        os.environ.update(REMBLAI_HOME=str(scratch / "home"), REMBLAI_JAVA_OPTS=HEAP, REMBLAI_LOCAL_JAVA_OPTS=HEAP)
        subprocess.run([ROOT / "remblai", "up", "--port", "0"], check=True, stdout=subprocess.DEVNULL)
        try:
            measure(scratch, "warm-up", pages)
            measure(scratch, "small", pages)
            measure(scratch, "large", 10 * pages)
        finally:
            subprocess.run([ROOT / "remblai", "down"], check=True)


if __name__ == "__main__":
    main()
