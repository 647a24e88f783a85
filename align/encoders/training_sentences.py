"""Samples sentences to train on, and adds TSDAE's deletion noise to them."""

import hashlib
import heapq
import random
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, zip_longest

from ingest.text.sentences import split_sentences

MIN_WORDS, MAX_WORDS = 6, 60
POOL_FACTOR = 20
"""A Wikipedia's prominent pages come first, so this many times the wanted number of sentences is choice enough."""
DELETION_RATE = 0.6


def sample_sentences(corpora: Sequence[Iterable[str]], count: int) -> list[str]:
    """Sample distinct sentences by their smallest hashes, in equal parts from each corpus as far as it reaches."""
    pools = (set(islice(_sentences(texts), count * POOL_FACTOR)) for texts in corpora)
    samples = [heapq.nsmallest(count, pool, key=_stable_hash) for pool in pools]
    interleaved = filter(None, chain.from_iterable(zip_longest(*samples)))
    return list(dict.fromkeys(interleaved))[:count]


def delete_words(sentence: str, rng: random.Random) -> str:
    words = sentence.split()
    return " ".join(word for word in words if rng.random() >= DELETION_RATE) or rng.choice(words)


def _sentences(texts: Iterable[str]) -> Iterator[str]:
    for text in texts:
        for sentence in split_sentences(text):
            if MIN_WORDS <= len(words := sentence.split()) <= MAX_WORDS:
                yield " ".join(words)


def _stable_hash(sentence: str) -> bytes:
    return hashlib.blake2b(sentence.encode(), digest_size=8).digest()
