"""Concepts: divisions joined by a person's decisions, then by their links, then by their counterparts."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from align.concepts.groups import NO_MATCH, Groups
from align.concepts.joining import join_counterparts
from align.concepts.members import Member, member_of
from align.records import Concept, Counterpart, Link
from ingest.records import Article, DivisionKey, Target
from ingest.tables.corrections import SETTLING, Correction

FOLLOW_FROM = 0.8
"""The least confidence with which a division takes over a counterpart's link."""


Merged = tuple[tuple[Link, ...], tuple[Counterpart, ...], tuple[Concept, ...]]


def merge_concepts(
    article_of: Mapping[DivisionKey, Article],
    links: Sequence[Link],
    counterparts: Sequence[Counterpart],
    corrections: Sequence[Correction] = (),
) -> Merged:
    """Return the links and counterparts that hold in the end, and the concepts. `article_of` is in time order.

    `links` has one link a division, or none at all. The `corrections` are those that hold, from `rulings.rule_on`.
    """
    divisions = {key: member_of(article.division(key)) for key, article in article_of.items()}
    return merge_members(divisions, links, counterparts, corrections)


def merge_members(
    divisions: Mapping[DivisionKey, Member],
    links: Sequence[Link],
    counterparts: Sequence[Counterpart],
    corrections: Sequence[Correction],
) -> Merged:
    """Merge divisions that are in time order.

    Only links, counterparts and decisions carry an effect from one division to another. So any part of a graph that
    none of them leads out of can be merged alone, with the same result.
    """
    editions = dict.fromkeys(key.edition for key in divisions)
    rank = {edition: number for number, edition in enumerate(editions)}
    given = {link.division: link for link in links}
    link_of = {key: given[key] for key in divisions if key in given}
    groups = Groups()
    joined = [_in_order(pair, rank) for pair in _apply(corrections, link_of, groups)]
    _join_links(link_of, groups)
    joined += join_counterparts(counterparts, divisions, groups, joined)
    _follow_counterparts(link_of, joined, groups)
    final_links = tuple(link_of[key] for key in divisions if key in link_of)
    return final_links, tuple(joined), _concepts(divisions, groups)


def _apply(corrections: Sequence[Correction], links: dict[DivisionKey, Link], groups: Groups) -> list[Counterpart]:
    """Impose the decisions before anything else, so that they always win. Return the pairs that a person joined."""
    pairs = {}
    for correction in corrections:
        key, other = correction.subject.key, correction.other
        groups.bind(correction)
        if other and correction.decision == "same as":
            pairs[frozenset((key, other.key))] = Counterpart(key, other.key, 1.0, by_person=True)
        elif correction.decision in SETTLING:
            link = links.get(key) or Link(key, None, "person", 1.0)
            links[key] = replace(link, target=correction.target, method="person", confidence=1.0, via=None)
    return list(pairs.values())


def _in_order(pair: Counterpart, rank: Mapping[str, int]) -> Counterpart:
    earlier, later = sorted((pair.earlier, pair.later), key=lambda key: (rank[key.edition], key))
    return replace(pair, earlier=earlier, later=later)


def _join_links(links: dict[DivisionKey, Link], groups: Groups) -> None:
    """Group the divisions by their links. Where a person forbids two links together, the less confident gives way."""
    for link in sorted((link for link in links.values() if link.target), key=lambda link: -link.confidence):
        if link.target and not groups.link(link.division, link.target):
            rivals = [candidate.confidence for candidate in link.candidates if candidate.target != link.target]
            confidence = 1 - max(rivals, default=0)
            links[link.division] = replace(link, target=None, method="person", confidence=confidence, via=None)


def _follow_counterparts(links: dict[DivisionKey, Link], joined: Sequence[Counterpart], groups: Groups) -> None:
    """Pass links on to the unlinked divisions of their concept, losing confidence at each step."""
    neighbours = defaultdict(list)
    for pair in joined:
        group = groups.of(pair.earlier)
        if group.target and group is groups.of(pair.later):
            neighbours[pair.earlier].append((pair.later, pair))
            neighbours[pair.later].append((pair.earlier, pair))
    linked = {key for key in neighbours if key in links and links[key].target}
    sources = [key for key in neighbours if key in linked]
    for source in sources:
        for key, pair in neighbours[source]:
            offered, current = links[source], links.get(key)
            confidence = offered.confidence * pair.confidence
            if key in linked or (current and current.target and current.confidence >= confidence):
                continue
            may_follow = current and confidence >= FOLLOW_FROM and not _has_refused(current, offered.target)
            if pair.by_person or may_follow:
                method = "person" if pair.by_person and offered.method == "person" else "counterpart"
                candidates = current.candidates if current else ()
                links[key] = Link(key, offered.target, method, confidence, candidates, via=source)
                sources.append(key)


def _has_refused(link: Link, target: Target | None) -> bool:
    """A counterpart adds pages that the linker could not find; it does not overrule the linker, or a person."""
    return link.method == "person" or any(candidate.target == target for candidate in link.candidates)


def _concepts(divisions: Mapping[DivisionKey, Member], groups: Groups) -> tuple[Concept, ...]:
    members: dict[object, list[DivisionKey]] = defaultdict(list)
    for key in divisions:
        members[groups.by_member.get(key, key)].append(key)
    concepts = []
    for keys in members.values():
        group = groups.by_member.get(keys[0])
        target = group.target if group and group.target != NO_MATCH else None
        concepts.append(Concept(_label(target, [divisions[key] for key in keys]), tuple(keys), target))
    return tuple(concepts)


def _label(target: Target | None, divisions: Sequence[Member]) -> str:
    if target and target.title:
        return target.title
    return next((division for division in reversed(divisions) if not division.refers), divisions[-1]).name
