"""The names under which the manual offers `ingest.articles.references` to users."""

from ingest.articles.references import resolve

__all__ = ["resolve"]
