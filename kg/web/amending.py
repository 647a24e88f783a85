"""Divisions and concepts as the next build will have them, given the decisions as they stand now."""

from dataclasses import dataclass, replace

from align.concepts.rulings import Ruling
from align.records import Concept, Link
from ingest.records import DivisionKey, Reference, Statement, Target
from ingest.tables.corrections import Correction
from ingest.tables.overrulings import ON_REFERENCES, SINGLE_VALUED, Overruling, is_same_value
from kg.graph.iris import unsegment
from kg.graph.lookup.articles import DivisionView, read_division
from kg.graph.lookup.concepts import ConceptView, Presence, read_concept
from kg.web.site import decisions, graph


@dataclass(frozen=True, slots=True)
class Amended:
    concept: ConceptView
    departed: tuple[DivisionView, ...] = ()
    """The graph still has these in the concept, and a decision has taken them out."""
    is_changed: bool = False
    """Its articles are not the graph's, so what the graph says of the editions that lack it is left out."""


def current_link(key: DivisionKey) -> Link | None:
    if decisions().are_unbuilt:
        return decisions().link(key)
    return stored.link if (stored := graph().notes.link(key)) else None


def rulings_on_text(
    key: DivisionKey, statement: Statement | None = None, reference: Reference | None = None
) -> list[Ruling]:
    """List the rulings on a division's text, or only those on a statement's property and value, or on a label."""

    def is_wanted(row: Correction) -> bool:
        said = row.overruling or Overruling()
        if statement:
            property, value = statement.property, statement.value
            takes_its_place = row.decision == "states" and said.property == property and property in SINGLE_VALUED
            return takes_its_place or (said.property in ("", property) and is_same_value(said.value, value))
        if reference:
            words = said.quote.words if said.quote and row.decision in ON_REFERENCES else None
            return is_same_value(words, reference.label)
        return True

    return [ruling for ruling in decisions().on_text(key) if is_wanted(ruling.row)]


def amend_division(division: DivisionView) -> DivisionView:
    if not decisions().are_unbuilt:
        return division
    link, concept = decisions().link(division.key), decisions().concept_with(division.key)
    amended = replace(division, target=None, method=None, confidence=None, concept=graph().iris.concept(concept))
    return replace(amended, target=link.target, method=link.method, confidence=link.confidence) if link else amended


def amend_concept(iri: str) -> Amended | None:
    """Read the concept that an IRI will lead to. It may be one that no build has made yet."""
    built = read_concept(graph(), iri)
    if not decisions().are_unbuilt:
        return Amended(built) if built else None
    if not (concept := _concept_at(iri) or (built and _concept_at(built.iri))):
        emptied = built and replace(built, divisions=(), presences=(), counterparts=())
        return Amended(emptied, built.divisions, is_changed=True) if emptied and built else None
    current = graph().iris.concept(concept)
    counterparts = decisions().around(concept.divisions[0]).counterparts
    if built and built.iri == current and {division.key for division in built.divisions} == set(concept.divisions):
        return Amended(replace(built, counterparts=counterparts))
    divisions = tuple(filter(None, (read_division(graph(), key) for key in concept.divisions)))
    by_edition = ((each, tuple(one for one in divisions if one.edition == each)) for each in graph().editions.values())
    presences = tuple(Presence(edition, "article", own) for edition, own in by_edition if own)
    if built and built.iri != current:
        built = None
    born, died = (built.born, built.died) if built else (None, None)
    view = ConceptView(current, concept.label, concept.target, born, died, divisions, presences, counterparts)
    departed = tuple(each for each in (built.divisions if built else ()) if each.key not in concept.divisions)
    return Amended(view, departed, is_changed=True)


def _concept_at(iri: str) -> Concept | None:
    """Read a concept's name, which is that of one of its divisions, of its item, or of its page."""
    if key := graph().iris.named_after(iri):
        return decisions().concept_with(key) if graph().store.describe(graph().iris.division(key)) else None
    name = iri.removeprefix(f"{graph().iris.base}concept/")
    language, is_page, title = name.partition(":")
    return decisions().concept_of(Target(unsegment(language), unsegment(title)) if is_page else Target("", None, name))
