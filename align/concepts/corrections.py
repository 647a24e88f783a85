"""A person's decisions, applied before anything else so that they always win."""

import logging
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from align.concepts.groups import NO_MATCH, Groups
from align.records import Counterpart, Link
from ingest.languages import primary
from ingest.records import Article, DivisionKey, Target
from ingest.tables.corrections import Correction, DivisionRef
from ingest.tables.sssom import division_curie
from ingest.text.spelling import name_key

log = logging.getLogger(__name__)

CompleteTarget = Callable[[Target], Target]
"""Gives a page its item, or an item its page; returns the target unchanged if it knows neither."""


def apply_corrections(
    corrections: Sequence[Correction],
    articles: Mapping[DivisionKey, Article],
    links: Mapping[DivisionKey, Link],
    groups: Groups,
    complete: CompleteTarget | None,
) -> tuple[dict[DivisionKey, Link], list[Counterpart]]:
    """Bind the groups to the decisions, and return the links and counterparts that are now a person's.

    Rows apply from the last to the first, so that of two that contradict each other the newer holds.
    """
    known = _known_targets(links) if corrections else {}
    decided: dict[DivisionKey, Link] = {}
    counterparts = []
    for correction in reversed(corrections):
        key, other, named = correction.subject.key, correction.other, correction.target
        if cause := _mismatch(correction.subject, articles) or (other and _mismatch(other, articles)):
            log.warning("%s: not applied, since %s", correction.place or "A correction", cause)
            continue
        target = NO_MATCH
        if named:
            target = Target(named.language or primary(articles[key].language), named.title, named.qid)
            target = known.get(target) or (complete(target) if complete else target)
        if not _bind(correction, target, groups):
            log.warning("%s: not applied, since it contradicts a later row", correction.place or "A correction")
        elif other and correction.decision == "same as":
            counterparts.append(Counterpart(key, other.key, 1.0, by_person=True))
        elif correction.decision in {"right", "no match"}:
            link = links.get(key) or Link(key, None, "person", 1.0)
            decided[key] = replace(link, target=target if named else None, method="person", confidence=1.0, via=None)
    return decided, counterparts


def repeats(correction: Correction, link: Link | None) -> bool:
    """Whether a row says just what the link does."""
    target = link.target if link else None
    if correction.decision == "no match":
        return target is None
    return bool(correction.target and correction.target.denotes(target))


def _bind(correction: Correction, target: Target, groups: Groups) -> bool:
    key, other = correction.subject.key, correction.other
    if correction.decision in {"wrong", "different from"}:
        return groups.keep_apart(key, other.key if other else target)
    return groups.join(groups.of(key), groups.of(other.key)) if other else groups.link(key, target)


def _mismatch(cited: DivisionRef, articles: Mapping[DivisionKey, Article]) -> str | None:
    if not (article := articles.get(cited.key._replace(number=1))):
        return f"edition {cited.key.edition!r} has no article {cited.key.entry!r} in this build"
    if cited.key not in articles:
        return f"{article.headword!r} has no division {cited.key.number}"
    if cited.headword and name_key(cited.headword, article.language) != name_key(article.headword, article.language):
        return f"{division_curie(cited.key)} is {article.headword!r}, not {cited.headword!r}"
    return None


def _known_targets(links: Mapping[DivisionKey, Link]) -> dict[Target, Target]:
    """Every page that the linker weighed, under its bare item and under its bare title."""
    targets = dict.fromkeys(rated.target for link in links.values() for rated in link.candidates)
    targets.update(dict.fromkeys(link.target for link in links.values() if link.target))
    return {name: target for target in targets for name in (target._replace(title=None), target._replace(qid=None))}
