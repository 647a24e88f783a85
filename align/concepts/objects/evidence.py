"""What speaks for a namesake, in log odds against the case that the work has no article on the thing meant."""

from collections.abc import Callable
from math import log

from align.concepts.objects.mentions import OF_PERSONS, Mention
from align.concepts.objects.namesakes import Match, Namesake
from align.concepts.objects.subjects import CONVERSE, Sort, Subject
from align.properties import CONTAINING, ON_WATERS, SCENES
from align.scoring.features import ROMAN_NUMERAL
from ingest.text.folding import bare_letters
from ingest.text.names import is_forename

Sign = Callable[[Mention, Subject], float]

RULED_OUT = -20.0
PLACE_MATCHES: dict[Match, float] = {
    "full name": 3,
    "short name": 1.5,
    "beginning": -0.5,
    "synonym": 1.5,
    "stub": 2,
    "spelling": 2,
}
PERSON_MATCHES: dict[Match, float] = {
    "full name": 2,
    "short name": 1,
    "beginning": 0,
    "synonym": 1,
    "stub": 1,
    "spelling": 0,
}
AS_WATER: dict[Sort, float] = {"water": 1, "place": -3, "unknown": -3}
AS_CONTAINER: dict[Sort, float] = {"land": 1, "place": 0, "town": -2, "water": -4, "unknown": -2, "thing": -6}
AS_SCENE: dict[Sort, float] = {"town": 0.5, "place": 0, "land": -1, "water": -5, "unknown": -2.5, "thing": -6}
AS_PERSON: dict[Sort, float] = {"person": 0, "figure": 0, "unknown": -1, "thing": -3, "place": -5}
UNDEFINED_SYNONYM = -3
USUAL_LENGTH = 300
WELL_KNOWN_LENGTH = 1000
"""A person with an article this long is named in more places than it cites."""
MAX_SHARED = 3
LONGEST_LIFE = 100
GENERATION = 12
"""A parent is older by at least so many years."""


def weigh(mention: Mention, namesake: Namesake) -> float:
    other = namesake.subject
    if mention.statement.property in OF_PERSONS:
        odds, signs = PERSON_MATCHES[namesake.match] + AS_PERSON.get(other.sort, RULED_OUT), SIGNS_OF_PERSONS
    else:
        odds, signs = PLACE_MATCHES[namesake.match] + _as_place(mention, other), SIGNS_OF_PLACES
    if odds < RULED_OUT / 2 or other.division is mention.subject.division:
        return RULED_OUT
    if namesake.match == "synonym" and not other.stated_kind and other.sort != "water":
        # Where no definition was read, what passes for a synonym is often a source or a people's land.
        odds += UNDEFINED_SYNONYM
    for sign in signs:
        odds += sign(mention, other)
    return odds


def _as_place(mention: Mention, other: Subject) -> float:
    property = mention.statement.property
    if property in ON_WATERS or mention.noun_sort == "water":
        return AS_WATER.get(other.sort, RULED_OUT)
    if other.sort == "water" and (mention.noun or mention.subject.is_island):
        return RULED_OUT if mention.noun else 0
    is_container = property in CONTAINING or mention.noun_sort == "land"
    return (AS_CONTAINER if is_container else AS_SCENE).get(other.sort, RULED_OUT)


def is_referred_to(mention: Mention, other: Subject) -> float:
    is_own = other.article.edition == mention.subject.article.edition
    return 2 if is_own and mention.referred_to == other.article.id else 0


def names_the_subject(mention: Mention, other: Subject) -> float:
    """Credit a text that speaks of the subject in turn, as a river's does of its towns."""
    names = mention.subject.division.names
    return 3 if names and names[-1] != mention.name and other.names(names[-1]) else 0


def is_prominent(mention: Mention, other: Subject) -> float:
    """Credit a long article, since a name that stands unexplained is a known one."""
    return 0.5 * log(max(other.division.end - other.division.start, USUAL_LENGTH / 3) / USUAL_LENGTH)


def has_the_noun(mention: Mention, other: Subject) -> float:
    """Take `the province of Antwerp` to mean the town only if the town's article treats of a province too."""
    if not mention.noun:
        return 0
    whole_name = mention.statement.value
    has_noun_in_name = whole_name != mention.name and whole_name in other.division.names[:1]
    if mention.noun in other.nouns or has_noun_in_name:
        return 3
    if other.names(mention.noun):
        return 1.5 if other.sort == "town" else 0
    return 0 if mention.noun_sort == other.sort else -1.5


