"""Words the evidence on a link for its direction, with the values that caused it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from align.encoders.bags import bags
from align.links.agreement import FEATURE as COUNTERPARTS
from align.links.evidence import HOMOGRAPHS, TOPIC_OF
from align.links.subjects import WHEREABOUTS, Subject
from align.records import Evidence
from align.scoring.features import ROMAN_NUMERAL
from ingest.text.folding import WORD, fold
from ingest.text.spelling import name_key
from ingest.text.stems import stem_of

LISTED = 3
LEAST_WEIGHT = 0.05
TELLING_RARITY = 0.8
"""A word at least this rare says something of the subject."""
KIND_NOUNS = {"person": "a person", "location": "a place"}


class Reason(NamedTuple):
    sentence: str
    weight: float


@dataclass(frozen=True, slots=True)
class Comparison:
    article: Subject
    page: Subject
    namesakes: tuple[str, ...]
    """These are the titles of the other candidates that bear the headword."""
    year: int | None


def word_reasons(evidence: Iterable[Evidence], comparison: Comparison) -> list[Reason]:
    """Give one sentence for each topic, from the strongest in favour to the strongest against.

    A topic is left out where the two texts do not show what it would say.
    """
    weights: dict[str, float] = defaultdict(float)
    for feature, weight in evidence:
        weights[TOPIC_OF.get(feature, feature)] += weight
    reasons = []
    for topic, weight in weights.items():
        word = _WORDING.get(topic)
        sentence = word(comparison, weight > 0) if word else f"{topic.capitalize()}."
        if sentence and abs(weight) >= LEAST_WEIGHT:
            reasons.append(Reason(sentence, round(weight, 2)))
    return sorted(reasons, key=lambda reason: -reason.weight)


def _wording(pair: Comparison, is_for: bool) -> str:
    ours, theirs = _telling_words(pair.article), _telling_words(pair.page)
    if is_for:
        shared = [word for stem, word in ours.items() if stem in theirs]
        return f"Both texts have {_quoted(shared)}." if shared else "The two texts are near in meaning, in other words."
    only_ours = [word for stem, word in ours.items() if stem not in theirs]
    only_theirs = [word for stem, word in theirs.items() if stem not in ours]
    if not only_ours or not only_theirs:
        return f"The {'page' if only_ours else 'article'} says too little of its own to compare."
    return f"The article speaks of {_quoted(only_ours)}; the page of {_quoted(only_theirs)}."


def _name(pair: Comparison, is_for: bool) -> str:
    article, page = pair.article, pair.page
    borne = [name for name in article.names + article.synonyms if name_key(name, article.language) in page.keys]
    if is_for and borne:
        return f"The page bears the name “{borne[0]}”."
    if is_for:
        return f"The article's “{article.name}” may be the page's “{page.name}”."
    if article.full_key == page.full_key:
        return f"The name “{article.name}” alone says little."
    return f"The article is headed “{article.name}”; the page is called “{page.name}”."


def _number(pair: Comparison, is_for: bool) -> str:
    first_word = pair.article.text.partition(" ")[0]
    return _contrast(
        ROMAN_NUMERAL.findall(f"{pair.article.name} {first_word}"), ROMAN_NUMERAL.findall(pair.page.name), is_for
    )


def _namesakes(pair: Comparison, is_for: bool) -> str:
    if is_for:
        return "Wikipedia takes it for the main meaning of the name."
    return f"The name is borne by {_quoted(pair.namesakes)}." if pair.namesakes else "Other pages bear the name."


def _sort(pair: Comparison, is_for: bool) -> str:
    ours, theirs = (side.stated("type", "broader") for side in (pair.article, pair.page))
    if sentence := _contrast(ours, theirs, is_for):
        return sentence
    if is_for:
        return "They describe a like sort of thing."
    kind, page_kind = (KIND_NOUNS.get("".join(side.stated("kind")[:1])) for side in (pair.article, pair.page))
    if kind != page_kind and (kind or page_kind):
        return f"The {'article' if kind else 'page'} is on {kind or page_kind}; the other seems not to be."
    return "They seem to describe different sorts of thing."


def _field(pair: Comparison, is_for: bool) -> str:
    label = next(iter(pair.article.stated("field")), pair.article.qualifier)
    if not label:
        return ""
    if is_for:
        return f"The page fits the article's “{label}”."
    if pair.page.field and pair.page.field != pair.article.field:
        return f"The article says “{label}”; the page belongs to {pair.page.field.name}."
    return f"The article says “{label}”, of which the page's opening shows little."


def _place(pair: Comparison, is_for: bool) -> str:
    ours, theirs = _places(pair.article), _places(pair.page)
    if not is_for:
        return _contrast(ours, theirs, is_for) or "They seem to be set in different parts of the world."
    ours, theirs = ([*_places(side), *side.facts.names] for side in (pair.article, pair.page))
    return _contrast(ours, theirs, is_for) or "They seem to be set in the same part of the world."


def _latitude(pair: Comparison, is_for: bool) -> str:
    degrees = pair.article.number("latitude")
    printed = "" if degrees is None else f", {abs(degrees):.1f}°,"
    return f"The article's latitude{printed} is {'near' if is_for else 'far from'} the page's."


def _dates(pair: Comparison, is_for: bool) -> str:
    ours, theirs = ([_year(year) for year in side.facts.years] for side in (pair.article, pair.page))
    if sentence := _contrast(ours, theirs, is_for):
        return sentence
    if is_for and ours and theirs:
        return f"The article's {ours[0]} fits the page's {_listed(theirs[:2])}."
    return "Their dates agree." if is_for else "Their dates differ."


def _age(pair: Comparison, is_for: bool) -> str:
    later = [year for year in pair.page.facts.years if pair.year and year > pair.year]
    if later:
        return f"The page speaks of {later[0]}; the edition is of {pair.year}."
    return "The page seems to be on something later than the edition."


def _gender(pair: Comparison, is_for: bool) -> str:
    if gender := pair.article.facts.gender:
        return f"The article's subject is {gender}; the page's is not."
    return "One subject is female, and the other male."


def _relatives(pair: Comparison, is_for: bool) -> str:
    ours, theirs = (side.proper_names.split() for side in (pair.article, pair.page))
    kin = f"{pair.article.kin} {pair.page.kin}"
    return _contrast([name for name in WORD.findall(" ".join(ours)) if name in kin], theirs, True) if is_for else ""


def _length(pair: Comparison, is_for: bool) -> str:
    return "A full article is likely to be on what its headword still means." if is_for else ""


def _homographs(pair: Comparison, is_for: bool) -> str:
    return "" if is_for else f"Another text under “{pair.article.name}” in this edition fits the page too."


def _counterparts(pair: Comparison, is_for: bool) -> str:
    fit = "better" if is_for else "less well"
    return f"The articles that it is matched with, or refers to, fit the page {fit} than it does."


_WORDING: dict[str, Callable[[Comparison, bool], str]] = {
    "wording": _wording,
    "name": _name,
    "number": _number,
    "namesakes": _namesakes,
    "sort": _sort,
    "field": _field,
    "place": _place,
    "latitude": _latitude,
    "dates": _dates,
    "age": _age,
    "gender": _gender,
    "relatives": _relatives,
    "length": _length,
    HOMOGRAPHS: _homographs,
    COUNTERPARTS: _counterparts,
}


def _contrast(ours: Sequence[str], theirs: Sequence[str], is_for: bool) -> str:
    """Say what both sides give or, against the link, what each gives alone. It is empty if there is no such thing."""
    our_keys, their_keys = ({_key(value) for value in side} for side in (ours, theirs))
    if is_for:
        shared = [value for value in ours if _key(value) in their_keys]
        return f"Both say {_listed(shared)}." if shared else ""
    only_ours = [value for value in ours if _key(value) not in their_keys]
    only_theirs = [value for value in theirs if _key(value) not in our_keys]
    if not only_ours or not only_theirs:
        return ""
    return f"The article says {_listed(only_ours)}; the page says {_listed(only_theirs)}."


def _key(value: str) -> str:
    return name_key(value, "und")


def _places(subject: Subject) -> list[str]:
    return subject.stated(*WHEREABOUTS) or list(subject.facts.places)


def _telling_words(subject: Subject) -> dict[str, str]:
    """Map the stems of the description's less common words to those words, in the order of the text."""
    found = WORD.findall(subject.description)
    rarities = bags(found, subject.language).weights
    telling: dict[str, str] = {}
    for word, rarity in zip(found, rarities, strict=True):
        if rarity >= TELLING_RARITY and word.isalpha() and fold(word) not in fold(subject.name):
            telling.setdefault(stem_of(word, subject.language), word)
    return telling


def _year(year: int) -> str:
    return f"{-year} BC" if year < 0 else str(year)


def _quoted(words: Iterable[str]) -> str:
    return _listed([f"“{word}”" for word in words])


def _listed(values: Iterable[str]) -> str:
    *others, last = list(dict.fromkeys(values))[:LISTED]
    return f"{', '.join(others)} and {last}" if others else last
