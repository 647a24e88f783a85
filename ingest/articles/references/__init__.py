"""Cross-references: finding them in a text, and the articles that they lead to."""

from ingest.articles.references.finding import find_references
from ingest.articles.references.resolving import resolve

__all__ = ["find_references", "resolve"]
