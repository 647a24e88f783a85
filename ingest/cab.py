"""The names under which the manual offers `ingest.articles.cab` to users."""

from ingest.articles.cab import modernise_with_cab

__all__ = ["modernise_with_cab"]
