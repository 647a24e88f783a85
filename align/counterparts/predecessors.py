"""An index over the editions so far, which finds a word's nearest predecessors without a walk through them all."""

from collections.abc import Iterable
from operator import attrgetter

from align.counterparts.lexicon import Lexicon

PREDECESSORS = 5
"""For each of its names, a word is sought in this many earlier editions at most."""
INITIALS = 2
"""An edition that has a word with so many of the same first letters may have the word in another spelling."""
ENDING = 3
"""If none has, the first letters may be misread, and so many of the last ones count."""


class Predecessors:
    """Holds the editions that may be in one language. They are added in time order."""

    def __init__(self) -> None:
        self._by_name: dict[str, tuple[Lexicon, ...]] = {}
        self._by_initials: dict[str, tuple[Lexicon, ...]] = {}
        self._by_ending: dict[str, tuple[Lexicon, ...]] = {}
        self._by_fingerprint: dict[int, Lexicon] = {}

    def __bool__(self) -> bool:
        return bool(self._by_name)

    def add(self, lexicon: Lexicon) -> None:
        _append(self._by_name, lexicon.passages.keys() | lexicon.word_of_name.keys(), lexicon)
        _append(self._by_initials, {word[:INITIALS] for word in lexicon.passages}, lexicon)
        _append(self._by_ending, {word[-ENDING:] for word in lexicon.passages}, lexicon)
        self._by_fingerprint.update(dict.fromkeys(lexicon.word_of_fingerprint, lexicon))

    def of(self, word: str, other_names: Iterable[str], fingerprints: Iterable[int]) -> list[Lexicon]:
        """List the last editions that had the word, its names, its initials or its wording, the latest first."""
        found = set(self._by_initials.get(word[:INITIALS]) or self._by_ending.get(word[-ENDING:], ()))
        for name in (word, *other_names):
            found.update(self._by_name.get(name, ()))
        found.update(filter(None, map(self._by_fingerprint.get, fingerprints)))
        return sorted(found, key=attrgetter("place"), reverse=True)


def _append(index: dict[str, tuple[Lexicon, ...]], keys: Iterable[str], lexicon: Lexicon) -> None:
    alone = (lexicon,)
    for key in keys:
        index[key] = index.get(key, ())[1 - PREDECESSORS :] + alone
