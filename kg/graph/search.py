"""Find words by any of their spellings, their things' other names, or today's titles."""

import re
from collections.abc import Iterable
from string import ascii_lowercase
from typing import Any, NamedTuple

from ingest.errors import InputError
from kg.graph.register.forwarding import current_iri, follow, own_iri
from kg.graph.store.graph import StoredGraph
from kg.graph.store.names import OWN_SPELLING, search_key
from kg.graph.vocabulary import ONTOLEX

HITS_PER_WORD = 8
"""Several names lead to one word, so a search reads this many for each word that it is to list."""
NEIGHBOURS = 1500
"""Suggestions come from this many names on each side of the mistyped one."""
_LAST_CHARACTER = "\U0010ffff"
_SURNAME_FIRST = re.compile(r"(?P<surname>[^,(]+)[,(](?P<forenames>.*)")


class NameMatch(NamedTuple):
    name: str
    word: str
    """This is the IRI of the word that the headword, other name or Wikipedia title leads to."""


def search(graph: StoredGraph, prefix: str, limit: int = 20) -> list[NameMatch]:
    """List a name with this prefix for each word, alphabetically. If there is none, try other spellings.

    `Brahe, Tycho` finds the name in its natural order, or else the surname.
    """
    if not (key := search_key(prefix)):
        return []
    hits = _between(graph, key, key + _LAST_CHARACTER, HITS_PER_WORD * limit)
    hits = hits or _other_spellings(graph, prefix) or _in_natural_order(graph, prefix)
    if not hits and (name := _SURNAME_FIRST.match(prefix)):
        hits = spelt(graph, name["surname"])
    return _first_for_each_word(hits)[:limit]


def find_words(graph: StoredGraph, name: str, others: bool = False) -> list[str]:
    """Find the IRIs of the words that are spelt so, or that the IRI of a word or sense leads to, or else suggest some.

    Words whose things merely go by the name, as a synonym or a title, stand in for them; with `others`, they follow.
    """
    if iri := own_iri(graph, name):
        sense = current_iri(graph, iri)
        return (sense and graph.store.subjects(f"{ONTOLEX}sense", sense)) or [follow(graph, iri, "word")]
    own = [] if others else _select(graph, "WHERE key = ? AND rank = ?", search_key(name), OWN_SPELLING)
    hits = own or spelt(graph, name) or _in_natural_order(graph, name)
    if not hits:
        raise not_found("word", name, suggest(graph, name))
    return [hit.word for hit in _first_for_each_word(hits)]


def find_senses(graph: StoredGraph, name: str) -> list[str]:
    return [sense for word in find_words(graph, name) for sense in graph.store.objects(word, f"{ONTOLEX}sense")]


def suggest(graph: StoredGraph, name: str) -> list[str]:
    """Suggest names that differ by a typo: those near in the alphabet, and those with another beginning."""
    key = search_key(name)
    near = _between(graph, key, _LAST_CHARACTER, NEIGHBOURS)
    near += _select(graph, "WHERE key < ? ORDER BY key DESC LIMIT ?", key, NEIGHBOURS)
    for typo in _early_typos(key):
        near += _between(graph, typo, typo)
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


def _early_typos(key: str) -> set[str]:
    """Make all single edits of the first three letters, since these move a name far off in the alphabet."""
    typos = set()
    for head, tail in ((key[:place], key[place:]) for place in range(3)):
        typos |= {head + tail[1:], head + tail[1:2] + tail[:1] + tail[2:]}
        typos |= {head + letter + rest for letter in ascii_lowercase for rest in (tail, tail[1:])}
    return typos


def spelt(graph: StoredGraph, name: str) -> list[NameMatch]:
    """List the headwords and other names that are this one, or else another spelling of it."""
    key = search_key(name)
    return _between(graph, key, key) or _other_spellings(graph, name)


def _in_natural_order(graph: StoredGraph, name: str) -> list[NameMatch]:
    parts = _SURNAME_FIRST.match(name)
    return spelt(graph, f"{parts['forenames']} {parts['surname']}") if parts else []


def _other_spellings(graph: StoredGraph, name: str) -> list[NameMatch]:
    from ingest.text.spelling import variants

    languages = dict.fromkeys(edition.language for edition in graph.editions.values())
    keys = [search_key(variant) for language in languages for variant in variants(name, language)]
    return [hit for key in keys for hit in _between(graph, key, key)]


def _first_for_each_word(hits: list[NameMatch]) -> list[NameMatch]:
    first: dict[str, NameMatch] = {}
    for hit in hits:
        first.setdefault(hit.word, hit)
    return list(first.values())


def _between(graph: StoredGraph, first: str, last: str, limit: int = -1) -> list[NameMatch]:
    return _select(graph, "WHERE key BETWEEN ? AND ? ORDER BY key, rank LIMIT ?", first, last, limit)


def _select(graph: StoredGraph, clause: str, *values: Any) -> list[NameMatch]:
    statement = f"SELECT name, word FROM names {clause}"
    return graph.store.read(lambda indexes: list(map(NameMatch._make, indexes.names.execute(statement, values))))
