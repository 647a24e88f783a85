"""Finds the division that a person names. A decision is never guessed onto one of several."""

import re
from contextlib import suppress
from textwrap import shorten

from ingest.errors import InputError
from ingest.records import DivisionKey
from kg.graph.lookup.articles import ArticleView, DivisionView, find_articles, read_division, read_divisions
from kg.graph.search import search
from kg.graph.store.graph import StoredGraph
from kg.graph.vocabulary import LEXICOG, ONTOLEX

QUOTED_CHARACTERS = 60
MAX_LISTED = 12
_NUMBERED = re.compile(r"(.+/.+)/([1-9]\d{0,5})")


def find_division(graph: StoredGraph, name: str, number: int | None = None, default: int | None = None) -> DivisionView:
    """Find `ARTICLE` or `EDITION/ARTICLE/NUMBER`. Without a number or a default, it must have only one division."""
    articles, named_number = _find_numbered(graph, name)
    article, *others = articles
    if others:
        choices = ", ".join(f"{each.edition.id}/{each.id}" for each in articles)
        raise InputError(f"{name!r} names several articles; choose one of {choices}")
    number = next((each for each in (number, named_number, default) if each is not None), None)
    if number is None and len(article.divisions) > 1:
        divisions = filter(None, (read_division(graph, key) for key in article.divisions[:MAX_LISTED]))
        choices = ", ".join(f"{path_of(each.key)} “{quoted(each)}”" for each in divisions)
        raise InputError(f"{name!r} has {len(article.divisions)} divisions; choose one, such as {choices}")
    key = DivisionKey(article.edition.id, article.id, 1 if number is None else number)
    if not (division := read_division(graph, key)):
        raise InputError(f"{article.headword} has no division {number}; it has {len(article.divisions)}")
    return division


def search_divisions(graph: StoredGraph, text: str, limit: int) -> list[DivisionView]:
    """List the divisions of the articles that a text names, or else of the words that begin with it."""
    with suppress(InputError):
        articles, number = _find_numbered(graph, text)
        keys = [key for article in articles for key in article.divisions if number in (None, key.number)]
        return list(filter(None, (read_division(graph, key) for key in keys[:limit])))
    senses = (sense for hit in search(graph, text, limit) for sense in graph.store.objects(hit.word, f"{ONTOLEX}sense"))
    parts = [part for sense in senses for part in graph.store.subjects(f"{LEXICOG}describes", sense)]
    return list(read_divisions(graph, parts[:limit]))


def path_of(key: DivisionKey) -> str:
    return f"{key.edition}/{key.entry}/{key.number}"


def quoted(division: DivisionView) -> str:
    return shorten(division.text[: 4 * QUOTED_CHARACTERS], QUOTED_CHARACTERS, placeholder=" …")


def _find_numbered(graph: StoredGraph, name: str) -> tuple[list[ArticleView], int | None]:
    try:
        return find_articles(graph, name), None
    except InputError:
        if not (numbered := _NUMBERED.fullmatch(name)):
            raise
    return find_articles(graph, numbered[1]), int(numbered[2])
