from types import SimpleNamespace

import pyoxigraph

from ingest.articles import understand
from ingest.articles.references import resolve
from ingest.records import Edition, Entry
from kg.graph.iris import Iris
from kg.graph.triples.references import ReferenceTriples
from kg.graph.vocabulary import DCTERMS, KG, RDFS

EDITION = Edition("work", "Work", "en", coverage=(("a", "n"),))
TEXT = "a bird. See Ardea, Ornithology Index. See also Egret, Bend, Crane and Stork. For its plumes, see Egret."
ENTRIES = [
    Entry("heron", "HERON", TEXT),
    Entry("egret", "EGRET", "a white bird of the marshes."),
    Entry("band", "BEND", "in Heraldry, a diagonal band."),
    Entry("knot", "BEND", "in Navigation, a kind of knot."),
]


def select(query):
    articles = resolve(understand(ENTRIES, EDITION))
    triples = ReferenceTriples(Iris(), SimpleNamespace(articles=articles, editions=[EDITION]))
    store = pyoxigraph.Store()
    store.load("".join(triples.of(articles[0])), pyoxigraph.RdfFormat.N_TRIPLES)
    rows = store.query(query, prefixes={"kg": KG, "dcterms": DCTERMS, "rdfs": RDFS})
    return [tuple(term and term.value for term in row) for row in rows]


def test_neither_an_index_nor_an_undecided_homograph_is_a_dead_reference():
    assert select("SELECT ?label { ?article kg:deadReference ?label }") == [("Crane",)]
    assert select("SELECT ?label { ?article kg:uncoveredReference ?label }") == [("Stork",)]
    assert select("SELECT ?target { ?article dcterms:references ?target }") == [(Iris().article("work", "egret"),)]


def test_each_occurrence_is_a_node_with_its_place():
    rows = select(
        "SELECT ?start ?length ?label ?within ?target { ?article kg:reference ?node ."
        " ?node a kg:Reference ; kg:start ?start ; kg:length ?length ; rdfs:label ?label"
        " OPTIONAL { ?node kg:within ?within } OPTIONAL { ?node kg:target ?target } } ORDER BY ?start"
    )
    printed = [TEXT[int(start) : int(start) + int(length)] for start, length, *_ in rows]
    assert printed == ["Ardea", "Egret", "Bend", "Crane", "Stork", "Egret"]
    assert rows[0][2:] == ("Ardea", "Ornithology Index", None)
    assert rows[-1][2:] == ("Egret", None, Iris().article("work", "egret"))
