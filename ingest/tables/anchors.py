"""Ties a decision to the text that it was taken on, since ids and numbers change when a transcription is mended."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from rapidfuzz import fuzz, process

from ingest.records import DivisionKey
from ingest.text.folding import bare_letters, fold

CHARACTERS = 200
"""So much of a division's text is kept."""
READ_CHARACTERS = 2 * CHARACTERS
"""This leaves room for a headword and a number before it."""
LEAST_COMPARED = 40
"""Of two texts, only the length of the shorter is compared, since an article may have been split; but never less."""
LEAST_LIKENESS, LEAST_LIKENESS_IF_ALONE, LEAST_HEADWORD_LIKENESS = 80, 65, 65
LEAST_LIKENESS_OF_REPEATED = 75
NEAR_HEADWORDS = 12
MARGIN = 3
"""Likenesses are percentages. Two that are closer than this tell nothing apart."""
_LEADING_NUMBER = re.compile(r"\A\W*(?:\d{1,3}|[IVX]{1,5}|[a-z])[.)]+\s")


class Anchor(NamedTuple):
    text: str
    """This is how the division began, without its headword and number."""
    rival: int = 0
    """This is the likeness of the nearest namesake's text. A text that fits no better may be that namesake's."""
    is_formula: bool = False
    """The same words stood under another headword, as "See Botany" does. So they show nothing beyond this one."""


class Opening(NamedTuple):
    """A division, with as much of its text as an anchor is compared with."""

    key: DivisionKey
    headword: str
    text: str

    @property
    def body(self) -> str:
        return _body(self.headword, self.text[:READ_CHARACTERS])


class Openings(ABC):
    """Gives the divisions of a build's articles, or of a stored graph's."""

    def __init__(self) -> None:
        self.entries = cache(self._entries)

    @abstractmethod
    def of_article(self, edition: str, entry: str) -> Sequence[Opening]: ...

    @abstractmethod
    def articles(self, edition: str) -> Iterable[tuple[str, str]]:
        """List an edition's ids, each with its headword."""

    def under_headword(self, edition: str, headword: str) -> list[Opening]:
        """List the divisions of the articles whose headword has the same bare letters."""
        entries = self.entries(edition).get(bare_letters(headword), ())
        return [opening for entry in entries for opening in self.of_article(edition, entry)]

    def _entries(self, edition: str) -> dict[str, list[str]]:
        """Map the bare letters of an edition's headwords to the ids of their articles."""
        entries: dict[str, list[str]] = {}
        for entry, headword in self.articles(edition):
            entries.setdefault(bare_letters(headword), []).append(entry)
        return entries


def opening_of(openings: Openings, key: DivisionKey) -> Opening | None:
    return next((opening for opening in openings.of_article(key.edition, key.entry) if opening.key == key), None)


def anchor_of(opening: Opening, namesakes: Iterable[Opening], is_formula: bool) -> Anchor:
    text = opening.body
    rival = max((likeness_of(text, other.body) for other in namesakes if other.key != opening.key), default=0)
    return Anchor(text, rival, is_formula)


def take_anchor(openings: Openings, opening: Opening) -> Anchor:
    edition, letters, text = opening.key.edition, bare_letters(opening.headword), opening.body
    near = _under_near_headwords(openings, edition, opening.headword)
    others = (other for other in near if bare_letters(other.headword) != letters)
    is_formula = any(likeness_of(text, other.body) >= LEAST_LIKENESS for other in others)
    return anchor_of(opening, openings.under_headword(edition, opening.headword), is_formula)


