"""What other editions chose. Articles on one thing pool their odds for the pages that they both weighed."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence

from align.links.linker import LEAST_EVIDENCE, link_among
from align.records import SAME_FROM, Candidate, Counterpart, Evidence, Link
from ingest.records import Article, DivisionKey, Target

STUB_VOICE = 0.25
"""A stub has little but its name to go by."""
CONTENDER = 0.02
"""Pages below this confidence on every side are left as they are."""
MAX_SHIFT = 2.0
"""In log odds. Counterparts settle a doubt, but a false one must not overturn what an article plainly says."""
FEATURE = "what its counterparts chose"


def pool_with_counterparts(
    links: Sequence[Link], counterparts: Iterable[Counterpart], articles: Iterable[Article]
) -> list[Link]:
    """Only the links as they were given are read, so no choice echoes from edition to edition."""
    hopes = {link.division: own for link in links if (own := _contenders(link))}
    weighed = {link.division: link for link in links if link.candidates}
    partners: dict[DivisionKey, list[tuple[Link, float]]] = defaultdict(list)
    for pair in counterparts:
        one, other = pair.earlier, pair.later
        if pair.confidence >= SAME_FROM and one in weighed and other in weighed and (one in hopes or other in hopes):
            partners[one].append((weighed[other], pair.confidence))
            partners[other].append((weighed[one], pair.confidence))
    stubs = {division.key for article in articles for division in article.divisions if division.see}

    def pooled(link: Link) -> Link:
        voices = [(link, 1.0), *partners[link.division]]
        contenders = {target for own, _ in voices for target in hopes.get(own.division, ())}
        votes = [
            (dict(own.candidates), weight * (STUB_VOICE if own.division in stubs else 1)) for own, weight in voices
        ]
        rated = (
            Candidate(one.target, _mean(one.target, votes)) if one.target in contenders else one
            for one in link.candidates
        )
        return _relinked(link, sorted(rated, key=lambda one: -one.confidence))

    return [pooled(link) if link.division in partners else link for link in links]


def _contenders(link: Link) -> list[Target]:
    return [rated.target for rated in link.candidates if rated.confidence >= CONTENDER]


def _mean(target: Target, votes: Sequence[tuple[dict[Target, float], float]]) -> float:
    """Of the log odds; the first vote is the article's own. A mean and not a sum, since editions copy each other."""
    heard = [(_log_odds(shares[target]), weight) for shares, weight in votes if target in shares]
    mean = sum(odds * weight for odds, weight in heard) / sum(weight for _, weight in heard)
    own, voice = heard[0]
    return 1 / (1 + math.exp(-min(max(mean, own - MAX_SHIFT / voice), own + MAX_SHIFT / voice)))


def _relinked(link: Link, rated: Sequence[Candidate]) -> Link:
    total = max(1.0, sum(one.confidence for one in rated))
    candidates = tuple(Candidate(one.target, round(one.confidence / total, 3)) for one in rated)
    best, confidence = candidates[0]
    shift = round(_log_odds(confidence) - _log_odds(dict(link.candidates)[best]), 2)
    # The evidence was on the page that led before.
    evidence = list(link.evidence if best == link.candidates[0].target else ())
    evidence += [Evidence(FEATURE, shift)] * (abs(shift) >= LEAST_EVIDENCE)
    return link_among(link.division, candidates, tuple(sorted(evidence, key=lambda one: -abs(one.weight))))


def _log_odds(confidence: float) -> float:
    """Confidences are rounded, so 0 and 1 are not certainty."""
    return math.log((confidence + 0.001) / (1.001 - confidence))
