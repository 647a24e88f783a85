"""What a graph says of the wikis and of Wikidata. The documents and replies are constructed."""

import json
import shutil
import socket
import sqlite3
from contextlib import closing
from pathlib import Path

import pyshacl
import pytest

import kg
from ingest.errors import InputError
from ingest.wikipedia.arguments import open_sources
from ingest.wikipedia.origins import wikidata_for
from ingest.wikipedia.store import INDEX, STORE, PageStore
from kg.resources import resource
from tests.encyclopedias import exported, write_edition, write_pages
from tests.servers import MadeUpWiki, Reply, entity, serving

pytestmark = pytest.mark.usefixtures("empty_cache")

CONTACT = "operator@example.org"
ARTICLES = [("Quendelheim", "Stadt in Hessen, mit 3000 Einwohnern."), ("Zwirbel", "Malerin, geb. 1741.")]
POSITION = [{"coord": {"lat": 50.25, "lon": 8.5}, "primary": True}]
DOCUMENTS = [
    {"title": "Quendelheim", "text": "Eine Stadt in Hessen.", "wikibase_item": "Q901", "coordinates": POSITION},
    {"title": "Zwirbel", "text": "Eine Malerin.", "wikibase_item": "Q902", "category": ["Frau", "Geboren 1741"]},
    {"title": "Anderswo", "text": "Ein Dorf.", "wikibase_item": "Q903"},
]
WIKIDATA = MadeUpWiki(
    entities=[
        entity("Q901", "Quendelheim", P31=["Q515"], P17=["Q183"], P227=["4000000-0"]),
        entity("Q902", "Ottilie Zwirbel", P31=["Q5"], P27=["Q40"]),
        entity("Q903", "Anderswo", P31=["Q532"]),
        entity("Q515", "Stadt", P279=["Q486972"]),
        *(entity(*each) for each in (("Q486972", "Siedlung"), ("Q5", "Mensch"), ("Q183", "Deutschland"))),
        entity("Q40", "Österreich"),
    ]
)


@pytest.fixture
def build(tmp_path):
    def build(source, language="de", **options):
        write_edition(tmp_path / "A.xml", 1800, ARTICLES, language)
        (manifest := tmp_path / "kg.toml").write_text(f'[[edition]]\nfiles = "A.xml"\nlanguage = "{language}"', "utf-8")
        return kg.build(manifest, tmp_path / "graph", wikipedia=source, method="lesk", **options)

    return build


@pytest.fixture
def cirrus(tmp_path):
    def write(wiki="dewiki"):
        lines = (line for document in DOCUMENTS for line in ({"index": {"_id": 1}}, document | {"wiki": wiki}))
        (file := tmp_path / f"{wiki}.json").write_text("\n".join(map(json.dumps, lines)), "utf-8")
        return file

    return write


def values(graph, pattern):
    return {value for (value,) in graph.query(f"SELECT ?value {{ {pattern} }}").rows}


def addresses(graph):
    return values(graph, "[] kg:page ?page . OPTIONAL { ?page schema:url ?url } BIND (COALESCE(?url, ?page) AS ?value)")


def test_with_a_contact_an_index_gets_the_facts_of_its_linked_items_alone(build, cirrus):
    with serving(WIKIDATA) as server:
        graph = build(cirrus(), contact=CONTACT, wikidata_api=server.url)
        asked = [qid for request in server.requests for qid in request.parameters["ids"].split("|")]
        assert sorted(asked) == ["Q183", "Q40", "Q486972", "Q5", "Q515", "Q901", "Q902"]
        assert all(CONTACT in request.headers["User-Agent"] for request in server.requests)
        server.requests.clear()
        build(cirrus(), contact=CONTACT, wikidata_api=server.url)
        assert server.requests == []
    classes = graph.query("classes")
    assert ({row["class"] for row in classes}, classes.note) == ({"Stadt", "Siedlung", "Mensch"}, "")
    assert values(graph, "wd:Q901 wdt:P17/rdfs:label|wdt:P227|geo:lat ?value") == {"Deutschland", "4000000-0", 50.25}
    assert values(graph, "wd:Q902 wdt:P27/rdfs:label|kg:born|kg:gender ?value") == {"Österreich", 1741, "female"}
    assert values(graph, "wd:Q902 wdt:P17 ?value") == set()


def test_without_a_contact_no_connection_is_made_and_an_empty_answer_says_why(build, cirrus, monkeypatch, run_kg):
    with serving(WIKIDATA) as server, monkeypatch.context() as patch:
        patch.setattr(socket.socket, "connect", lambda _, address: pytest.fail(f"connected to {address}"))
        graph = build(cirrus(), wikidata_api=server.url)
    assert values(graph, "wd:Q901 geo:lat ?value") == {50.25}
    done = run_kg("query", graph.folder, "classes", "--format", "csv")
    assert done.stdout == "class,qid,concepts\n"
    assert "known for 0 of 2 linked concepts. Wikidata was not asked. Build again with --contact" in done.stderr
    assert "--contact" in graph.query("regions").note
    with pytest.raises(InputError, match=r"no Wikidata classes.*--contact"):
        graph.query("class", {"class": "Stadt"})
    assert graph.query("editions").note == ""


