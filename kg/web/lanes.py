"""A word's senses as lanes through the editions, with what each gain and loss is measured against."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import inf

from align.history.statuses import attested_in, statuses_of
from ingest.records import Edition, years_of
from kg.graph.graph import Graph
from kg.graph.lookup.articles import read_divisions
from kg.graph.lookup.concepts import Presence, presence_in
from kg.graph.lookup.words import SenseView
from kg.graph.vocabulary import KG


@dataclass(frozen=True, slots=True)
class Stop:
    edition: Edition
    state: str
    """A sense's status, `attested` where it has none, or else its concept's standing; empty if it has no concept."""
    quotations: int
    against: tuple[Presence, ...]
    """The earlier editions that lack a novel sense, or that have an unattested one."""
    runs_in: bool
    runs_on: bool
    """Whether the sense is attested both before and from here on, and both up to here and after."""


@dataclass(frozen=True, slots=True)
class Lane:
    sense: SenseView
    stops: tuple[Stop, ...]

    @property
    def name(self) -> str:
        """An unlinked concept is named after the headword, which would not tell one sense from another."""
        is_linked = any(division.target for division in self.sense.divisions)
        return (is_linked and self.sense.label) or self.sense.gloss


def lane(graph: Graph, sense: SenseView, editions: Sequence[Edition]) -> Lane:
    """The editions may be a selection, such as one series. Gains and losses are then measured within it."""
    sense_in = attested_in(sense.statuses) | {division.key.edition for division in sense.divisions}
    is_attested = [edition.id in sense_in for edition in editions]
    presences = _presences(graph, sense, editions)
    years = years_of(editions)
    first_year = min((year for edition, year in years.items() if edition in sense_in), default=inf)
    earlier = [each for each in presences if years.get(each.edition.id, inf) < first_year]
    lacking = tuple(each for each in earlier if each.standing != "outside coverage")
    statuses = sense.statuses
    if len(editions) < len(graph.editions):
        statuses = statuses_of(years, sense_in, sense.statuses, first_year, is_novel=bool(lacking))
    quoted = Counter(quotation.edition for quotation in sense.quotations)
    stops = []
    for place, presence in enumerate(presences):
        edition = presence.edition
        standing = presence.standing if sense.concept else ""
        state = statuses.get(edition.id) or ("attested" if is_attested[place] else standing)
        having = [each for each in presences[:place] if each.edition.id in sense_in]
        having_earlier = tuple(each for each in having if each.edition.year != edition.year)
        against = {"novel": lacking, "unattested": having_earlier}.get(state, ())
        runs_in, runs_on = (any(is_attested[:cut]) and any(is_attested[cut:]) for cut in (place, place + 1))
        stops.append(Stop(edition, state, quoted[edition.id], against, runs_in, runs_on))
    return Lane(sense, tuple(stops))


def _presences(graph: Graph, sense: SenseView, editions: Sequence[Edition]) -> list[Presence]:
    """Not by `read_concept`, which would read the sense's own divisions a second time."""
    if not sense.concept:
        return [Presence(edition, "not found") for edition in editions]
    own = {graph.iris.division(division.key) for division in sense.divisions}
    others = [iri for iri in graph.store.subjects(f"{KG}concept", sense.concept) if iri not in own]
    about, divisions = graph.store.describe(sense.concept), sense.divisions + read_divisions(graph, others)
    return [presence_in(graph, edition, about, divisions) for edition in editions]
