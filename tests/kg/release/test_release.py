import csv
import hashlib
import shutil
import zipfile
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path

import pytest
import rdflib
import yaml

import kg
from ingest.errors import InputError
from ingest.tables.correction_log import read_corrections
from kg.graph.store.folder import STORE
from kg.graph.vocabulary import PREFIXES
from tests.encyclopedias import exported, write_edition
from tests.kg.graph.test_exports import violations
from tests.kg.release.conftest import BASE
from tests.peers import needs_peers, read_with_sssom_py, run_peer
from tests.servers import MadeUpWiki, serving

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:rdflib")

FORMAT_1 = Path(__file__).parents[1] / "graph" / "format-1"
FILES = "SELECT ?name ?sum { ?file a kg:SourceFile ; rdfs:label ?name ; schema:sha256 ?sum }"


def sha256(file):
    return hashlib.sha256(file.read_bytes()).hexdigest()


def select(rdf, query):
    return sorted(tuple(map(str, row)) for row in rdf.query(query, initNs=PREFIXES))


@pytest.fixture(scope="module")
def release(graph, tmp_path_factory):
    graph.export(file := tmp_path_factory.mktemp("release") / "release.zip")
    shutil.unpack_archive(file, file.parent)
    return file.parent


@pytest.mark.parametrize(
    ("name", "limits", "files"),
    [
        ("all.ttl", {}, ["Spät.xml", "tei/Band 1.xml", "tei/Band 2.xml.gz"]),
        ("part.jsonld", {"editions": ["Spät"], "min_confidence": 0.5, "leads": True}, ["Spät.xml"]),
    ],
)
def test_every_rdf_export_says_whose_it_is_and_what_it_was_made_from(graph, project, tmp_path, name, limits, files):
    graph.export(tmp_path / name, **limits)
    rdf = rdflib.Graph().parse(tmp_path / name)
    about = """SELECT ?title ?by ?terms ?version {
        [] dcterms:title ?title ; dcterms:creator ?by ; dcterms:license ?terms ; schema:version ?version }"""
    stated = ("https://creativecommons.org/licenses/by-sa/4.0/", "1.10")
    creators = ("Arbeitsstelle Lexika", "Zeller, Ännchen")
    assert select(rdf, about) == [("Städte | *und* <Flüsse>", creator, *stated) for creator in creators]
    assert select(rdf, FILES) == sorted((file, sha256(project / file)) for file in [*files, "dewiki-20240301.jsonl"])
    assert select(rdf, "SELECT ?day { [] prov:used [ a kg:PageSource ; dcterms:date ?day ] }") == [("2024-03-01",)]
    roles = select(rdf, "SELECT ?role { [] prov:used [ kg:role ?role ; rdfs:label [] ; schema:version [] ] }")
    assert {("encoder",), ("kinds",), ("linker",), ("matcher",)} <= set(roles)
    assert select(rdf, "SELECT ?version { [] schema:softwareVersion ?version }") == [(version("encyclograph"),)]
    assert str(project) not in (tmp_path / name).read_text(encoding="utf-8")


def test_pages_that_the_cache_knows_are_recorded_under_the_name_that_they_have_now(graph, build, project, tmp_path):
    renamed = shutil.copy(project / "dewiki-20240301.jsonl", tmp_path / "seiten.jsonl")
    (origin,) = build(tmp_path / "graph", wikipedia=renamed).notes.provenance.pages
    assert str(origin).startswith("the pages in seiten.jsonl, saved 20")


