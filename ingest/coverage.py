"""Which stretches of the alphabet an edition's files hold, so that a missing volume is not read as history."""

from collections.abc import Iterable

from ingest.records import Article, Edition
from ingest.spelling import bare_letters


def sort_key(word: str) -> str:
    """Where a word stands in the alphabet."""
    return bare_letters(word)


def coverage(articles: Iterable[Article]) -> tuple[tuple[str, str], ...]:
    """The stretches that the articles fill, each as its first and last sort key."""
    keys = sorted(filter(None, (sort_key(article.headword) for article in articles)))
    return ((keys[0], keys[-1]),) if keys else ()


def covers(edition: Edition, word: str) -> bool:
    """Whether the edition's files hold the place where an article on the word would stand."""
    key = sort_key(word)
    return any(first <= key <= last for first, last in edition.coverage)
