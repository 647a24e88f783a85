"""The notes' table of the map's points. It has the rows of `queries/internal/points.rq`, which takes far longer."""

import sqlite3
from collections.abc import Iterator

from align.concepts.geography.printed import printed_degrees, quote_degrees
from ingest.records import Article, Division, years_of
from kg.graph.contents import Contents
from kg.graph.iris import Iris
from kg.graph.values import Value

COLUMNS = (
    *("edition", "year", "entry", "number", "headword", "source", "meridian", "quote", "remark"),
    *("printed_latitude", "printed_longitude", "length", "concept", "division", "latitude", "longitude"),
)
PRINTED_PLACES, RECORDED_PLACES = 4, 5
"""The triples give degrees to so many decimal places."""


def write_points(contents: Contents, iris: Iris, database: sqlite3.Connection) -> None:
    database.execute(f"CREATE TABLE points ({', '.join(COLUMNS)})")
    rows = (tuple(map(point.get, COLUMNS)) for point in _points(contents, iris))
    database.executemany(f"INSERT INTO points VALUES ({', '.join('?' * len(COLUMNS))})", rows)


def _points(contents: Contents, iris: Iris) -> Iterator[dict[str, Value]]:
    years = years_of(contents.editions)
    plotted = {each.division: each for each in contents.geography.placements if each.point}
    concept_of = {key: concept for concept in contents.alignment.concepts for key in concept.divisions}
    divisions = ((article, division) for article in contents.articles for division in article.divisions)
    for article, division in divisions:
        key = division.key
        concept = concept_of.get(key)
        item = contents.items.get(concept.target.qid or "") if concept and concept.target else None
        placement = plotted.get(key)
        point: dict[str, Value]
        if placement and placement.point and placement.meridian:
            point = {"source": "text", "meridian": placement.meridian.name, "remark": placement.remark or None}
            point |= _printed(article, division) | _degrees(placement.point, PRINTED_PLACES)
        elif item and item.coordinates and contents.kinds.get(key) == "location":
            point = {"source": "Wikidata", **_degrees(item.coordinates, RECORDED_PLACES)}
        else:
            continue
        point |= key._asdict() | {"year": years.get(key.edition), "headword": article.headword}
        point |= {"concept": iris.concept(concept) if concept else None, "division": iris.division(key)}
        yield point | {"length": division.end - division.start}


def _printed(article: Article, division: Division) -> dict[str, Value]:
    degrees = printed_degrees(division)
    values = {f"printed_{axis}": round(float(each.value), PRINTED_PLACES) for axis, each in degrees.items()}
    return {"quote": quote_degrees(article, division), **values}


def _degrees(point: tuple[float, float], places: int) -> dict[str, Value]:
    latitude, longitude = point
    return {"latitude": round(latitude, places), "longitude": round(longitude, places)}