def test_a_live_wiki_is_dated_by_its_answers_and_the_contact_stays_private(tmp_path):
    edition = write_edition(tmp_path / "one.xml", 1800, [("Quendelheim", "Stadt in Hessen.")], "de")
    with serving(MadeUpWiki({"Quendelheim": "Eine Stadt."})) as server:
        live = {"wikipedia": "live", "contact": "operator@example.org", "api": f"{server.url}/w/api.php"}
        days = {datetime.now(UTC).date().isoformat()}
        graph = kg.build(edition, tmp_path / "graph", method="lesk", **live)
    days.add(datetime.now(UTC).date().isoformat())
    ((address, day),) = graph.query("SELECT ?at ?day { [] a kg:PageSource ; kg:address ?at ; dcterms:date ?day }").rows
    assert (address, str(day) in days) == (f"{server.url}/w/index.php?title=", True)
    assert b"operator" not in exported(graph, tmp_path / "graph.nt")


def test_a_release_of_one_edition_has_nothing_of_the_other(graph, tmp_path):
    graph.export(file := tmp_path / "part.zip", editions="Spät")
    with zipfile.ZipFile(file) as archive:
        texts = {name: archive.read(name).decode() for name in archive.namelist()}
    assert [name for name, text in texts.items() if "Lunte" in text or "Band 1" in text] == []
    assert "Quark #1" in texts["tables/articles.csv"]
    assert "Quark #1" in texts["decisions.sssom.tsv"]


def test_a_release_says_when_it_lacks_later_decisions(graph, build, project, tmp_path, caplog):
    graph.export(tmp_path / "release.zip")
    assert "decisions have changed" not in caplog.text
    again = build(tmp_path / "graph", corrections=(mine := shutil.copy(project / "mine.tsv", tmp_path)))
    with Path(mine).open("a", encoding="utf-8") as file:
        file.write("article:Früh/e3\tskos:closeMatch\t\twd:Q72\tB\t\n")
    again.export(tmp_path / "release.zip")
    assert "decisions have changed" in caplog.text


def test_the_provenance_keeps_to_the_shapes(graph):
    assert violations(graph.to_rdflib()) == ""


def test_the_same_graph_gives_the_same_archive_elsewhere_and_with_its_store_made_anew(graph, release, run_kg, tmp_path):
    shutil.copytree(graph.folder, tmp_path / "copy", ignore=shutil.ignore_patterns(STORE), copy_function=shutil.copy)
    run_kg("export", tmp_path / "copy", "-o", tmp_path / "again.zip", env={"TZ": "Asia/Tokyo"}, check=True)
    assert (tmp_path / "again.zip").read_bytes() == (release / "release.zip").read_bytes()


def test_the_archive_holds_the_triples_and_tables_under_their_checksums(graph, release, tmp_path):
    sums = dict(
        reversed(line.split("  ")) for line in (release / "SHA256SUMS").read_text(encoding="utf-8").splitlines()
    )
    with zipfile.ZipFile(release / "release.zip") as archive:
        assert sums == {name: sha256(release / name) for name in archive.namelist() if name != "SHA256SUMS"}
    graph.export(tmp_path / "graph.nt")
    assert sums["graph.nt"] == sha256(tmp_path / "graph.nt")
    links = csv.DictReader((release / "tables" / "links.csv").read_text(encoding="utf-8-sig").splitlines())
    assert {(row["edition"], row["headword"]): row["qid"] for row in links}["Spät", "Zürich"] == "Q72"


def test_the_readme_names_every_file_and_claims_no_error_rate(release, project):
    readme = (release / "README.md").read_text(encoding="utf-8")
    assert readme.startswith("# Städte \\| \\*und\\* \\<Flüsse\\>\n")
    with zipfile.ZipFile(release / "release.zip") as archive:
        assert [name for name in archive.namelist() if f"`{name}`" not in readme] == ["README.md"]
    assert "| 1809 | de | 4 |" in readme
    assert f"| Spät | Spät.xml | {sha256(project / 'Spät.xml')} |" in readme
    assert "No error rates were measured on this corpus." in readme