def test_a_build_outlives_a_fault_of_wikidata_and_the_graph_says_so(build, cirrus, caplog):
    with serving(lambda _: Reply(b"", 403)) as server:
        graph = build(cirrus(), contact=CONTACT, wikidata_api=server.url)
    assert "HTTP 403" in caplog.text
    assert values(graph, "wd:Q902 kg:born ?value") == {1741}
    assert "Wikidata did not answer" in graph.query("classes").note


def test_an_empty_answer_names_what_else_the_graph_may_lack(build, tmp_path):
    bare = kg.build(write_edition(tmp_path / "B.xml", 1800, ARTICLES), tmp_path / "bare")
    assert "built without --wikipedia" in bare.query("classes").note
    unlinked = build(write_pages(tmp_path / "a.jsonl", [("Mühle", "Ein Haus.")]))
    assert "No article is linked" in unlinked.query("classes").note
    without_items = build(write_pages(tmp_path / "b.jsonl", [("Quendelheim", "Eine Stadt.")]))
    assert "names no Wikidata item for 1 of them" in without_items.query("classes").note


def test_the_items_of_another_wiki_are_asked_about_only_where_the_user_says(cirrus):
    own, other = (open_sources([str(cirrus(wiki))], ["de"]) for wiki in ("dewiki", "stadtwiki"))
    assert list(wikidata_for(own, CONTACT, None, None)) == ["de"]
    assert list(wikidata_for(other, CONTACT, None, None)) == []
    assert list(wikidata_for(other, CONTACT, None, "http://127.0.0.1/api.php")) == ["de"]


@pytest.mark.parametrize(
    ("language", "wiki", "address"),
    [
        ("de", "dewiki", "https://de.wikipedia.org/wiki/"),
        ("und", "dewiki", "https://de.wikipedia.org/wiki/"),
        ("de", "dewikivoyage", "https://de.wikivoyage.org/wiki/"),
        ("de", "stadtwiki", "https://encyclograph.example/page/de/"),
    ],
)
@pytest.mark.filterwarnings("ignore::DeprecationWarning:rdflib")
def test_pages_have_the_address_of_their_own_wiki(build, cirrus, tmp_path, language, wiki, address):
    graph = build(cirrus(wiki), language)
    assert addresses(graph) == {f"{address}Quendelheim", f"{address}Zwirbel"}
    graph.export(tmp_path / "graph.ttl", leads=True)
    turtle = (tmp_path / "graph.ttl").read_text("utf-8")
    assert "Eine Malerin." in turtle
    assert ("wikipedia.org" in turtle, "creativecommons.org" in turtle) == (wiki == "dewiki", wiki == "dewiki")
    conforms, _, report = pyshacl.validate(graph.to_rdflib(), shacl_graph=str(resource("ontologies") / "shapes.ttl"))
    assert conforms, report


def test_pages_of_unknown_language_belong_to_no_wikipedia(build, tmp_path):
    graph = build(write_pages(tmp_path / "pages.jsonl", [("Quendelheim", "Eine Stadt.")]), "und")
    assert addresses(graph) == {"https://encyclograph.example/page/und/Quendelheim"}
    assert "wikipedia.org" not in str(exported(graph, tmp_path / "graph.ttl"))


@pytest.mark.parametrize("language", ["und", "de"])
def test_tables_of_links_and_decisions_give_other_pages_no_address_of_wikipedia(build, tmp_path, run_kg, language):
    dump = tmp_path / "dump.xml"
    page = "<page><title>Quendelheim</title><ns>0</ns><revision><text>Eine Stadt.</text></revision></page>"
    base = "<base>https://wiki.example/wiki/Start</base>" if language == "de" else ""
    dump.write_text(f"<mediawiki>{base}{page}</mediawiki>", "utf-8")
    graph = build(dump, language)
    graph.export(tmp_path / "links.sssom.tsv")
    assert run_kg("correct", graph.folder, "Quendelheim", "--right", "--author", "A").returncode == 0
    address = "https://wiki.example/wiki/" if base else "https://encyclograph.example/page/und/"
    for file in (tmp_path / "links.sssom.tsv", graph.folder / "corrections.sssom.tsv"):
        assert f"wikipedia.{language}: {address}\n" in file.read_text("utf-8")


def test_the_pages_of_another_api_have_its_address(build):
    with serving(MadeUpWiki({"Quendelheim": "Eine Stadt."})) as server:
        graph = build("live", contact=CONTACT, api=f"{server.url}/w/api.php")
    assert addresses(graph) == {f"{server.url}/w/index.php?title=Quendelheim"}


def test_an_index_of_the_first_release_gives_a_persons_country_as_citizenship(tmp_path):
    fixture = Path(__file__).parents[2] / "ingest" / "wikipedia" / "fixtures" / "index-1"
    folder = INDEX.current(shutil.copytree(fixture, tmp_path / "index"))
    items = [{"qid": "Q1", "classes": ["Q5"], "country": "Q40"}, {"qid": "Q2", "classes": ["Q515"], "country": "Q40"}]
    with closing(sqlite3.connect(folder / STORE)) as database, database:
        database.executemany("INSERT INTO items VALUES (?, ?)", [(item["qid"], json.dumps(item)) for item in items])
    read = PageStore(folder).items(["Q1", "Q2"]).values()
    assert [(item.country, item.citizenships) for item in read] == [(None, ("Q40",)), ("Q40", ())]
