"""The index from every spelling, name and modern title to the words that it stands for."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path

import pyoxigraph

from ingest.records import Article, Division
from ingest.text.folding import fold
from kg.graph.contents import Contents
from kg.graph.iris import Iris
from kg.resources import read_query

RankedName = tuple[int, str, str]
"""It holds a rank, a word's IRI and a name."""
OWN_SPELLING, OTHER_NAME = 0, 1
"""These are the ranks, here and in `queries/internal/names.rq`."""


def search_key(name: str) -> str:
    """Fold a name. One of nothing but signs, such as `&`, is kept as it is."""
    return fold(name) or name.encode(errors="replace").decode().strip()


def other_names(article: Article, division: Division) -> list[str]:
    headword = article.headword.casefold()
    return [name for name in dict.fromkeys(division.names + division.synonyms) if name.casefold() != headword]


def names_in_store(store: pyoxigraph.Store) -> Iterator[RankedName]:
    solutions: pyoxigraph.QuerySolutions = store.query(read_query("internal/names"))  # type: ignore[assignment]
    return ((int(rank.value), word.value, name.value) for rank, word, name in solutions)


def names_in_records(contents: Contents) -> Iterator[RankedName]:
    """Give the same as `names_in_store`, with which a whole build would take about 15% longer."""
    iris = Iris(contents.base)
    articles = {(article.edition, article.id): article for article in contents.articles}
    titled = (concept for concept in contents.alignment.concepts if concept.target and concept.target.title)
    titles = {key: concept.label for concept in titled for key in concept.divisions}
    for sense in contents.alignment.senses:
        word = iris.word(sense.language, sense.word)
        yield OWN_SPELLING, word, sense.word
        for key in sense.divisions:
            article = articles[key.edition, key.entry]
            yield OWN_SPELLING, word, article.headword
            for name in other_names(article, article.division(key)):
                yield OTHER_NAME, word, name
            if key in titles:
                yield OTHER_NAME, word, titles[key]


def write_names(names: Iterable[RankedName], file: Path) -> None:
    """Write the index. Of names that fold alike, one with capitals is kept, being the likelier to be as printed."""
    rows = sorted((search_key(name), rank, word, name) for rank, word, name in set(names))
    with closing(sqlite3.connect(file)) as database, database:
        database.execute("PRAGMA journal_mode = OFF")
        database.execute("CREATE TABLE names (key, rank, word, name, PRIMARY KEY (key, word)) WITHOUT ROWID")
        database.executemany("INSERT OR IGNORE INTO names VALUES (?, ?, ?, ?)", rows)