def test_the_released_decisions_repeat_the_build(graph, build, release, tmp_path):
    rows = read_corrections(release / "decisions.sssom.tsv")
    assert [(row.decision, row.author, row.comment) for row in rows] == [
        ("right", "Ä. Zeller", "=see #2"),
        ("no match", "Ä. Zeller", ""),
    ]
    again = build(tmp_path / "again", corrections=release / "decisions.sssom.tsv")
    assert again.query("divisions").rows == graph.query("divisions").rows


@needs_peers
def test_cffconvert_accepts_the_citation(release):
    file = release / "CITATION.cff"
    assert "are valid" in run_peer("cffconvert", "--validate", "--infile", file)
    citation = yaml.safe_load(file.read_bytes())
    assert citation["authors"] == [
        {"family-names": "Zeller", "given-names": "Ännchen"},
        {"name": "Arbeitsstelle Lexika"},
    ]
    assert (citation["license"], citation["version"]) == ("CC-BY-SA-4.0", "1.10")


@needs_peers
def test_sssom_py_keeps_every_row_and_none_claims_a_search_of_wikidata(graph, release, tmp_path):
    graph.export(file := tmp_path / "links.sssom.tsv")
    links, decisions = read_with_sssom_py(file, release / "decisions.sssom.tsv")
    assert (len(links), len(decisions)) == (7, 2)
    by_subject = {row["subject_id"]: row for row in links}
    assert by_subject["article:Sp%C3%A4t/K%C3%B6ln-1"]["object_iri"] == "https://de.wikipedia.org/wiki/K%C3%B6ln"
    assert by_subject["article:Sp%C3%A4t/Quark_1-1"]["subject_label"] == "Quark #1"
    unmatched = {row["subject_label"]: row["object_source"] for row in links if row["object_id"] == "sssom:NoTermFound"}
    assert unmatched == {"Lunte": "reading:page", "Mulde": "pages:de"}
    assert "pages:de is the pages in dewiki-20240301.jsonl, as of 2024-03-01" in file.read_text(encoding="utf-8")


def test_a_release_needs_creators_and_a_yes_to_the_placeholder(project, run_kg, tmp_path):
    file, folder = tmp_path / "release.zip", tmp_path / "graph"
    edition = write_edition(tmp_path / "one.xml", 1800, [("Anchor", "an iron that holds a ship.")])
    with pytest.raises(InputError, match=r"needs its title, creators, license; give your kg.toml a \[release\]"):
        kg.build(edition, folder).export(file)
    release = (project / "kg.toml").read_text(encoding="utf-8").partition("[[edition]]")[0]
    (tmp_path / "about.toml").write_text(release, encoding="utf-8")
    kg.build([edition, tmp_path / "about.toml"], folder)
    refused = run_kg("export", folder, "-o", file)
    assert (refused.returncode, "say --yes" in refused.stderr, file.exists()) == (1, True, False)
    run_kg("export", folder, "-o", file, "--yes", check=True)
    with zipfile.ZipFile(file) as archive:
        assert b"a placeholder that leads nowhere" in archive.read("README.md")


def test_a_graph_with_its_own_base_needs_no_yes(release):
    assert f"<{BASE}dataset>".encode() in (release / "graph.nt").read_bytes()


@pytest.mark.parametrize("name", ["sources.zip", "Band.tei.xml"])
def test_an_export_replaces_an_earlier_one_but_never_a_source(graph, tmp_path, name):
    graph.export(file := tmp_path / name)
    graph.export(file)
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("one.xml", "<TEI/>")
    before = file.read_bytes()
    with pytest.raises(InputError, match="may be one of your sources"):
        graph.export(file)
    assert file.read_bytes() == before


@pytest.mark.parametrize("name", ["release.zip", "links.tei.xml"])
def test_a_graph_of_format_1_is_told_to_be_built_again(tmp_path, name):
    with pytest.raises(InputError, match="earlier release; build it again to record"):
        kg.open(shutil.copytree(FORMAT_1, tmp_path / "graph")).export(tmp_path / name)
