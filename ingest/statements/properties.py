"""The properties that a statement may have, and how surely each is read."""

import json
from pathlib import Path

WIKIDATA: dict[str, str | None] = {
    "kind": None,
    "gender": "P21",
    "type": None,
    "broader": None,
    "field": None,
    "located_in": "P131",
    "on_water": "P206",
    "capital_of": "P1376",
    "flows_into": "P403",
    "population": "P1082",
    "latitude": None,
    "longitude": None,
    "meridian": None,
    "born": "P569",
    "died": "P570",
    "born_in": "P19",
    "died_in": "P20",
    "child_of": None,
    "parent_of": "P40",
    "spouse_of": "P26",
    "sibling_of": "P3373",
    "pupil_of": "P1066",
}
"""Every property, with Wikidata's where one fits. `child_of` has none, since Wikidata parts fathers from mothers."""

NUMERIC = ("population", "latitude", "longitude", "born", "died")

PRECISION_FILE = Path(__file__).with_name("precision.json")
PRECISION: dict[str, float] = json.loads(PRECISION_FILE.read_text("utf-8"))["precision"]
