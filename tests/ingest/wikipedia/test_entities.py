import pytest

from ingest.wikipedia.entities import read_entity
from tests.servers import entity


def item(**claims):
    return read_entity(entity("Q1", "Ding", **claims), "de").item


@pytest.mark.parametrize(
    ("time", "precision", "year"),
    [("+1809-00-00T00:00:00Z", 9, 1809), ("-0044-03-15T00:00:00Z", 11, -44), ("+1801-00-00T00:00:00Z", 7, None)],
)
def test_only_a_time_as_precise_as_a_year_gives_one(time, precision, year):
    assert item(P570=[{"time": time, "precision": precision}]).died == year


@pytest.mark.parametrize(("globe", "coordinates"), [("Q2", (50.5, 7.0)), ("Q405", None)])
def test_coordinates_are_on_earth(globe, coordinates):
    place = {"latitude": 50.5, "longitude": 7, "globe": f"http://www.wikidata.org/entity/{globe}"}
    assert item(P625=[place]).coordinates == coordinates


def test_preferred_statements_win_and_deprecated_or_empty_ones_say_nothing():
    raw = entity("Q1", "Ding", P31=["Q2", "Q3"], P21=["Q6581097", "Q6581072"], P17=["Q4"])
    raw["claims"]["P31"][1]["rank"] = "preferred"
    raw["claims"]["P21"][0]["rank"] = "deprecated"
    raw["claims"]["P17"][0]["mainsnak"] = {"snaktype": "somevalue"}
    read = read_entity(raw, "de").item
    assert (read.classes, read.gender, read.country) == (("Q3",), "female", None)


def test_a_citizenship_is_no_country():
    person = item(P27=["Q40", "Q183"])
    assert (person.country, person.citizenships) == (None, ("Q40", "Q183"))


def test_a_label_for_all_languages_serves_where_there_is_no_other():
    read = read_entity(entity("Q1", "") | {"labels": {"mul": {"value": "Ottilie Zwirbel"}}, "aliases": []}, "de")
    assert (read.item.label, read.names) == ("Ottilie Zwirbel", ("Ottilie Zwirbel",))
