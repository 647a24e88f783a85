"""Degrees of longitude and latitude as printed, and the meridian that they count from, where it is named."""

import re
from typing import NamedTuple

from ingest.records import Statement
from ingest.statements.passage import Passage

LIMIT = {"latitude": 90, "longitude": 360}
"""Older works count longitude eastwards round the globe."""
REACH = 70
MINUTES = r"(?:[0-9]\d?|[oO](?=[.°'′]))(?![\d]| ?@unit(?!\w))"
ANGLE = (
    r"(?<![\w])(?P<degrees>\d{1,3}+(?!\d)|[oO](?=[.°]))(?P<half> ?½)?(?:@degree|[ .,°:-]){0,4}+"
    rf"(?:(?:@and (?=\d+@minute))?(?P<minutes>{MINUTES})(?:@minute|[ .,°'′’-]){{0,4}}+"
    rf"(?:(?P<seconds>{MINUTES})(?:@second|[ .\"″'′’]){{0,3}}+)?)?"
)
SIDE = r"(?:(?P<negative>@south|@west)|@north|@east)(?![^\W\d])"
AXIS = r"\b(?:(?P<latitude>@latitude)|(?P<longitude>@longitude))(?![^\W\d])"
ANGLE_AFTER = rf"[.,:]* ?(?:{SIDE}[.,]* ?)?(?P<between>[^\d.;]{{0,60}}?(?:\b@capital\. [^\d.;]{{0,25}}?)?){ANGLE}"
ANGLE_BEFORE = rf"{ANGLE}(?P<between>(?:(?:@genitive|@degree|@definite) ?){{0,3}})(?:{SIDE} ?)?$"
SIDE_BEFORE = rf"(?<!\w)(?<!\b\w\. ){SIDE}(?:(?<=\b\w)[.,]+)? ?$"
SIDE_AFTER = rf"[., ]*(?:@filler )?{SIDE}(?![., ]*(?:@latitude|@longitude)|(?:(?<=\b\w)|(?<=\b\w\.))\.? @capital[a-z])"
"""A side that is followed by the other axis belongs to that: `E. Long. 4. 30. S. Lat. 12.`"""
RANGE = r"\b@range (?:@definite )?(?:\d[^a-zA-Z]{0,14}(?:\w+ ){1,3})?$"
NAMED_MERIDIAN = r"\b(?P<phrase>@meridian_of) ?(?P<meridian>@meridian)(?!\w)"
FROM_MERIDIAN = r"[^\d;]{0,16}?\b(?P<phrase>@from_meridian) (?P<meridian>@meridian)(?!\w)"


class Reading(NamedTuple):
    axis: str
    degrees: float
    start: int
    end: int


def read_coordinates(passage: Passage, end: int) -> list[Statement]:
    """Read the first latitude and the first longitude."""
    readings: dict[str, Reading] = {}
    used = 0
    for axis in passage.find_all(AXIS, 0, end):
        if axis.lastgroup not in readings and (reading := _reading(passage, axis, used)):
            readings[reading.axis] = reading
            used = reading.end
        if len(readings) == len(LIMIT):
            break
    statements = [passage.state(*reading) for reading in readings.values()]
    if longitude := readings.get("longitude"):
        statements += _meridian(passage, longitude, used)
    return statements


def _meridian(passage: Passage, longitude: Reading, end: int) -> list[Statement]:
    """Read a meridian that is named as such, or just after the degrees. `20 miles east from London` is none."""
    found = passage.search(NAMED_MERIDIAN, max(0, longitude.start - REACH), end + 2 * REACH)
    found = found or passage.match(FROM_MERIDIAN, longitude.end) or passage.match(FROM_MERIDIAN, end)
    return [passage.state("meridian", found["meridian"], found.start("phrase"), found.end())] if found else []


def _reading(passage: Passage, axis: re.Match[str], used: int) -> Reading | None:
    """Read the angle that goes with the word for an axis. Up to `used`, the text belongs to the other axis."""
    earliest = max(used, axis.start() - REACH)
    before, after = _angle_before(passage, axis, earliest), _angle_after(passage, axis)
    angle = before if before and (before["between"] or not after or after["between"].strip()) else after
    if not (angle and axis.lastgroup) or _degrees(angle) > LIMIT[axis.lastgroup]:
        return None
    if passage.search(RANGE, max(0, angle.start("degrees") - REACH), angle.start("degrees")):
        return None
    end = angle.end() if angle is after else axis.end()
    nearby = (passage.search(SIDE_BEFORE, earliest, axis.start()), angle, passage.match(SIDE_AFTER, end))
    sides = [found for found in nearby if found and _is_on_axis(passage, found, axis.lastgroup)]
    start = min(found.start() for found in (axis, angle, *sides))
    end = max(found.end() for found in (axis, angle, *sides))
    quote = passage.text[start:end].rstrip(" ,")
    degrees = _degrees(angle)
    is_negative = degrees and any(found["negative"] for found in sides)
    return Reading(axis.lastgroup, -degrees if is_negative else degrees, start, start + len(quote))


def _angle_before(passage: Passage, axis: re.Match[str], earliest: int) -> re.Match[str] | None:
    """Read `44d de longitude` and `51° 20' N. Lat.`."""
    angle = passage.search(ANGLE_BEFORE, earliest, axis.start())
    is_marked = angle and passage.search("@degree|@minute|@genitive", angle.end("degrees"), angle.end())
    return angle if is_marked else None


def _angle_after(passage: Passage, axis: re.Match[str]) -> re.Match[str] | None:
    """Read `Long. 4. 30.` and `longitude, selon Cassini, 26. 51.`, but not `lieues de long, & 12 de large`."""
    angle = passage.match(ANGLE_AFTER, axis.end())
    if not angle or passage.search(AXIS, *angle.span("between")):
        return None
    if passage.match("@degree", angle.end("degrees")):
        return angle
    is_adjacent = not angle["between"].strip()
    is_abbreviated = passage.text[axis.end()] == "."
    if passage.is_a("@unambiguous_axis", axis[0]):
        is_said = passage.take("@means", angle.start("between"))
        return angle if is_adjacent or is_abbreviated or is_said or angle["minutes"] else None
    return angle if is_abbreviated and (is_adjacent or angle["minutes"]) else None


def _is_on_axis(passage: Passage, found: re.Match[str], axis: str) -> bool:
    sides = "@north|@south" if axis == "latitude" else "@east|@west"
    return bool(passage.search(rf"(?<![^\W\d])(?:{sides})(?![^\W\d])", *found.span()))


def _degrees(angle: re.Match[str]) -> float:
    """Add up the parts. OCR reads a nought as the letter o."""
    parts = (angle[part] or "0" for part in ("degrees", "minutes", "seconds"))
    degrees, minutes, seconds = (int(part) if part.isdigit() else 0 for part in parts)
    return round(degrees + 0.5 * bool(angle["half"]) + minutes / 60 + seconds / 3600, 4)
