"""Divisions of different editions that are about the same thing, found without Wikipedia."""
