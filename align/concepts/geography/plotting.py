"""Turns one place's printed degrees into a point, or says why they give none."""

from collections.abc import Sequence
from typing import NamedTuple

from align.concepts.geography.gazetteer import LATITUDE_TOLERANCE, longitude_tolerance
from align.concepts.geography.printed import PrintedPlace
from align.concepts.geography.records import Placement, Point, wrapped
from ingest.text.meridians import Meridian, find_meridian

SAME_POINT = 0.5
"""Two readings within so many degrees of longitude need no choice between them."""
KNOWN_SLACK = 2
"""A single position gives this many times the room that a region's bounds do."""


class Reading(NamedTuple):
    point: Point
    meridian: Meridian
    supplied: tuple[str, ...]
    """These sides, `south` and `west`, are not printed."""


def place_point(place: PrintedPlace, meridians: Sequence[Meridian], prints_sides: bool) -> Placement:
    """Count from the article's own meridian, or else the edition's. `prints_sides` is false if it counts eastwards."""
    if not place.meridian:
        if place.longitude.degrees < 0 and not (prints_sides or place.known or place.regions):
            remark = "it counts westwards, unlike the edition, and so may count from another meridian"
            return Placement(place.division, "meridian unknown", remark=remark)
        return _place_under(place, meridians, prints_sides)
    if not (named := find_meridian(place.meridian)):
        remark = f"where the meridian of {place.meridian} lies is not known"
        return Placement(place.division, "meridian unknown", remark=remark)
    placement = _place_under(place, [named], prints_sides=True)
    if placement.outcome == "out of place" and meridians:
        # An article may name a meridian for a second longitude, or only in passing.
        return _place_under(place, meridians, prints_sides)
    return placement


def _place_under(place: PrintedPlace, meridians: Sequence[Meridian], prints_sides: bool) -> Placement:
    if not meridians:
        return Placement(place.division, "meridian unknown", remark="the edition's meridian is not known")
    readings = _readings(place, meridians, prints_sides)
    fitting = [reading for reading in readings if _fits(place, reading.point)]
    if not fitting:
        return Placement(place.division, "out of place", remark=_misfit(place, readings[0].point))
    # A latitude without a side is northern, unless that cannot be.
    fitting = [reading for reading in fitting if "south" not in reading.supplied] or fitting
    if known := place.known:
        fitting = [min(fitting, key=lambda reading: _degrees_apart(reading.point, known))]
    chosen = fitting[0]
    rivals = [reading for reading in fitting if _degrees_apart(reading.point, chosen.point) > SAME_POINT]
    if any(rival.meridian == chosen.meridian for rival in rivals):
        return Placement(place.division, "side unknown", remark="neither east nor west is printed, and both may be")
    if rivals:
        remark = "the edition mixes meridians, and nothing shows which is meant here"
        return Placement(place.division, "meridian unknown", remark=remark)
    return Placement(place.division, "plotted", chosen.point, chosen.meridian, _supplement(place, chosen))


def _readings(place: PrintedPlace, meridians: Sequence[Meridian], prints_sides: bool) -> list[Reading]:
    longitudes = place.longitude.readings() if prints_sides else (place.longitude.degrees,)
    readings = []
    for meridian in meridians:
        for latitude in place.latitude.readings():
            for longitude in longitudes:
                supplied = {"south": latitude != place.latitude.degrees, "west": longitude != place.longitude.degrees}
                point = Point(latitude, round(wrapped(longitude + meridian.offset), 4))
                readings.append(Reading(point, meridian, tuple(filter(supplied.get, supplied))))
    return readings


def _fits(place: PrintedPlace, point: Point) -> bool:
    if known := place.known:
        is_abreast = abs(point.latitude - known.latitude) <= LATITUDE_TOLERANCE
        if is_abreast and _degrees_apart(point, known) <= KNOWN_SLACK * longitude_tolerance(known):
            return True
        # If the point is in the right region, the known position is taken for a namesake's.
        if place.may_lie_at(known):
            return False
    return place.may_lie_at(point)


def _degrees_apart(one: Point, other: Point) -> float:
    return abs(wrapped(one.longitude - other.longitude))


def _misfit(place: PrintedPlace, point: Point) -> str:
    if place.known and place.may_lie_at(place.known):
        return f"it would lie {_degrees_apart(point, place.known):.0f}° of longitude from its known position"
    region = next(region for region in place.regions if not region.holds(point))
    return f"it would lie outside {region.name}, where the article puts it"


def _supplement(place: PrintedPlace, reading: Reading) -> str:
    if not reading.supplied:
        return ""
    witness = "its known position" if place.known else place.regions[0].name
    return f"{' and '.join(reading.supplied)} supplied, to fit {witness}"
