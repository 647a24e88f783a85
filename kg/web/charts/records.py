"""What a chart shows. Its template knows where on the sheet."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

from ingest.records import Edition
from kg.graph.graph import Graph
from kg.graph.queries.details import Details, details_of
from kg.graph.queries.results import Result
from kg.graph.years import format_year
from kg.web.filters import sentence


class Colour(NamedTuple):
    fill: str
    ink: str
    """Figures that stand on the fill are written in this."""


BLUE, RUST, GREEN = (Colour(fill, "#fff") for fill in ("#3b6690", "#ad4e2e", "#4f7f5d"))
SKY, SAND, GREY = (Colour(fill, "#222") for fill in ("#a3c0da", "#e3bf75", "#c9c5bb"))


class Count(NamedTuple):
    """A number, and the rows that it counts."""

    number: int
    details: Details

    def __str__(self) -> str:
        return f"{self.number:,}"


class Bar(NamedTuple):
    label: str
    parts: tuple[Count, ...]
    details: Details
    """These are the rows of all its parts."""

    @property
    def total(self) -> Count:
        return Count(sum(part.number for part in self.parts), self.details)


@dataclass(frozen=True, slots=True)
class Bars:
    """Each bar is parted among the legend's entries."""

    template: ClassVar = "charts/bars.svg"
    legend: dict[str, Colour]
    rows: list[Bar]
    unit: str
    as_shares: bool = False
    """Bars of shares are equally long. Others are drawn to one scale."""

    @property
    def longest(self) -> int:
        return max(bar.total.number for bar in self.rows)


@dataclass(frozen=True, slots=True)
class Strips:
    template: ClassVar = "charts/strips.svg"
    rows: list[tuple[str, list[tuple[str, str, float, float]]]]
    """Each has a label and its stretches: the first and last key, and their positions from 0 to 26."""


@dataclass(frozen=True, slots=True)
class Matrix:
    template: ClassVar = "charts/matrix.svg"
    columns: list[str]
    rows: list[tuple[str, list[tuple[Count, Count] | None]]]
    """Each has a label and its cells, each as part and whole."""


@dataclass(frozen=True, slots=True)
class Lives:
    """Each edition's biographies by gender. Where they are too few for a share, it has counts and no bar."""

    template: ClassVar = "charts/lives.svg"
    legend: dict[str, Colour]
    """Each of these columns counts the lives of one gender."""
    rows: list[tuple[str, float | None, dict[str, Count]]]
    """Each has a label, the share of women, and the counts of its row of the query `women`."""


class Cell(NamedTuple):
    part: Count
    whole: int
    has_bar: bool = True

    @property
    def share(self) -> float:
        return self.part.number / self.whole


class GridRow(NamedTuple):
    label: str
    cells: list[Cell | None]
    depth: int = 0
    """A row that is part of the one above is set in by so many steps."""


@dataclass(frozen=True, slots=True)
class Grid:
    """Each edition has a column of counts, with their shares as bars."""

    template: ClassVar = "charts/grid.svg"
    columns: list[tuple[Edition, Count | str]]
    """Each has an edition and its denominator, or words on why it has none."""
    rows: list[GridRow]

    @property
    def largest_share(self) -> float:
        return max(cell.share for row in self.rows for cell in row.cells if cell and cell.has_bar)


class Dot(NamedTuple):
    x: float
    y: float
    radius: float
    label: str
    is_named: bool


@dataclass(frozen=True, slots=True)
class Map:
    template: ClassVar = "charts/map.svg"
    width: ClassVar = 960
    height: ClassVar = 440
    land_path: str
    rows: list[Dot]


@dataclass(frozen=True, slots=True)
class Chart:
    title: str
    caveat: str
    details_query: str
    data: Result
    drawing: Bars | Strips | Matrix | Lives | Grid | Map
    finding: tuple[str | Count, ...] = ()
    """These words and numbers come before the caveat."""


def unavailable(title: str, advice: str, details_query: str) -> Chart:
    """Make a chart that only says what a new build would add."""
    return Chart(title, sentence(advice), details_query, Result((), []), Grid([], []))


def counts_of(query: str, row: Mapping[str, Any]) -> dict[str, Count]:
    """Map the columns of a summary's row that hold counts to those."""
    return {column: Count(row[column], details) for column in row if (details := details_of(query, row, column))}


def chosen_series(graph: Graph, editions: Sequence[Edition]) -> str | None:
    return editions[0].series if len(editions) < len(graph.editions) else None


def label(edition: Edition) -> str:
    """Label an edition by its id, which is unique and short. Titles are often neither."""
    return edition.id if str(edition.year) in edition.id else f"{edition.id}, {format_year(edition.year)}"


def short_label(edition: Edition, editions: Sequence[Edition]) -> str:
    """Label an edition by its year, unless another of these has the same."""
    is_unique = sum(other.year == edition.year for other in editions) == 1
    return format_year(edition.year) if is_unique else edition.id


def rows_of_editions(result: Result, editions: Sequence[Edition], *columns: str) -> Result:
    """Keep the rows whose `edition`, and whose other named columns, hold one of the editions."""
    ids = {edition.id for edition in editions}
    places = [result.columns.index(name) for name in ("edition", *columns)]
    return Result(result.columns, [row for row in result.rows if all(row[place] in ids for place in places)])
