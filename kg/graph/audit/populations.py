"""All the links, statements or changes that the program found, and what each of them claims."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from pyoxigraph import Literal, QuerySolutions

from align.records import SURE
from ingest.errors import InputError
from ingest.records import DivisionKey
from ingest.storage.cache import text_digest
from kg.graph.audit.records import Design, Finding, Subject, Verdict
from kg.graph.iris import division_key, division_path, segment, unsegment
from kg.graph.lookup.articles import DivisionView, read_division
from kg.graph.queries.answering import answer_named_query
from kg.graph.queries.sparql import Term, evaluate
from kg.graph.store.formats import advice_on_rebuilding
from kg.graph.store.graph import StoredGraph
from kg.graph.vocabulary import KG
from kg.resources import read_query

PROBABLE = 0.7
BANDS = {SURE: f"{SURE} or more", PROBABLE: f"{PROBABLE} to {SURE}", 0.0: f"below {PROBABLE}"}
DIRECTIONS = ("appears", "disappears")
STRATA = (*BANDS.values(), *DIRECTIONS)
PASSAGE_CHARACTERS = 300


class Unit(NamedTuple):
    """A finding before it is read. Its name is its division's path, and then whatever tells it from others there."""

    name: str
    stratum: str
    confidence: float | None = None


class Population(NamedTuple):
    units: Callable[[StoredGraph, Design], Iterator[Unit]]
    read_claim: Callable[[StoredGraph, Unit, DivisionView], tuple[str, str]]
    """It gives the claim and its passage."""
    if_empty: str


def read_finding(graph: StoredGraph, subject: Subject, unit: Unit) -> Finding:
    edition, part, *_ = unit.name.split("/")
    division = read_division(graph, division_key(f"/{edition}/{part}"))
    assert division
    headword = division.article.headword
    claim, passage = POPULATIONS[subject].read_claim(graph, unit, division)
    # The id is left out, since a new build may give the same text another.
    fingerprint = text_digest("\n".join((subject, division.key.edition, headword, claim, division.text)), 20)
    return Finding(*unit, division.key, headword, claim, passage, fingerprint)


def statement_iri(graph: StoredGraph, name: str) -> str:
    return f"{graph.iris.base}statement/{name}"


def lacking_edition(name: str) -> str:
    """Read from a change's name which edition is said to lack the thing."""
    return unsegment(name.rpartition("/")[2])


def name_population(subject: Subject, design: Design) -> str:
    of_property = f" of the property {design.property}" if design.property else ""
    return f"{subject}{of_property} in {design.edition}" if design.edition else f"{subject}{of_property}"


def why_none(subject: Subject, design: Design) -> str:
    return "choose another edition or property" if design.edition or design.property else POPULATIONS[subject].if_empty


def is_in_edition(name: str, design: Design) -> bool:
    return not design.edition or name.startswith(f"{segment(design.edition)}/")


def is_in_population(verdict: Verdict, design: Design) -> bool:
    has_property = not design.property or verdict.claim.startswith(f"{design.property}:")
    return has_property and is_in_edition(verdict.name, design)


def _rated(graph: StoredGraph, query: str, prefix: str, **terms: Term) -> Iterator[Unit]:
    solutions = graph.store.read(lambda indexes: evaluate(indexes.triples, read_query(query), terms))
    assert isinstance(solutions, QuerySolutions)
    bands: dict[float, str] = {}
    for node, literal in solutions:
        if (confidence := float(literal.value)) not in bands:
            bands[confidence] = next(band for least, band in BANDS.items() if confidence >= least)
        yield Unit(node.value.removeprefix(prefix), bands[confidence], confidence)


def _links(graph: StoredGraph, _: Design) -> Iterator[Unit]:
    return _rated(graph, "internal/found-links", f"{graph.iris.base}link/")


def _statements(graph: StoredGraph, design: Design) -> Iterator[Unit]:
    if advice := advice_on_rebuilding(graph, "statements"):
        raise InputError(advice)
    terms = {"property": Literal(design.property)} if design.property else {}
    return _rated(graph, "internal/found-statements", statement_iri(graph, ""), **terms)


def _changes(graph: StoredGraph, _: Design) -> Iterator[Unit]:
    """Name a change after the concept's first division in the edition that has it, which outlasts a new link."""
    for row in answer_named_query(graph, "changes", {}):
        if row["change"] in DIRECTIONS:
            keys = map(division_key, graph.store.subjects(f"{KG}concept", row["concept"]))
            first: DivisionKey = min(key for key in keys if key.edition == row["edition"])
            yield Unit(f"{division_path(first)}/{segment(row['against'])}", row["change"])


def _link_claim(_: StoredGraph, __: Unit, division: DivisionView) -> tuple[str, str]:
    assert division.target
    return f"is about {division.target.title or division.target.qid}", division.text[:PASSAGE_CHARACTERS]


def _statement_claim(graph: StoredGraph, unit: Unit, _: DivisionView) -> tuple[str, str]:
    about = graph.store.describe(statement_iri(graph, unit.name))
    return f"{about.one(f'{KG}property')}: {about.one(f'{KG}value')}", about.one(f"{KG}quote")


def _change_claim(_: StoredGraph, unit: Unit, division: DivisionView) -> tuple[str, str]:
    return f"{unit.stratum}: not in {lacking_edition(unit.name)}", division.text[:PASSAGE_CHARACTERS]


POPULATIONS: dict[Subject, Population] = {
    "links": Population(_links, _link_claim, "the program linked no article; build the graph with --wikipedia"),
    "statements": Population(_statements, _statement_claim, "the program read no statement in these articles"),
    "changes": Population(
        _changes, _change_claim, "nothing was found to appear or disappear; `kg query DIR changes` shows why"
    ),
}
