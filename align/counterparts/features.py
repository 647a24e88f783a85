"""Evidence from what two divisions say, and from the company that they stand in."""

import numpy as np
from rapidfuzz.fuzz import ratio

from align.arrays import Values
from align.counterparts.pairs import Pairs
from ingest.records import Division
from ingest.statements.facts import lives_differ as dates_conflict

VERBATIM = 160
"""Characters that are compared letter by letter. Fewer than half as many count for less."""


def shared_words(pairs: Pairs) -> Values:
    return np.log1p(pairs.openings.shared(pairs.earlier, pairs.openings, pairs.later)) / 2


def share_of_words(pairs: Pairs) -> Values:
    return 2 * np.sqrt(pairs.overlap)


def share_of_letters(pairs: Pairs) -> Values:
    """Runs of letters find a word in a compound, or through a misprint."""
    return 2 * np.sqrt(pairs.letter_overlap)


def same_start(pairs: Pairs) -> Values:
    def likeness(one: Division, other: Division) -> float:
        length = min(len(one.opening), len(other.opening), VERBATIM)
        alike = ratio(one.opening[:length].lower(), other.opening[:length].lower())
        return max(alike - 50, 0) / 25 * min(2 * length / VERBATIM, 1)

    return pairs.each(likeness)


def reprint(pairs: Pairs) -> Values:
    """Long texts so alike that a differing date or name is a misprint."""
    return (pairs.overlap > 0.6) * pairs.both(len(division.opening) > VERBATIM for division in pairs.divisions)


def one_is_a_stub(pairs: Pairs) -> Values:
    """So that little shared wording is no sign of a difference."""
    return 1 - pairs.described


def same_field(pairs: Pairs) -> Values:
    return pairs.same_field


def fields_differ(pairs: Pairs) -> Values:
    return (1 - pairs.same_field) * pairs.both(division.qualifier for division in pairs.divisions)


def same_years(pairs: Pairs) -> Values:
    return pairs.each(lambda one, other: min(len(set(one.facts.years).intersection(other.facts.years)), 2))


def lives_differ(pairs: Pairs) -> Values:
    return pairs.each(lambda one, other: dates_conflict(one.facts, other.facts))


def genders_differ(pairs: Pairs) -> Values:
    return pairs.each(lambda one, other: {one.facts.gender, other.facts.gender} == {"female", "male"})


def proper_name(pairs: Pairs) -> Values:
    """Persons and places have more namesakes, and more near names, than other things."""
    return 1 - pairs.both(kind not in {"person", "location"} for kind in pairs.kinds)


def kinds_differ(pairs: Pairs) -> Values:
    """A person or a place against anything else."""
    return (1 - pairs.meet([{kind} for kind in pairs.kinds])) * proper_name(pairs) * pairs.described


def person_against_place(pairs: Pairs) -> Values:
    """The one pair of kinds that is hardly ever misjudged, although the texts may share much, as Washington's do."""
    return kinds_differ(pairs) * pairs.both(kind in {"person", "location"} for kind in pairs.kinds)


def same_places(pairs: Pairs) -> Values:
    return np.maximum(_places_in_common(pairs), 0)


def places_differ(pairs: Pairs) -> Values:
    """Two places, of which neither text names a place that the other does."""
    return np.asarray((_places_in_common(pairs) == 0) * pairs.both(kind == "location" for kind in pairs.kinds))


def many_namesakes(pairs: Pairs) -> Values:
    return np.asarray(np.log(np.maximum(pairs.earlier_namesakes, pairs.later_namesakes)))


def behind_a_rival(pairs: Pairs) -> Values:
    return 2 * np.maximum(-pairs.lead, 0)


def ahead_of_rivals(pairs: Pairs) -> Values:
    """A clear lead makes up for the number of rivals."""
    return np.asarray(np.clip(pairs.lead / 0.3, 0, 1) * many_namesakes(pairs))


def both_words_in_one_edition(pairs: Pairs) -> Values:
    return np.asarray(pairs.contested.astype(float))


def _places_in_common(pairs: Pairs) -> Values:
    """The larger share of one's places that the other's text has too; -1 unless both name places."""

    def share(one: Division, other: Division) -> float:
        return sum(place[:5] in other.opening for place in one.facts.places) / len(one.facts.places)

    def larger(one: Division, other: Division) -> float:
        return max(share(one, other), share(other, one)) if one.facts.places and other.facts.places else -1

    return pairs.each(larger)
