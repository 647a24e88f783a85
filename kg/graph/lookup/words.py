"""A word's senses through the editions."""

from dataclasses import dataclass, field
from typing import get_args

from align.records import Novelty, Quotation, Status, Verdict
from kg.graph.iris import article_key, word_key
from kg.graph.lookup.articles import DivisionView, read_divisions
from kg.graph.store.graph import StoredGraph
from kg.graph.vocabulary import DCTERMS, FRAC, KG, LEXICOG, ONTOLEX, RDF, SKOS


@dataclass(frozen=True, slots=True)
class SenseView:
    iri: str
    gloss: str
    concept: str | None
    label: str | None
    """These are the concept's IRI and label. A sense that usages alone founded has neither."""
    statuses: dict[str, Status]
    """They are by edition, in time order."""
    first_year: int | None
    last_year: int | None
    divisions: tuple[DivisionView, ...]
    quotations: tuple[Quotation, ...]
    """The surest come first."""
    novelty: Novelty | None = None
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    """They say, by edition, what its usages of the word make of the claim that it lacks this meaning."""


@dataclass(frozen=True, slots=True)
class WordView:
    iri: str
    language: str
    word: str
    spellings: tuple[str, ...]
    """These are its headwords as printed."""
    senses: tuple[SenseView, ...]
    """The oldest come first."""


def read_word(graph: StoredGraph, iri: str) -> WordView | None:
    senses = [_sense(graph, sense) for sense in graph.store.objects(iri, f"{ONTOLEX}sense")]
    if not senses:
        return None
    senses.sort(key=_oldest_first)
    spellings = dict.fromkeys(division.article.headword for sense in senses for division in sense.divisions)
    return WordView(iri, *word_key(iri), tuple(spellings), tuple(senses))


def _oldest_first(sense: SenseView) -> tuple[object, ...]:
    first_division = [division.key for division in sense.divisions[:1]]
    return sense.first_year is None, sense.first_year, not sense.divisions, first_division


def _sense(graph: StoredGraph, iri: str) -> SenseView:
    about = graph.store.describe(iri)
    concept = about.one(f"{ONTOLEX}isLexicalizedSenseOf")
    statuses = {
        edition: status
        for edition in graph.editions
        for status in get_args(Status)
        if graph.iris.edition(edition) in about[f"{KG}{status}In"]
    }
    verdicts = {
        edition: verdict
        for edition in graph.editions
        for verdict in get_args(Verdict)
        if graph.iris.edition(edition) in about[f"{KG}lack{verdict.title()}In"]
    }
    quotations = [_quotation(graph, attestation) for attestation in sorted(about[f"{FRAC}attestation"])]
    return SenseView(
        iri,
        about.one(f"{SKOS}definition"),
        concept,
        concept and graph.store.value(concept, f"{SKOS}prefLabel"),
        statuses,
        about.one(f"{KG}firstYear"),
        about.one(f"{KG}lastYear"),
        read_divisions(graph, graph.store.subjects(f"{LEXICOG}describes", iri)),
        tuple(sorted(quotations, key=lambda quotation: -quotation.confidence)),
        about.one(f"{KG}novelty"),
        verdicts,
    )


def _quotation(graph: StoredGraph, iri: str) -> Quotation:
    about = graph.store.describe(iri)
    locus, word_end = about.one(f"{FRAC}locus"), about.one(f"{KG}wordEnd")
    edition, source = article_key(locus) if locus else (None, about.one(f"{DCTERMS}identifier", ""))
    return Quotation(
        about.one(f"{RDF}value"),
        about.one(f"{KG}yearOfUse"),
        about.one(f"{KG}confidence"),
        source,
        edition,
        about.one(f"{KG}start", 0),
        (about.one(f"{KG}wordStart"), word_end) if word_end else None,
    )
