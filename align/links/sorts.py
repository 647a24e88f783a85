"""Tells the sorts of thing that often share a name, such as a river, its town and its province."""

import tomllib
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path

from ingest.languages import primary
from ingest.text.folding import WORD
from ingest.text.stems import stem_of

PLACES = frozenset({"water", "island", "landform", "town", "land", "building"})

_NOUNS: dict[str, dict[str, str]] = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def sorts_in(phrases: Iterable[str], language: str) -> list[str]:
    """List the sorts whose nouns stand in the phrases, in their order."""
    found = (_sort_of(word, language) for phrase in phrases for word in WORD.findall(phrase))
    return list(filter(None, found))


@lru_cache(1 << 16)
def _sort_of(word: str, language: str) -> str | None:
    return _by_stem(primary(language)).get(stem_of(word, language))


@cache
def _by_stem(language: str) -> dict[str, str]:
    return {stem_of(noun, language): sort for sort, nouns in _NOUNS.items() for noun in nouns.get(language, "").split()}
