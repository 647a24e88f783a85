import csv
import gzip
import shutil
import subprocess
from dataclasses import replace

import networkx
import pyoxigraph
import pyshacl
import pytest
import rdflib

import kg
from align.records import Alignment, Concept, Link, Sense
from ingest.errors import InputError
from ingest.records import Article, Division, DivisionKey, Edition, Target
from ingest.tables.correction_log import read_corrections
from kg.graph.iris import BASE
from kg.graph.vocabulary import KG, VOID
from kg.graph.writer import write_graph
from kg.resources import resource

# rdflib's own parsers use what it has deprecated.
pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:rdflib")


def stored(graph):
    return {quad.triple for quad in graph.store.quads(None, None, None)}


def parsed(data, syntax=pyoxigraph.RdfFormat.N_TRIPLES):
    return {quad.triple for quad in pyoxigraph.parse(data, syntax)}


def violations(graph):
    conforms, _, report = pyshacl.validate(graph, shacl_graph=str(resource("ontologies") / "shapes.ttl"))
    return "" if conforms else report


def read_by_all(graph, file):
    """The triples that Oxigraph, rdflib and rapper find in a Turtle export."""
    graph.export(file)
    readings = [parsed(file.read_bytes(), pyoxigraph.RdfFormat.TURTLE)]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(rdflib, "NORMALIZE_LITERALS", False)
        readings.append(parsed(rdflib.Graph().parse(file).serialize(format="nt")))
    if shutil.which("rapper"):
        readings.append(parsed(subprocess.check_output(["rapper", "-q", "-i", "turtle", file])))
    return readings


def test_turtle_reads_back_as_the_stores_triples(graph, tmp_path):
    assert all(triples == stored(graph) for triples in read_by_all(graph, tmp_path / "graph.ttl"))


AWKWARD = ["..", "Karl V.", "a/b#c?d", "100% [sic]", "a_b", '<"\\>', "Æther", "\u2028\x85\x7f", "'''"]


@pytest.mark.parametrize("name", [*AWKWARD, "tab\t\r\x01", "Ἄβαι \U0001d504"], ids=ascii)
def test_any_name_survives_as_id_headword_and_title(contents, tmp_path_factory, name):
    key, target, folder = DivisionKey(name, name, 1), Target("de", f"A{name}"), tmp_path_factory.mktemp("awkward")
    article = Article(name, name, name, "de-AT", name, (Division(key, 0, len(name), name, (name,), name),))
    sense = Sense("de-AT", name, name, (key,), ((name, "old"),))
    alignment = Alignment((Link(key, target, "auto", 1.0),), (), (Concept(name, (key,), target),), (sense,), ())
    editions = [Edition(name, name, "de-AT", 800)]
    write_graph(replace(contents, editions=editions, articles=[article], alignment=alignment), folder / "graph")
    graph = kg.open(folder / "graph")
    assert graph.query("links").rows[0][:4] == (name, name, name, f"A{name}")
    assert graph.query("concept", concept=name).rows[0][4:7] == (name,) * 3
    assert all(triples == stored(graph) for triples in read_by_all(graph, folder / "graph.ttl"))


@pytest.mark.parametrize(("suffix", "syntax"), [("nt", "nt"), ("jsonld", "json-ld"), ("ttl", "turtle")])
def test_each_syntax_has_the_same_triples_also_compressed(graph, tmp_path, suffix, syntax):
    graph.export(file := tmp_path / f"graph.{suffix}.gz")
    assert set(rdflib.Graph().parse(data=gzip.decompress(file.read_bytes()), format=syntax)) == set(graph.to_rdflib())


@pytest.mark.parametrize("name", ["graph.ttl.gz", "graph.graphml"])
def test_another_process_and_build_give_the_same_bytes(graph, contents, run_kg, tmp_path, name):
    write_graph(contents, tmp_path / "again")
    graph.export(tmp_path / name)
    run_kg("export", tmp_path / "again", "-o", tmp_path / f"again-{name}", check=True)
    assert (tmp_path / f"again-{name}").read_bytes() == (tmp_path / name).read_bytes()


@pytest.mark.parametrize("limits", [{}, {"editions": ["second"]}, {"editions": ["ladies"]}, {"min_confidence": 0.96}])
def test_an_export_keeps_to_the_shapes_and_counts_itself(graph, limits):
    export = graph.to_rdflib(**limits)
    assert violations(export) == ""
    assert [size.value for size in export.objects(None, rdflib.URIRef(f"{VOID}triples"))] == [len(export)]


def test_the_shapes_catch_a_division_without_a_concept(graph):
    export = graph.to_rdflib()
    export.remove((rdflib.URIRef(f"{BASE}division/ladies/anker.1"), rdflib.URIRef(f"{KG}concept"), None))
    assert "ladies/anker.1" in violations(export)


def test_the_ontology_defines_every_term_of_the_graph_and_of_the_shapes(graph):
    ontology = rdflib.Graph().parse(resource("ontologies") / "encyclograph.ttl")
    used = graph.to_rdflib(min_confidence=0.1).parse(resource("ontologies") / "shapes.ttl")
    terms = {term for triple in used for term in triple if term.startswith(KG) and str(term) != KG}
    assert terms - set(ontology.subjects(rdflib.RDFS.comment)) == set()


