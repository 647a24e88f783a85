"""The default linker: one calibrated decision among a division's candidates and "no match"."""

import math
from itertools import pairwise

import numpy as np

from align.arrays import Values
from align.links.batch import CandidateBatch
from align.links.evidence import evidence_of
from align.links.model import Linker, with_rivalry
from align.links.network import probabilities
from align.links.screening import LEAST_CHANCE
from align.records import Candidate, Evidence, Link
from ingest.records import DivisionKey, Target

METHOD = "auto"
LINK_FROM = 0.5
ALL_RULED_OUT = Evidence("no page is near enough in name and wording", round(math.log(LEAST_CHANCE), 2))
"""The weight is the most that the screen can have given the best candidate."""


def link(batch: CandidateBatch, linker: Linker) -> list[Link]:
    """Make one link for each division."""
    return decide(batch, linker.scorer(bool(batch.word_vectors)).measure(batch), linker)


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
    evidence = dict(zip(with_candidates.tolist(), evidence_of(features[best_rows], scorer), strict=True))
    bounds = np.searchsorted(batch.division, np.arange(len(batch.divisions) + 1)).tolist()
    links = []
    for division, (start, end) in enumerate(pairwise(bounds)):
        ruled_out = [Candidate(Target(batch.language, page.title, page.qid), 0.0) for page in batch.ruled_out[division]]
        weighed = (*candidates[start:end], *ruled_out)
        reasons = evidence.get(division, (ALL_RULED_OUT,) if ruled_out else ())
        links.append(link_among(batch.divisions[division].key, weighed, reasons))
    return links


def link_among(division: DivisionKey, candidates: tuple[Candidate, ...], evidence: tuple[Evidence, ...]) -> Link:
    """Link to the first candidate, which is the best, or else to none."""
    if candidates and candidates[0].confidence >= LINK_FROM:
        return Link(division, candidates[0].target, METHOD, candidates[0].confidence, candidates, evidence)
    no_match = max(0.0, round(1 - sum([candidate.confidence for candidate in candidates]), 3))
    return Link(division, None, METHOD, no_match, candidates, evidence)
