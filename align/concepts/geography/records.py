"""Positions on the globe, and how each was found."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from ingest.records import DivisionKey
from ingest.text.meridians import Meridian

Basis = Literal["manifest", "text", "known places", "named regions", "other editions", "unknown"]
Outcome = Literal["plotted", "one value only", "meridian unknown", "side unknown", "out of place"]


class Point(NamedTuple):
    latitude: float
    longitude: float
    """It counts east from Greenwich, and lies between -180 and 180."""


@dataclass(frozen=True, slots=True)
class Reckoning:
    """How an edition counts its longitudes."""

    meridians: tuple[Meridian, ...]
    """There are none if its meridian is unknown, and several if it mixes them."""
    basis: Basis
    reason: str
    """What shows it, in words that the user reads."""

    @property
    def name(self) -> str:
        return " and ".join(meridian.name for meridian in self.meridians)


@dataclass(frozen=True, slots=True)
class Placement:
    """Where a division's printed degrees put its subject, or why they put it nowhere."""

    division: DivisionKey
    outcome: Outcome
    point: Point | None = None
    meridian: Meridian | None = None
    remark: str = ""
    """It says why the place is left off, or what was supplied to plot it."""


@dataclass(frozen=True, slots=True)
class Geography:
    reckonings: tuple[tuple[str, Reckoning], ...] = ()
    """Each edition that prints degrees has one, after its id."""
    placements: tuple[Placement, ...] = ()


def wrapped(longitude: float) -> float:
    """Bring a longitude between -180 and 180 degrees."""
    return (longitude + 180) % 360 - 180
