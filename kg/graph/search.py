"""Find words by any of their spellings, their things' other names, or today's titles."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, NamedTuple

from ingest.errors import InputError
from kg.graph.store.names import search_key

if TYPE_CHECKING:
    from kg.graph.graph import Graph

NEIGHBOURS = 1500
"""Suggestions come from so many names on each side of the mistyped one."""
_LAST = "\U0010ffff"


class NameMatch(NamedTuple):
    name: str
    """As it is written: a headword, another name or a Wikipedia title."""
    word: str
    """The IRI of the word that it leads to."""


def search(graph: "Graph", prefix: str, limit: int = 20) -> list[NameMatch]:
    """The names that begin so, in alphabetical order and one for each word; failing that, other spellings of it."""
    if not (key := search_key(prefix)):
        return []
    hits = _between(graph, key, key + _LAST, 8 * limit)
    return _one_a_word(hits or _respelt(graph, prefix))[:limit]


def find_words(graph: "Graph", name: str, others: bool = False) -> list[str]:
    """The IRIs of the words that are spelt so. If there is none, the error makes suggestions.

    Words whose things merely go by the name, as a synonym or a title, stand in for them; with `others`, they follow.
    """
    key = search_key(name)
    own = [] if others else _select(graph, "WHERE key = ? AND rank = 0", key)
    hits = own or _between(graph, key, key) or _respelt(graph, name)
    if not hits:
        raise not_found("word", name, suggest(graph, name))
    return [hit.word for hit in _one_a_word(hits)]


def suggest(graph: "Graph", name: str) -> list[str]:
    """Names that differ by a slip of the finger: near in the alphabet, or with another first letter."""
    key = search_key(name)
    near = _between(graph, key, _LAST, NEIGHBOURS)
    near += _select(graph, "WHERE key < ? ORDER BY key DESC LIMIT ?", key, NEIGHBOURS)
    for slip in _early_slips(key):
        near += _between(graph, slip, slip)
    return closest(name, (hit.name for hit in near))


def closest(name: str, names: Iterable[str]) -> list[str]:
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    by_key = {search_key(other): other for other in names}
    matches = process.extract(
        search_key(name), list(by_key), scorer=OSA.normalized_similarity, limit=4, score_cutoff=0.6
    )
    return [by_key[key] for key, _, _ in matches]


def not_found(what: str, name: str, suggestions: list[str]) -> InputError:
    hint = f"; did you mean {', '.join(suggestions)}?" if suggestions else ""
    return InputError(f"the graph has no {what} {name!r}{hint}")


def _early_slips(key: str) -> set[str]:
    """A slip in the first letters moves a name far off in the alphabet."""
    slips = set()
    for head, tail in ((key[:place], key[place:]) for place in range(3)):
        slips |= {head + tail[1:], head + tail[1:2] + tail[:1] + tail[2:]}
        slips |= {head + letter + rest for letter in "abcdefghijklmnopqrstuvwxyz" for rest in (tail, tail[1:])}
    return slips


def _respelt(graph: "Graph", name: str) -> list[NameMatch]:
    from ingest.text.spelling import variants

    languages = dict.fromkeys(edition.language for edition in graph.editions.values())
    keys = [search_key(variant) for language in languages for variant in variants(name, language)]
    return [hit for key in keys for hit in _between(graph, key, key)]


def _one_a_word(hits: list[NameMatch]) -> list[NameMatch]:
    first: dict[str, NameMatch] = {}
    for hit in hits:
        first.setdefault(hit.word, hit)
    return list(first.values())


def _between(graph: "Graph", first: str, last: str, limit: int = -1) -> list[NameMatch]:
    return _select(graph, "WHERE key BETWEEN ? AND ? ORDER BY key, rank LIMIT ?", first, last, limit)


def _select(graph: "Graph", clause: str, *values: Any) -> list[NameMatch]:
    statement = f"SELECT name, word FROM names {clause}"
    return graph.store.read(lambda engines: list(map(NameMatch._make, engines.names.execute(statement, values))))
