"""Readers that turn each kind of dump into a stream of records."""
