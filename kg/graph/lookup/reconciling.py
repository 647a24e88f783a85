"""Finds the concepts that a name in someone's list may stand for, and says when it can only be one of them."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice

from pyoxigraph import Literal
from rapidfuzz.distance import Indel

from ingest.errors import InputError
from ingest.statements.properties import NUMERIC
from ingest.text.folding import fold
from kg.graph.iris import normal_form
from kg.graph.lookup.concepts import find_concepts
from kg.graph.lookup.entities import Entity, PropertyValue
from kg.graph.search import NameMatch, search, spelt, suggest
from kg.graph.store.graph import StoredGraph
from kg.graph.store.names import search_key
from kg.graph.vocabulary import KG, ONTOLEX

SAME_NAME, OTHER_SPELLING, GLOSS, NEAR_NAME, PART_OF_NAME, NO_NAME = 100.0, 90.0, 80.0, 60.0, 60.0, 50.0
"""These are scores. That of a near name is scaled by its likeness."""
PENALTY = 0.5
"""Each kind or property that speaks against a candidate multiplies its score by this."""
UNCONFIRMED = 0.9
"""So does this, if the candidate's articles say nothing of a property."""
MAX_NAME_CHARACTERS = 300
MAX_CANDIDATES = 200
DEGREES_APART = 0.5
INDIVIDUALS = {"person", "location"}

_QUALIFIED = re.compile(r"(?P<head>[^,(]+)[,(](?P<qualifier>.*)")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}\b)")
_YEAR_OF_DATE = re.compile(r"\b\d\d?(?:[./]\d\d?[./]|\.? \w+\.? |, )(\d{3,4})$")
_NUMBER = re.compile(r"(-?\d{1,12}(?:\.\d+)?)")

Constraints = Mapping[str, Sequence[PropertyValue]]
"""For each property, any one of its values will do."""


@dataclass(frozen=True, slots=True)
class Candidate:
    entity: Entity
    score: float
    is_named: bool = False
    """It goes by the whole name, in some spelling."""
    confirmed: int = 0
    contradicted: int = 0
    """These two count the kinds and properties that were asked for."""
    is_match: bool = False


def reconcile(graph: StoredGraph, name: str, kinds: Collection[str], constraints: Constraints) -> list[Candidate]:
    """List the candidates, the best first. Only one that has the whole name, and no rival, is a match."""
    if len(name := " ".join(name.split())) > MAX_NAME_CHARACTERS:
        return []
    found = _by_name(graph, name) if name else _by_value(graph, constraints)
    candidates = [_weigh(candidate, kinds, constraints) for candidate in found]
    candidates.sort(key=lambda each: (-each.score, -len(each.entity.divisions), each.entity.iri))
    fitting = [each for each in candidates if each.is_named and not each.contradicted]
    most_confirmed = max((each.confirmed for each in fitting), default=0)
    best = [each for each in fitting if each.confirmed == most_confirmed]
    if len(best) == 1 and best[0] is candidates[0]:
        candidates[0] = replace(best[0], is_match=True)
    return candidates


def complete(graph: StoredGraph, prefix: str, limit: int) -> list[Entity]:
    """List the concepts with a name that begins so, or that the text identifies."""
    if entity := identified(graph, prefix):
        return [entity]
    hits = search(graph, prefix, limit)
    beginnings = (search_key(prefix), *(search_key(hit.name) for hit in hits))
    entities = {entity.iri: entity for hit in hits for entity in _entities(graph, hit)}
    fitting = (each for each in entities.values() if any(key.startswith(beginnings) for key in _keys(each)))
    return list(islice(fitting, limit))


def identifier_space(graph: StoredGraph) -> str:
    return f"{graph.iris.base}concept/"


def identified(graph: StoredGraph, text: str) -> Entity | None:
    """Find the concept that has, or once had, this id or IRI. A Wikidata id is that of the concept linked to it."""
    space = identifier_space(graph)
    with suppress(InputError):
        (iri, *_) = find_concepts(graph, space + text.strip().removeprefix(space))
        return Entity(graph, iri)
    return None


def _by_name(graph: StoredGraph, name: str) -> list[Candidate]:
    if entity := identified(graph, name):
        return [Candidate(entity, SAME_NAME, is_named=True)]
    parts = _QUALIFIED.fullmatch(name)
    wholes = [name, f"{parts['qualifier']} {parts['head']}"] if parts else [name]
    named = [candidate for whole in wholes for candidate in _going_by(graph, whole)]
    return _best_for_each(named or [*_by_part(graph, name), *_by_typo(graph, name)])


