"""A name in a statement, with what the words around it say of the thing that is meant."""

import re
from collections.abc import Container
from dataclasses import dataclass
from functools import lru_cache

from align.concepts.objects.subjects import CONVERSE, Sort, Subject, sort_of_noun
from align.properties import CONTAINING, ON_WATERS, SCENES
from ingest.languages import pattern
from ingest.records import Statement
from ingest.statements.words import look_up

OF_PLACES = frozenset([*CONTAINING, *ON_WATERS, *SCENES])
OF_PERSONS = frozenset([*CONVERSE, "pupil_of"])
NOUN_REACH = 24
NOUN_BEFORE = r"([^\W\d_][\w.-]*) (?:@genitive ?)?(?:@determiner ?)?$"
NARROWED_BY = r"(?: \(|,? @located_in |( @genitive ?))(?:[^\W\dA-ZÀ-Þ][\w.]*[ '’]){0,4}(@capital[\w-]+)"
GOVERNED_NAME = r"([^\W\d_][\w.-]*) (?:@genitive ?)?(?:@determiner ?)?(@capital.*)"


@dataclass(slots=True)
class Mention:
    subject: Subject
    statement: Statement
    name: str
    """It is the value without a noun for places: `Genève` for `lac de Genève`."""
    noun: str = ""
    """This is the noun for places that stands before the name, if one does."""
    noun_sort: Sort | None = None
    within: str = ""
    """This name follows, to say where the place lies: `Lincolnshire` in `born at Boston in Lincolnshire`."""
    is_part_of_it: bool = False
    """A genitive after the name picks out a part, as in `Turquie d'Asie`, of which other things may be true."""
    usual_lands: Container[str] = ()
    """In these lands, most of those born are of the subject's nationality."""
    referred_to: str | None = None
    """If the name is also a cross-reference, this is the article that it leads to."""


def read_mention(subject: Subject, statement: Statement) -> Mention:
    article, value = subject.article, str(statement.value)
    mention = Mention(subject, statement, value)
    start = article.text.rfind(value, statement.start, statement.end)
    for reference in article.references:
        if reference.span and reference.span[0] <= start < reference.span[1]:
            mention.referred_to = reference.target
    if statement.property in OF_PLACES:
        mention.noun, mention.name = _noun_and_name(value, article.language)
        if start >= 0:
            before = article.text[max(statement.start, subject.after_nouns(start), start - NOUN_REACH) : start]
            mention.noun = mention.noun or _last_noun(before, article.language)
            narrowing = pattern(NARROWED_BY, article.language).match(article.text, start + len(value))
            if narrowing:
                mention.is_part_of_it, mention.within = bool(narrowing[1]), narrowing[2]
        mention.noun_sort = sort_of_noun(mention.noun, article.language) if mention.noun else None
    return mention


@lru_cache(maxsize=1 << 16)
def _noun_and_name(value: str, language: str) -> tuple[str, str]:
    governed = pattern(GOVERNED_NAME, language).fullmatch(value)
    return (governed[1], governed[2]) if _has_place_noun(governed, language) and governed else ("", value)


@lru_cache(maxsize=1 << 16)
def _last_noun(before: str, language: str) -> str:
    last = pattern(NOUN_BEFORE, language).search(before)
    return last[1] if _has_place_noun(last, language) and last else ""


def _has_place_noun(found: re.Match[str] | None, language: str) -> bool:
    return found is not None and look_up(found[1], language).role == "place"
