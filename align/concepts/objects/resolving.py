"""Gives each name in a statement the concept that it means, or leaves it a name."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import exp

from align.concepts.objects.evidence import weigh
from align.concepts.objects.mentions import OF_PERSONS, OF_PLACES, Mention, read_mention
from align.concepts.objects.namesakes import Namesake, Namesakes
from align.concepts.objects.subjects import Subject
from align.properties import CONTAINING
from align.records import Concept, Kind, StatementKey, StatementObject
from ingest.languages import primary
from ingest.records import Article, DivisionKey

NAMING = OF_PLACES | OF_PERSONS
MIN_PROBABILITY = 0.75
MIN_BIRTHS = 2


def find_objects(
    articles: Sequence[Article], concepts: Iterable[Concept], kinds: Mapping[DivisionKey, Kind]
) -> Iterator[StatementObject]:
    concept_of = {key: concept for concept in concepts for key in concept.divisions}
    by_language: dict[str, list[Article]] = defaultdict(list)
    for article in articles:
        by_language[primary(article.language)].append(article)
    for language, own in by_language.items():
        namesakes = Namesakes(own, kinds, language)
        mentions = list(_mentions(own, namesakes))
        _note_homelands(mentions, namesakes)
        for mention in mentions:
            if meant := _resolve(mention, namesakes, concept_of):
                statement = mention.statement
                key = StatementKey(mention.subject.division.key, statement.property, statement.value)
                container = meant.division.key if _leads_on(mention, meant) else None
                yield StatementObject(key, concept_of[meant.division.key], container)


def _mentions(articles: Iterable[Article], namesakes: Namesakes) -> Iterator[Mention]:
    for article in articles:
        for division in article.divisions:
            for statement in division.statements:
                if statement.property in NAMING:
                    yield read_mention(namesakes.subject(article, division), statement)


def _note_homelands(mentions: Iterable[Mention], namesakes: Namesakes) -> None:
    """Learn from the birthplaces without namesakes which lands go with `Spanish` or `français`."""
    births = [one for one in mentions if one.statement.property == "born_in" and one.subject.nationality]
    nationalities: dict[str, Counter[str | None]] = defaultdict(Counter)
    for mention in births:
        bearers = namesakes.find(mention.name).get(mention.subject.article.edition, ())
        for land in bearers[0].subject.containers if len(bearers) == 1 else ():
            nationalities[land][mention.subject.nationality] += 1
    homelands: dict[str | None, set[str]] = defaultdict(set)
    for land, counts in nationalities.items():
        ((nationality, count),) = counts.most_common(1)
        if count >= MIN_BIRTHS and 2 * count > counts.total():
            homelands[nationality].add(land)
    for mention in births:
        mention.usual_lands = homelands[mention.subject.nationality]


def _resolve(mention: Mention, namesakes: Namesakes, concept_of: Mapping[DivisionKey, Concept]) -> Subject | None:
    """Choose among the edition's own articles or, if none of those is likelier than not, among the other editions'."""
    edition = mention.subject.article.edition
    found = [namesakes.find(name) for name in dict.fromkeys((str(mention.statement.value), mention.name))]
    odds = _odds(mention, [one for by_edition in found for one in by_edition.get(edition, ())], concept_of)
    if not odds or max(odds.values()) <= 1:
        others = [one for by_edition in found for name, own in by_edition.items() if name != edition for one in own]
        odds = _odds(mention, others, concept_of)
    if not odds:
        return None
    best = max(odds, key=odds.__getitem__)
    return best if odds[best] / (1 + sum(odds.values())) >= MIN_PROBABILITY else None


def _odds(
    mention: Mention, namesakes: Iterable[Namesake], concept_of: Mapping[DivisionKey, Concept]
) -> dict[Subject, float]:
    """Give the odds of each concept's likeliest division. Nothing lies in itself, or is its own child."""
    own_concept = concept_of[mention.subject.division.key]
    best: dict[DivisionKey, tuple[Subject, float]] = {}
    for namesake in namesakes:
        concept = concept_of[namesake.subject.division.key]
        if concept is not own_concept:
            odds, first = exp(weigh(mention, namesake)), concept.divisions[0]
            if first not in best or odds > best[first][1]:
                best[first] = namesake.subject, odds
    return dict(best.values())


def _leads_on(mention: Mention, meant: Subject) -> bool:
    """Tell whether what lies in this place lies in its containers too. What is in a town's district need not."""
    if mention.statement.property not in CONTAINING or meant.article.edition != mention.subject.article.edition:
        return False
    if mention.is_part_of_it:
        return False
    is_area = meant.sort == "land" or (meant.sort == "place" and mention.noun_sort != "land")
    return is_area and bool(meant.containers)
