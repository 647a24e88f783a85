"""Evidence from dates, places, kinds and prominence. Wikidata is believed before a page's wording."""

import numpy as np

from align.arrays import Values
from align.kinds.model import KINDS, kinds_of_pages, overruled
from align.links.batch import CandidateBatch
from align.scoring.features import speaks_against, speaks_for
from ingest.languages import pattern
from ingest.text.dates import DATE_TOLERANCE
from ingest.text.spelling import name_key

NEAR_YEARS = 2
PERSON, LOCATION, OBJECT = map(KINDS.index, ("person", "location", "object"))
DAY = r"(?<!\d)(\d\d?)(?:\.|st|nd|rd|th|er)? (?:of )?(@month)"


@speaks_for(prior=1.5)
def dates_of_life_agree(batch: CandidateBatch) -> Values:
    return np.asarray((_years_apart(batch) <= NEAR_YEARS).sum(axis=0), float)


@speaks_against(prior=3)
def dates_of_life_conflict(batch: CandidateBatch) -> Values:
    return np.asarray((_years_apart(batch) > DATE_TOLERANCE).sum(axis=0), float)


@speaks_against(prior=6)
def born_or_founded_after_the_edition(batch: CandidateBatch) -> Values:
    """With a margin, since a work in many volumes took years to appear."""
    return 1.0 * (_page_dates(batch)[0] > (batch.background.year or np.inf) + DATE_TOLERANCE)


@speaks_against(prior=1)
def lead_has_only_later_years(batch: CandidateBatch) -> Values:
    earliest = batch.of_page([min(facts.years, default=None) for facts in batch.page_facts])
    return 1.0 * (earliest > (batch.background.year or np.inf))


@speaks_for(prior=1)
def year_in_common(batch: CandidateBatch) -> Values:
    old = [set(division.facts.years) for division in batch.divisions]
    return batch.meet(old, [set(facts.years) for facts in batch.page_facts])[0]


@speaks_for(prior=1.5)
def day_in_common(batch: CandidateBatch) -> Values:
    """Of birth, of death, or of a feast."""
    return _days(batch)[0]


@speaks_against(prior=1)
def other_days(batch: CandidateBatch) -> Values:
    return _days(batch)[1]


@speaks_for(prior=0.5)
def place_or_name_in_common(batch: CandidateBatch) -> Values:
    def compare() -> Values:
        old = [{*division.facts.places, *division.facts.names} for division in batch.divisions]
        return batch.meet(old, [{*facts.places, *facts.names} for facts in batch.page_facts])[0]

    return batch.once(("names",), compare)


@speaks_against(prior=0.5)
def other_places(batch: CandidateBatch) -> Values:
    old = [set(division.facts.places) for division in batch.divisions]
    return batch.meet(old, [set(facts.places) for facts in batch.page_facts])[1]


@speaks_against()
def title_names_another_place(batch: CandidateBatch) -> Values:
    """As `Andover, Missouri` does for a town in Hampshire."""
    is_place = (_kinds(batch)[1] == LOCATION) | (batch.of_page([", " in page.title for page in batch.pages]) > 0)
    shared, _, qualifier = batch.overlap("description", "qualifier")
    return (is_place & (qualifier > 0) & (shared == 0)) * (1 - place_or_name_in_common.measure(batch) / 2)


@speaks_for()
def places_of_one_name(batch: CandidateBatch) -> Values:
    old, new = _kinds(batch)
    unrefuted = title_names_another_place.measure(batch) == 0
    return 1.0 * ((old == LOCATION) & (new == LOCATION) & (batch.likeness("full_key", "full_key") == 1) & unrefuted)


@speaks_against()
def person_of_a_single_name(batch: CandidateBatch) -> Values:
    """Many bore it, so the name alone says little."""
    return 1.0 * (_kinds(batch)[0] == PERSON) * batch.of_division([" " not in one.name for one in batch.old])


@speaks_against(prior=2)
def other_gender(batch: CandidateBatch) -> Values:
    old = [{division.facts.gender} - {None} for division in batch.divisions]
    sides = zip(batch.items, batch.page_facts, strict=True)
    return batch.meet(old, [{(item and item.gender) or facts.gender} - {None} for item, facts in sides])[1]


@speaks_against(prior=1)
def other_kind(batch: CandidateBatch) -> Values:
    """One side is a person or a location, and the other is not."""
    old, new = _kinds(batch)
    return 1.0 * ((np.abs(old - new) > 0) & (np.minimum(old, new) <= LOCATION))


@speaks_against(prior=3)
def person_against_place(batch: CandidateBatch) -> Values:
    old, new = _kinds(batch)
    return 1.0 * (((old == PERSON) & (new == LOCATION)) | ((old == LOCATION) & (new == PERSON)))


@speaks_against()
def object_against_abstraction(batch: CandidateBatch) -> Values:
    old, new = _kinds(batch)
    return 1.0 * ((old != new) & (np.minimum(old, new) == OBJECT))


@speaks_against(prior=0.6)
def namesake_is_more_prominent(batch: CandidateBatch) -> Values:
    """In powers of ten of the links that lead to each, up to three."""
    prominence = np.log10(1 + batch.of_page([page.prominence for page in batch.pages]))
    highest = np.zeros(len(batch.divisions))
    np.fmax.at(highest, batch.division, prominence * (batch.likeness("full_key", "keys") == 1))
    return np.clip(np.nan_to_num(highest[batch.division] - prominence), 0, 3)


def _page_dates(batch: CandidateBatch) -> Values:
    def read() -> Values:
        sides = list(zip(batch.items, batch.page_facts, strict=True))
        born = batch.of_page([(item and item.born) or facts.born for item, facts in sides])
        return np.stack([born, batch.of_page([(item and item.died) or facts.died for item, facts in sides])])

    return batch.once(("dates",), read)


def _years_apart(batch: CandidateBatch) -> Values:
    facts = [division.facts for division in batch.divisions]
    own = [batch.of_division([one.born for one in facts]), batch.of_division([one.died for one in facts])]
    return np.asarray(np.abs(own - _page_dates(batch)))


def _days(batch: CandidateBatch) -> tuple[Values, Values]:
    def read(text: str) -> set[tuple[str, str]]:
        """Two letters tell a month well enough, however it is abbreviated."""
        return {(day, name_key(month, batch.language)[:2]) for day, month, *_ in find(text)}

    def compare() -> tuple[Values, Values]:
        return batch.meet([read(one.opening) for one in batch.old], [read(one.opening) for one in batch.new])

    find = pattern(DAY, batch.language).findall
    return batch.once(("days",), compare)


def _kinds(batch: CandidateBatch) -> tuple[Values, Values]:
    """As places in `KINDS`. A stub, or a page without a lead, has none."""

    def judge() -> tuple[Values, Values]:
        own = batch.background.kinds
        old = [None if division.see else KINDS.index(own[division.key]) for division in batch.divisions]
        sides = zip(kinds_of_pages(batch.pages), batch.items, strict=True)
        new = [kind and KINDS.index(overruled(kind, item)) for kind, item in sides]
        return batch.of_division(old), batch.of_page(new)

    return batch.once(("kinds",), judge)
