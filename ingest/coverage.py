"""The names under which the manual offers `ingest.articles.coverage` to users."""

from ingest.articles.coverage import coverage, covers

__all__ = ["coverage", "covers"]
