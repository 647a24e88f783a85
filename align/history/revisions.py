"""Which earlier text a division revises, and how."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from align.history.differences import Stretch, compare, kept_share
from ingest.records import Edition

LEAST_KEPT = 0.3
"""A text that keeps less of its predecessor is a new text, not a revision."""


class Version(Protocol):
    """One division's text on a concept."""

    @property
    def edition(self) -> Edition: ...
    @property
    def text(self) -> str: ...
    @property
    def is_stub(self) -> bool: ...


V = TypeVar("V", bound=Version)


@dataclass(frozen=True)
class Revision(Generic[V]):
    division: V
    against: V | None = None
    kept: float = 0.0
    stretches: tuple[Stretch, ...] = ()
    """It is empty if there is nothing to set the text against, or if it was written anew."""


def revision_of(division: V, versions: Sequence[V]) -> Revision[V]:
    """Set a division against the likest text of the last edition before it, of its own series if there is one.

    `versions` are all on its concept, in time order. A stub is not compared, since its matter has moved and not shrunk.
    """
    edition = division.edition
    before = versions[: versions.index(division)]
    earlier = [each for each in before if each.edition != edition and not each.is_stub]
    if division.is_stub or edition.year is None or not earlier:
        return Revision(division)
    of_series = [each for each in earlier if edition.series and each.edition.series == edition.series]
    predecessor = (of_series or earlier)[-1].edition
    compared = [(each, compare(each.text, division.text)) for each in earlier if each.edition == predecessor]
    against, stretches = max(compared, key=lambda pair: kept_share(pair[1]))
    kept = kept_share(stretches)
    return Revision(division, against, kept, tuple(stretches) if kept >= LEAST_KEPT else ())
