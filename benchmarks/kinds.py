"""How often the kinds are right, cross-validated by headword on model-labelled articles, and what they cost.

python -m benchmarks.kinds
"""

import time
from pathlib import Path
from statistics import fmean

from align.kinds.model import KINDS, kinds_of_divisions
from align.kinds.training import cross_validate, f1_by_kind
from benchmarks.shared import SHARED
from ingest.articles import understand
from ingest.tables.reading import read_table
from ingest.tei.inputs import find_works
from ingest.tei.reader import read_work
from kg.training.kinds import WIKIPEDIA, read_examples

LABELS = Path(__file__).parent / "labels" / "kinds.tsv"


def main() -> None:
    tei = [file for name in ("de", "en", "heiligen", "pauly") for file in sorted(SHARED.glob(f"sets/{name}/*.xml"))]
    tei.append(SHARED / "tei" / "edda-1757")
    wikipedia = [f"{language}={SHARED / 'sets' / language / 'pages.jsonl'}" for language in ("de", "en")]
    examples = read_examples(LABELS, tei, wikipedia)
    predicted = dict(zip(examples, cross_validate(list(examples.values())), strict=True))
    sets = {(row["edition"], row["entry"]): row["set"] for row in read_table(LABELS, ["set"]).rows}
    articles = [key for key in examples if not key[0].startswith(WIKIPEDIA)]
    slices = {"all articles": articles}
    slices |= {name: [key for key in articles if sets[key] == name] for name in ("de", "en", "pauly", "edda-1757")}
    slices["page leads"] = [key for key in examples if key[0].startswith(WIKIPEDIA)]
    print(f"| F1 | rows | {' | '.join(KINDS)} | macro |\n" + "| --- " * 7 + "|")
    for name, keys in slices.items():
        scores = f1_by_kind([examples[key] for key in keys], [predicted[key] for key in keys])
        cells = " | ".join(f"{scores[kind]:.2f}" if kind in scores else "" for kind in KINDS)
        print(f"| {name} | {len(keys)} | {cells} | {fmean(scores.values()):.3f} |")

    corpus = [article for read in map(read_work, find_works(tei)) for article in understand(read.entries, read.edition)]
    divisions = [division for article in corpus for division in article.divisions]
    kinds_of_divisions([])
    for state in ("new", "known"):
        start = time.process_time()
        count = len(kinds_of_divisions(divisions))
        print(f"{count} divisions, {state} words: {(time.process_time() - start) / count * 1e6:.0f} µs each")


if __name__ == "__main__":
    main()