def find_anchor(openings: Openings, key: DivisionKey, headword: str, anchor: Anchor) -> Opening | None:
    """Find the one division that has the anchor's text today: under the same headword, or else under a related one."""
    if (own := opening_of(openings, key)) and _is_unchanged(own, headword or own.headword, anchor):
        return own
    headword = headword or (own.headword if own else "")
    same_word = openings.under_headword(key.edition, headword)
    is_alone = not anchor.rival and [opening.key for opening in same_word] == [key]
    likeness = {opening: likeness_of(anchor.text, opening.body) for opening in same_word}
    if found := _only_fit(likeness, anchor, LEAST_LIKENESS_IF_ALONE if is_alone else LEAST_LIKENESS):
        return found
    for opening in _under_related_headwords(openings, key, headword, anchor):
        # An article that is split off may take its headword out of the text.
        wordings = opening.body, f"{opening.headword} {opening.body}"
        # What was split off from further on would fit too, since it fills most of the anchor.
        start = anchor.text[:LEAST_COMPARED]
        begin_alike = (wording for wording in wordings if likeness_of(start, wording) >= LEAST_LIKENESS)
        likeness.setdefault(opening, max((likeness_of(anchor.text, wording) for wording in begin_alike), default=0))
    return _only_fit(likeness, anchor, LEAST_LIKENESS)


def _is_unchanged(opening: Opening, headword: str, anchor: Anchor) -> bool:
    return bare_letters(opening.headword) == bare_letters(headword) and fold(opening.body) == fold(anchor.text)


def _only_fit(likeness: Mapping[Opening, int], anchor: Anchor, least: int) -> Opening | None:
    if len(exact := [opening for opening in likeness if fold(opening.body) == fold(anchor.text)]) == 1:
        return exact[0] if anchor.rival < 100 else None
    best = max(likeness.values(), default=0)
    nearest = [opening for opening in likeness if likeness[opening] > best - MARGIN]
    return nearest[0] if len(nearest) == 1 and best >= max(least, anchor.rival + MARGIN) else None


def _under_related_headwords(openings: Openings, key: DivisionKey, headword: str, anchor: Anchor) -> list[Opening]:
    """List the divisions under a headword with which the anchor's text begins, or that is nearly the same."""
    headwords, start = openings.entries(key.edition), bare_letters(anchor.text)
    leading = [start[:length] for length in range(1, LEAST_COMPARED) if start[:length] in headwords]
    split_off = [opening for name in leading for opening in openings.under_headword(key.edition, name)]
    mended = [] if anchor.is_formula else _under_near_headwords(openings, key.edition, headword)
    # A few words show nothing once both the headword and the id have changed.
    is_telling = len(anchor.text) >= LEAST_COMPARED
    return [*split_off, *(opening for opening in mended if is_telling or opening.key.entry == key.entry)]


def _under_near_headwords(openings: Openings, edition: str, headword: str) -> list[Opening]:
    headwords = openings.entries(edition)
    near = process.extract(
        bare_letters(headword), headwords.keys(), scorer=fuzz.ratio, score_cutoff=LEAST_HEADWORD_LIKENESS, limit=None
    )
    nearest = sorted(near, key=lambda match: (-match[1], match[0]))[:NEAR_HEADWORDS]
    return [opening for name, _, _ in nearest for opening in openings.under_headword(edition, name)]


def _body(headword: str, text: str) -> str:
    """Cut the headword, which a text may repeat in another reading, and the division's number."""
    words, count = text.split(), len(headword.split())
    if fuzz.ratio(bare_letters(" ".join(words[:count])), bare_letters(headword)) >= LEAST_LIKENESS_OF_REPEATED:
        del words[:count]
    return _LEADING_NUMBER.sub("", " ".join(words))[:CHARACTERS].strip()


def likeness_of(one: str, other: str) -> int:
    """Compare the beginnings of two texts by their normalised Indel distance."""
    one, other = _folded(one), _folded(other)
    shorter, longer = sorted((one, other), key=len)
    if " " in shorter and longer.startswith(f"{shorter} "):  # A few words may be all that is left after a split.
        return 100
    length = max(min(len(one), len(other)), LEAST_COMPARED)
    return int(fuzz.ratio(one[:length], other[:length]))


_folded = lru_cache(1 << 12)(fold)
