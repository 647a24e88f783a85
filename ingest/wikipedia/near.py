"""Near names. They are sought only among those with the same first consonants, which bounds the cost."""

import math
from functools import lru_cache
from typing import Literal

from rapidfuzz import process
from rapidfuzz.distance import JaroWinkler

from ingest.text.phonetics import consonant_skeleton, phonetic_key
from ingest.wikipedia import keys
from ingest.wikipedia.lookup import IndexTerm, Lookup

_MIN_PART = 4


class NearNames:
    """Read backwards, names are near if they end alike, as `Most` and `Traubenmost` do."""

    def __init__(self, lookup: Lookup, direction: Literal["forwards", "backwards"]) -> None:
        self._lookup, self._field = lookup, direction
        # Each further consonant that must agree leaves about a seventh of the names.
        self._depth = max(3, round(math.log(lookup.size, 7)) - 2)
        self._stems = lru_cache(1 << 12)(self._read_stems)

    def of(self, name: str, similarity: float, limit: int) -> dict[IndexTerm, float]:
        """The terms of the nearest names, with weights that fall fast as they get less near."""
        stem, others = self._neighbours(name)
        nearest = process.extract(stem, others, scorer=JaroWinkler.similarity, limit=limit, score_cutoff=similarity)
        return {(self._field, keys.filed(other)): score**4 for other, score, _ in nearest}

    def compounds(self, name: str) -> dict[IndexTerm, float]:
        """The terms of the names that go on from this one."""
        stem, others = self._neighbours(name)
        longer = (other for other in others if len(other) > len(stem) >= _MIN_PART and other.startswith(stem))
        return {(self._field, keys.filed(other)): 1.0 for other in longer}

    def _neighbours(self, name: str) -> tuple[str, list[str]]:
        stem = phonetic_key(name) if self._field == "forwards" else phonetic_key(name)[::-1]
        skeleton = consonant_skeleton(stem)
        alike = self._stems(skeleton[: self._depth] if len(skeleton) >= self._depth - 1 else f"{skeleton}:")
        return stem, alike + self._stems(f"{skeleton[: min(self._depth, len(skeleton)) - 1]}:")

    def _read_stems(self, prefix: str) -> list[str]:
        return [value.partition(":")[2] for value in self._lookup.beginning_with(self._field, prefix)]
