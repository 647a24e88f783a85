"""The passages that show what an edition has of a thing on which it has no article."""

import re
from typing import Literal, NamedTuple

from rapidfuzz.fuzz import partial_ratio_alignment

from align.history.traces import INNER_HEADWORD
from ingest.text.folding import bare_letters
from kg.graph.lookup.annotations import Span, read_placed_references
from kg.graph.lookup.articles import ArticleView
from kg.web.site import graph

WORDS_BEFORE, WORDS_AFTER = 7, 24
OPENING_CHARACTERS = 60


class Excerpt(NamedTuple):
    text: str
    span: Span
    """This is where the words that it was chosen for stand in the article's text."""


class Mention(NamedTuple):
    manner: Literal["headword", "reference", "word"]
    """The name stands as a headword does, or in a cross-reference that leads nowhere, or as any other word."""
    excerpt: Excerpt | None


def mention(article: ArticleView, names: list[str]) -> Mention:
    """Find the most telling place at which the article has one of the names."""
    keys = set(map(bare_letters, names))
    for inner in INNER_HEADWORD.finditer(article.text):
        if bare_letters(inner[1]) in keys:
            return Mention("headword", _excerpt(article.text, inner.span(1)))
    for reference in read_placed_references(graph(), article.iri):
        if reference.span and not reference.target and bare_letters(reference.within or reference.label) in keys:
            return Mention("reference", _excerpt(article.text, reference.span))
    found = re.search("|".join(rf"\b{re.escape(name)}\b" for name in names), article.text, re.IGNORECASE)
    return Mention("word", _excerpt(article.text, found.span()) if found else None)


def likest(text: str, others: list[str]) -> Excerpt:
    """Quote the passage that is most like the opening of one of the other texts."""
    alignments = filter(None, (partial_ratio_alignment(other[:OPENING_CHARACTERS], text) for other in others))
    best = max(alignments, key=lambda alignment: alignment.score, default=None)
    return _excerpt(text, (best.dest_start, best.dest_end) if best else (0, min(len(text), OPENING_CHARACTERS)))


def _excerpt(text: str, span: Span) -> Excerpt:
    start, _ = span
    before, after = text[:start].split(" "), text[start:].split(" ")
    passage = " ".join(before[-WORDS_BEFORE:]) + " ".join(after[:WORDS_AFTER])
    return Excerpt("… " * (len(before) > WORDS_BEFORE) + passage + " …" * (len(after) > WORDS_AFTER), span)
