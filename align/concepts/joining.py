"""Merges the groups of counterparts, the surest pair first, unless that would join two distinct things."""

from collections.abc import Mapping, Sequence
from itertools import product

from align.concepts.groups import Group, Groups
from align.concepts.members import Member
from align.records import SAME_FROM, Counterpart
from ingest.records import DivisionKey, Facts
from ingest.statements.facts import lives_differ


def join_counterparts(
    counterparts: Sequence[Counterpart],
    divisions: Mapping[DivisionKey, Member],
    groups: Groups,
    by_person: Sequence[Counterpart],
) -> list[Counterpart]:
    """Merge the groups, and return the counterparts that lie within one or record reuse."""
    likely = [pair for pair in counterparts if pair.confidence >= SAME_FROM]
    matched = {(pair.earlier, pair.later) for pair in likely}
    for pair in sorted(likely, key=lambda pair: (-pair.confidence, pair.earlier, pair.later)):
        one, other = groups.of(pair.earlier), groups.of(pair.later)
        if one is not other and _may_merge(one, other, divisions, matched):
            groups.join(one, other)
    decided = {(pair.earlier, pair.later) for pair in by_person}
    return [
        pair
        for pair in counterparts
        if pair.reuse or (pair.confidence >= SAME_FROM and groups.of(pair.earlier) is groups.of(pair.later))
        if (pair.earlier, pair.later) not in decided
    ]


def _may_merge(
    one: Group, other: Group, divisions: Mapping[DivisionKey, Member], matched: set[tuple[DivisionKey, DivisionKey]]
) -> bool:
    """Tell whether no two members are distinct. A pair that the matcher joined, such as a reprint, is not.

    A reprint is matched with its nearest source only. So dates part no groups if the matcher joined two members with
    those very dates, or if one group holds both already.
    """
    life = {key: (divisions[key].born, divisions[key].died) for key in (*one.members, *other.members)}
    in_both = {life[key] for key in one.members} & {life[key] for key in other.members}
    misprinted, unmatched = set(), set()
    for a, b in product(one.members, other.members):
        is_matched = (a, b) in matched or (b, a) in matched
        if a.edition == b.edition:
            if not is_matched and _are_distinct(divisions[a], divisions[b]):
                return False
        elif is_matched:
            misprinted.add((life[a], life[b]))
        elif life[a] not in in_both and life[b] not in in_both:
            unmatched.add((life[a], life[b]))
    return not any(lives_differ(Facts(*first), Facts(*second)) for first, second in unmatched - misprinted)


def _are_distinct(one: Member, other: Member) -> bool:
    """An edition treats a thing once, apart from stubs under its other names."""
    return one.word == other.word or not (one.is_stub or other.is_stub)
