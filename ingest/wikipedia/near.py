"""Finds near names by Jaro-Winkler similarity, only among those with the same first consonants, to bound the cost."""

import math
from collections.abc import Iterable
from functools import lru_cache, partial
from typing import Literal

from rapidfuzz import process
from rapidfuzz.distance.JaroWinkler import similarity

from ingest.text.phonetics import consonant_skeleton, phonetic_key
from ingest.wikipedia import keys
from ingest.wikipedia.lookup import IndexTerm, Lookup

MIN_KEY_LENGTH = 4
_WEIGHT_EXPONENT = 4


class NearNames:
    """Compares phonetic keys. Read backwards, names are near if they end alike, as `Most` and `Traubenmost` do."""

    def __init__(self, lookup: Lookup, direction: Literal["forwards", "backwards"]) -> None:
        self._field = direction
        # Each further consonant that must agree leaves about a seventh of the names.
        self._prefix_length = max(3, round(math.log(lookup.size, 7)) - 2)
        self._stems = lru_cache(1 << 12)(partial(lookup.stems_with_prefix, direction))

    def nearest(self, names: Iterable[str], cutoff: float, each: int) -> dict[IndexTerm, float]:
        """Return the terms of so many names near each of these, with weights that fall fast as they get less near."""
        return {
            (self._field, keys.phonetic_term(other)): score**_WEIGHT_EXPONENT
            for stem, block in map(self._block, names)
            for other, score, _ in process.extract(stem, block, scorer=similarity, limit=each, score_cutoff=cutoff)
        }

    def compounds(self, name: str) -> dict[IndexTerm, float]:
        """Return the terms of the longer names that begin with this one."""
        stem, others = self._block(name)
        longer = (other for other in others if len(other) > len(stem) >= MIN_KEY_LENGTH and other.startswith(stem))
        return {(self._field, keys.phonetic_term(other)): 1.0 for other in longer}

    def _block(self, name: str) -> tuple[str, list[str]]:
        stem = phonetic_key(name) if self._field == "forwards" else phonetic_key(name)[::-1]
        skeleton = consonant_skeleton(stem)
        # A prefix that ends in a colon matches only the keys with exactly those consonants.
        prefix = skeleton[: self._prefix_length] if len(skeleton) >= self._prefix_length - 1 else f"{skeleton}:"
        one_consonant_fewer = f"{skeleton[: self._prefix_length][:-1]}:"
        return stem, self._stems(prefix) + self._stems(one_consonant_fewer)
