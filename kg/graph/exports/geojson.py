"""Places as GeoJSON (RFC 7946): a point for each article's place, east of Greenwich."""

import json
import logging
from typing import Any, BinaryIO

from ingest.errors import InputError
from kg.graph.exports.selection import Selection
from kg.graph.queries.points import POINTS_QUERY, read_points
from kg.graph.store.formats import advice_on_rebuilding

log = logging.getLogger(__name__)


def write(selection: Selection, stream: BinaryIO) -> None:
    points = _points(selection)
    if advice := advice_on_rebuilding(selection.graph, "coordinates"):
        if not points:
            raise InputError(advice)
        log.warning("Only Wikidata's positions are written, since %s.", advice)
    elif not points:
        log.warning("No place has a position. The query `meridians` says what each edition prints.")
    features = ",\n".join(json.dumps(_feature(row), ensure_ascii=False) for row in points)
    stream.write(f'{{"type": "FeatureCollection", "features": [\n{features}\n]}}\n'.encode())


def _points(selection: Selection) -> list[dict[str, Any]]:
    if selection.min_confidence:
        # A link that is left out takes its concept and Wikidata's position with it.
        return list(selection.query(POINTS_QUERY))
    return [row for row in read_points(selection.graph) if row["edition"] in selection.edition_ids]


def _feature(row: dict[str, Any]) -> dict[str, Any]:
    point = {"type": "Point", "coordinates": [row.pop("longitude"), row.pop("latitude")]}
    return {"type": "Feature", "id": row.pop("division"), "geometry": point, "properties": row}
