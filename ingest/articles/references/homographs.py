"""Choosing among the articles that bear a reference's label."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from ingest.articles.references.headword_index import MAX_HOMOGRAPHS
from ingest.languages import pattern
from ingest.records import Article, Division, Reference
from ingest.text.folding import fold
from ingest.text.numerals import roman_value
from ingest.text.spelling import name_key

NUMBER = r",? (?:[(\[]|@section ?)?(?P<number>\d{1,2}|[IVX]{1,4})\b[)\]]?"
QUALIFIER = r" [(\[](?P<words>[^()\[\]]{3,30})[)\]]|,? @subject_opener (?P<subject>@subject)"
NUMBER_IN_HEADWORD = re.compile(r"\d+|\b[IVX]+\b")
CONTEXT = 200
EPITHET = 25
SEARCHED_TEXT = 3000
MIN_CONTENT_WORD = 5
STEM = 7
"""Words are compared by this many first letters."""
MIN_LEAD = 2
"""By shared words alone, an article is chosen if it has this many more than any other."""
MUCH_LONGER = 4


@dataclass(frozen=True)
class Mention:
    """A reference with what stands around it."""

    reference: Reference
    source: Article

    @cached_property
    def span(self) -> tuple[int, int]:
        return self.reference.span or (0, 0)

    @cached_property
    def division(self) -> Division:
        return next((each for each in self.source.divisions if self.span[0] < each.end), self.source.divisions[-1])

    @cached_property
    def context(self) -> set[str]:
        """The words that lead up to the reference."""
        start = self.span[0]
        return _content_words(self.source.text[max(self.division.start, start - CONTEXT) : start])

    def followed_by(self, template: str) -> re.Match[str] | None:
        return pattern(template, self.source.language).match(self.source.text, self.span[1])


def choose(candidates: list[Article], mention: Mention) -> Article | None:
    """Narrow the candidates down by one sign after another. If several are left, the reader would have to guess too."""
    if len(candidates) > MAX_HOMOGRAPHS:
        return None
    for narrow in SIGNS:
        if len(candidates) > 1:
            candidates = narrow(candidates, mention) or candidates
    return candidates[0] if len(candidates) == 1 else None


def the_treatise(candidates: list[Article], mention: Mention) -> list[Article]:
    """Take the name of a science to mean its treatise, and the first part if the files hold it in several."""
    reference = mention.reference
    if not (reference.within or pattern("@treatise", mention.source.language).fullmatch(reference.label)):
        return []
    general = the_general_sense(candidates, mention) or candidates
    return much_the_longest(general, mention)[:1]


def with_the_number(candidates: list[Article], mention: Mention) -> list[Article]:
    """Follow `Darius [2]` to the headword with that number, or else to the second of the name."""
    if not (found := mention.followed_by(NUMBER)):
        return []
    number = _value(found["number"])
    numbered = [each for each in candidates if number in map(_value, NUMBER_IN_HEADWORD.findall(each.headword))]
    is_homograph_number = found[0].endswith((")", "]")) and all(len(each.divisions) == 1 for each in candidates)
    return numbered or (candidates[number - 1 : number] if is_homograph_number else [])


def with_the_qualifier(candidates: list[Article], mention: Mention) -> list[Article]:
    """Follow `Bank (Handel)` or `Bend, in Heraldry`."""
    if not (found := mention.followed_by(QUALIFIER)):
        return []
    wanted = set(fold(found["words"] or found["subject"]).split())
    return [each for each in candidates if wanted <= _subjects(each)] or [
        each for each in candidates if wanted <= set(fold(each.divisions[0].opening).split())
    ]


def headed_by_the_label(candidates: list[Article], mention: Mention) -> list[Article]:
    """Prefer a headword to a name inside an article."""
    language = mention.source.language
    label = name_key(mention.reference.label, language)
    return [
        each
        for each in candidates
        if any(name_key(name, language) == label for name in (each.headword, *each.divisions[0].names))
    ]


def not_stubs(candidates: list[Article], mention: Mention) -> list[Article]:
    """Prefer an article to a stub, unless the stub stands for a part of a treatise."""
    return [each for each in candidates if each.form != "stub" or any(onward.within for onward in each.references)]


def in_the_same_subject(candidates: list[Article], mention: Mention) -> list[Article]:
    """Lead from `in Heraldry` to `in Heraldry`, and from `der heiligen Agnes` to `Agnes, die Heilige`."""
    start = mention.span[0]
    subjects = _content_words(f"{mention.division.qualifier} {mention.source.text[max(0, start - EPITHET) : start]}")
    return [each for each in candidates if subjects & _content_words(" ".join([each.headword, *_subjects(each)]))]


def naming_the_source(candidates: list[Article], mention: Mention) -> list[Article]:
    """Prefer an article that speaks of the referring one's headword."""
    name = fold(mention.division.names[0] if mention.division.names else mention.division.word)
    if name == fold(mention.reference.label):
        return []
    return [each for each in candidates if f" {name} " in f" {fold(each.text[:SEARCHED_TEXT])} "]


def sharing_words(candidates: list[Article], mention: Mention) -> list[Article]:
    shared = [len(mention.context & _content_words(each.divisions[0].opening)) for each in candidates]
    return [each for each, count in zip(candidates, shared, strict=True) if count > max(shared) - MIN_LEAD]


def filed_under_the_bare_word(candidates: list[Article], mention: Mention) -> list[Article]:
    """Take `Holland` to mean neither `Holland, New` nor `Holland, Philemon`."""
    return [each for each in candidates if " " not in _fullest_name(each) and ", " not in each.headword]


def the_general_sense(candidates: list[Article], mention: Mention) -> list[Article]:
    """Prefer an article that is confined to no subject."""
    return [each for each in candidates if not each.divisions[0].qualifier]


def much_the_longest(candidates: list[Article], mention: Mention) -> list[Article]:
    """Prefer the article that has most to tell, since readers are sent on to learn more."""
    longest = max(len(each.text) for each in candidates)
    return [each for each in candidates if len(each.text) * MUCH_LONGER >= longest]


SIGNS: tuple[Callable[[list[Article], Mention], list[Article]], ...] = (
    the_treatise,
    with_the_number,
    with_the_qualifier,
    headed_by_the_label,
    in_the_same_subject,
    not_stubs,
    naming_the_source,
    sharing_words,
    filed_under_the_bare_word,
    the_general_sense,
    much_the_longest,
)


def _value(number: str) -> int:
    return int(number) if number.isdigit() else roman_value(number)


def _fullest_name(article: Article) -> str:
    return next(iter(article.divisions[0].names), article.headword)


def _subjects(article: Article) -> set[str]:
    return {word for division in article.divisions for word in fold(division.qualifier).split()}


def _content_words(text: str) -> set[str]:
    return {word[:STEM] for word in fold(text).split() if len(word) >= MIN_CONTENT_WORD}
