"""What the program found before any decision. A graph of format 1 did not keep that, so there it is estimated."""

from align.concepts.members import Member
from align.records import SAME_FROM, Counterpart, Link
from ingest.records import DivisionKey, Target
from kg.graph.iris import division_key, normal_form
from kg.graph.lookup.articles import read_division
from kg.graph.store.graph import StoredGraph
from kg.graph.store.proposals import StoredProposals
from kg.graph.vocabulary import KG


class EstimatedProposals:
    """Works back from the finished graph. It lacks the counterparts that were kept apart, and an article's names."""

    def __init__(self, graph: StoredGraph) -> None:
        self._graph = graph

    def member(self, key: DivisionKey) -> tuple[int, Member]:
        about = self._graph.store.describe(self._graph.iris.division(key))
        if not (division := read_division(self._graph, key)):
            raise KeyError(key)
        word, name = normal_form(division.word or ""), division.article.headword
        member = Member(word, name, division.is_stub, division.is_stub, about.one(f"{KG}born"), about.one(f"{KG}died"))
        return list(self._graph.editions).index(key.edition), member

    def link(self, key: DivisionKey) -> Link | None:
        if not (stored := self._graph.notes.link(key)):
            return None
        if stored.link.method not in ("person", "counterpart"):
            return stored.link
        from align.links.linker import link_among

        return link_among(key, stored.link.candidates, stored.link.evidence)

    def pairs(self, key: DivisionKey) -> dict[str, Counterpart]:
        store, pairs = self._graph.store, {}
        for side in ("earlier", "later"):
            for iri in store.subjects(KG + side, self._graph.iris.division(key)):
                about = store.describe(iri)
                if about.one(f"{KG}method") != "person" and (confidence := about.one(f"{KG}confidence")) >= SAME_FROM:
                    earlier, later = about.one(f"{KG}earlier"), about.one(f"{KG}later")
                    pairs[iri] = Counterpart(division_key(earlier), division_key(later), confidence)
        return pairs

    def linked_to(self, target: Target) -> list[DivisionKey]:
        return list(map(division_key, self._graph.store.subjects(f"{KG}concept", self._graph.iris.concept_of(target))))


Proposals = StoredProposals | EstimatedProposals


def proposals_of(graph: StoredGraph) -> Proposals:
    return graph.notes.proposals or EstimatedProposals(graph)
