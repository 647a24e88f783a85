"""What other editions chose. Articles on one thing pool their odds for the pages that they both weighed."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from operator import attrgetter

from align.links.evidence import LEAST_EVIDENCE
from align.links.linker import link_among
from align.records import SAME_FROM, Candidate, Counterpart, Evidence, Link
from ingest.records import Article, DivisionKey, Target

STUB_WEIGHT = 0.25
"""A stub has little but its name to go by."""
MIN_CONFIDENCE = 0.02
"""Pages below this confidence on every side are left as they are."""
MAX_SHIFT = 2.0
"""Counterparts shift the log odds this far at most: a false one must not overturn what an article plainly says."""
FEATURE = "what its counterparts chose"


def pool_with_counterparts(
    links: Sequence[Link], counterparts: Iterable[Counterpart], articles: Iterable[Article]
) -> list[Link]:
    """Average counterparts' log odds. Only the given links are read, so no choice echoes from edition to edition."""
    weighed = {link.division: link for link in links if link.candidates}
    contenders = {key: targets for key, link in weighed.items() if (targets := _contenders(link))}
    partners: dict[DivisionKey, list[tuple[DivisionKey, float]]] = defaultdict(list)
    for pair in counterparts:
        one, other = pair.earlier, pair.later
        both_weighed = one in weighed and other in weighed
        if pair.confidence >= SAME_FROM and both_weighed and (one in contenders or other in contenders):
            partners[one].append((other, pair.confidence))
            partners[other].append((one, pair.confidence))
    stubs = {division.key for article in articles for division in article.divisions if division.see}

    def pooled(link: Link) -> Link:
        voters = [(link.division, 1.0), *partners[link.division]]
        weights = [(key, weight * STUB_WEIGHT if key in stubs else weight) for key, weight in voters]
        votes = [(dict(weighed[key].candidates), weight) for key, weight in weights]
        targets = {target for key, _ in voters for target in contenders.get(key, ())}
        candidates = [
            Candidate(each.target, _mean(each.target, votes)) if each.target in targets else each
            for each in link.candidates
        ]
        return _relinked(link, sorted(candidates, key=attrgetter("confidence"), reverse=True))

    return [pooled(link) if link.division in partners else link for link in links]


def _contenders(link: Link) -> list[Target]:
    return [target for target, confidence in link.candidates if confidence >= MIN_CONFIDENCE]


def _mean(target: Target, votes: Sequence[tuple[dict[Target, float], float]]) -> float:
    """Average the log odds, and do not add them, since editions copy each other. The first vote is the article's."""
    cast = [(_log_odds(confidences[target]), weight) for confidences, weight in votes if target in confidences]
    mean = sum(odds * weight for odds, weight in cast) / sum(weight for _, weight in cast)
    own_odds, own_weight = cast[0]
    limit = MAX_SHIFT / own_weight
    bounded = min(max(mean, own_odds - limit), own_odds + limit)
    return 1 / (1 + math.exp(-bounded))


def _relinked(link: Link, ranked: Sequence[Candidate]) -> Link:
    total = max(1.0, sum(confidence for _, confidence in ranked))
    # Most candidates are ruled out. Links share those, and copies of them would fill much of a large build's memory.
    scaled = [Candidate(target, round(confidence / total, 3)) for target, confidence in ranked if confidence]
    candidates = (*scaled, *ranked[len(scaled) :])
    best, confidence = candidates[0]
    shift = round(_log_odds(confidence) - _log_odds(dict(link.candidates)[best]), 2)
    # The evidence was on the page that led before.
    evidence = list(link.evidence if best == link.candidates[0].target else ())
    if abs(shift) >= LEAST_EVIDENCE:
        evidence.append(Evidence(FEATURE, shift))
    return link_among(link.division, candidates, tuple(sorted(evidence, key=lambda reason: -abs(reason.weight))))


def _log_odds(confidence: float) -> float:
    """Confidences are rounded, so 0 and 1 are not certainty."""
    return math.log((confidence + 0.001) / (1.001 - confidence))
