#!/usr/bin/env python3
"""Compares Remblai's anls_star with its authors' package (pip install anls_star) on seeded documents.

    bench/anls-star.py [--documents N] [--seed S] [--reference FILE]

--reference writes the documents with the package's values, as the unit tests read them.
"""
import argparse
import importlib.metadata
import json
import pathlib
import random
import subprocess
import sys
import tempfile

from anls_star import anls_score

ROOT = pathlib.Path(__file__).resolve().parent.parent
TOLERANCE = 1e-9
WORDS = "rope tar pitch Éloi Straße canvas oakum 12 4,50 block sheave".split()


def value(draw, depth):
    """A true value; a tuple holds several answers."""
    kind = draw.choice(["text"] * 4 + ["number", "other"] + ["list", "records", "object", "answers"] * (depth > 0))
    if kind == "text":
        return " ".join(draw.sample(WORDS, draw.randint(1, 3)))
    if kind == "number":
        return draw.choice([draw.randint(0, 3000), draw.randint(0, 9000) / 100, draw.randint(1, 9) / 1e6, 2.5e17])
    if kind == "other":
        return draw.choice([None, None, True, False, ""])
    if kind == "object":
        return record(draw, depth - 1)
    if kind == "records":
        return [record(draw, depth - 1) for _ in range(draw.randint(0, 3))]
    items = [value(draw, 0) for _ in range(draw.randint(1, 3))]
    return tuple(items) if kind == "answers" else items


def record(draw, depth):
    return {key: value(draw, depth) for key in "abc"[: draw.randint(2, 3)]}


def predict(draw, truth):
    if draw.random() < 0.08:
        return draw.choice([None, "", [], {}, "tar", ["tar", "rope"], 12])
    if isinstance(truth, tuple):
        return predict(draw, draw.choice(truth))
    if isinstance(truth, dict):
        kept = {key: predict(draw, member) for key, member in truth.items() if draw.random() > 0.1}
        return kept | ({"z": predict(draw, value(draw, 1))} if draw.random() < 0.15 else {})
    if isinstance(truth, list):
        items = [predict(draw, item) for item in truth + truth[:1] * (draw.random() < 0.2) if draw.random() > 0.15]
        return draw.sample(items, len(items))
    if isinstance(truth, str):
        return draw.choice([truth, truth.upper(), f" {truth}  ", truth[1:], truth[: len(truth) // 2] + "x"])
    return draw.choice([truth, truth, str(truth)])


def written(truth):
    if isinstance(truth, dict):
        return {key: written(member) for key, member in truth.items()}
    if isinstance(truth, (list, tuple)):
        items = [written(item) for item in truth]
        return {"$any": items} if isinstance(truth, tuple) else items
    return truth


def shuffled(draw, node):
    if isinstance(node, dict):
        return {key: shuffled(draw, member) for key, member in node.items()}
    if isinstance(node, list):
        return [shuffled(draw, item) for item in draw.sample(node, len(node))]
    return node


def remblai_values(cases):
    with tempfile.TemporaryDirectory() as folder:
        command = [ROOT / "remblai", "score", "--anls-star", "--details", "--json"]
        for side in ("truth", "prediction"):
            file = pathlib.Path(folder, side + ".jsonl")
            file.write_text("".join(json.dumps({"id": i, "data": case[side]}) + "\n" for i, case in enumerate(cases)))
            command += ["--" + side, file]
        pages = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)["pages"]
    return {int(page["id"]): page["metrics"]["anls_star"]["value"] for page in pages}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--documents", type=int, default=3000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--reference", type=pathlib.Path)
    args = parser.parse_args()
    draw = random.Random(args.seed)
    cases, truths = [], []
    for _ in range(args.documents):
        truth = record(draw, 2)
        truths.append(truth)
        prediction = predict(draw, truth)
        prediction = prediction if isinstance(prediction, dict) else {}
        cases.append({"truth": written(truth), "prediction": prediction, "anls_star": anls_score(truth, prediction)})
    if args.reference:
        source = f"anls_star {importlib.metadata.version('anls_star')}, by bench/anls-star.py --documents {args.documents} --seed {args.seed}"
        lines = [{"source": source, "tolerance": TOLERANCE}, *cases]
        args.reference.write_text("".join(json.dumps(line, ensure_ascii=False) + "\n" for line in lines))
        return 0
    ours = remblai_values(cases)
    apart = [i for i, case in enumerate(cases) if abs(ours[i] - case["anls_star"]) > TOLERANCE]
    # Where two matchings are equally good, the package's value depends on the order of the lists.
    wrong = [i for i in apart if all(
        abs(ours[i] - anls_score(shuffled(draw, truths[i]), shuffled(draw, cases[i]["prediction"]))) > TOLERANCE
        for _ in range(200))]
    for i in wrong[:5]:
        print(ours[i], json.dumps(cases[i], ensure_ascii=False))
    print(f"{len(cases) - len(apart)} of {len(cases)} documents agree to {TOLERANCE}, "
          f"and {len(apart) - len(wrong)} more once their lists are in another order")
    return bool(wrong)


if __name__ == "__main__":
    sys.exit(main())
