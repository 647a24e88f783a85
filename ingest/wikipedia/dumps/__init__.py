"""Readers that turn each kind of dump into a stream of records.

Each has two steps: `documents` splits the stream, which is quick, and `records` reads documents, in any process.
"""
