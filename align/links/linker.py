"""The default linker: one calibrated decision among a division's candidates and "no match"."""

from itertools import pairwise

import numpy as np

from align.arrays import Values
from align.links.batch import CandidateBatch
from align.links.features import FEATURES, RIVALRY
from align.links.model import Linker, measure, with_rivalry
from align.links.network import probabilities
from align.records import Candidate, Evidence, Link
from ingest.records import DivisionKey, Target

METHOD = "auto"
LINK_FROM = 0.45
"""A little under a half, since the labelled sets have many more articles without a page than a whole Wikipedia."""
MAX_EVIDENCE = 6
LEAST_EVIDENCE = 0.25


def link(batch: CandidateBatch, linker: Linker) -> list[Link]:
    """One link for each division."""
    return decide(batch, measure(FEATURES, batch) if batch.pages else np.zeros((0, len(FEATURES))), linker)


def decide(batch: CandidateBatch, features: Values, linker: Linker) -> list[Link]:
    features = with_rivalry(features, linker.first, batch.division, batch.contest)
    shares = probabilities(linker.second.scores(features), batch.division)
    order = np.lexsort((-shares, batch.division))
    bounds = np.searchsorted(batch.division, np.arange(len(batch.divisions) + 1))
    evidence = iter(_evidence(features[order[bounds[:-1][np.diff(bounds) > 0]]], linker))

    targets = [Target(batch.language, page.title, page.qid) for page in batch.pages]
    rated = list(map(Candidate, map(targets.__getitem__, batch.page[order].tolist()), shares[order].round(3).tolist()))
    return [
        link_among(division.key, tuple(rated[start:end]), next(evidence) if end > start else ())
        for division, (start, end) in zip(batch.divisions, pairwise(bounds.tolist()), strict=True)
    ]


def link_among(division: DivisionKey, candidates: tuple[Candidate, ...], evidence: tuple[Evidence, ...]) -> Link:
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
