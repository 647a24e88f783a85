"""Positions, lives and subject fields, from TEI to answers and exports."""

import json
import shutil
from pathlib import Path

import pytest
import rdflib

import kg
from ingest.errors import InputError
from kg.graph.queries.points import POINTS_QUERY, read_points
from kg.graph.store.formats import ADDED_SINCE
from kg.graph.store.points import COLUMNS
from tests.encyclopedias import write_edition
from tests.gazetteers import FROM_FERRO, build_gazetteers
from tests.kg.graph.test_queries import plain, table


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    return build_gazetteers(tmp_path_factory.mktemp("gazetteers"))


def features(file):
    collection = json.loads(file.read_text(encoding="utf-8"))
    assert collection["type"] == "FeatureCollection"
    return {(each["properties"]["edition"], each["properties"]["headword"]): each for each in collection["features"]}


def test_each_edition_has_its_meridian_or_none(built):
    assert table(built, "meridians", "edition meridian basis printed plotted meridian_unknown out_of_place") == [
        ("ferro", "Ferro", "known places", 4, 4, 0, 0),
        ("paris", "Paris", "manifest", 3, 2, 0, 1),
        ("unreckoned", None, "unknown", 1, 0, 1, 0),
    ]


def test_a_place_that_is_left_off_keeps_its_printed_degrees(built):
    rows = table(built, "coordinates", "headword longitude printed_longitude", outcome="meridian unknown")
    assert rows == [("ZEWTON", None, 20)]
    assert table(built, "places", "longitude", edition="unreckoned") == [(None,)]


def test_geojson_counts_from_greenwich_and_has_no_guess(built, run_kg, tmp_path):
    file = tmp_path / "places.geojson"
    assert run_kg("export", built.folder, "-o", file).returncode == 0
    found = features(file)
    assert len(found) == 6
    assert found["ferro", "OAKTON"]["geometry"] == {"type": "Point", "coordinates": [10.0039, 50.0]}
    assert found["paris", "OAKTON"]["geometry"]["coordinates"] == [10.1705, 50.0]
    properties = found["ferro", "OAKTON"]["properties"]
    assert (properties["meridian"], properties["printed_longitude"]) == ("Ferro", 27.6667)
    assert "Long. 27. 40" in properties["quote"]


def test_geojson_can_keep_to_one_edition(built, tmp_path):
    built.export(file := tmp_path / "places.geojson", editions=["paris"])
    assert set(features(file)) == {("paris", "ELMTON <b>"), ("paris", "OAKTON")}


def test_the_points_that_the_build_sets_down_are_those_of_the_triples(built, graph):
    for each in (built, graph):
        noted, queried = read_points(each), each.query(kg.resources.read_query(POINTS_QUERY))
        assert (noted.columns, noted.rows) == (queried.columns, queried.rows)
    assert {row["source"] for row in read_points(graph)} == {"text", "Wikidata"}


def test_twenty_lives_give_a_share_and_fewer_do_not(built):
    assert table(built, "women", "biographies women unknown share at_most female_figures caveat") == [
        (1, 0, 0, None, None, 1, "too few to tell"),
        (21, 5, 1, 0.25, 0.286, 0, ""),
        (0, 0, 0, None, None, 0, "too few to tell"),
    ]


def test_the_centuries_count_the_rows_of_lives(built):
    rows = table(built, "centuries", "century lives share", edition="paris")
    assert rows == [(16, 15, 0.75), (18, 5, 0.25), ("unknown", 1, None)]
    for century, count, _ in rows:
        assert len(built.query("lives", edition="paris", subject="person", century=century)) == count
    assert all(quote.endswith("16th century") for (quote,) in table(built, "lives", "quote", century=16))


def test_divisions_tell_a_life_from_a_figure(built):
    rows = table(built, "divisions", "headword gender biography field born died", edition="ferro")
    assert ("ARDEN", "male", True, None, 1690, 1750) in rows
    assert ("AURORA", "female", None, "mythology", None, None) in rows


def test_a_label_and_an_index_meet_in_one_field(built):
    rows = table(built, "fields", "edition divisions by_label by_index", field="Botanik")
    assert rows == [("ferro", 1, 1, 0), ("paris", 1, 0, 1)]
    rows = table(built, "field", "headword narrowest", field="Hist. nat.", edition="ferro")
    assert rows == [("ALOE", "botany"), ("AUK", "ornithology")]


@pytest.mark.parametrize("name", ["meridians", "coordinates", "women", "centuries", "lives", "fields"])
def test_an_exported_edition_answers_as_the_graph_does(built, name, tmp_path):
    built.export(file := tmp_path / "paris.nt", editions=["paris"])
    sparql = kg.resources.read_query(name)
    rows = [tuple(map(plain, row)) for row in rdflib.Graph().parse(file).query(sparql)]
    assert rows == [row for row in built.query(name).rows if row[0] == "paris"]


def test_a_graph_of_format_1_says_what_is_missing(tmp_path, caplog):
    old = kg.open(shutil.copytree(Path(__file__).parent / "format-1", tmp_path / "graph"))
    for name, addition in ADDED_SINCE.items():
        with pytest.raises(InputError, match=f"a new build adds {addition}"):
            old.query(name)
    assert all("build the graph again" in caveat for (caveat,) in table(old, "women", "caveat"))
    old.export(file := tmp_path / "places.geojson")
    assert {each["properties"]["source"] for each in features(file).values()} == {"Wikidata"}
    assert "Only Wikidata's positions" in caplog.text


def test_a_point_leads_to_its_own_concept_after_its_id_has_named_another_text(tmp_path):
    places = sorted(FROM_FERRO[:4])
    kg.build(write_edition(tmp_path / "work.xml", 1750, places[1:]), tmp_path / "graph")
    graph = kg.build(write_edition(tmp_path / "work.xml", 1750, places), tmp_path / "graph")
    points = [dict(zip(COLUMNS, row, strict=True)) for row in graph.notes.points()]
    concepts = {row["headword"]: row["concept"] for row in graph.query("divisions")}
    assert concepts["DUBLIN"].endswith("~2")
    assert {point["headword"]: point["concept"] for point in points} == concepts
