"""Tables for spreadsheets: the concepts by edition, and the links."""

from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any, BinaryIO

from ingest.records import DivisionKey, Target
from ingest.tables.corrections import DivisionRef, write_links
from kg.graph.exports.selection import Selection
from kg.graph.iris import page_language
from kg.graph.queries.results import Result


def write_lemmas(selection: Selection, stream: BinaryIO) -> None:
    """Write a row for each concept and a column for each edition, with its headwords there or the reason for none."""
    rows = {}
    for concept, group in groupby(selection.query("internal/lemmas"), itemgetter("concept")):
        facts = list(group)
        label, qid = facts[0]["label"], facts[0]["qid"]
        cells = [_cell([fact for fact in facts if fact["edition"] == edition]) for edition in selection.edition_ids]
        rows[label.casefold(), concept] = (label, qid, *cells, concept)
    table = Result(("label", "qid", *selection.edition_ids, "concept"), [rows[key] for key in sorted(rows)])
    stream.write(table.to_spreadsheet())


def _cell(facts: list[dict[str, Any]]) -> str:
    """Word what an edition has of a concept. The most telling fact comes first."""
    if not facts:
        return "(outside coverage)"
    if facts[0]["standing"]:
        return f"({facts[0]['standing']})"
    return "; ".join(dict.fromkeys(fact["headword"] for fact in facts))


def write_sssom(selection: Selection, file: Path) -> None:
    links = (
        (
            DivisionRef(DivisionKey(row["edition"], row["entry"], row["number"]), row["headword"]),
            Target(page_language(row["page"] or ""), row["title"], row["qid"]) if row["title"] or row["qid"] else None,
            row["method"],
            row["confidence"],
        )
        for row in selection.query("internal/mappings")
    )
    write_links(file, links, selection.graph.iris.base)
