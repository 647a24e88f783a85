"""Precision and recall of statements and coordinates, on the rows that the rules were written for and on the rest.

`python -m benchmarks.statements --fit` then writes each property's precision, which statements carry as their
confidence. It counts only what the rules were not written for: the held-out rows, and a judged random sample.
"""

import argparse
import json
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from align.scoring.folds import fold_of
from align.scoring.scores import Score
from benchmarks.shared import SETS
from ingest.articles import understand
from ingest.records import Article, DivisionKey
from ingest.statements.properties import PRECISION_FILE, WIKIDATA
from ingest.tables.gold_statements import GoldStatement, read_gold_statements
from ingest.tables.reading import read_table
from ingest.tei.inputs import find_works
from ingest.tei.reader import read_work
from kg.training.statements import Claim, Comparison, compare, scores

JUDGED = Path(__file__).parent / "labels" / "statements.tsv"
"""This holds statements drawn at random from the whole works, each model-labelled as right or wrong."""
STATED, SUBJECTS = JUDGED.with_name("stated.tsv"), JUDGED.with_name("subjects.tsv")
"""These label the openings of articles in the whole works, in which places, lives and figures are over-sampled."""
WHOLE_WORKS = ("britannica/Britannica-1810.xml", "larousse/Larousse-1905.xml", "de/DamenConvLex-1834.xml")
LABELLED_LENGTH = 600
PARTS = 4
"""One entry in this many is held out."""


def is_held_out(division: DivisionKey) -> bool:
    return fold_of(division.entry, PARTS) == 0


def claims_in(files: Iterable[Path]) -> list[Claim]:
    return claims_of(
        article for work in map(read_work, find_works(files)) for article in understand(work.entries, work.edition)
    )


def claims_in_openings(gold: Iterable[GoldStatement]) -> list[Claim]:
    """Read as much of the listed articles as was labelled."""
    listed = {row.division.entry for row in gold}
    articles = []
    for work in map(read_work, find_works(SETS / file for file in WHOLE_WORKS)):
        entries = (entry for entry in work.entries if entry.id in listed)
        openings = (replace(entry, text=entry.text[:LABELLED_LENGTH], marks=()) for entry in entries)
        articles += understand(openings, work.edition)
    return claims_of(articles)


def claims_of(articles: Iterable[Article]) -> list[Claim]:
    return [
        Claim(division.key, statement.property, statement.value)
        for article in articles
        for division in article.divisions
        for statement in division.statements
    ]


def gold_points() -> list[GoldStatement]:
    rows = read_table(SETS / "coordinates" / "coordinates.tsv", ("entry", "kind", "latitude", "longitude")).rows
    return [
        GoldStatement(DivisionKey("Encyclopedie-1751", row["entry"], 1), axis, float(row[axis]), row.line)
        for row in rows
        if row["kind"] == "point"
        for axis in ("latitude", "longitude")
    ]


def show(label: str, score: Score) -> None:
    shares = (f"{share or 0:.3f}" for share in (score.precision, score.recall, score.f1))
    print("  {:12} precision {}  recall {}  F1 {}  of {}".format(label, *shares, score.true))


def report(name: str, comparisons: Sequence[Comparison], rows: Sequence[str]) -> None:
    for part, held_out in (("development", False), ("held out", True)):
        print(f"{name}, {part}")
        found = scores([one for one in comparisons if is_held_out(one.claim.division) == held_out])
        for row in rows:
            show(row, found[row])


def write_precision(comparisons: Sequence[Comparison]) -> None:
    """Estimate each precision by Laplace's rule of succession, so that a few right answers give no certainty."""
    held_out = [one for one in comparisons if one.is_made and is_held_out(one.claim.division)]
    verdicts = [(one.claim.property, one.is_true) for one in held_out]
    verdicts += [(row["property"], row["right"] == "1") for row in read_table(JUDGED, ("property", "right")).rows]
    made = Counter(property for property, _ in verdicts)
    right = Counter(property for property, is_right in verdicts if is_right)
    contents = {
        "command": "python -m benchmarks.statements --fit",
        "precision": {property: round((right[property] + 1) / (made[property] + 2), 2) for property in WIKIDATA},
        "counted": {property: made[property] for property in WIKIDATA},
    }
    PRECISION_FILE.write_text(json.dumps(contents, indent=1) + "\n", "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fit", action="store_true", help="write the confidences")
    refit = parser.parse_args().fit
    gold = read_gold_statements(SETS / "statements" / "gold.tsv")
    comparisons = compare(claims_in(sorted((SETS / "statements").glob("*.xml"))), gold)
    report("statements", comparisons, ("statements", "person", "figure", "place", "gender"))
    claims = claims_in((SETS / "coordinates").glob("*.xml"))
    degrees = (claim for claim in claims if claim.property in ("latitude", "longitude"))
    report("coordinates", compare(degrees, gold_points()), ("statements",))
    stated, subjects = read_gold_statements(STATED), read_gold_statements(SUBJECTS)
    claims = claims_in_openings([*stated, *subjects])
    print("whole works, development")
    show("statements", scores(compare(claims, stated))["statements"])
    kinds = scores(compare(claims, [*stated, *subjects]))
    for row in ("person", "figure", "place", "gender"):
        show(row, kinds[row])
    if refit:
        write_precision(comparisons)


if __name__ == "__main__":
    main()
