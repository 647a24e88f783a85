"""The register of the names that a folder's builds have given to words, senses and concepts, so that all of them last.

A name is pinned to the texts that it stood for. Each build finds those texts again, and forwards the name to whatever
they now belong to. Names are kept here without the graph's base.
"""
