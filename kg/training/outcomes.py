"""A built graph's links beside the rows of a gold table."""

from pathlib import Path

from align.links.evaluation import Outcome
from ingest.errors import InputError
from ingest.tables.gold import read_gold
from kg.graph.graph import Graph


def outcomes_of(folder: Path, gold: Path) -> list[Outcome]:
    notes, outcomes = Graph(folder).notes, []
    if not next(notes.links(), None):
        raise InputError.at(folder, "has no links to score; build it with --wikipedia")
    for row in read_gold(gold):
        if not (decision := notes.link(row.division)):
            cause = f"{folder} has no link for entry {row.division.entry!r} of {row.division.edition!r}"
            raise InputError.at(gold, cause, row.line)
        outcomes.append(Outcome(row, decision.link, decision.headword, decision.kind))
    return outcomes
