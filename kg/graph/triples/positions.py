"""Where an edition puts a place, in GeoSPARQL. The position is the edition's claim, and not the concept's."""

from collections.abc import Iterator

from align.concepts.geography.printed import printed_degrees, quote_degrees
from align.concepts.geography.records import Placement
from ingest.records import Article
from kg.graph.contents import Contents
from kg.graph.iris import Iris, division_path
from kg.graph.triples.literals import A, decimal, properties
from kg.graph.triples.statements import DEGREE_PLACES
from kg.graph.vocabulary import DCTERMS, GEO, GSP, KG


def positions(iris: Iris, contents: Contents) -> Iterator[str]:
    for edition, reckoning in contents.geography.reckonings:
        values = {"meridian": reckoning.name, "meridianBasis": reckoning.basis, "meridianReason": reckoning.reason}
        yield from properties(f"<{iris.edition(edition)}>", {KG + term: value for term, value in values.items()})
    placements = {placement.division: placement for placement in contents.geography.placements}
    for article in contents.articles:
        for division in article.divisions:
            if division.key in placements:
                yield from _position(iris, placements[division.key], article)


def _position(iris: Iris, placement: Placement, article: Article) -> Iterator[str]:
    key, division = placement.division, article.division(placement.division)
    iri = f"{iris.base}position/{division_path(key)}"
    node, geometry = f"<{iri}>", f"<{iri}/point>"
    values = {
        f"{KG}outcome": placement.outcome,
        f"{KG}remark": placement.remark,
        f"{KG}quote": quote_degrees(article, division),
        f"{KG}meridian": placement.meridian.name if placement.meridian else None,
    }
    yield f"<{iris.division(key)}> <{KG}position> {node} .\n"
    yield f"{node} {A} <{KG}Position> .\n{node} <{DCTERMS}source> <{iris.edition(key.edition)}> .\n"
    yield from properties(node, values)
    for axis, statement in printed_degrees(division).items():
        yield f"{node} <{KG}printed{axis.capitalize()}> {decimal(float(statement.value), DEGREE_PLACES)} .\n"
    if placement.point:
        latitude, longitude = placement.point
        yield (
            f"{node} <{GEO}lat> {decimal(latitude, DEGREE_PLACES)} .\n"
            f"{node} <{GEO}long> {decimal(longitude, DEGREE_PLACES)} .\n"
            f"{node} <{GSP}hasGeometry> {geometry} .\n"
            f"{geometry} {A} <{GSP}Geometry> .\n"
            f'{geometry} <{GSP}asWKT> "POINT({longitude:.4f} {latitude:.4f})"^^<{GSP}wktLiteral> .\n'
        )
