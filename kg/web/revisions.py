"""A concept's articles in time order, each set against the one that it most likely revises."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from kg.graph.lookup.articles import DivisionView
from kg.graph.lookup.concepts import Presence
from kg.graph.wording import LEAST_KEPT, Stretch, compare, kept_share


@dataclass(frozen=True, slots=True)
class Revision:
    division: DivisionView
    against: DivisionView | None = None
    kept: float = 0.0
    stretches: tuple[Stretch, ...] = ()
    """Empty if there is nothing to set it against, or if it was written anew."""


def revisions(presences: Iterable[Presence]) -> Iterator[tuple[Presence, list[Revision]]]:
    earlier: list[DivisionView] = []
    for presence in presences:
        yield presence, [_revision(division, earlier) for division in presence.divisions]
        earlier += [division for division in presence.divisions[:1] if division.article.form != "stub"]


def _revision(division: DivisionView, earlier: list[DivisionView]) -> Revision:
    """A stub is not compared: its matter has moved and not shrunk. Its own series goes before another."""
    edition = division.article.edition
    dated = [each for each in earlier if each.article.edition.year is not None and edition.year is not None]
    if division.article.form == "stub" or not dated:
        return Revision(division)
    against = max(
        reversed(dated), key=lambda each: bool(edition.series) and each.article.edition.series == edition.series
    )
    stretches = compare(against.text, division.text)
    kept = kept_share(stretches)
    return Revision(division, against, kept, tuple(stretches) if kept >= LEAST_KEPT else ())
