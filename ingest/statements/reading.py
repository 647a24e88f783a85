"""Reads what each division of an article says of its subject."""

from ingest.records import Article


def with_statements(article: Article) -> Article:
    return article
