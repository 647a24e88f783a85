"""A graph's decisions as they stand now, and the links and concepts that the next build will make of them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from align.concepts.groups import identity
from align.concepts.merging import merge_members
from align.concepts.rulings import Ruling, all_in_force, in_force, rule_on
from align.records import Concept, Counterpart, Link
from ingest.records import DivisionKey, Target
from ingest.tables.corrections import SETTLING, Correction
from kg.graph.lookup.pages import Pages
from kg.graph.lookup.proposals import Proposals, proposals_of
from kg.graph.lookup.texts import text_placer_of
from kg.graph.store.graph import StoredGraph
from kg.graph.store.memory import decision_files, read_memory

CACHED_LINKS = 1 << 15


@dataclass(frozen=True, slots=True)
class Neighbourhood:
    """Holds the outcome for a part of the graph that no link, counterpart or decision leads out of."""

    links: dict[DivisionKey, Link]
    counterparts: tuple[Counterpart, ...]
    concepts: dict[DivisionKey, Concept]


class Decisions:
    def __init__(self, graph: StoredGraph, rulings: Sequence[Ruling], problem: str = "") -> None:
        self.problem = problem
        """This says why the files could not be read, if they could not."""
        self.rulings = rulings
        """The oldest comes first."""
        self.in_force = in_force(rulings)
        """These are the decisions on links and counterparts that hold."""
        self.all_in_force = all_in_force(rulings)
        self.settled = {each.subject.key for each in self.in_force if each.decision in SETTLING}
        """A person has said what these divisions are about."""
        self._graph = graph
        self._by_place = {ruling.row.place: ruling for ruling in rulings}
        self._merged: dict[DivisionKey, Neighbourhood] = {}
        self._on: dict[DivisionKey, list[Ruling]] = defaultdict(list)
        self._on_text: dict[DivisionKey, list[Ruling]] = defaultdict(list)
        for ruling in rulings:
            if ruling.placed and ruling.placed.overruling:
                self._on_text[ruling.placed.division].append(ruling)
            elif ruling.placed:
                for cited in ruling.placed.cited:
                    self._on[cited.key].append(ruling)
        self._naming: dict[DivisionKey | str, list[int]] = defaultdict(list)
        for number, correction in enumerate(self.in_force):
            for cited in correction.cited:
                self._naming[cited.key].append(number)
            if correction.target:
                self._naming[identity(correction.target)].append(number)

    @cached_property
    def are_unbuilt(self) -> bool:
        """Tell whether they differ from those that the graph was built with. One of format 1 does not know those."""
        if self.problem:
            return False
        if not self._graph.notes.proposals:
            return bool(self.rulings)
        return self._claims != self._built_claims

    def is_unbuilt(self, ruling: Ruling) -> bool:
        """Tell whether a decision holds, and the graph does not follow it yet."""
        return bool(ruling.outcome == "holds" and ruling.placed and ruling.placed.claim not in self._built_claims)

    def has_lapsed(self, ruling: Ruling) -> bool:
        """Tell whether the graph still follows a decision that holds no longer."""
        return bool(
            ruling.placed and ruling.placed.claim in self._built_claims and ruling.placed.claim not in self._claims
        )

    @cached_property
    def _claims(self) -> set[str]:
        return {each.claim for each in self.all_in_force}

    @cached_property
    def _built_claims(self) -> set[str]:
        return {each.claim for each in self._graph.notes.applied}

    @cached_property
    def unsettled(self) -> int:
        """Count the doubtful links that nobody has settled."""
        return sum(key not in self.settled for key in self._graph.notes.queue)

    def overruled_by(self, row: Correction) -> list[Ruling]:
        return [ruling for ruling in self.rulings if any(later.id == row.id for later in ruling.against)]

    def contradicting(self, ruling: Ruling) -> list[Ruling]:
        return [self._by_place[row.place] for row in ruling.against]

    def on(self, key: DivisionKey) -> list[Ruling]:
        """List the rulings on a division's link and counterparts, the oldest first."""
        return self._on.get(key, [])

    def on_text(self, key: DivisionKey) -> list[Ruling]:
        """List the rulings on what is read from a division's text, the oldest first."""
        return self._on_text.get(key, [])

    def link(self, key: DivisionKey) -> Link | None:
        return self.around(key).links.get(key)

    def around(self, key: DivisionKey) -> Neighbourhood:
        if key not in self._merged:
            merged = self._merge(key)
            self._merged.update(dict.fromkeys(merged.concepts, merged))
        return self._merged[key]

    def concept_with(self, key: DivisionKey) -> Concept:
        return self.around(key).concepts[key]

    def concept_of(self, target: Target) -> Concept | None:
        concepts = map(self.concept_with, self._drawn_to(target))
        return next((each for each in concepts if each.target and identity(each.target) == identity(target)), None)

    @cached_property
    def _proposals(self) -> Proposals:
        return proposals_of(self._graph)

    def _drawn_to(self, target: Target) -> list[DivisionKey]:
        decided = (self.in_force[number].subject.key for number in self._naming.get(identity(target), ()))
        return [*self._proposals.linked_to(target), *decided]

    def _merge(self, start: DivisionKey) -> Neighbourhood:
        """Gather all that is connected with a division, and merge it as a build does."""
        links: dict[DivisionKey, Link | None] = {}
        pairs: dict[Any, Counterpart] = {}
        numbers: set[int] = set()
        targets: set[str] = set()
        waiting = [start]
        while waiting:
            if (key := waiting.pop()) in links:
                continue
            link = links[key] = self._proposals.link(key)
            own_pairs, own_numbers = self._proposals.pairs(key), self._naming.get(key, [])
            pairs.update(own_pairs.items())
            numbers.update(own_numbers)
            decided = [self.in_force[number] for number in own_numbers]
            waiting += (end for pair in own_pairs.values() for end in (pair.earlier, pair.later))
            waiting += (cited.key for correction in decided for cited in correction.cited)
            for target in (link and link.target, *(correction.target for correction in decided)):
                if target and identity(target) not in targets:
                    targets.add(identity(target))
                    waiting += self._drawn_to(target)
        members = sorted((position, key, member) for key in links for position, member in [self._proposals.member(key)])
        final_links, counterparts, concepts = merge_members(
            {key: member for _, key, member in members},
            list(filter(None, links.values())),
            [pairs[order] for order in sorted(pairs)],
            [self.in_force[number] for number in sorted(numbers)],
        )
        concept_of = {key: concept for concept in concepts for key in concept.divisions}
        return Neighbourhood({link.division: link for link in final_links}, counterparts, concept_of)


class Ledger:
    """Reads a graph's files of decisions. What it has looked up in the graph is kept for the next reading."""

    def __init__(self, graph: StoredGraph) -> None:
        self.graph = graph
        self._memory = read_memory(graph.folder)
        self.files = decision_files(graph.folder, self._memory)
        self.placer = text_placer_of(graph)
        self.pages = Pages(graph, self._memory)
        self._link_of = lru_cache(CACHED_LINKS)(proposals_of(graph).link)

    def read(self) -> Decisions:
        rows = self._memory.with_anchors(self.files.read())
        titles = {row.target.qid: row.label for row in rows if row.target and row.target.qid and row.time and row.label}

        def complete(named: Target) -> Target:
            """Reading never asks a live source. The row has the title that it gave when the decision was saved."""
            target = self.pages.complete(named)
            is_live = target.language in self._memory.live
            return (
                target._replace(title=titles.get(target.qid)) if is_live and target.qid and not target.title else target
            )

        return Decisions(self.graph, rule_on(rows, self.placer, self._link_of, complete))
