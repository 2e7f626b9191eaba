#!/usr/bin/env python3
"""Times collections of real ALTO pages into a local deployment whose heap is 256 MB.

Usage: bench/ingest.py [PAGES], for collections of PAGES and ten times as many (default: 1000).
The four services and the broker share that heap, and the command line has one of the same size.
Each collection is uploaded, and then a run on an import takes every page to the ledger.
"""

import json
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
    documents = scratch / f"{name}.jsonl"
    documents.write_text("".join(json.dumps({"id": f"{n:06}", "data": {"title": "Journal"}}) + "\n" for n in range(pages)))
    command = [ROOT / "remblai", "run", "--json", "--task", scratch / "task.yaml", "--pages", folder]
    command += ["--truth", documents, "--prediction", documents]
    start = time.perf_counter()
    stored = None
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        for line in process.stderr:
            if line.startswith("Collection "):
                stored = time.perf_counter() - start
            elif not line.startswith(("Run ", "Measurement ")):
                print(line, end="", file=sys.stderr)
        report = process.stdout.read()
    whole = time.perf_counter() - start
    if process.returncode or json.loads(report)["scope"]["corpus"]["pages"]["scored"] != pages:
        sys.exit(f"the run on {pages} pages failed, with exit code {process.returncode}")
    print(f"{name:8} {pages:7} pages: stored in {stored:6.1f} s ({pages / stored:4.0f} pages/s),"
          f" measured {whole - stored:6.1f} s later", flush=True)


def main():
    pages = int(sys.argv[1]) if len(sys.argv) > 1 else 1000
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        (scratch / "task.yaml").write_text("name: ingest\n")
        os.environ.pop("REMBLAI_SERVER", None)
        os.environ.update(REMBLAI_HOME=str(scratch / "home"), REMBLAI_JAVA_OPTS=HEAP, REMBLAI_LOCAL_JAVA_OPTS=HEAP)
        subprocess.run([ROOT / "remblai", "up", "--port", "0"], check=True, stdout=subprocess.DEVNULL)
        try:
            measure(scratch, "small", pages)
            measure(scratch, "large", 10 * pages)
        finally:
            subprocess.run([ROOT / "remblai", "down"], check=True)


if __name__ == "__main__":
    main()
