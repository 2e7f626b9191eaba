#!/usr/bin/env python3
"""Times the register's list and detail requests with 100,000 measurements and 1,000,000 page results stored.

Usage: bench/register.py [FOLDER]. A folder that is named is kept, so that a second call need not fill it again.
One invented page goes through a local deployment; register-fill.java then stores seeded variations of its
result and its measurement. Requests are sent one at a time, with seeded parameters, and timed to their last byte.
The exit code is 1 if a 95th percentile passes 200 ms.
"""

import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
MEASUREMENTS, PAGES = 100_000, 1_000_000
WARM_UP, TIMED, TARGET_MS = 10, 40, 200
STATUSES = ["current", "unreplayed", "superseded", "outdated-truth", "diagnostic", "corrected"]
ROUTES = [
    "/api/v1/measurements?after={id}",
    "/api/v1/measurements?order=newest",
    "/api/v1/measurements?collection=collection{collection}",
    "/api/v1/measurements?system=system{system}&metric=recall&after={id}",
    *(f"/api/v1/measurements?status={status}" for status in STATUSES),
    "/api/v1/metrics/recall",
    "/api/v1/metrics/recall/reconciliation?collection=collection{collection}",
    "/api/v1/ledger?after={id}",
    "/api/v1/measurements/{id}",
    "/api/v1/measurements/{id}/trend",
    "/api/v1/measurements/{id}/citation",
    "/api/v1/measurements/{id}/pages",
    "/api/v1/measurements/{id}/pages?after=0.9:run0:p{page:07}",
    "/api/v1/measurements/{id}/pages/p{page:07}",
    "/measurements",
    "/measurements/{id}",
    "/measurements/{id}/page?id=p{page:07}",
]


def remblai(*arguments):
    return subprocess.run([ROOT / "remblai", *arguments], check=True, stdout=subprocess.PIPE, text=True).stdout


def fill(folder):
    (folder / "pages").mkdir(exist_ok=True)
    (folder / "pages/a.txt").write_text("Borage, 4.\nRue, 7.\n")
    (folder / "task.yaml").write_text("name: herbal\n")
    plants = [{"name": "Borage", "page": 4}, {"name": "Rue", "page": 7}]
    truth = folder / "truth.jsonl"
    truth.write_text(json.dumps({"id": "a", "data": {"plants": plants}}))
    remblai("run", "--task", folder / "task.yaml", "--pages", folder / "pages", "--truth", truth, "--prediction", truth)
    pid_file = next((folder / "home").glob("local/postgres/data/postmaster.pid"))
    port = pid_file.read_text().splitlines()[3]
    password = (pid_file.parent.parent / "password").read_text()
    url = f"jdbc:postgresql://127.0.0.1:{port}/postgres?user=postgres&password={password}&currentSchema=register&reWriteBatchedInserts=true"
    jars = ROOT / "deploy/local/target/quarkus-app/lib/main/*"
    subprocess.run(["java", "-cp", jars, ROOT / "bench/register-fill.java", url, str(MEASUREMENTS), str(PAGES)], check=True)
    (folder / "filled").touch()


def fetch(url):
    start = time.perf_counter()
    with urllib.request.urlopen(url) as response:
        body = response.read()
    return (time.perf_counter() - start) * 1000, body


def measure(origin):
    chance = random.Random(0)
    stretches = (fetch(f"{origin}/api/v1/measurements?limit=1&after={chance.randrange(1, MEASUREMENTS)}") for _ in range(200))
    ids = [json.loads(body)["items"][0]["id"] for _, body in stretches]

    def ask(route):
        given = dict(id=chance.choice(ids), collection=chance.randrange(200), system=chance.randrange(5))
        return fetch(origin + route.format(page=chance.randrange(1, PAGES // 10), **given))

    for route in ROUTES * WARM_UP:
        ask(route)
    worst = 0
    for route in ROUTES:
        answers = [ask(route) for _ in range(TIMED)]
        times = [milliseconds for milliseconds, _ in answers]
        p95 = statistics.quantiles(times, n=20, method="inclusive")[-1]
        worst = max(worst, p95)
        print(f"{statistics.median(times):5.0f} ms median {p95:5.0f} ms p95 {len(answers[0][1]) // 1000:5} kB  {route}", flush=True)
    return worst


def main(folder):
    os.environ.pop("REMBLAI_SERVER", None)
    os.environ["REMBLAI_HOME"] = str(folder / "home")
    origin = next(word for word in remblai("up", "--port", "0").split() if word.startswith("http")).rstrip("./")
    try:
        if not (folder / "filled").exists():
            fill(folder)
        worst = measure(origin)
        start = time.perf_counter()
        print(remblai("verify").strip(), f"({time.perf_counter() - start:.0f} s)")
    finally:
        remblai("down")
    return worst > TARGET_MS


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(main(Path(sys.argv[1] if len(sys.argv) > 1 else scratch).resolve()))
