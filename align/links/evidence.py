"""What counted for and against a link, by topic. Many features measure one thing, and a reader wants it said once."""

from typing import Any, Literal, get_args

import numpy as np

from align.arrays import Values
from align.links.features import FEATURES, RIVALRY, facts, meanings, names, sounds, statements, texts
from align.links.model import Scorer
from align.records import Evidence
from align.scoring.features import Feature, features_in

Topic = Literal[
    "wording",
    "name",
    "number",
    "namesakes",
    "sort",
    "field",
    "place",
    "latitude",
    "dates",
    "age",
    "gender",
    "relatives",
    "length",
]
TOPICS: tuple[Topic, ...] = get_args(Topic)

MAX_EVIDENCE = 8
LEAST_EVIDENCE = 0.25
HOMOGRAPHS = "homographs claim the page"

_MEMBERS: dict[Topic, tuple[Feature[Any], ...]] = {
    "wording": features_in(texts, meanings),
    "name": (*features_in(names, sounds), meanings.title_means_the_headword, facts.person_of_a_single_name),
    "number": (names.same_regnal_number, names.other_regnal_number),
    "namesakes": (
        names.main_meaning_of_the_name,
        names.only_other_pages_bear_the_name,
        texts.several_pages_may_be_meant,
        facts.namesake_is_more_prominent,
    ),
    "sort": (
        facts.other_kind,
        facts.person_against_place,
        facts.object_against_abstraction,
        meanings.like_sort_of_thing,
        meanings.unlike_sort_of_thing,
        statements.other_sort_of_thing,
        statements.same_class_of_thing,
        statements.other_class_of_thing,
        statements.other_class_of_place,
        statements.only_the_article_is_of_its_class,
        statements.only_the_page_is_of_its_class,
        statements.page_is_on_a_work,
    ),
    "field": (
        meanings.lead_is_outside_the_field_of_the_article,
        statements.same_field,
        statements.other_field,
        statements.special_sense_against_the_general_page,
    ),
    "place": (
        facts.place_or_name_in_common,
        facts.other_places,
        facts.title_names_another_place,
        facts.places_of_one_name,
        meanings.same_part_of_the_world,
        meanings.other_part_of_the_world,
        statements.lies_in_the_same_place,
        statements.lead_names_where_it_lies,
    ),
    "latitude": (statements.same_latitude, statements.other_latitude),
    "dates": (
        facts.dates_of_life_agree,
        facts.dates_of_life_conflict,
        facts.year_in_common,
        facts.day_in_common,
        facts.other_days,
        statements.years_fall_in_the_life,
        statements.years_fall_outside_the_life,
    ),
    "age": (
        facts.born_or_founded_after_the_edition,
        facts.lead_has_only_later_years,
        statements.page_is_on_something_recent,
    ),
    "gender": (facts.other_gender,),
    "relatives": (statements.same_relatives,),
    "length": (texts.long_article_under_the_same_title,),
}
"""A feature that is listed twice belongs to the later topic."""
_LACKS: dict[Topic, str] = {topic: f"little agreement in {topic}" for topic in ("wording", "name")}
"""Here it counts against a page to have less than most candidates. Elsewhere, saying nothing is no objection."""

TOPIC_OF: dict[str, Topic] = {feature.name: topic for topic, members in _MEMBERS.items() for feature in members}
TOPIC_OF |= {lack: topic for topic, lack in _LACKS.items()}


def evidence_of(features: Values, scorer: Scorer) -> list[tuple[Evidence, ...]]:
    """Weigh each topic for each row, and name it by its strongest feature that points the same way.

    The first pass is a plain sum, so its terms can be read as reasons. The second adds what homographs cost.
    """
    terms = features[:, : len(FEATURES)] * scorer.first.inputs[:, 0]
    typical_terms = scorer.first.means * scorer.first.inputs[:, 0]
    topics = [_weigh(topic, terms, typical_terms) for topic in _LACKS]
    # An objection is kept apart, so that a likeness on the same topic does not hide it.
    sides = np.maximum(terms, 0), np.minimum(terms, 0)
    topics += [_weigh(topic, side, typical_terms) for topic in TOPICS if topic not in _LACKS for side in sides]
    unopposed = features * [feature.sign > 0 or feature not in RIVALRY for feature in FEATURES + RIVALRY]
    cost_of_homographs = scorer.second.scores(features) - scorer.second.scores(unopposed)
    topics.append([Evidence(HOMOGRAPHS, cost) for cost in cost_of_homographs.round(2).tolist()])
    telling = ([one for one in row if abs(one.weight) >= LEAST_EVIDENCE] for row in zip(*topics, strict=True))
    return [tuple(sorted(row, key=lambda one: -abs(one.weight))[:MAX_EVIDENCE]) for row in telling]


def _weigh(topic: Topic, terms: Values, typical_terms: Values) -> list[Evidence]:
    columns = [column for column, feature in enumerate(FEATURES) if TOPIC_OF[feature.name] == topic]
    own = terms[:, columns]
    weights = own.sum(axis=1) - (typical_terms[columns].sum() if topic in _LACKS else 0)
    pointing = own * np.sign(weights)[:, None]
    labels = np.array([FEATURES[column].name for column in columns])[pointing.argmax(axis=1)]
    is_named = pointing.max(axis=1) > 0
    labels = np.where(is_named, labels, _LACKS.get(topic, ""))
    return list(map(Evidence, labels.tolist(), (weights * (is_named | (weights < 0))).round(2).tolist()))
