"""Evidence from dates, places, kinds and prominence. Wikidata is believed before a page's wording."""

import numpy as np

from align.links.choices import Choices
from align.links.features.feature import speaks_against, speaks_for
from align.links.kinds import KINDS, kinds_of_pages, overruled
from align.links.subjects import key
from align.wording import Values
from ingest.languages import pattern

NEAR_YEARS, FAR_YEARS = 2, 12
PERSON, LOCATION, OBJECT = map(KINDS.index, ("person", "location", "object"))
DAY = r"(?<!\d)(\d\d?)(?:\.|st|nd|rd|th|er)? (?:of )?(@month)"


@speaks_for(prior=1.5)
def dates_of_life_agree(choices: Choices) -> Values:
    return np.asarray((_years_apart(choices) <= NEAR_YEARS).sum(axis=0), float)


@speaks_against(prior=3)
def dates_of_life_conflict(choices: Choices) -> Values:
    return np.asarray((_years_apart(choices) > FAR_YEARS).sum(axis=0), float)


@speaks_against(prior=6)
def born_or_founded_after_the_edition(choices: Choices) -> Values:
    """With a margin, since a work in many volumes took years to appear."""
    return 1.0 * (_page_dates(choices)[0] > (choices.background.year or np.inf) + FAR_YEARS)


@speaks_against(prior=1)
def lead_has_only_later_years(choices: Choices) -> Values:
    earliest = choices.of_page([min(facts.years, default=None) for facts in choices.page_facts])
    return 1.0 * (earliest > (choices.background.year or np.inf))


@speaks_for(prior=1)
def year_in_common(choices: Choices) -> Values:
    old = [set(division.facts.years) for division in choices.divisions]
    return choices.meet(old, [set(facts.years) for facts in choices.page_facts])[0]


@speaks_for(prior=1.5)
def day_in_common(choices: Choices) -> Values:
    """Of birth, of death, or of a feast."""
    return _days(choices)[0]


@speaks_against(prior=1)
def other_days(choices: Choices) -> Values:
    return _days(choices)[1]


@speaks_for(prior=0.5)
def place_or_name_in_common(choices: Choices) -> Values:
    def compare() -> Values:
        old = [{*division.facts.places, *division.facts.names} for division in choices.divisions]
        return choices.meet(old, [{*facts.places, *facts.names} for facts in choices.page_facts])[0]

    return choices.once(("names",), compare)


@speaks_against(prior=0.5)
def other_places(choices: Choices) -> Values:
    old = [set(division.facts.places) for division in choices.divisions]
    return choices.meet(old, [set(facts.places) for facts in choices.page_facts])[1]


@speaks_against()
def title_names_another_place(choices: Choices) -> Values:
    """As `Andover, Missouri` does for a town in Hampshire."""
    is_place = (_kinds(choices)[1] == LOCATION) | (choices.of_page([", " in page.title for page in choices.pages]) > 0)
    shared, _, qualifier = choices.overlap("description", "qualifier")
    return (is_place & (qualifier > 0) & (shared == 0)) * (1 - place_or_name_in_common.measure(choices) / 2)


@speaks_for()
def places_of_one_name(choices: Choices) -> Values:
    old, new = _kinds(choices)
    unrefuted = title_names_another_place.measure(choices) == 0
    return 1.0 * ((old == LOCATION) & (new == LOCATION) & (choices.likeness("full_key", "full_key") == 1) & unrefuted)


@speaks_against()
def person_of_a_single_name(choices: Choices) -> Values:
    """Many bore it, so the name alone says little."""
    return 1.0 * (_kinds(choices)[0] == PERSON) * choices.of_division([" " not in one.name for one in choices.old])


@speaks_against(prior=2)
def other_gender(choices: Choices) -> Values:
    old = [{division.facts.gender} - {None} for division in choices.divisions]
    sides = zip(choices.items, choices.page_facts, strict=True)
    return choices.meet(old, [{(item and item.gender) or facts.gender} - {None} for item, facts in sides])[1]


@speaks_against(prior=1)
def other_kind(choices: Choices) -> Values:
    """One side is a person or a location, and the other is not."""
    old, new = _kinds(choices)
    return 1.0 * ((np.abs(old - new) > 0) & (np.minimum(old, new) <= LOCATION))


@speaks_against(prior=3)
def person_against_place(choices: Choices) -> Values:
    old, new = _kinds(choices)
    return 1.0 * (((old == PERSON) & (new == LOCATION)) | ((old == LOCATION) & (new == PERSON)))


@speaks_against()
def object_against_abstraction(choices: Choices) -> Values:
    old, new = _kinds(choices)
    return 1.0 * ((old != new) & (np.minimum(old, new) == OBJECT))


@speaks_against(prior=0.6)
def namesake_is_more_prominent(choices: Choices) -> Values:
    """In powers of ten of the links that lead to each, up to three."""
    prominence = np.log10(1 + choices.of_page([page.prominence for page in choices.pages]))
    highest = np.zeros(len(choices.divisions))
    np.fmax.at(highest, choices.division, prominence * (choices.likeness("full_key", "keys") == 1))
    return np.clip(np.nan_to_num(highest[choices.division] - prominence), 0, 3)


def _page_dates(choices: Choices) -> Values:
    def read() -> Values:
        sides = list(zip(choices.items, choices.page_facts, strict=True))
        born = choices.of_page([(item and item.born) or facts.born for item, facts in sides])
        return np.stack([born, choices.of_page([(item and item.died) or facts.died for item, facts in sides])])

    return choices.once(("dates",), read)


def _years_apart(choices: Choices) -> Values:
    facts = [division.facts for division in choices.divisions]
    own = [choices.of_division([one.born for one in facts]), choices.of_division([one.died for one in facts])]
    return np.asarray(np.abs(own - _page_dates(choices)))


def _days(choices: Choices) -> tuple[Values, Values]:
    def read(text: str) -> set[tuple[str, str]]:
        """Two letters tell a month well enough, however it is abbreviated."""
        return {(day, key(month, choices.language)[:2]) for day, month, *_ in find(text)}

    def compare() -> tuple[Values, Values]:
        return choices.meet([read(one.opening) for one in choices.old], [read(one.opening) for one in choices.new])

    find = pattern(DAY, choices.language).findall
    return choices.once(("days",), compare)


def _kinds(choices: Choices) -> tuple[Values, Values]:
    """As places in `KINDS`. A stub, or a page without a lead, has none."""

    def judge() -> tuple[Values, Values]:
        own = choices.background.kinds
        old = [None if division.see else KINDS.index(own[division.key]) for division in choices.divisions]
        sides = zip(kinds_of_pages(choices.pages), choices.items, strict=True)
        new = [kind and KINDS.index(overruled(kind, item)) for kind, item in sides]
        return choices.of_division(old), choices.of_page(new)

    return choices.once(("kinds",), judge)
