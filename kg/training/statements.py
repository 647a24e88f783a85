"""Scores statements against those of a gold table."""

from collections.abc import Collection, Iterable
from pathlib import Path
from typing import NamedTuple

from align.scoring.scores import Score
from ingest.errors import InputError
from ingest.records import DivisionKey
from ingest.statements.properties import NUMERIC
from ingest.tables.gold_statements import GoldStatement, read_gold_statements
from ingest.text.folding import bare_letters
from kg.graph.graph import Graph

TOLERANCE = 0.02
SCORED_APART = ("kind", "gender")
SCORED_IF_LISTED = ("broader", "meridian")
"""Unless a table has a row with one of these properties, it is taken not to deal with it."""


class Claim(NamedTuple):
    division: DivisionKey
    property: str
    value: str | float


class Comparison(NamedTuple):
    """A statement that was read, or that the gold table has, or both."""

    claim: Claim
    is_true: bool
    is_made: bool


def compare_graph(folder: Path, gold_file: Path) -> list[Comparison]:
    gold, graph = read_gold_statements(gold_file), Graph(folder)
    articles = {DivisionKey(row["edition"], row["entry"], 1) for row in graph.query("links")}
    for row in gold:
        if row.division not in articles:
            cause = f"{folder} has no article {row.division.entry!r} in {row.division.edition!r}"
            raise InputError.at(gold_file, cause, row.line)
    made = [
        Claim(DivisionKey(row["edition"], row["entry"], row["number"]), row["property"], row["value"])
        for row in graph.query("statements")
    ]
    if not made:
        raise InputError.at(folder, "has no statements to score; build it again with this release")
    return compare(made, gold)


def compare(made: Iterable[Claim], gold: Collection[GoldStatement]) -> list[Comparison]:
    """Pair the distinct statements of the listed divisions with the true ones. A subject of no kind is `other`."""
    stated = (row for row in gold if (row.property, row.value) != ("kind", "other"))
    true = _distinct(Claim(row.division, row.property, row.value) for row in stated)
    listed = {row.division for row in gold}
    unlisted = set(SCORED_IF_LISTED) - {row.property for row in gold}
    read = _distinct(claim for claim in made if claim.division in listed and claim.property not in unlisted)
    comparisons = []
    for key in sorted(true.keys() | read.keys()):
        true_ones, read_ones = true.get(key, []), read.get(key, [])
        comparisons += [Comparison(claim, _is_among(claim, true_ones), True) for claim in read_ones]
        comparisons += [Comparison(claim, True, False) for claim in true_ones if not _is_among(claim, read_ones)]
    return comparisons


def scores(comparisons: Collection[Comparison]) -> dict[str, Score]:
    """Score all statements together, then each kind of subject, gender, and each other property."""
    groups: dict[str, list[Comparison]] = {"statements": [], "person": [], "figure": [], "place": [], "gender": []}
    for one in sorted(comparisons, key=lambda one: one.claim.property):
        property = one.claim.property
        groups.setdefault(str(one.claim.value) if property == "kind" else property, []).append(one)
        if property not in SCORED_APART:
            groups["statements"].append(one)
    return {
        name: Score.of([one.is_true for one in group], [one.is_made for one in group]) for name, group in groups.items()
    }


def _distinct(claims: Iterable[Claim]) -> dict[tuple[DivisionKey, str], list[Claim]]:
    distinct: dict[tuple[DivisionKey, str], list[Claim]] = {}
    for claim in claims:
        others = distinct.setdefault((claim.division, claim.property), [])
        if not _is_among(claim, others):
            others.append(claim)
    return distinct


def _is_among(claim: Claim, others: list[Claim]) -> bool:
    if claim.property in NUMERIC:
        return any(round(abs(float(claim.value) - float(other.value)), 6) <= TOLERANCE for other in others)
    return any(bare_letters(str(claim.value)) == bare_letters(str(other.value)) for other in others)
