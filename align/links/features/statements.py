"""Evidence from what the article and the lead state, both read by the same code."""

import numpy as np

from align.arrays import SetComparison, Values
from align.links.batch import CandidateBatch, cached
from align.links.features.names import above
from align.links.sorts import PLACES
from align.links.subjects import Subject
from align.scoring.features import speaks_against, speaks_for
from ingest.wikipedia.keys import is_recent

NEAR_DEGREES, FAR_DEGREES = 0.5, 3.0
"""These bound differences of latitude. Longitudes are not compared, since the work's meridian is not yet known."""
LONGEST_LIFE = 90


@speaks_against()
def other_sort_of_thing(batch: CandidateBatch) -> Values:
    """Neither side uses the noun by which the other says what it is."""
    of_article, of_lead = batch.overlap("types", "description"), batch.overlap("description", "types")
    return 1.0 * ((of_article.division > 0) & (of_lead.page > 0) & (of_article.shared + of_lead.shared == 0))


@speaks_for()
def same_class_of_thing(batch: CandidateBatch) -> Values:
    return _sorts(batch).agree


@speaks_against(prior=0.5)
def other_class_of_thing(batch: CandidateBatch) -> Values:
    return _sorts(batch).conflict


@speaks_against(prior=1)
def other_class_of_place(batch: CandidateBatch) -> Values:
    """A river, an island, a town and a province often share a name and much of their description."""
    places = [[subject.sorts & PLACES for subject in side] for side in (batch.division_subjects, batch.page_subjects)]
    return batch.compare_sets(*places).conflict


@speaks_against()
def only_the_article_is_of_its_class(batch: CandidateBatch) -> Values:
    return batch.of_division([bool(subject.sorts) for subject in batch.division_subjects]) * (1 - _sorts(batch).agree)


@speaks_against()
def only_the_page_is_of_its_class(batch: CandidateBatch) -> Values:
    return batch.of_page([bool(subject.sorts) for subject in batch.page_subjects]) * (1 - _sorts(batch).agree)


@speaks_against()
def page_is_on_a_work(batch: CandidateBatch) -> Values:
    """A play or a painting has the name and the story of its hero."""
    return batch.of_page(["work" in subject.sorts for subject in batch.page_subjects]) * (1 - _sorts(batch).agree)


@speaks_for()
def same_field(batch: CandidateBatch) -> Values:
    return _fields(batch).agree


@speaks_against()
def other_field(batch: CandidateBatch) -> Values:
    return _fields(batch).conflict


@speaks_against()
def special_sense_against_the_general_page(batch: CandidateBatch) -> Values:
    has_field = batch.of_division([subject.field is not None for subject in batch.division_subjects])
    is_bare = batch.of_page([not subject.qualifier for subject in batch.page_subjects])
    return has_field * is_bare * (batch.overlap("qualifier", "opening").shared == 0)


@speaks_for()
def lies_in_the_same_place(batch: CandidateBatch) -> Values:
    return above(batch.similarity("place_sounds", "place_sounds"), 0.7)


@speaks_for()
def lead_names_where_it_lies(batch: CandidateBatch) -> Values:
    return np.log1p(batch.overlap("places", "opening").shared)


@speaks_for(prior=0.5)
def same_relatives(batch: CandidateBatch) -> Values:
    return np.log1p(batch.overlap("kin", "opening").shared + batch.overlap("opening", "kin").shared)


@speaks_for(prior=2)
def same_latitude(batch: CandidateBatch) -> Values:
    return 1.0 * (_degrees_apart(batch) <= NEAR_DEGREES)


@speaks_against(prior=2.5)
def other_latitude(batch: CandidateBatch) -> Values:
    return 1.0 * (_degrees_apart(batch) > FAR_DEGREES)


@speaks_for()
def years_fall_in_the_life(batch: CandidateBatch) -> Values:
    return 1.0 * (_years_from_the_life(batch) == 0)


@speaks_against(prior=1)
def years_fall_outside_the_life(batch: CandidateBatch) -> Values:
    return 1.0 * (_years_from_the_life(batch) > LONGEST_LIFE / 2)


@speaks_against()
def page_is_on_something_recent(batch: CandidateBatch) -> Values:
    return batch.of_page([is_recent(page.title, page.text) for page in batch.pages])


@cached
def _sorts(batch: CandidateBatch) -> SetComparison:
    sorts = [[subject.sorts for subject in side] for side in (batch.division_subjects, batch.page_subjects)]
    return batch.compare_sets(*sorts)


@cached
def _fields(batch: CandidateBatch) -> SetComparison:
    def lineage(subject: Subject) -> set[str]:
        return set(subject.field.lineage) if subject.field else set()

    return batch.compare_sets(list(map(lineage, batch.division_subjects)), list(map(lineage, batch.page_subjects)))


@cached
def _degrees_apart(batch: CandidateBatch) -> Values:
    """Old works often leave out whether it is north or south, so the sign is not compared."""
    printed = batch.of_division([subject.number("latitude") for subject in batch.division_subjects])
    pages = zip(batch.items, batch.page_subjects, strict=True)
    known = [item.coordinates[0] if item and item.coordinates else lead.number("latitude") for item, lead in pages]
    return np.abs(np.abs(printed) - np.abs(batch.of_page(known)))


@cached
def _years_from_the_life(batch: CandidateBatch) -> Values:
    """Measure how far the first year that the article mentions lies outside the life that the lead gives."""
    years = batch.of_division([next(iter(subject.facts.years), None) for subject in batch.division_subjects])
    died = batch.of_page([facts.died for facts in batch.page_facts])
    born = np.fmax(batch.of_page([facts.born for facts in batch.page_facts]), died - LONGEST_LIFE)
    return np.maximum(np.maximum(born - years, years - died), 0)
