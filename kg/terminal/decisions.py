"""Decisions as lines of text."""

from collections.abc import Iterator

from align.concepts.rulings import Ruling
from ingest.tables.corrections import Correction, DivisionRef
from kg.graph.correcting.wording import said_of_text
from kg.graph.lookup.decisions import Decisions
from kg.terminal.text import one_line


def worded(correction: Correction) -> str:
    target, other = correction.target, correction.other
    if correction.overruling:
        return one_line(
            f"{_cited(correction.shown_subject)}: {said_of_text(correction)}{f' {_cited(other)}' if other else ''}."
        )
    named = f" {_cited(other)}" if other else f", {target.title or target.qid}" if target else ""
    return one_line(f"{_cited(correction.subject)}: {correction.decision}{named}.")


def listing(decisions: Decisions) -> Iterator[str]:
    for ruling in decisions.rulings:
        row = ruling.row
        yield f"{ruling.outcome:12} {worded(ruling.placed or row)}"
        yield " " * 13 + one_line(
            " · ".join(filter(None, [row.author, row.date, row.place, row.comment, _why(ruling)]))
        )
    if not decisions.rulings:
        yield "There are no decisions yet."


def _why(ruling: Ruling) -> str:
    return f"taken back: {ruling.row.withdrawn}" if ruling.row.withdrawn else ruling.reason


def _cited(cited: DivisionRef) -> str:
    edition, entry, number = cited.key
    return f"{cited.headword or entry} ({edition}/{entry}, division {number})"
