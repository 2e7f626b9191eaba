#!/usr/bin/env python3
"""Times `remblai read` on real ALTO pages, beside a plain ElementTree script.

Usage: bench/read.py [PAGES]. The collection is links to three newspaper pages of ../shared, so it
comes from the page cache. Times are those of whole processes, the JVM's start included.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SAMPLES = [
    ROOT.parent / "shared/data/ocr-formats" / name
    for name in (
        "mets/bnf-18140401/ALTO/18140401_1-0001.xml",
        "mets/bnf-18140401/ALTO/18140401_1-0002.xml",
        "iiif/newspaper_issue_1-alto_p1.xml",
    )
]

# Words only: no boxes, no reading order and no cleaning.
PEER = """
import pathlib, sys, xml.etree.ElementTree as tree
for file in sorted(pathlib.Path(sys.argv[1]).iterdir()):
    for line in tree.parse(file).iterfind(".//{*}TextLine"):
        print(" ".join(word.get("CONTENT") for word in line.iterfind("{*}String")))
    print("\\f", end="")
"""


def collection(folder, pages):
    folder.mkdir()
    for number in range(pages):
        (folder / f"{number:06}.xml").symlink_to(SAMPLES[number % len(SAMPLES)])
    return folder


def measure(label, pages, command, heap="1g"):
    """Runs a command that parts pages by form feeds or, with --json, by line breaks."""
    environment = os.environ | {"REMBLAI_BUILD": "never", "REMBLAI_JAVA_OPTS": f"-Xmx{heap}"}
    separator = b"\n" if "--json" in command else b"\f"
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment) as process:
        printed = sum(chunk.count(separator) for chunk in iter(process.stdout.read1, b""))
    seconds = time.perf_counter() - start
    if process.returncode or printed < pages - 1:
        sys.exit(f"{label} failed, with exit code {process.returncode} and {printed} pages")
    print(f"{label:30} {pages:7} pages {seconds:7.2f} s {pages / seconds:6.0f} pages/s", flush=True)


def main():
    pages = int(sys.argv[1]) if len(sys.argv) > 1 else 1000
    read = [ROOT / "remblai", "read"]
    subprocess.run([*read, *SAMPLES], check=True, stdout=subprocess.DEVNULL)
    size = sum(sample.stat().st_size for sample in SAMPLES) / len(SAMPLES)
    print(f"Pages of {size / 1000:.0f} KB, on {os.cpu_count()} cores")
    with tempfile.TemporaryDirectory() as scratch:
        small = collection(Path(scratch, "small"), pages)
        large = collection(Path(scratch, "large"), 10 * pages)
        measure("ElementTree", pages, [sys.executable, "-c", PEER, small])
        measure("remblai read", pages, [*read, small])
        measure("remblai read --json", pages, [*read, "--json", small])
        measure("remblai read, 128 MB heap", 10 * pages, [*read, large], heap="128m")


if __name__ == "__main__":
    main()
