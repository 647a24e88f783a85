"""Everything that a build hands to the graph."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from align.concepts.geography.records import Geography
from align.records import Alignment, Counterpart, Kind, Link
from ingest.records import Article, DivisionKey, Edition, Target
from ingest.wikipedia.records import Item, WikidataOutcome

if TYPE_CHECKING:
    from ingest.tables.corrections import Correction
    from kg.graph.provenance import Provenance


def _empty_provenance() -> "Provenance":
    """Import it late, since commands that only read a graph would else wait for msgspec."""
    from kg.graph.provenance import Provenance

    return Provenance()


@dataclass(frozen=True, slots=True)
class Contents:
    base: str
    editions: Sequence[Edition]
    """They are in time order."""
    articles: Sequence[Article]
    alignment: Alignment
    kinds: Mapping[DivisionKey, Kind]
    items: Mapping[str, Item]
    """These are the linked items, their classes and their countries."""
    leads: Mapping[Target, str]
    """The leads of each link's best few candidates are shown in review, and exported only on request."""
    method: str
    corrections: str | None = None
    """This is the path of the user's corrections file."""
    decisions: Sequence["Correction"] = ()
    """These are the decisions that hold."""
    proposals: tuple[Sequence[Link], Sequence[Counterpart]] | None = None
    """These are the links and counterparts before merging, if they are not the alignment's."""
    other_wikis: Mapping[str, str] = field(default_factory=dict)
    """These are the addresses of the wikis that stand in for a language's Wikipedia."""
    wikidata: WikidataOutcome = "not asked"
    geography: Geography = field(default_factory=Geography)
    provenance: "Provenance" = field(default_factory=_empty_provenance)
    pointers: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """These lead to the entries in the user's files, by edition and id."""

    @property
    def proposed_links(self) -> Sequence[Link]:
        return self.proposals[0] if self.proposals else self.alignment.links

    @property
    def proposed_pairs(self) -> Sequence[Counterpart]:
        return self.proposals[1] if self.proposals else self.alignment.counterparts
