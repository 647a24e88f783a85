"""Cross-references, and the articles that they lead to."""

from collections.abc import Iterable
from dataclasses import replace

from ingest.records import Article, Reference
from ingest.spelling import name_key


def resolve(articles: Iterable[Article]) -> list[Article]:
    """One whole edition's articles, with each reference's target set, or None if it leads nowhere."""
    articles = list(articles)
    ids = {article.id for article in articles}
    by_key = {name_key(article.headword, article.language): article.id for article in reversed(articles)}

    def target(reference: Reference, language: str) -> str | None:
        return reference.target if reference.target in ids else by_key.get(name_key(reference.label, language))

    return [
        replace(article, references=tuple(Reference(r.label, target(r, article.language)) for r in article.references))
        for article in articles
    ]
