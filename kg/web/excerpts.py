"""The passages that show what an edition has of a thing on which it has no article."""

import re
from typing import Literal, NamedTuple

from rapidfuzz.fuzz import partial_ratio_alignment

from align.history.traces import INNER_HEADWORD
from align.history.word_streams import Vocabulary
from ingest.text.folding import bare_letters, modern_type
from kg.graph.lookup.annotations import Span, read_placed_references
from kg.graph.lookup.articles import ArticleView
from kg.graph.store.text_index import TOKEN
from kg.web.site import graph

WORDS_BEFORE, WORDS_AFTER = 7, 24
OPENING_CHARACTERS = 60


class Excerpt(NamedTuple):
    text: str
    span: Span
    """This is where the words that it was chosen for stand in the article's text."""


class Mention(NamedTuple):
    manner: Literal["headword", "reference", "word", "lookalike"]
    """The name stands as a headword does, in a cross-reference that leads nowhere, as any word, or spelt otherwise."""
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
    if found:
        return Mention("word", _excerpt(article.text, found.span()))
    span = _find_lookalike(article.text, names)
    return Mention("lookalike", _excerpt(article.text, span)) if span else Mention("word", None)


def _find_lookalike(text: str, names: list[str]) -> Span | None:
    """Find a name as the build does, to which `afa` is `Asa` and `any` is `Ani`."""
    vocabulary, tokens = Vocabulary(), list(TOKEN.finditer(text))
    numbers = tuple(vocabulary[modern_type(token[0])] for token in tokens)
    for name in filter(None, map(vocabulary.encode_name, names)):
        for first in range(len(tokens)):
            if numbers[first : first + len(name)] == name:
                return tokens[first].start(), tokens[first + len(name) - 1].end()
    return None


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
