"""A place's degrees as an article prints them, with all that they can be checked against."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from align.concepts.geography.gazetteer import LATITUDE_TOLERANCE, Region, find_city, find_region
from align.concepts.geography.records import Placement, Point
from ingest.languages import pattern
from ingest.records import Article, Division, DivisionKey, Statement

HALF_TURN = 180
"""Only a count eastwards round the globe goes beyond so many degrees."""
SIDES = {"latitude": "@north|@south", "longitude": "@east|@west"}


@dataclass(frozen=True, slots=True)
class Angle:
    degrees: float
    has_side: bool
    """Whether the words say north or south, or east or west."""

    def readings(self) -> tuple[float, ...]:
        """List the values that it may stand for, the printed one first."""
        return (self.degrees,) if self.has_side else (self.degrees, -self.degrees)


@dataclass(frozen=True, slots=True)
class PrintedPlace:
    division: DivisionKey
    latitude: Angle
    longitude: Angle
    meridian: str | None
    """The article names it."""
    regions: tuple[Region, ...]
    """The article puts the place in these."""
    known: Point | None = None
    """The place really lies here, or another edition puts it here."""

    def may_lie_at(self, point: Point) -> bool:
        """Tell whether a point lies in all the regions that the article names."""
        return all(region.holds(point) for region in self.regions)

    def beside(self, positions: Iterable[Point | None]) -> "PrintedPlace":
        """Take the first position that has the printed latitude as the known one. Any other is a namesake's."""
        for position in (self.known, *positions):
            latitudes = self.latitude.readings()
            if position and any(abs(position.latitude - each) <= LATITUDE_TOLERANCE for each in latitudes):
                return replace(self, known=position)
        return self


def printed_degrees(division: Division) -> dict[str, Statement]:
    return {each.property: each for each in reversed(division.statements) if each.property in SIDES}


def quote_degrees(article: Article, division: Division) -> str:
    """Quote the passages that give the degrees and their meridian."""
    spans = {(each.start, each.end) for each in division.statements if each.property in (*SIDES, "meridian")}
    return " … ".join(article.text[start:end] for start, end in sorted(spans))


def printed_places(
    articles: Sequence[Article],
) -> tuple[dict[DivisionKey, PrintedPlace], dict[DivisionKey, Placement]]:
    """Gather the places that have both degrees, and leave off those with one."""
    places, halves = {}, {}
    for article in articles:
        for division in article.divisions:
            degrees = printed_degrees(division)
            if len(degrees) == len(SIDES):
                places[division.key] = _printed_place(article, division)
            elif degrees:
                remark = f"only a {next(iter(degrees))} was read"
                halves[division.key] = Placement(division.key, "one value only", remark=remark)
    return places, halves


def _printed_place(article: Article, division: Division) -> PrintedPlace:
    """Gather what a division that has both degrees says of its position."""
    degrees = printed_degrees(division)
    latitude, longitude = (_angle(degrees[axis], article) for axis in SIDES)
    containers = (each for each in division.statements if each.property == "located_in")
    named = (find_region(str(each.value), article.text[each.start : each.end]) for each in containers)
    regions = tuple(filter(None, named))
    meridian = division.stated("meridian")
    place = PrintedPlace(division.key, latitude, longitude, str(meridian) if meridian else None, regions)
    return place.beside(map(find_city, division.names))


def _angle(statement: Statement, article: Article) -> Angle:
    side = pattern(rf"(?<![^\W\d])(?:{SIDES[statement.property]})(?![^\W\d])", article.language)
    degrees = float(statement.value)
    is_evident = not 0 < degrees <= HALF_TURN
    return Angle(degrees, is_evident or bool(side.search(article.text[statement.start : statement.end])))
