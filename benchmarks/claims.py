"""How far the claims that an edition lacks a thing can be trusted, on the three Britannicas.

    python -m benchmarks.claims              refutable claims, dropped articles, and the labelled sample
    python -m benchmarks.claims --draw SEED  a new sample to label

The labels are model-labelled, from the files' text.
The check for refutable claims shares no code with the product: it tries every claim against every article.
"""

import argparse
import csv
import random
import re
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from lxml import etree

import kg
from benchmarks.shared import SETS

FILES = sorted((SETS / "en").glob("Britannica-*.xml"))
LABELS = Path(__file__).with_name("labels") / "claims-en.tsv"
RUN_WORDS, MIN_RUNS, MIN_SHARE = 5, 4, 0.5
"""An article refutes a claim if it has so many of the division's runs of five words, and half of them all."""
FORMULA_FROM = 4
"""A run that so many articles of its own edition have, such as "the trivial name of a", shows nothing."""
DROPPED = 200
SAMPLE = {"appears": 15, "disappears": 15, "novel": 15, "unattested": 15}


class Claim(NamedTuple):
    """Says that the edition `against` lacks what a division is about."""

    claim: str
    edition: str
    entry: str
    number: int
    against: str
    headword: str
    text: str


def claims_of(graph: kg.Graph) -> Iterator[Claim]:
    divisions: dict[tuple[str, str], dict] = {}
    for row in graph.query("divisions"):
        divisions.setdefault((row["concept"], row["edition"]), row)

    def claim(name: str, row: dict, against: str) -> Claim:
        return Claim(name, row["edition"], row["entry"], row["number"], against, row["headword"], row["text"])

    for row in graph.query("changes"):
        if row["change"] != "unknown":
            yield claim(row["change"], divisions[row["concept"], row["edition"]], row["against"])
    editions = list(graph.editions)
    for row in graph.query("senses"):
        earlier = editions[: editions.index(row["edition"])]
        having = [divisions[key] for edition in editions if (key := (row["concept"], edition)) in divisions]
        if row["status"] == "novel":
            yield from (claim("novel", divisions.get((row["concept"], row["edition"]), having[0]), e) for e in earlier)
        elif row["status"] == "unattested":
            before = [division for division in having if division["edition"] in earlier]
            yield claim("unattested", (before or having)[-1], row["edition"])


def runs_of(text: str) -> set[tuple[str, ...]]:
    words = re.findall(r"\w+", text.lower().replace("f", "s"))
    return {tuple(words[start : start + RUN_WORDS]) for start in range(len(words) - RUN_WORDS + 1)}


def report_refutable(graph: kg.Graph, claims: list[Claim], formulas: bool) -> None:
    articles = [(row["edition"], row["entry"], runs_of(row["text"])) for row in graph.query("articles")]
    frequency = Counter((edition, run) for edition, _, runs in articles for run in runs)
    refutable = Counter[str]()
    for claim in claims:
        runs = {run for run in runs_of(claim.text) if formulas or frequency[claim.edition, run] < FORMULA_FROM}
        needed = max(MIN_RUNS, MIN_SHARE * len(runs))
        for edition, entry, other_runs in articles:
            if edition == claim.against and len(runs & other_runs) >= needed:
                print(f"  {claim.claim}: {claim.headword} ({claim.entry}) stands in {entry}")
                refutable[claim.claim] += 1
                break
    for name, count in Counter(claim.claim for claim in claims).items():
        print(f"{name:12}{count:6,} claims, {refutable[name]} refutable")
    print(f"{'all':12}{len(claims):6,} claims, {refutable.total() / len(claims):.2%} refutable")


def report_dropped(folder: Path, whole: kg.Graph, seed: int) -> None:
    """Drop articles from the last edition that the one before it has too, and count those that are reported."""
    *_, earlier, later = whole.editions
    concepts = {(row["edition"], row["entry"]): row["concept"] for row in whole.query("links")}
    entry_of = {concept: entry for (edition, entry), concept in concepts.items() if edition == earlier}
    reprinted = sorted(
        entry for (edition, entry), concept in concepts.items() if edition == later and concept in entry_of
    )
    tree = etree.parse(FILES[-1])
    elements = {element.get("{http://www.w3.org/XML/1998/namespace}id"): element for element in tree.iter("{*}entry")}
    dropped = random.Random(seed).sample([entry for entry in reprinted if entry in elements], DROPPED)
    for entry in dropped:
        elements[entry].getparent().remove(elements[entry])
    tree.write(folder / FILES[-1].name, encoding="utf-8")
    graph = kg.build([FILES[-2], folder / FILES[-1].name], folder / "dropped")
    concept_of = {row["entry"]: row["concept"] for row in graph.query("links", {"edition": earlier})}
    standings = {row["concept"]: row["standing"] for row in graph.query("changes") if row["against"] == later}
    unattested = {row["concept"] for row in graph.query("senses") if row["status"] == "unattested"}
    outcomes = Counter[str]()
    for entry in dropped:
        concept = concept_of[entry_of[concepts[later, entry]]]
        outcomes["unattested" if concept in unattested else standings.get(concept, "still present")] += 1
    reported = outcomes["not found"] + outcomes["unattested"]
    print(f"{reported / DROPPED:.1%} of {DROPPED} dropped articles disappear or are unattested: {dict(outcomes)}")


def report_labelled(claims: list[Claim]) -> None:
    made = {(claim.claim, claim.entry, str(claim.number), claim.against) for claim in claims}
    with LABELS.open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    still_made = [row for row in rows if (row["claim"], row["entry"], row["number"], row["against"]) in made]
    true = sum(row["true"] == "1" for row in still_made)
    print(f"{true} of {len(still_made)} model-labelled claims are true of the files ({len(rows)} labelled)")


def draw(claims: list[Claim], seed: int) -> None:
    chance = random.Random(seed)
    for name, size in SAMPLE.items():
        for claim in chance.sample([claim for claim in claims if claim.claim == name], size):
            print(name, claim.entry, claim.number, claim.against, claim.headword, sep="\t")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--draw", type=int, metavar="SEED")
    parser.add_argument("--seed", type=int, default=1, help="chooses the articles to drop")
    parser.add_argument("--formulas", action="store_true", help="let stock phrases refute a claim too")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        graph = kg.build(FILES, Path(name) / "whole")
        claims = list(claims_of(graph))
        if arguments.draw is not None:
            draw(claims, arguments.draw)
            return
        report_refutable(graph, claims, arguments.formulas)
        report_dropped(Path(name), graph, arguments.seed)
        report_labelled(claims)


if __name__ == "__main__":
    main()
