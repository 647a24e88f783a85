"""People's decisions in a build: read from their files, followed to their texts, ruled on, and remembered."""

import logging
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import astuple, dataclass, replace
from functools import cache, partial
from pathlib import Path

from align.concepts.placing import QUOTED_CHARACTERS, ArticleOpenings, Placer
from align.concepts.rulings import Ruling, repeats, rule_on
from align.records import Link
from ingest.errors import InputError
from ingest.languages import primary
from ingest.records import Article, Edition
from ingest.tables.anchors import opening_of
from ingest.tables.corrections import Correction
from ingest.tables.sssom import division_curie
from ingest.wikipedia.index import IndexLocation
from ingest.wikipedia.resolving import complete
from ingest.wikipedia.source import SourceLocation
from kg.graph.lookup.openings import placer_of
from kg.graph.store.folder import CORRECTIONS, GRAPH
from kg.graph.store.graph import StoredGraph
from kg.graph.store.memory import (
    DecisionFiles,
    Location,
    Memory,
    anchors_to_remember,
    decision_files,
    read_memory,
    write_memory,
)

log = logging.getLogger(__name__)

MAX_REPORTED = 50


@dataclass(frozen=True, slots=True)
class DecisionLog:
    files: DecisionFiles
    written: list[Correction]
    anchored: list[Correction]
    """These are the same rows. Those that lack anchors have them from the graph whose ids they were written for."""


def read_decisions(folder: Path, named: Path | None) -> DecisionLog:
    """Read the folder's own file, and the one that is named now or else was named before."""
    GRAPH.restore_stamp(folder)
    memory = read_memory(folder)
    files = earlier = decision_files(folder, memory)
    if named:
        own = folder / CORRECTIONS
        files = DecisionFiles(own, None if named.resolve() == own.resolve() else named.resolve())
        if files.named and not named.exists():
            raise InputError(f"{named} does not exist")
        if earlier.named and earlier.named != files.named:
            log.warning("The graph no longer follows %s, since you have named %s instead.", earlier.named, named)
    for file in files.all:
        if file.exists() and not file.stat().st_size:
            log.warning("%s is empty. If it held decisions, this build lacks them.", file)
    written = [row for row in files.read() if row.unmarked or not row.exported]
    anchored = memory.with_anchors(written)
    if not all(map(_has_anchors, anchored)):
        with suppress(InputError):  # Without an earlier graph, the ids can only be meant for this build.
            anchored = _anchored_in(StoredGraph(folder), anchored)
    return DecisionLog(files, written, anchored)


def rule_on_decisions(
    rows: Sequence[Correction], placer: Placer, links: Sequence[Link], sources: Mapping[str, SourceLocation]
) -> list[Ruling]:
    """Rule on the rows, and report those that do not hold as they are written."""
    link_of = {link.division: link for link in links} if rows else {}
    rulings = rule_on(rows, placer, link_of.get, cache(partial(complete, sources)))
    _report(rulings, _not_applied, "more rows are not applied")
    _report(rulings, _moved, "more rows have followed their texts")
    _report(rulings, partial(_placed_by_id, placer), "more rows are placed by their ids alone")
    return rulings


def placer_among(editions: Sequence[Edition], articles: Sequence[Article]) -> Placer:
    openings = ArticleOpenings(articles)
    return Placer(openings, {edition.id: edition.language for edition in editions}, openings.as_printed)


def remember(
    folder: Path,
    decisions: DecisionLog,
    holding: Sequence[Correction],
    placer: Placer,
    sources: Mapping[str, SourceLocation],
) -> None:
    """Keep in the folder what the next build, `kg correct` and the pages need to know."""
    files, applied = decisions.files, {correction.place for correction in holding}
    anchored = (
        row if row.unmarked and row.place not in applied else placer.with_anchors(row) for row in decisions.anchored
    )
    anchors = anchors_to_remember(decisions.written, anchored)
    named = Location.of(files.named, folder) if files.named else None
    memory = Memory(str(folder.resolve()), named, files.is_borrowed, anchors)
    for tag, source in sources.items():
        if isinstance(source, IndexLocation):
            memory.indexes[primary(tag)] = Location.of(source.store.parent, folder)
        else:
            memory.live[primary(tag)] = astuple(source)  # type: ignore[call-overload]
    write_memory(memory, folder)


def _has_anchors(row: Correction) -> bool:
    return all(cited.anchor for cited in row.cited)


def _anchored_in(graph: StoredGraph, rows: Sequence[Correction]) -> list[Correction]:
    """Anchor rows to the texts that their ids name in the earlier graph.

    Of an unmarked export, that is done for the rows which a graph of format 1 has taken for a person's.
    """
    placer = placer_of(graph)

    def anchored(row: Correction) -> Correction:
        if not row.unmarked:
            return placer.with_anchors(row)
        stored = None if graph.notes.proposals else graph.notes.link(row.subject.key)
        if not stored or stored.link.method != "person" or not repeats(row, stored.link):
            return row
        return placer.with_anchors(replace(row, exported=False, unmarked=None))

    return list(map(anchored, rows))


def _report(rulings: Sequence[Ruling], finding: Callable[[Ruling], str | None], the_rest: str) -> None:
    findings = [(ruling.row.place, text) for ruling in rulings if (text := finding(ruling))]
    for place, text in findings[:MAX_REPORTED]:
        log.warning("%s: %s", place, text)
    if len(findings) > MAX_REPORTED:
        log.warning("%d %s; `kg correct DIR --list` shows all.", len(findings) - MAX_REPORTED, the_rest)


def _not_applied(ruling: Ruling) -> str | None:
    return f"not applied, since {ruling.reason}" if ruling.outcome in ("refused", "contradicted") else None


def _moved(ruling: Ruling) -> str | None:
    if ruling.outcome != "holds" or not ruling.placed:
        return None
    pairs = zip(ruling.row.cited, ruling.placed.cited, strict=True)
    moves = [f"{division_curie(old.key)} is now {division_curie(new.key)}" for old, new in pairs if old.key != new.key]
    return f"applied to the same text: {', and '.join(moves)}" if moves else None


def _placed_by_id(placer: Placer, ruling: Ruling) -> str | None:
    """Say what a row without an anchor was taken to mean, where a namesake might have been meant."""
    for written, placed in zip(ruling.row.cited, ruling.placed.cited if ruling.placed else (), strict=False):
        is_unanchored = ruling.outcome == "holds" and not written.anchor
        if is_unanchored and len(placer.openings.under_headword(placed.key.edition, placed.headword)) > 1:
            opening = opening_of(placer.openings, placed.key)
            return opening and f"applied by its id alone, to {opening.headword} “{opening.body[:QUOTED_CHARACTERS]}…”"
    return None
