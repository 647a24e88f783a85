"""The default linker: one calibrated decision among a division's candidates and "no match"."""

from itertools import pairwise

import numpy as np

from align.arrays import Values
from align.links.batch import CandidateBatch
from align.links.features import FEATURES, RIVALRY
from align.links.model import Linker, Scorer, with_rivalry
from align.links.network import probabilities
from align.records import Candidate, Evidence, Link
from align.scoring.features import feature_matrix
from ingest.records import DivisionKey, Target

METHOD = "auto"
LINK_FROM = 0.45
"""A little under a half, since the labelled sets have many more articles without a page than a whole Wikipedia."""
MAX_EVIDENCE = 6
LEAST_EVIDENCE = 0.25


def link(batch: CandidateBatch, linker: Linker) -> list[Link]:
    """Make one link for each division."""
    return decide(batch, feature_matrix(FEATURES, batch) if batch.pages else np.zeros((0, len(FEATURES))), linker)


def decide(batch: CandidateBatch, features: Values, linker: Linker) -> list[Link]:
    scorer = linker.scorer(bool(batch.word_vectors))
    features = with_rivalry(features, scorer.first, batch.division, batch.homograph_group)
    confidences = probabilities(scorer.second.scores(features), batch.division)
    ranked = np.lexsort((-confidences, batch.division))
    targets = [Target(batch.language, page.title, page.qid) for page in batch.pages]
    ranked_targets = [targets[page] for page in batch.page[ranked].tolist()]
    candidates = list(map(Candidate, ranked_targets, confidences[ranked].round(3).tolist()))

    with_candidates, first_rows = np.unique(batch.division, return_index=True)
    best_rows = ranked[first_rows]
    evidence = dict(zip(with_candidates.tolist(), _evidence(features[best_rows], scorer), strict=True))
    bounds = np.searchsorted(batch.division, np.arange(len(batch.divisions) + 1)).tolist()
    links = []
    for division, (start, end) in enumerate(pairwise(bounds)):
        hopeless = [Candidate(Target(batch.language, page.title, page.qid), 0.0) for page in batch.ruled_out[division]]
        weighed = (*candidates[start:end], *hopeless)
        links.append(link_among(batch.divisions[division].key, weighed, evidence.get(division, ())))
    return links


def link_among(division: DivisionKey, candidates: tuple[Candidate, ...], evidence: tuple[Evidence, ...]) -> Link:
    """Link to the first candidate, which is the best, or else to none."""
    if candidates and candidates[0].confidence >= LINK_FROM:
        return Link(division, candidates[0].target, METHOD, candidates[0].confidence, candidates, evidence)
    no_match = max(0.0, round(1 - sum([candidate.confidence for candidate in candidates]), 3))
    return Link(division, None, METHOD, no_match, candidates, evidence)


def _evidence(features: Values, scorer: Scorer) -> list[tuple[Evidence, ...]]:
    """Name what most sets each row apart from a typical candidate.

    The first pass is a plain sum, so its terms can be read as reasons. The second adds what homographs cost.
    """
    terms = (features[:, : len(FEATURES)] - scorer.first.means) * scorer.first.inputs[:, 0]
    # The absence of an objection is no reason.
    terms = np.minimum(terms, [np.inf if feature.sign > 0 else 0 for feature in FEATURES])
    unopposed = features * [feature.sign > 0 or feature not in RIVALRY for feature in FEATURES + RIVALRY]
    cost_of_homographs = scorer.second.scores(features) - scorer.second.scores(unopposed)
    weights = np.column_stack([terms, cost_of_homographs]).round(2)

    names = [*(feature.name for feature in FEATURES), "homographs claim the page"]
    strongest = np.argsort(-np.abs(weights), axis=1, kind="stable")[:, :MAX_EVIDENCE]
    rows = zip(strongest.tolist(), np.take_along_axis(weights, strongest, axis=1).tolist(), strict=True)
    return [
        tuple([Evidence(names[at], weight) for at, weight in zip(*row, strict=True) if abs(weight) >= LEAST_EVIDENCE])
        for row in rows
    ]