def lies_in_the_same_land(mention: Mention, other: Subject) -> float:
    """Compare where the namesake lies with where the subject does, or with the words after the name."""
    own = [name for name in (*mention.subject.containers, mention.within) if name and name != mention.statement.value]
    if any(name in other.containers for name in own):
        return 3
    if any(other.names(name) for name in own):
        return 2
    return -2 if mention.statement.property in SCENES and mention.within and other.containers else 0


def lies_in_the_homeland(mention: Mention, other: Subject) -> float:
    """Take a French painter born at Vienne to be of the town in Isère."""
    return 2.5 if any(land in mention.usual_lands for land in other.containers) else 0


def is_only_a_part(mention: Mention, other: Subject) -> float:
    """Take `Austria` not to mean a province that is itself said to lie in Austria."""
    lies_in_namesake = other.sort == "land" and mention.name in other.containers
    return -4 if mention.statement.property in CONTAINING and lies_in_namesake else 0


def is_populous(mention: Mention, other: Subject) -> float:
    population = other.values.get("population")
    is_scene = mention.statement.property in SCENES
    return 0.5 * log(1 + float(population[0]) / 5000) if is_scene and population and other.sort != "land" else 0


def is_a_common_name(mention: Mention, other: Subject) -> float:
    """Ask for more evidence where many bear the name, as they do `Henry` and `Charles II`.

    Those who are known from scripture have no other name, so that `David` is all of it.
    """
    if mention.subject.citations and other.citations:
        return 0
    name = ROMAN_NUMERAL.sub("", mention.name).strip(" .")
    if " " in name or not is_forename(name, other.language):
        return 0
    return -2.5 if name == mention.name else -1.5


def states_the_converse(mention: Mention, other: Subject) -> float:
    converse = CONVERSE.get(mention.statement.property)
    names = mention.subject.division.names
    return 3 if any(converse in other.relatives.get(bare_letters(name), ()) for name in names) else 0


def shares_names(mention: Mention, other: Subject) -> float:
    shared = sum(other.names(name) for name in mention.subject.names_in_opening if name not in mention.name)
    return 0.7 * min(shared, MAX_SHARED)


def cites_the_same_source(mention: Mention, other: Subject) -> float:
    own, others = mention.subject.citations, other.citations
    if not (own and others):
        return 0
    if shared := own.keys() & others.keys():
        return 4.5 if any(own[chapter] & others[chapter] for chapter in shared) else 2.5
    return 0 if len(other.text) > WELL_KNOWN_LENGTH else -1


def has_the_gender(mention: Mention, other: Subject) -> float:
    gender = mention.subject.values.get("gender")
    return -3 if mention.statement.property == "spouse_of" and gender and gender == other.values.get("gender") else 0


def lived_at_the_time(mention: Mention, other: Subject) -> float:
    own, others = _lifetime(mention.subject), _lifetime(other)
    if not (own and others):
        return 0
    if own[0] > others[1] + 1 or others[0] > own[1] + 1:
        return -8
    births = mention.subject.values.get("born"), other.values.get("born")
    if births[0] and births[1]:
        older_by = int(births[0][0]) - int(births[1][0])
        direction = {"child_of": 1, "parent_of": -1}.get(mention.statement.property)
        if direction and direction * older_by < GENERATION:
            return -8
    return 2.5


def _lifetime(subject: Subject) -> tuple[int, int] | None:
    """Give the years between which the life fell, as wide as the text leaves them."""
    born, died = (subject.values.get(property) for property in ("born", "died"))
    if born:
        return int(born[0]), int(died[0]) if died else int(born[0]) + LONGEST_LIFE
    return (int(died[0]) - LONGEST_LIFE, int(died[0])) if died else None


SIGNS_OF_PLACES: tuple[Sign, ...] = (
    is_referred_to,
    names_the_subject,
    is_prominent,
    has_the_noun,
    lies_in_the_same_land,
    lies_in_the_homeland,
    is_only_a_part,
    is_populous,
)
SIGNS_OF_PERSONS: tuple[Sign, ...] = (
    is_referred_to,
    names_the_subject,
    is_prominent,
    is_a_common_name,
    states_the_converse,
    shares_names,
    cites_the_same_source,
    has_the_gender,
    lived_at_the_time,
)
