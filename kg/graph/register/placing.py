"""Finds an earlier build's texts among this build's divisions, whose ids, numbers and readings may have changed."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from ingest.articles.splitting import ID_SEPARATOR
from ingest.records import Article, DivisionKey
from ingest.tables.anchors import LEAST_COMPARED, LEAST_LIKENESS, Opening, likeness_of
from ingest.text.folding import bare_letters
from kg.graph.register.records import OPENING_CHARACTERS, NamedText

MIN_SOUGHT_LETTERS = 12
"""Fewer letters than this stand in too many texts to show where one has gone."""
MAX_RIVALS = 200


class Place(NamedTuple):
    division: DivisionKey
    is_own: bool
    """The division is this text. Otherwise it has taken the text in."""


def place_texts(texts: Sequence[NamedText], articles: Sequence[Article]) -> list[Place | None]:
    """Place each text by the surest rule that fits. No two get the same division as their own."""
    divisions = _Divisions(articles)
    places: list[Place | None] = [None] * len(texts)
    rules: tuple[Callable[[NamedText], DivisionKey | None], ...] = (
        divisions.unchanged,
        divisions.with_same_words,
        divisions.with_like_words,
        divisions.containing,
        divisions.rewritten,
    )
    waiting: Iterable[int] = range(len(texts))
    for rule in rules:
        for number in waiting:
            if key := rule(texts[number]):
                places[number] = Place(key, is_own=divisions.free.pop(key, None) is not None)
        waiting = [number for number in waiting if not places[number]]
    return places


def opening_of(article: Article, key: DivisionKey) -> str:
    division = article.division(key)
    return article.text[division.start : min(division.end, division.start + OPENING_CHARACTERS)]


class _Divisions:
    """Holds the rules. An index is made only if a text is left for it to place."""

    def __init__(self, articles: Sequence[Article]) -> None:
        self._all = {division.key: article for article in articles for division in article.divisions}
        self._editions = {article.edition for article in articles}
        self.free = dict(self._all)

    def unchanged(self, text: NamedText) -> DivisionKey | None:
        article = self.free.get(text.key)
        is_same = article and (article.headword, opening_of(article, text.key)) == (text.headword, text.opening)
        return text.key if is_same else None

    def with_same_words(self, text: NamedText) -> DivisionKey | None:
        """Find the text under another id, or in an edition that has been given another id."""
        body, headword = bare_letters(_body(text)), bare_letters(text.headword)
        twins = self._free_by_words.get((body, headword), [])
        # Many words show the text even under a mended headword, unless they are a formula that others have too.
        if not twins and len(body) >= LEAST_COMPARED and len(others := self._free_by_words.get((body, None), [])) == 1:
            twins = others
        is_moved = text.key.edition not in self._editions
        return next((key for key in twins if key in self.free and (is_moved or key.edition == text.key.edition)), None)

    def with_like_words(self, text: NamedText) -> DivisionKey | None:
        """Find the text after its letters or its headword have been mended."""
        if not (rivals := [key for key in self._near(text) if key in self.free]):
            return None
        body = _body(text)
        likeness = {key: likeness_of(body, self._body_of(key)) for key in rivals}
        best = max(rivals, key=lambda key: (likeness[key], key == text.key))
        return best if likeness[best] >= LEAST_LIKENESS else None

    def containing(self, text: NamedText) -> DivisionKey | None:
        """Find the division in which the text's first words now stand."""
        rivals = self._near(text)
        if not rivals or len(sought := bare_letters(_body(text))[:LEAST_COMPARED]) < MIN_SOUGHT_LETTERS:
            return None
        texts = ((key, article.text_of(article.division(key))) for key in rivals for article in [self._all[key]])
        return next((key for key, whole in texts if sought in bare_letters(whole)), None)

    def rewritten(self, text: NamedText) -> DivisionKey | None:
        """Take the same id and headword for the same text, if no other text has claimed them."""
        article = self.free.get(text.key)
        return text.key if article and bare_letters(article.headword) == bare_letters(text.headword) else None

    def _near(self, text: NamedText) -> list[DivisionKey]:
        """List the divisions that were cut from the same entry, and then those under the same headword."""
        if text.key.edition not in self._editions:
            return []
        keys = (key for group in _groups(text.key, text.headword) for key in self._by_group.get(group, [])[:MAX_RIVALS])
        return list(dict.fromkeys(keys))

    def _body_of(self, key: DivisionKey) -> str:
        return Opening(key, self._all[key].headword, opening_of(self._all[key], key)).body

    @cached_property
    def _free_by_words(self) -> dict[tuple[str, str | None], list[DivisionKey]]:
        """List the divisions by their first words, both with their headword and without."""
        keys: dict[tuple[str, str | None], list[DivisionKey]] = defaultdict(list)
        for key, article in self.free.items():
            body = bare_letters(self._body_of(key))
            keys[body, bare_letters(article.headword)].append(key)
            keys[body, None].append(key)
        return keys

    @cached_property
    def _by_group(self) -> dict[tuple[str, str, str], list[DivisionKey]]:
        keys = defaultdict(list)
        for key, article in self._all.items():
            for group in _groups(key, article.headword):
                keys[group].append(key)
        return keys


def _groups(key: DivisionKey, headword: str) -> tuple[tuple[str, str, str], ...]:
    printed_entry = key.entry.partition(ID_SEPARATOR)[0]
    return (key.edition, "entry", printed_entry), (key.edition, "headword", bare_letters(headword))


def _body(text: NamedText) -> str:
    return Opening(text.key, text.headword, text.opening).body
