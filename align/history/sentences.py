"""The sentences that a revision has added and removed.

Aligning words is slow, so it is kept for the sentences in which misreading might explain the difference.
"""

from collections.abc import Sequence
from itertools import accumulate, chain, pairwise
from typing import NamedTuple

from rapidfuzz.fuzz import ratio
from rapidfuzz.process import extractOne

from align.history.differences import compare
from ingest.text.folding import fold, words
from ingest.text.sentences import split_sentences

MIN_TELLING_LETTERS = 4
MAX_UNRELATED_SIMILARITY = 60
"""A word of so many letters, and less like any word of the other text than this, is no misreading."""
MAX_CANDIDATE_WORDS = 2000
MIN_SHARED_PAIRS = 2
SHORT_SENTENCE = 6


class Sentence(NamedTuple):
    text: str
    words: tuple[str, ...]


def changed_sentences(earlier: str, later: str, language: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """List the later sentences that have new words, and the earlier ones that have lost some."""
    old, new = ([Sentence(each, tuple(words(each))) for each in split_sentences(text)] for text in (earlier, later))
    common = {each.words for each in old}.intersection(each.words for each in new)
    old = [sentence for sentence in old if sentence.words not in common]
    new = [sentence for sentence in new if sentence.words not in common]
    return _with_new_words(new, old, language), _with_new_words(old, new, language)


def _with_new_words(sentences: Sequence[Sentence], others: Sequence[Sentence], language: str) -> tuple[str, ...]:
    other_words = list(chain.from_iterable(other.words for other in others))
    known = set(other_words)
    candidates = [_with_long_s(word) for word in known.difference(*(sentence.words for sentence in sentences))]
    closed_up = "".join(other_words)

    def is_unrelated(word: str) -> bool:
        if word in known or len(word) < MIN_TELLING_LETTERS or len(candidates) > MAX_CANDIDATE_WORDS:
            return False
        alike = extractOne(_with_long_s(word), candidates, scorer=ratio, score_cutoff=MAX_UNRELATED_SIMILARITY)
        return not alike and word not in closed_up

    doubtful = [sentence for sentence in sentences if not any(map(is_unrelated, sentence.words))]
    unchanged = _unchanged(doubtful, others, language) if doubtful and others else set()
    return tuple(sentence.text for sentence in sentences if sentence not in unchanged)


def _with_long_s(word: str) -> str:
    return fold(word).replace("f", "s")


def _unchanged(sentences: Sequence[Sentence], others: Sequence[Sentence], language: str) -> set[Sentence]:
    """Find the sentences whose words all stand in the others, in the same order, however they are spelt."""
    pairs = {pair for sentence in sentences for pair in pairwise(sentence.words)}
    any_is_short = any(len(sentence.words) < SHORT_SENTENCE for sentence in sentences)
    related = (
        other.text
        for other in others
        if len(other.words) < SHORT_SENTENCE
        or len(pairs.intersection(pairwise(other.words))) >= MIN_SHARED_PAIRS - any_is_short
    )
    stretches = compare(" ".join(related), " ".join(sentence.text for sentence in sentences), language)
    added = "".join(text if change == "added" else " " * len(text) for change, text in stretches if change != "removed")
    bounds = pairwise(accumulate((len(sentence.text) + 1 for sentence in sentences), initial=0))
    return {sentence for sentence, (start, end) in zip(sentences, bounds, strict=True) if not words(added[start:end])}
