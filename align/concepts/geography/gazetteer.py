"""The positions of well-known cities and the bounds of well-known regions."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from align.concepts.geography.records import Point, wrapped
from ingest.text.folding import bare_letters

LATITUDE_TOLERANCE = 1.5
"""Latitude was easy to measure, so a place that is further off than so many degrees is another one."""


class Region(NamedTuple):
    name: str
    south: float
    north: float
    west: float
    east: float

    def holds(self, point: Point) -> bool:
        middle, half_width = (self.west + self.east) / 2, (self.east - self.west) / 2
        if abs(wrapped(point.longitude - middle)) > half_width + longitude_tolerance(point):
            return False
        margin = max(LATITUDE_TOLERANCE, longitude_tolerance(point) / 2)
        return self.south - margin <= point.latitude <= self.north + margin


def longitude_tolerance(point: Point) -> float:
    """Allow for the error of old longitudes, which grows with the distance from Europe's observatories."""
    return 1 + abs(point.longitude) / 8


def find_city(name: str) -> Point | None:
    values = _by_name("cities").get(bare_letters(name))
    return Point(*values) if values else None


def find_region(name: str, quote: str) -> Region | None:
    """Find the region that a passage puts a place in. `An island subject to France` lies in none."""
    regions = _by_name("regions")
    whole = re.sub(rf"^(?:{'|'.join(_gazetteer()['parts'])})[- ]?", "", name, flags=re.IGNORECASE)
    values = regions.get(bare_letters(name)) or regions.get(bare_letters(whole))
    if not values or re.search("|".join(_gazetteer()["overseas"]), quote, re.IGNORECASE):
        return None
    return Region(name, *values)


@cache
def _gazetteer() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


@cache
def _by_name(table: str) -> dict[str, list[float]]:
    return {bare_letters(name): values for names, values in _gazetteer()[table].items() for name in names.split("|")}
