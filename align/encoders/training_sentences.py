"""Sentences to train on, and their damaged forms."""

import hashlib
import heapq
import random
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, zip_longest

from ingest.text.sentences import split_sentences

MIN_WORDS, MAX_WORDS = 6, 60
LOOKED_AT = 20
"""Of a whole Wikipedia, whose prominent pages come first, this many times the wanted number is choice enough."""
DELETED = 0.6


def sample_sentences(corpora: Sequence[Iterable[str]], count: int) -> list[str]:
    """Distinct sentences, in equal parts from each corpus as far as it reaches. The same texts give the same sample."""
    samples = [heapq.nsmallest(count, set(islice(_sentences(texts), count * LOOKED_AT)), key=_lot) for texts in corpora]
    in_turn = filter(None, chain.from_iterable(zip_longest(*samples)))
    return list(dict.fromkeys(in_turn))[:count]


def damaged(sentence: str, chance: random.Random) -> str:
    words = sentence.split()
    return " ".join(word for word in words if chance.random() >= DELETED) or chance.choice(words)


def _sentences(texts: Iterable[str]) -> Iterator[str]:
    for text in texts:
        for sentence in split_sentences(text):
            if MIN_WORDS <= len(words := sentence.split()) <= MAX_WORDS:
                yield " ".join(words)


def _lot(sentence: str) -> bytes:
    return hashlib.blake2b(sentence.encode(), digest_size=8).digest()
