"""Reads Wikidata's JSON, which is the same in dumps and replies, into records."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any

from ingest.records import Gender
from ingest.wikipedia.records import Entity, Item

Json = dict[str, Any]

NON_SUBJECT_CLASSES = frozenset({
    "Q4167410",  # disambiguation page
    "Q22808320",  # disambiguation page of people's names
    "Q101352",  # family name
    "Q202444",  # given name
    "Q12308941",  # male given name
    "Q11879590",  # female given name
    "Q4167836",  # category
    "Q11266439",  # template
    "Q14204246",  # project page
})  # fmt: skip
"""Their instances are never what an article is about."""

_GENDERS: dict[str, Gender] = {"Q6581072": "female", "Q1052281": "female", "Q6581097": "male", "Q2449503": "male"}
_EARTH = "/Q2"
_YEAR_PRECISION = 9


def site_id(language: str) -> str:
    return f"{language}wiki"


def read_entity(entity: Json, language: str) -> Entity:
    # Wikibase writes an empty map as an empty list.
    labels, aliases, descriptions, sitelinks, claims = (
        entity.get(part) or {} for part in ("labels", "aliases", "descriptions", "sitelinks", "claims")
    )
    label = next((labels[code]["value"] for code in (language, "mul", "en") if code in labels), "")
    names = [label] if language in labels or "mul" in labels else []
    names += [alias["value"] for code in (language, "mul") for alias in aliases.get(code, ())]
    places = [place for place in _values(claims, "P625") if place.get("globe", _EARTH).endswith(_EARTH)]
    item = Item(
        qid=entity["id"],
        label=label,
        classes=_ids(claims, "P31"),
        superclasses=_ids(claims, "P279"),
        born=_year(claims, "P569") or _year(claims, "P571"),
        died=_year(claims, "P570"),
        gender=next((_GENDERS[qid] for qid in _ids(claims, "P21") if qid in _GENDERS), None),
        coordinates=(float(places[0]["latitude"]), float(places[0]["longitude"])) if places else None,
        country=next(iter(_ids(claims, "P17")), None),
        gnd=next(iter(_values(claims, "P227")), None),
        citizenships=_ids(claims, "P27"),
    )
    title = sitelinks.get(site_id(language), {}).get("title")
    return Entity(item, title, tuple(names), descriptions.get(language, {}).get("value", ""))


def with_superclasses(qids: Iterable[str], fetch: Callable[[set[str]], Mapping[str, Item]]) -> dict[str, Item]:
    """Fetch items with all classes above them. `fetch` gives direct superclasses, and is asked for each id once."""
    wanted = sorted({qid for qid in qids if re.fullmatch(r"Q[1-9][0-9]*", qid)})
    known: dict[str, Item] = {}
    level, asked = set(wanted), set(wanted)
    while level:
        found = fetch(level)
        known |= found
        # What a class is an instance of says nothing about that class's own instances.
        level = {qid for item in found.values() for qid in item.superclasses}
        level |= {qid for key in wanted if key in found for qid in found[key].classes}
        level -= asked
        asked |= level
    return {qid: replace(known[qid], superclasses=_ancestors(known[qid], known)) for qid in wanted if qid in known}


def _ancestors(item: Item, known: Mapping[str, Item]) -> tuple[str, ...]:
    level = {*item.superclasses, *(qid for own in item.classes if own in known for qid in known[own].superclasses)}
    above: set[str] = set()
    while level:
        above |= level
        level = {qid for lower in level if lower in known for qid in known[lower].superclasses} - above
    return tuple(sorted(above - {item.qid}))


def _values(claims: Json, prop: str) -> list[Any]:
    """Return the values of the preferred statements if there are any, else those of the normal ones."""
    statements = claims.get(prop, ())
    rank = "preferred" if any(statement["rank"] == "preferred" for statement in statements) else "normal"
    snaks = [statement["mainsnak"] for statement in statements if statement["rank"] == rank]
    return [snak["datavalue"]["value"] for snak in snaks if "datavalue" in snak]


def _ids(claims: Json, prop: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(value.get("id") or f"Q{value['numeric-id']}" for value in _values(claims, prop)))


def _year(claims: Json, prop: str) -> int | None:
    """Return the first year that is stated. A decade or a century is no year."""
    times = [value["time"] for value in _values(claims, prop) if value["precision"] >= _YEAR_PRECISION]
    return int(times[0].rsplit("-", 2)[0]) if times else None
