"""Evidence from dates, places, kinds and prominence. Wikidata is believed before a page's wording."""

from typing import Any

import numpy as np

from align.arrays import SetComparison, Values
from align.kinds.classes import overruled
from align.kinds.model import KINDS
from align.links.batch import CandidateBatch, cached
from align.links.subjects import Subject
from align.scoring.features import speaks_against, speaks_for
from ingest.languages import pattern
from ingest.text.dates import DATE_TOLERANCE
from ingest.text.spelling import name_key

NEAR_YEARS = 2
WEIGHT_OF_A_FOUNDING = 0.2
"""Wikidata often dates a country or a commune from its present constitution, which says little of its age."""
PERSON, LOCATION, OBJECT = map(KINDS.index, ("person", "location", "object"))
DAY = r"(?<!\d)(\d\d?)(?:\.|st|nd|rd|th|er)? (?:of )?(@month)"


@speaks_for(prior=1.5)
def dates_of_life_agree(batch: CandidateBatch) -> Values:
    return np.sum([_years_apart(batch, event) <= NEAR_YEARS for event in ("born", "died")], axis=0, dtype=float)


@speaks_against(prior=3)
def dates_of_life_conflict(batch: CandidateBatch) -> Values:
    return np.sum([_years_apart(batch, event) > DATE_TOLERANCE for event in ("born", "died")], axis=0, dtype=float)


@speaks_against(prior=6)
def born_or_founded_after_the_edition(batch: CandidateBatch) -> Values:
    """There is a margin, since a work in many volumes took years to appear."""
    born = batch.of_page(_page_fact(batch, "born"))
    is_place = batch.of_page([bool(item and item.coordinates) for item in batch.items]) > 0
    is_later = born > batch.edition_year + DATE_TOLERANCE
    return np.where(is_place, WEIGHT_OF_A_FOUNDING * is_later, is_later)


@speaks_against(prior=1)
def lead_has_only_later_years(batch: CandidateBatch) -> Values:
    earliest = batch.of_page([min(facts.years, default=None) for facts in batch.page_facts])
    return 1.0 * (earliest > batch.edition_year)


@speaks_for(prior=1)
def year_in_common(batch: CandidateBatch) -> Values:
    years = [set(division.facts.years) for division in batch.divisions]
    return batch.compare_sets(years, [set(facts.years) for facts in batch.page_facts]).agree


@speaks_for(prior=1.5)
def day_in_common(batch: CandidateBatch) -> Values:
    """It may be a day of birth, of death, or of a feast."""
    return _days(batch).agree


@speaks_against(prior=1)
def other_days(batch: CandidateBatch) -> Values:
    return _days(batch).conflict


@speaks_for(prior=0.5)
@cached
def place_or_name_in_common(batch: CandidateBatch) -> Values:
    names = [{*division.facts.places, *division.facts.names} for division in batch.divisions]
    return batch.compare_sets(names, [{*facts.places, *facts.names} for facts in batch.page_facts]).agree


@speaks_against(prior=0.5)
def other_places(batch: CandidateBatch) -> Values:
    places = [set(division.facts.places) for division in batch.divisions]
    return batch.compare_sets(places, [set(facts.places) for facts in batch.page_facts]).conflict


@speaks_against()
def title_names_another_place(batch: CandidateBatch) -> Values:
    """`Andover, Missouri` is not the town in Hampshire."""
    is_place = (_page_kind(batch) == LOCATION) | (batch.of_page([", " in page.title for page in batch.pages]) > 0)
    shared, _, qualifier = batch.overlap("description", "qualifier")
    return (is_place & (qualifier > 0) & (shared == 0)) * (1 - place_or_name_in_common(batch) / 2)


@speaks_for()
def places_of_one_name(batch: CandidateBatch) -> Values:
    kind, page_kind = _division_kind(batch), _page_kind(batch)
    same_name = batch.similarity("full_key", "full_key") == 1
    return 1.0 * ((kind == LOCATION) & (page_kind == LOCATION) & same_name & (title_names_another_place(batch) == 0))


@speaks_against()
def person_of_a_single_name(batch: CandidateBatch) -> Values:
    """Many bore it, so the name alone says little."""
    is_single = batch.of_division([" " not in subject.name for subject in batch.division_subjects])
    return is_single * (_division_kind(batch) == PERSON)


@speaks_against(prior=2)
def other_gender(batch: CandidateBatch) -> Values:
    genders = [{division.facts.gender} - {None} for division in batch.divisions]
    return batch.compare_sets(genders, [{gender} - {None} for gender in _page_fact(batch, "gender")]).conflict


@speaks_against(prior=1)
def other_kind(batch: CandidateBatch) -> Values:
    """One side is a person or a location, and the other is not."""
    kind, page_kind = _division_kind(batch), _page_kind(batch)
    return 1.0 * ((np.abs(kind - page_kind) > 0) & (np.minimum(kind, page_kind) <= LOCATION))


@speaks_against(prior=3)
def person_against_place(batch: CandidateBatch) -> Values:
    kind, page_kind = _division_kind(batch), _page_kind(batch)
    return 1.0 * ((kind != page_kind) & (np.maximum(kind, page_kind) == LOCATION))


@speaks_against()
def object_against_abstraction(batch: CandidateBatch) -> Values:
    kind, page_kind = _division_kind(batch), _page_kind(batch)
    return 1.0 * ((kind != page_kind) & (np.minimum(kind, page_kind) == OBJECT))


@speaks_against(prior=0.6)
def namesake_is_more_prominent(batch: CandidateBatch) -> Values:
    """The gap is in powers of ten of the links that lead to each page, up to three."""
    prominence = np.log10(1 + batch.of_page([page.prominence for page in batch.pages]))
    highest = np.zeros(len(batch.divisions))
    np.fmax.at(highest, batch.division, prominence * (batch.similarity("full_key", "keys") == 1))
    return np.clip(np.nan_to_num(highest[batch.division] - prominence), 0, 3)


@cached
def _page_fact(batch: CandidateBatch, name: str) -> list[Any]:
    pages = zip(batch.items, batch.page_facts, strict=True)
    return [(item and getattr(item, name)) or getattr(facts, name) for item, facts in pages]


def _years_apart(batch: CandidateBatch, event: str) -> Values:
    years = batch.of_division([getattr(division.facts, event) for division in batch.divisions])
    return np.abs(years - batch.of_page(_page_fact(batch, event)))


@cached
def _days(batch: CandidateBatch) -> SetComparison:
    find_days = pattern(DAY, batch.language).findall

    def days_in(subject: Subject) -> set[tuple[str, str]]:
        """Two letters tell a month well enough, however it is abbreviated."""
        return {(day, name_key(month, batch.language)[:2]) for day, month, *_ in find_days(subject.opening)}

    return batch.compare_sets(list(map(days_in, batch.division_subjects)), list(map(days_in, batch.page_subjects)))


@cached
def _division_kind(batch: CandidateBatch) -> Values:
    """Give each row's kind as its position in `KINDS`. A stub has none."""
    divisions = zip(batch.divisions, batch.kinds, strict=True)
    return batch.of_division([None if division.see else KINDS.index(kind) for division, kind in divisions])


@cached
def _page_kind(batch: CandidateBatch) -> Values:
    pages = zip(batch.kind_model.predict_pages(batch.pages), batch.items, strict=True)
    return batch.of_page([kind and KINDS.index(overruled(kind, item)) for kind, item in pages])
