"""The names under which the manual offers `ingest.statements.facts` to users."""

from ingest.statements.facts import read_facts

__all__ = ["read_facts"]
