"""The answers on change, on a small world and on three real editions."""

import csv
import io
from collections import Counter
from dataclasses import replace

import pytest

import kg
from ingest.records import Gap
from kg.graph.writer import write_graph
from kg.web.charts import CHARTS


def table(graph, name, columns, **arguments):
    return [tuple(row[column] for column in columns.split()) for row in graph.query(name, arguments)]


@pytest.fixture(scope="module")
def small(world):
    return kg.open(world)


@pytest.fixture(scope="module")
def britannica(shared, tmp_path_factory):
    return kg.build(sorted((shared / "sets" / "en").glob("*.xml")), tmp_path_factory.mktemp("britannica") / "graph")


@pytest.mark.parametrize("name", ["small", "britannica"])
def test_the_overview_counts_the_rows_of_changes_for_the_same_years(request, name):
    graph = request.getfixturevalue(name)
    bars = CHARTS["changes"](graph, list(graph.editions.values())).data
    assert len(bars) == 4
    for bar in bars:
        since, until = sorted(graph.editions[bar[side]].year for side in ("edition", "against"))
        rows = table(graph, "changes", "concept change edition against", since=since, until=until)
        assert len({concept for concept, *_ in rows}) == len(rows)
        assert {row[2] for row in rows} == {bar["edition"], bar["against"]}
        assert Counter(row[1] for row in rows)[bar["change"]] == bar["not found"]


def test_a_row_across_series_says_so_in_the_download_too(client):
    for name in ("changes", "revisions", "meanings"):
        client.page(f"/questions/{name}")
        reply = client.get(f"/questions/{name}?format=csv")
        rows = list(csv.DictReader(io.StringIO(reply.data.decode("utf-8-sig"))))
        crossing = ["ladies" in (row["edition"], row["against"]) for row in rows]
        assert [row["caveat"].startswith("different series") for row in rows] == crossing
        assert set(crossing) == {True, False}


def test_a_novel_sense_says_what_is_new(small):
    rows = table(small, "senses", "word status novelty")
    assert {row for row in rows if row[2]} == {
        ("amphitheatre", "novel", "headword"),
        ("anchor", "novel", "meaning"),
        ("zebra", "novel", "headword"),
    }


def test_a_meaning_is_gained_and_lost_once(small):
    assert table(small, "meanings", "change gloss edition against") == [
        ("gained", "2. A tie in a wall, as: the anchor rusts.", "second", "first"),
        ("lost", "2. A measure of brandy.", "second", "first"),
        ("lost", "2. A tie in a wall, as: the anchor rusts.", "ladies", "second"),
    ]


def test_revisions_give_the_sentences_or_both_texts(small):
    rows = {row[0]: row[1:] for row in table(small, "revisions", "entry against revision added removed")}
    assert rows["aar"] == ("first", "revised", "It is 180 miles long.", None)
    assert rows["york"] == (
        "first",
        "cut to a stub",
        "NEW YORK. See America.",
        "NEW-YORCK, a town of America. See Aar.",
    )


def test_an_editions_page_shows_its_damage(workbench, contents, tmp_path):
    first, *others = contents.editions
    editions = (replace(first, gaps=(Gap("AAR", "ALKAHEST", "pages 3 to 9 are missing"),)), *others)
    write_graph(replace(contents, editions=editions), tmp_path / "graph")
    assert kg.open(tmp_path / "graph").editions["first"].gaps == editions[0].gaps
    with workbench(tmp_path / "graph") as client:
        shown = client.texts("/edition/first", "//dd")[-3:]
    assert shown == ["1 Between AAR and ALKAHEST. Pages 3 to 9 are missing.", "1", "none found"]


def test_what_damaged_files_lack_has_a_caveat(contents, tmp_path):
    editions = tuple(replace(each, is_damaged=each.id == "second") for each in contents.editions)
    write_graph(replace(contents, editions=editions), tmp_path / "graph")
    graph = kg.open(tmp_path / "graph")
    lost = "the files of second are damaged: they may have lost it"
    other_scope = "different series, or none stated: the scope may differ"
    caveats = {(row["edition"], row["against"]): row["caveat"] for row in graph.query("changes")}
    assert (caveats["first", "second"], caveats["second", "first"]) == (lost, "")
    assert (caveats["ladies", "second"], caveats["second", "ladies"]) == (f"{other_scope}; {lost}", other_scope)
    assert "lost in transcription" in CHARTS["changes"](graph, list(graph.editions.values())).caveat


def test_a_build_knows_that_the_britannica_is_damaged_and_noisy(britannica):
    assert all(edition.is_damaged for edition in britannica.editions.values())
    manners = Counter(row["revision"] for row in britannica.query("revisions", edition="Britannica-1823"))
    assert manners["revised or misread"] > manners["revised"]


def test_a_refuted_claim_shows_where_the_words_stand(workbench, contents, tmp_path):
    absences = tuple(
        replace(each, wording=each.mention, mention=None) if each.mention else each
        for each in contents.alignment.absences
    )
    write_graph(replace(contents, alignment=replace(contents.alignment, absences=absences)), tmp_path / "graph")
    rows = table(kg.open(tmp_path / "graph"), "changes", "label change standing against_entry")
    assert ("Amphitryon", "unknown", "same wording, other article", "arena") in rows
    with workbench(tmp_path / "graph") as client:
        (said,) = client.texts("/concept/en:Amphitryon", "//li[2]/p")
    assert said.startswith("The same wording stands in AMPHITHEATRE")


def test_boston_gains_its_census(britannica):
    (row,) = (row for row in britannica.query("revisions") if row["entry"] == "eb1823-1731")
    assert (row["against_entry"], row["revision"]) == ("eb1810-1646", "revised")
    assert "The population in 1811 was 8113" in row["added"]


@pytest.mark.parametrize("word", ["Anthology", "Analecta", "Broom", "Ancient"])
def test_a_sense_that_an_edition_prints_is_not_unattested_there(britannica, word):
    assert "unattested" not in {row["status"] for row in britannica.query("senses", {"word": word})}
