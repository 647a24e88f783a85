"""How much of a text was taken over from an earlier one."""

from collections.abc import Iterator
from itertools import pairwise

from ingest.text.folding import words

RUN = 4
"""So many words in a row count as repeated: enough to rule out chance, few enough to survive misprints."""
RECORDED_FROM = 0.3
MIN_WORDS = 8


def reuse(earlier: str, later: str) -> float:
    """Measure the share of the later text's words that stand in n-grams of the earlier, or 0 if it is too small."""
    known, text = set(_ngrams(words(earlier))), words(later)
    starts = [start for start, ngram in enumerate(_ngrams(text)) if ngram in known]
    repeated = sum(min(after - start, RUN) for start, after in pairwise([*starts, len(text)]))
    return round(repeated / len(text), 3) if repeated >= max(MIN_WORDS, RECORDED_FROM * len(text)) else 0.0


def _ngrams(text: list[str]) -> Iterator[tuple[str, ...]]:
    return zip(*(text[start:] for start in range(RUN)), strict=False)
