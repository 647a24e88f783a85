"""Measures how similar each usage (a row) is to each context of its word and to each gloss (the columns)."""

import re
from collections.abc import Sequence

import numpy as np

from align.encoders.protocol import Vectors, l2_normalise
from align.senses.encoding import EncodedWord
from align.senses.ngrams import ngram_cosine
from ingest.tables.usages import Usage
from ingest.text.folding import LETTERS

FeatureMatrices = dict[str, Vectors]

SENTENCE_SHARE = 0.7
"""This much of a token's vector is merely its sentence's."""
MEAN_SHRINKAGE = 2
"""The mean of few contexts says little of the word, so it is shrunk as if by this many zero vectors."""
NEIGHBOURS_PER_SIDE = 2
STEM_LETTERS = 5
WORD_NGRAMS, AFFIX_NGRAMS = (3, 5), (2, 3)
MID_SENTENCE = re.compile(r"\w[^\w.!?]?\s$")


def similarities(word: EncodedWord) -> tuple[FeatureMatrices, FeatureMatrices]:
    """Return the similarities to the contexts, and those to the glosses."""
    n_usages, tokens, sentences, glosses = word.n_usages, word.tokens, word.sentences, word.glosses
    lefts, forms, rights = zip(*map(_split_at_word, word.contexts), strict=True)
    sides = list(zip(lefts, rights, strict=True))
    surroundings = [" ".join(left + right) for left, right in sides]
    neighbours = [" ".join(left[-NEIGHBOURS_PER_SIDE:] + right[:NEIGHBOURS_PER_SIDE]) for left, right in sides]
    wording = ngram_cosine([*surroundings, *(sense.gloss for sense in word.senses)], n_usages, WORD_NGRAMS)
    beyond_lemma = _project_out(tokens, word.lemma)
    beyond_sentence = l2_normalise(tokens - SENTENCE_SHARE * sentences)
    beyond_mean = l2_normalise(tokens - tokens.sum(axis=0) / (len(tokens) + MEAN_SHRINKAGE))
    to_contexts = {
        "sentence": sentences[:n_usages] @ sentences.T,
        "word": tokens[:n_usages] @ tokens.T,
        "word beyond its lemma": beyond_lemma[:n_usages] @ beyond_lemma.T,
        "word beyond its sentence": beyond_sentence[:n_usages] @ beyond_sentence.T,
        "word beyond its other uses": beyond_mean[:n_usages] @ beyond_mean.T,
        "wording": wording[:, : len(word.contexts)],
        "neighbours": ngram_cosine(neighbours, n_usages, WORD_NGRAMS),
        "inflection": ngram_cosine(["".join(form) for form in forms], n_usages, AFFIX_NGRAMS),
        "word before": _are_equal([left[-1][:STEM_LETTERS] if left else "" for left in lefts], n_usages),
        "word after": _are_equal([right[0][:STEM_LETTERS] if right else "" for right in rights], n_usages),
        "capital": _are_equal([str(is_name(context)) for context in word.contexts], n_usages),
    }
    to_glosses = {
        "sentence": sentences[:n_usages] @ glosses.T,
        "word beyond its lemma": beyond_lemma[:n_usages] @ _project_out(glosses, word.lemma).T,
        "word beyond its sentence": beyond_sentence[:n_usages] @ glosses.T,
        "word beyond its other uses": beyond_mean[:n_usages] @ glosses.T,
        "wording": wording[:, len(word.contexts) :],
    }
    return to_contexts, to_glosses


def is_name(context: Usage) -> bool:
    """Tell whether the word has a capital that no start of a sentence accounts for."""
    start = context.span[0] if context.span else 0
    return context.text[start : start + 1].isupper() and bool(MID_SENTENCE.search(context.text, 0, start))


def _split_at_word(context: Usage) -> list[list[str]]:
    """Return the lower-case tokens before the word, of the word, and after it."""
    text, (start, end) = context.text, context.span or (0, 0)
    return [LETTERS.findall(part.lower()) for part in (text[:start], text[start:end], text[end:])]


def _project_out(vectors: Vectors, direction: Vectors) -> Vectors:
    return l2_normalise(vectors - np.outer(vectors @ direction, direction))


def _are_equal(values: Sequence[str], n_usages: int) -> Vectors:
    column = np.array(values)
    return np.asarray((column[:n_usages, None] == column) & (column != ""), np.float32)
