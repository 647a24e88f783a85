"""Finds the divisions that decisions were taken on, and gives anchors to the rows that lack them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property

from align.concepts.spots import place_words
from ingest.records import Article, DivisionKey
from ingest.tables.anchors import READ_CHARACTERS, Opening, Openings, find_anchor, opening_of, take_anchor
from ingest.tables.corrections import Correction, DivisionRef
from ingest.tables.overrulings import Overruling
from ingest.tables.sssom import division_curie
from ingest.text.spelling import name_key

QUOTED_CHARACTERS = 50

AsPrinted = Callable[[str, str], Sequence[Article]]
"""Given an edition and an article's id, it lists the articles that were cut from the same entry, in their order."""


class Placer:
    """Places decisions among the articles of one build or graph, and remembers what it found."""

    def __init__(self, openings: Openings, languages: Mapping[str, str], as_printed: AsPrinted = lambda *_: ()) -> None:
        self.openings = openings
        self.as_printed = as_printed
        """Only decisions on texts need it."""
        self.languages = languages
        """These are the editions' languages, by id."""
        self.place = cache(self._place)
        self.place_words = cache(self._place_words)

    def cite(self, key: DivisionKey) -> DivisionRef:
        """Refer to a division by its id, headword and anchor."""
        if not (opening := opening_of(self.openings, key)):
            raise KeyError(key)
        return DivisionRef(key, opening.headword, take_anchor(self.openings, opening))

    def with_anchors(self, correction: Correction) -> Correction:
        """Anchor a row to the texts that its ids name here, where it has no anchors yet."""

        def anchored(cited: DivisionRef) -> DivisionRef:
            return cited if cited.anchor or isinstance(self.place(cited), str) else self.cite(cited.key)

        other = correction.other
        return replace(correction, subject=anchored(correction.subject), other=other and anchored(other))

    def _place_words(self, key: DivisionKey, verdict: str, said: Overruling) -> Overruling | str:
        return place_words(self.as_printed(key.edition, key.entry), key, verdict, said)

    def _place(self, cited: DivisionRef) -> Opening | str:
        """Return the division that is meant, or else the reason why none is."""
        key, headword, anchor = cited
        if key.edition not in self.languages:
            return f"this build has no edition {key.edition!r}"
        if anchor:
            found = find_anchor(self.openings, key, headword, anchor)
            return found or f"no single division of {key.edition} fits {headword} “{anchor.text[:QUOTED_CHARACTERS]}…”"
        if not (divisions := self.openings.of_article(key.edition, key.entry)):
            return f"edition {key.edition!r} has no article {key.entry!r} in this build"
        if not (opening := opening_of(self.openings, key)):
            return f"{divisions[0].headword!r} has no division {key.number}"
        language = self.languages[key.edition]
        if headword and name_key(headword, language) != name_key(opening.headword, language):
            return f"{division_curie(key)} is {opening.headword!r}, not {headword!r}"
        return opening


class ArticleOpenings(Openings):
    """Gives the openings of a build's articles. Without decisions it costs nothing."""

    def __init__(self, articles: Sequence[Article]) -> None:
        super().__init__()
        self._articles = articles

    def of_article(self, edition: str, entry: str) -> Sequence[Opening]:
        if not (article := self._by_id.get((edition, entry))):
            return ()
        texts = (article.text_of(division)[:READ_CHARACTERS] for division in article.divisions)
        return [Opening(one.key, article.headword, text) for one, text in zip(article.divisions, texts, strict=True)]

    def articles(self, edition: str) -> Iterable[tuple[str, str]]:
        return ((article.id, article.headword) for article in self._articles if article.edition == edition)

    def as_printed(self, edition: str, entry: str) -> Sequence[Article]:
        article = self._by_id[edition, entry]
        host = self._by_id[edition, article.host or article.id]
        return [host, *self._recovered.get((edition, host.id), ())]

    @cached_property
    def _recovered(self) -> dict[tuple[str, str], list[Article]]:
        recovered: dict[tuple[str, str], list[Article]] = {}
        for article in self._articles:
            if article.host:
                recovered.setdefault((article.edition, article.host), []).append(article)
        return recovered

    @cached_property
    def _by_id(self) -> dict[tuple[str, str], Article]:
        return {(article.edition, article.id): article for article in self._articles}
