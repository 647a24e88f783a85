"""Tables for spreadsheets: the concepts by edition, and the links."""

from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import replace
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any, BinaryIO

from ingest.errors import InputError
from ingest.records import DivisionKey, Target
from ingest.tables.anchors import Opening, anchor_of
from ingest.tables.corrections import SETTLING, Correction, DivisionRef
from ingest.tables.links import PAGES, ExportedLink, write_links
from ingest.tei.release import Release
from ingest.text.folding import bare_letters
from kg.graph.exports.selection import Selection
from kg.graph.iris import Iris, page_language
from kg.graph.provenance import Provenance
from kg.graph.queries.results import Result
from kg.graph.store.notes import Applied


def write_lemmas(selection: Selection, stream: BinaryIO) -> None:
    stream.write(lemma_table(selection).to_spreadsheet())


def lemma_table(selection: Selection) -> Result:
    """Make a row for each concept and a column for each edition, with its headwords there or the reason for none."""
    rows = {}
    for concept, group in groupby(selection.query("internal/lemmas"), itemgetter("concept")):
        facts = list(group)
        label, qid = facts[0]["label"], facts[0]["qid"]
        cells = [_cell([fact for fact in facts if fact["edition"] == edition]) for edition in selection.edition_ids]
        rows[label.casefold(), concept] = (label, qid, *cells, concept)
    return Result(("label", "qid", *selection.edition_ids, "concept"), [rows[key] for key in sorted(rows)])


def _cell(facts: list[dict[str, Any]]) -> str:
    """Word what an edition has of a concept. A trace tells more than that no article was found."""
    if headwords := dict.fromkeys(fact["headword"] for fact in facts if not fact["standing"]):
        return "; ".join(headwords)
    standings = (fact["standing"] for fact in facts)
    telling = min(standings, key=lambda standing: standing == "not found", default="outside coverage")
    return f"({telling})"


def write_sssom(selection: Selection, file: Path) -> None:
    """Write every link with its anchor, so that a row that a person changes follows its text too."""
    rows = list(selection.query("internal/mappings"))
    openings = [
        Opening(DivisionKey(row["edition"], row["entry"], row["number"]), row["headword"], row["text"]) for row in rows
    ]
    namesakes = defaultdict(list)
    for opening in openings:
        namesakes[opening.key.edition, bare_letters(opening.headword)].append(opening)
    uses = Counter((opening.key.edition, opening.body) for opening in openings)
    applied: dict[DivisionKey, Applied] = {}
    provenance = None
    with suppress(InputError):  # The links can be exported even if the notes are lost.
        provenance = selection.graph.notes.provenance
        applied = {each.division: each for each in selection.graph.notes.applied if each.decision in SETTLING}

    def link_of(opening: Opening, row: dict[str, Any]) -> Correction:
        is_formula = uses[opening.key.edition, opening.body] > 1
        anchor = anchor_of(opening, namesakes[opening.key.edition, bare_letters(opening.headword)], is_formula)
        target = (
            Target(page_language(row["page"] or ""), row["title"], row["qid"]) if row["page"] or row["qid"] else None
        )
        link = Correction(DivisionRef(opening.key, opening.headword, anchor), "right" if target else "no match", target)
        if own := applied.get(opening.key):
            return replace(link, author=own.author, time=own.time, date=own.date, comment=own.comment)
        # A link that a decision has merely taken away or passed on is nobody's word on this division.
        return replace(link, exported=not (row["method"] == "person" and target and not row["via"]))

    links = (
        ExportedLink(link_of(opening, row), row["confidence"], row["language"])
        for opening, row in zip(openings, rows, strict=True)
    )
    write_links(file, links, _metadata(selection.graph.iris, provenance), selection.graph.iris.page_bases)


def release_metadata(iri: str, release: Release) -> dict[str, Any]:
    """Give the block above an SSSOM table what the manifest says of the release."""
    metadata = {
        "mapping_set_id": iri,
        "mapping_set_title": release.title,
        "mapping_set_version": release.version,
        "creator_label": list(release.creators),
        "license": release.license,
    }
    return {slot: value for slot, value in metadata.items() if value}


def _metadata(iris: Iris, provenance: Provenance | None) -> dict[str, Any]:
    """Say whose links these are, and among which pages they were sought."""
    metadata = release_metadata(f"{iris.base}links", provenance.release if provenance else Release())
    origins = provenance.pages if provenance else ()
    searched = [f"{PAGES}{origin.language.lower()} is {origin}." for origin in origins]
    limit = "NoTermFound says only that no match was found among the pages that this build was given."
    return metadata | {
        "curie_map": {PAGES.rstrip(":"): iris.pages("")},
        "comment": " ".join([limit, *searched]),
    }
