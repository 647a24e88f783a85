"""What divisions and concepts look like once the decisions that no build has seen yet are taken into account."""

from dataclasses import dataclass, replace

from ingest.records import Target
from ingest.tables.corrections import Correction
from kg.graph.graph import Graph
from kg.graph.lookup.articles import DivisionView, read_division, read_divisions, read_target
from kg.graph.lookup.concepts import ConceptView, Presence, current_iri
from kg.graph.vocabulary import SKOS
from kg.web.decisions import Decisions


@dataclass(frozen=True, slots=True)
class Amended:
    concept: ConceptView
    departed: tuple[DivisionView, ...]
    """Those that the graph still has in the concept, and a decision has taken out."""


def _names(correction: Correction, target: Target | None) -> bool:
    return bool(correction.target and correction.target.denotes(target))


def complete(graph: Graph, correction: Correction) -> Target | None:
    """The file names an item or a page. The candidates or the graph may know the other."""
    if not (named := correction.target):
        return None
    if decision := graph.notes.link(correction.subject.key):
        for target in (decision.link.target, *(rated.target for rated in decision.link.candidates)):
            if named.denotes(target):
                return target
    concept = graph.store.describe(graph.iris.concept_of(named))
    return read_target(graph, concept, f"{SKOS}closeMatch", named.language) or named


def amend_division(graph: Graph, division: DivisionView, decisions: Decisions) -> DivisionView:
    """With the link that a person gave it or took from it, and that link's concept if the graph has it."""
    amended = division
    for correction in decisions.on(division.key):
        if correction.decision in ("right", "no match"):
            amended = replace(amended, target=complete(graph, correction), method="person", confidence=1.0)
        elif correction.decision == "wrong" and _names(correction, amended.target):
            amended = replace(amended, target=None, method="person", confidence=None)
    if amended.target == division.target:
        return amended
    concept = amended.target and current_iri(graph, graph.iris.concept_of(amended.target))
    return replace(amended, concept=concept or ("" if division.target else division.concept))


def amend_concept(graph: Graph, concept: ConceptView, decisions: Decisions) -> Amended:
    own = {division.key for division in concept.divisions}
    keys = set(own)
    for correction in decisions.all:
        key, other = correction.subject.key, correction.other and correction.other.key
        if correction.decision == "same as" and other and {key, other} & own:
            keys |= {key, other}
        elif correction.decision == "different from":
            if other in own:
                keys.discard(key)
        elif correction.decision == "right" and _names(correction, concept.target):
            keys.add(key)
        elif _takes_out(correction, concept) and key in own:
            keys.discard(key)
    if keys == own:
        return Amended(concept, ())
    present = [graph.iris.division(key) for key in keys if key.edition in graph.editions and read_division(graph, key)]
    divisions = read_divisions(graph, present)
    presences = tuple(_presence(presence, divisions) for presence in concept.presences)
    departed = tuple(division for division in concept.divisions if division.key not in keys)
    return Amended(replace(concept, divisions=divisions, presences=presences), departed)


def _takes_out(correction: Correction, concept: ConceptView) -> bool:
    if correction.decision == "wrong":
        return _names(correction, concept.target)
    return correction.decision in ("right", "no match") and concept.target is not None


def _presence(built: Presence, divisions: tuple[DivisionView, ...]) -> Presence:
    if own := tuple(division for division in divisions if division.key.edition == built.edition.id):
        return Presence(built.edition, "article", own)
    if built.divisions:
        return Presence(built.edition, "same word, other concept", instead=built.divisions[0].article)
    return built
