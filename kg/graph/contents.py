"""Everything that a build hands to the graph."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from align.concepts.geography.records import Geography
from align.records import Alignment, Counterpart, Kind, Link
from ingest.records import Article, DivisionKey, Edition, Target
from ingest.wikipedia.records import Item, WikidataOutcome

if TYPE_CHECKING:
    from align.history.lives import Dating
    from ingest.statements.fields import Classification
    from ingest.tables.corrections import Correction
    from kg.graph.provenance import Provenance


def _empty_provenance() -> "Provenance":
    """Import it late, since commands that only read a graph would else wait for msgspec."""
    from kg.graph.provenance import Provenance

    return Provenance()


@dataclass(frozen=True)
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

    @cached_property
    def datings(self) -> dict[DivisionKey, "Dating"]:
        """Date the lives of real individuals, where the text allows."""
        from align.history.lives import date_life

        divisions = ((article, division) for article in self.articles for division in article.divisions)
        lives = ((article, division) for article, division in divisions if division.stated("kind") == "person")
        return {division.key: found for article, division in lives if (found := date_life(article, division))}

    @cached_property
    def classifications(self) -> dict[DivisionKey, "Classification"]:
        """Find the subject field of each division that has one."""
        from ingest.statements.fields import classify

        divisions = ((article, division) for article in self.articles for division in article.divisions)
        return {division.key: found for article, division in divisions if (found := classify(article, division))}

    @property
    def proposed_links(self) -> Sequence[Link]:
        return self.proposals[0] if self.proposals else self.alignment.links

    @property
    def proposed_pairs(self) -> Sequence[Counterpart]:
        return self.proposals[1] if self.proposals else self.alignment.counterparts