def _going_by(graph: StoredGraph, name: str) -> Iterator[Candidate]:
    """Yield the things that go by a name. A word's other senses may not, if the name is a synonym of one of them."""
    for hit in spelt(graph, name)[:MAX_CANDIDATES]:
        key = search_key(hit.name)
        score = SAME_NAME if key == search_key(name) else OTHER_SPELLING
        is_the_word = key == search_key(normal_form(hit.word))
        for entity in _entities(graph, hit):
            if is_the_word or key in map(search_key, [entity.label, *entity.headwords]):
                yield Candidate(entity, score, is_named=True)
            elif key in _keys(entity):
                # Another name of a person or a place is theirs alone, but a term's synonym may only explain it.
                is_individual = not INDIVIDUALS.isdisjoint(entity.kinds)
                yield Candidate(entity, score if is_individual else GLOSS, is_named=is_individual)


def _by_part(graph: StoredGraph, name: str) -> Iterator[Candidate]:
    """Yield the things that go by a surname, or by a name without its qualifier. The rest may stand in their text."""
    parts = _QUALIFIED.fullmatch(name)
    words = fold(name).split()
    for head in [parts["head"]] if parts else words[-1:] + words[:1] if len(words) > 1 else []:
        rest = set(words) - set(fold(head).split())
        for candidate in _going_by(graph, head):
            told = set(fold(" ".join([*candidate.entity.names, *candidate.entity.openings])).split())
            share = len(rest & told) / len(rest) if rest else 0
            yield Candidate(candidate.entity, PART_OF_NAME + share * (OTHER_SPELLING - PART_OF_NAME - 1))


def _by_typo(graph: StoredGraph, name: str) -> Iterator[Candidate]:
    for near in suggest(graph, name):
        likeness = Indel.normalized_similarity(search_key(name), search_key(near))
        yield from (Candidate(candidate.entity, NEAR_NAME * likeness) for candidate in _going_by(graph, near))


def _by_value(graph: StoredGraph, constraints: Constraints) -> list[Candidate]:
    """List the things of which one of these values is stated, just as it is written."""
    store = graph.store
    concepts = []
    for property, values in constraints.items():
        for value in values:
            if property == "wikidata" and (entity := identified(graph, str(value))):
                concepts.append(entity.iri)
            number = _number(value) if property in NUMERIC else None
            literal = Literal(int(number)) if number is not None and number.is_integer() else Literal(str(value))
            nodes = store.subjects(f"{KG}value", literal)
            fitting = (node for node in nodes if store.value(node, f"{KG}property") == property)
            for node in islice(fitting, MAX_CANDIDATES):
                concepts += (store.value(part, f"{KG}concept") for part in store.subjects(f"{KG}statement", node))
    return [Candidate(Entity(graph, iri), NO_NAME) for iri in islice(dict.fromkeys(concepts), MAX_CANDIDATES)]


def _weigh(candidate: Candidate, kinds: Collection[str], constraints: Constraints) -> Candidate:
    entity = candidate.entity
    verdicts = [_agrees(property, wanted, entity.values(property)) for property, wanted in constraints.items()]
    if kinds:
        verdicts.append(not set(kinds).isdisjoint(entity.kinds) if entity.kinds else None)
    confirmed, contradicted, unknown = map(verdicts.count, (True, False, None))
    score = candidate.score * PENALTY**contradicted * UNCONFIRMED**unknown
    return replace(candidate, score=round(score, 1), confirmed=confirmed, contradicted=contradicted)


def _agrees(property: str, wanted: Sequence[PropertyValue], values: list[PropertyValue]) -> bool | None:
    if not values:
        return None
    if property not in NUMERIC:
        return not {fold(str(each)) for each in wanted}.isdisjoint(fold(str(each)) for each in values)
    tolerance = DEGREES_APART if property in ("latitude", "longitude") else 0
    numbers = [number for number in map(_number, wanted) if number is not None]
    return any(abs(number - float(value)) <= tolerance for number in numbers for value in values) if numbers else None


def _number(value: PropertyValue) -> float | None:
    """Read a cell's number. That is the year in `1546-12-14`, `14.12.1546`, `14 December 1546` and `c. 1546`."""
    text = _THOUSANDS.sub("", str(value))
    found = _YEAR_OF_DATE.search(text) or _NUMBER.search(text)
    return float(found[1]) if found else None


def _entities(graph: StoredGraph, hit: NameMatch) -> list[Entity]:
    senses = graph.store.objects(hit.word, f"{ONTOLEX}sense")[:MAX_CANDIDATES]
    concepts = (graph.store.value(sense, f"{ONTOLEX}isLexicalizedSenseOf") for sense in senses)
    return [Entity(graph, iri) for iri in dict.fromkeys(concepts) if iri]


def _keys(entity: Entity) -> set[str]:
    return set(map(search_key, entity.names))


def _best_for_each(candidates: Iterable[Candidate]) -> list[Candidate]:
    return list({each.entity.iri: each for each in sorted(candidates, key=lambda each: each.score)}.values())
