"""The default linker: one calibrated decision among a division's candidates and "no match"."""

from itertools import pairwise

import numpy as np

from align.links.choices import Choices
from align.links.features import FEATURES, RIVALRY
from align.links.model import Linker, measure, with_rivalry
from align.links.network import probabilities
from align.records import Evidence, Link, Rated, Target
from align.wording import Values
from ingest.records import DivisionKey

METHOD = "auto"
LINK_FROM = 0.45
"""A little under a half, since the labelled sets have many more articles without a page than a whole Wikipedia."""
MAX_EVIDENCE = 6
LEAST_EVIDENCE = 0.25


def link(choices: Choices, linker: Linker) -> list[Link]:
    """One link for each division."""
    return decide(choices, measure(FEATURES, choices) if choices.pages else np.zeros((0, len(FEATURES))), linker)


def decide(choices: Choices, features: Values, linker: Linker) -> list[Link]:
    features = with_rivalry(features, linker.first, choices.division, choices.contest)
    shares = probabilities(linker.second.scores(features), choices.division)
    order = np.lexsort((-shares, choices.division))
    bounds = np.searchsorted(choices.division, np.arange(len(choices.divisions) + 1))
    evidence = iter(_evidence(features[order[bounds[:-1][np.diff(bounds) > 0]]], linker))

    targets = [Target(choices.language, page.title, page.qid) for page in choices.pages]
    rated = list(map(Rated, map(targets.__getitem__, choices.page[order].tolist()), shares[order].round(3).tolist()))
    return [
        link_among(division.key, tuple(rated[start:end]), next(evidence) if end > start else ())
        for division, (start, end) in zip(choices.divisions, pairwise(bounds.tolist()), strict=True)
    ]


def link_among(division: DivisionKey, candidates: tuple[Rated, ...], evidence: tuple[Evidence, ...]) -> Link:
    """The candidates come best first."""
    if candidates and candidates[0].confidence >= LINK_FROM:
        return Link(division, candidates[0].target, METHOD, candidates[0].confidence, candidates, evidence)
    no_match = max(0.0, round(1 - sum([rated.confidence for rated in candidates]), 3))
    return Link(division, None, METHOD, no_match, candidates, evidence)


def _evidence(features: Values, linker: Linker) -> list[tuple[Evidence, ...]]:
    """What most sets each row apart from a typical candidate.

    The first pass is a plain sum, so its terms can be read as reasons. The second adds what homographs cost.
    """
    own = (features[:, : len(FEATURES)] - linker.first.typical) * linker.first.inputs[:, 0]
    # The absence of an objection is no reason.
    own = np.minimum(own, [np.inf if feature.sign > 0 else 0 for feature in FEATURES])
    unopposed = features * [feature.sign > 0 or feature not in RIVALRY for feature in FEATURES + RIVALRY]
    weights = np.column_stack([own, linker.second.scores(features) - linker.second.scores(unopposed)]).round(2)

    names = [*(feature.name for feature in FEATURES), "homographs claim the page"]
    strongest = np.argsort(-np.abs(weights), axis=1, kind="stable")[:, :MAX_EVIDENCE]
    rows = zip(strongest.tolist(), np.take_along_axis(weights, strongest, axis=1).tolist(), strict=True)
    return [
        tuple([Evidence(names[at], weight) for at, weight in zip(*row, strict=True) if abs(weight) >= LEAST_EVIDENCE])
        for row in rows
    ]
