#!/usr/bin/env python3
"""Compares the three signals of confidence on receipts, and runs the same panel through Kafka.

    bench/signals.py            both parts
    bench/signals.py signals    one of: signals, kafka

The panel is two language models with two prompts each, and a tagger learnt from receipts 050 to
199. The smaller model is served by llama-server ($LLAMA_SERVER, or on the PATH), because the
embedded runtime gives no log-probabilities. Replies are kept in --cache.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import urllib.request
from contextlib import contextmanager, suppress
from pathlib import Path

from extract import COLLECTIONS, ROOT, documents, remblai
from services import free_port, until
from tagger import write

EXAMPLE = ROOT / "examples/receipts"
_, _, TRUTH, OCR, SCORED = COLLECTIONS["receipts"]
SECOND_PROMPT = ("Pick out four things from this till receipt: the name of the business, the date of the sale, "
                 "the street address of the shop, and the final amount paid after tax and rounding.")
PANEL = """
panel:
  voters:
    - {model: smollm2-360m, prompts: [prompt.txt, plain.txt]}
    - {model: served, name: smollm2-135m, prompts: [prompt.txt, plain.txt]}
    - {model: receipts.tagger, name: tagger, extract: {strategy: tagger, mend: [company, address]}}
"""


@contextmanager
def llama_server(home):
    program = os.environ.get("LLAMA_SERVER") or shutil.which("llama-server")
    if not program:
        sys.exit("llama-server was not found; install it, or name it in LLAMA_SERVER")
    remblai("install", "smollm2-135m")
    weights = next(Path(os.environ["REMBLAI_MODELS"]).glob("smollm2-135m*.gguf"))
    port = free_port()
    (home / "servers.yaml").write_text(f"served: {{url: 'http://127.0.0.1:{port}'}}")

    def ready():
        with suppress(OSError):
            return urllib.request.urlopen(f"http://127.0.0.1:{port}/health").status == 200

    server = subprocess.Popen([program, "--model", weights, "--port", str(port), "--parallel", "1", "--ctx-size", "4096"],
                              stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    try:
        until("answer from llama-server", ready)
        yield
    finally:
        server.terminate()


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", default=["signals", "kafka"])
    parser.add_argument("--receipts", type=int, default=30, help="how many the signals are compared on")
    parser.add_argument("--through-kafka", type=int, default=5, help="how many go through the services")
    parser.add_argument("--cache", type=Path, default=ROOT / "bench/target/signals")
    options = parser.parse_args()
    os.environ.setdefault("REMBLAI_MODELS", str(Path(os.environ.get("REMBLAI_HOME", Path.home() / ".remblai"), "models")))
    truths = documents(TRUTH)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.environ.update(REMBLAI_HOME=name, REMBLAI_PORT="0")
        shutil.copytree(EXAMPLE, folder, dirs_exist_ok=True)
        (folder / "plain.txt").write_text(SECOND_PROMPT)
        (folder / "panel.yaml").write_text((EXAMPLE / "task.yaml").read_text() + PANEL)
        remblai("train", "--task", folder / "tagger.yaml", "--pages", OCR, "--folds", "0", "--out", folder / "receipts.tagger",
                "--truth", write(folder / "learnt.jsonl", truths, [id for id in truths if id not in SCORED]))
        panel = ["--task", folder / "panel.yaml", "--truth", write(folder / "truth.jsonl", truths, SCORED[:options.receipts])]
        with llama_server(folder):
            if "signals" in options.parts:
                print(remblai("signals", *panel, "--judge", "smollm2-360m", "--cache", options.cache, OCR), flush=True)
            if "kafka" in options.parts:
                try:
                    print(remblai("run", *panel, "--pages", OCR, "--limit", str(options.through_kafka)))
                finally:
                    remblai("down")


if __name__ == "__main__":
    main()
