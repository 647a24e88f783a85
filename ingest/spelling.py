"""The names under which the manual offers `ingest.text.spelling` to users."""

from ingest.text.spelling import modernise, name_key, variants

__all__ = ["modernise", "name_key", "variants"]