def test_choosing_every_edition_leaves_nothing_out(graph):
    assert set(graph.to_rdflib(editions=list(graph.editions))) == set(graph.to_rdflib())


def test_an_export_of_one_edition_has_no_other_editions_articles(graph, tmp_path):
    graph.export(file := tmp_path / "graph.nt", editions="ladies")
    text = file.read_text(encoding="utf-8")
    assert "emblem of hope" in text
    assert not any(other in text for other in ("article/first", "edition/second", "brandy", "Swisserland"))


def test_a_doubtful_link_leaves_no_trace_in_a_confident_export(graph):
    network = graph.to_networkx(min_confidence=0.9)
    assert list(network[f"{BASE}article/ladies/anker"]) == [f"{BASE}concept/ladies/anker.1"]
    assert f"{BASE}concept/Q168432" in network[f"{BASE}article/first/anchor"]


def test_leads_are_exported_only_on_request_and_with_their_licence(graph, tmp_path):
    graph.export(without := tmp_path / "without.ttl")
    graph.export(asked := tmp_path / "asked.ttl", leads=True)
    assert b"drifting" not in without.read_bytes()
    assert b"drifting" in asked.read_bytes()
    assert b"creativecommons.org/licenses/by-sa" in asked.read_bytes()


def test_graphml_opens_in_networkx(graph, tmp_path):
    graph.export(file := tmp_path / "graph.graphml")
    network, copy = networkx.read_graphml(file), f"{BASE}article/second/aar"
    assert len(network) == 14 + 12
    assert network.nodes[copy]["year"] == 1810
    assert network.nodes[f"{BASE}concept/Q60"]["longitude"] == -74
    assert network.edges[copy, f"{BASE}article/first/aar"] == {"relation": "reuses", "share": 0.7}


def test_a_network_keeps_to_one_relation_and_its_concepts_have_kind_and_year(graph, run_kg, tmp_path):
    run_kg("export", graph.folder, "-o", file := tmp_path / "graph.graphml", "--relation", "refers-to", check=True)
    network = networkx.read_graphml(file)
    assert (len(network), [relation for *_, relation in network.edges(data="relation")]) == (14, ["refers to"] * 3)
    anchor = graph.to_networkx(relation="about").nodes[f"{BASE}concept/Q168432"]
    assert (anchor["kind"], anchor["year"]) == ("object", 1771)


def test_editions_and_quotations_have_what_lexicog_and_frac_ask_for(graph):
    languages = graph.query("SELECT ?tag { [] a lexicog:LexicographicResource ; dc:language ?tag }")
    assert languages.rows == [("en",)] * 3
    sources = graph.query("SELECT ?source { [] a frac:Attestation ; frac:observedIn ?source } ORDER BY ?source")
    assert sources.rows == [(f"{BASE}edition/second",), (f"{BASE}usages",)]


def test_the_lemma_table_says_why_a_cell_has_no_headword(graph, tmp_path):
    graph.export(file := tmp_path / "lemmas.csv")
    header, *rows = csv.reader(file.read_text(encoding="utf-8-sig").splitlines())
    cells = {row[0]: row[2:5] for row in rows}
    assert header == ["label", "qid", "first", "second", "ladies", "concept"]
    assert cells["New York City"] == ["NEW-YORCK", "NEW YORK", "(outside coverage)"]
    assert cells["Amphitryon"] == ["AMPHITRYON", "(mentioned inside another article)", "(not found)"]


def test_links_export_as_sssom_that_reads_as_corrections(graph, tmp_path):
    graph.export(file := tmp_path / "links.sssom.tsv", editions=["first"])
    rows = {row.subject.key[1:]: row for row in read_corrections(file)}
    assert len(rows) == 6
    assert (rows["york", 1].target.qid, rows["york", 1].exported) == ("Q60", False)
    assert rows["amphitryon", 1].target[:2] == ("en", "Amphitryon")
    assert rows["anchor", 2].decision == "no match"


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("graph.xml", {}, "must end in .ttl"),
        ("graph.ttl", {"editions": ["third"]}, "no edition 'third'"),
        ("graph.ttl", {"min_confidence": 90}, "between 0 and 1"),
        ("graph.graphml", {"relation": "cites"}, "no relation 'cites'"),
        ("graph.ttl", {"relation": "about"}, "only a .graphml"),
        ("graph.csv", {"leads": True}, "leads go only into"),
    ],
)
def test_a_refused_export_leaves_the_old_file(graph, tmp_path, name, options, message):
    (file := tmp_path / name).write_bytes(b"old")
    with pytest.raises(InputError, match=message):
        graph.export(file, **options)
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"old"]


def test_an_export_never_replaces_the_users_corrections(contents, tmp_path):
    write_graph(contents, tmp_path / "graph")
    graph = kg.open(tmp_path / "graph")
    with pytest.raises(InputError, match="corrections"):
        graph.export(graph.corrections)
