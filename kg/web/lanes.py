"""A word's senses as lanes through the editions, with what each gain and loss is measured against."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import inf

from align.history.statuses import attested_in, statuses_of
from ingest.records import Edition, years_of
from kg.graph.graph import Graph
from kg.graph.lookup.concepts import Presence, read_concept
from kg.graph.lookup.words import SenseView

NO_EVIDENCE_OF_LACK = ("outside coverage", "same wording, other article")


@dataclass(frozen=True, slots=True)
class LaneCell:
    edition: Edition
    state: str
    """This is the sense's status, `attested` or `quoted` where it has none, or else its concept's standing, if any."""
    quotations: int
    against: tuple[Presence, ...]
    """These are the earlier editions that lack a novel sense, or that have an unattested one."""
    line_before: bool
    line_after: bool
    """The lane's line runs from the first edition that attests the sense to the last."""


@dataclass(frozen=True, slots=True)
class Lane:
    sense: SenseView
    cells: tuple[LaneCell, ...]

    @property
    def name(self) -> str:
        """Name a lane after its concept if that is linked. Others have the headword's name, so the gloss serves."""
        is_linked = any(division.target for division in self.sense.divisions)
        return (is_linked and self.sense.label) or self.sense.gloss


def lane_of(graph: Graph, sense: SenseView, editions: Sequence[Edition]) -> Lane:
    """Follow a sense through the editions. If they are only some, gains and losses are measured among those."""
    sense_in = attested_in(sense.statuses) | {division.key.edition for division in sense.divisions}
    is_attested = [edition.id in sense_in for edition in editions]
    presences = [Presence(edition, "not found") for edition in editions]
    if concept := sense.concept and read_concept(graph, sense.concept):
        presences = [presence for presence in concept.presences if presence.edition in editions]
    years = years_of(editions)
    first_year = min((year for edition, year in years.items() if edition in sense_in), default=inf)
    earlier = [each for each in presences if years.get(each.edition.id, inf) < first_year]
    lacking = tuple(each for each in earlier if each.standing not in NO_EVIDENCE_OF_LACK)
    statuses = sense.statuses
    if len(editions) < len(graph.editions):
        is_refuted = any(each.standing == "same wording, other article" for each in earlier)
        is_refuted |= any(sense.verdicts.get(each.edition.id) == "refuted" for each in earlier)
        statuses = statuses_of(years, sense_in, sense.statuses, first_year, is_novel=bool(lacking) and not is_refuted)
    quoted = Counter(quotation.edition for quotation in sense.quotations)
    cells = []
    for column, presence in enumerate(presences):
        edition = presence.edition
        standing: str = presence.standing if sense.concept else ""
        if sense.verdicts.get(edition.id) == "refuted":
            standing = "quoted"
        state = statuses.get(edition.id) or ("attested" if is_attested[column] else standing)
        having = [each for each in presences[:column] if each.edition.id in sense_in]
        having_earlier = tuple(each for each in having if each.edition.year != edition.year)
        against = {"novel": lacking, "unattested": having_earlier}.get(state, ())
        line_before, line_after = (any(is_attested[:cut]) and any(is_attested[cut:]) for cut in (column, column + 1))
        cells.append(LaneCell(edition, state, quoted[edition.id], against, line_before, line_after))
    return Lane(sense, tuple(cells))
