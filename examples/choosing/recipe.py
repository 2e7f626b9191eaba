#!/usr/bin/env python3
"""Remblai from Python or a notebook, with nothing to install.

    recipe.py            ranks and slices the example invoices with the command
    recipe.py SERVER     does the same over HTTP, as with http://127.0.0.1:8470
"""
import json
import os
import subprocess
import sys
import time
import urllib.error
import urllib.request
from pathlib import Path

INVOICES = Path(__file__).resolve().parent.parent / "invoices"
TRUTH = INVOICES / "truth.jsonl"
SYSTEMS = sorted((INVOICES / "voters").glob("*.jsonl"))


def remblai(*arguments):
    """What a command prints with --json. Exit code 1 is a failed gate, which still has figures."""
    done = subprocess.run([os.environ.get("REMBLAI", "remblai"), *map(str, arguments), "--json"],
                          capture_output=True, encoding="utf-8")
    if done.returncode > 1:
        raise RuntimeError(done.stderr)
    return json.loads(done.stdout)


def by_command():
    ranking = remblai("rank", "--truth", TRUTH, *SYSTEMS)
    best = INVOICES / "voters" / (ranking["systems"][0]["name"] + ".jsonl")
    return ranking, remblai("score", "--truth", TRUTH, "--prediction", best, "--by", "supplier.name")


def by_http(server, collection="recipe"):
    def api(route, body=None, kind="application/x-ndjson"):
        headers = {"Content-Type": kind} if body else {}
        if "REMBLAI_TOKEN" in os.environ:
            headers["Authorization"] = "Bearer " + os.environ["REMBLAI_TOKEN"]
        with urllib.request.urlopen(urllib.request.Request(f"{server}/api/v1/{route}", body, headers)) as answer:
            return json.load(answer)

    def wait_for(run, seconds=120):
        for _ in range(2 * seconds):
            try:
                if api("settlements/" + run["id"])["revision"] >= run["revision"]:
                    return
            except urllib.error.HTTPError as error:
                if error.code != 404:  # The run has not settled yet.
                    raise
            time.sleep(0.5)
        raise TimeoutError(f"run {run['id']} has not ended; see `remblai runs`")

    api(f"collections/{collection}/named-pages", TRUTH.read_bytes())
    api(f"collections/{collection}/truth", TRUTH.read_bytes())
    runs = []
    for file in SYSTEMS:
        request = {"collection": collection, "system": file.stem, "task": {"name": "invoices"},
                   "import": api("imports", file.read_bytes())["digest"]}
        runs.append(api("runs", json.dumps(request).encode(), "application/json"))
    for run in runs:
        wait_for(run)
    ranking = api(f"ranking?collection={collection}")
    return ranking, api(f"measurements/{ranking['systems'][0]['measurement']}/slices?by=supplier.name")


if __name__ == "__main__":
    ranking, sliced = by_http(sys.argv[1]) if len(sys.argv) > 1 else by_command()
    # In a notebook, pandas.json_normalize(ranking["systems"]) makes a table of either list.
    for system in ranking["systems"]:
        print(f"{system['name']}  {system['metrics']['soft_f1']['value']:.4f}  tied: {system['tied_with_best']}")
    for part in sliced["slices"]:
        print(f"{part['value']}  {part['metrics']['soft_f1']['value']:.4f}")
