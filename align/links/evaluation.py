"""Precision, recall and F1 of links against a gold table."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from align.records import Kind, Link
from align.scoring.scores import Score, f1_score
from ingest.records import Target
from ingest.tables.gold import GoldLink, is_named_by


@dataclass(frozen=True, slots=True)
class Outcome:
    gold: GoldLink
    link: Link
    headword: str = ""
    kind: Kind | None = None

    @property
    def is_right(self) -> bool:
        return is_target(self.gold, self.link.target) if self.link.target else self.gold.target is None

    @property
    def was_candidate(self) -> bool:
        return any(is_target(self.gold, candidate.target) for candidate in self.link.candidates)


def score_links(outcomes: Sequence[Outcome], least_confidence: float = 0) -> Score:
    made = [one for one in outcomes if one.link.target and one.link.confidence >= least_confidence]
    true = sum(one.gold.target is not None for one in outcomes)
    return Score(len(outcomes), true, len(made), sum(one.is_right for one in made))


def is_target(gold: GoldLink, target: Target | None) -> bool:
    return bool(target and gold.target and is_named_by(gold.target, target.title, target.qid))


def scores_by(outcomes: Sequence[Outcome], label: Callable[[Outcome], str]) -> dict[str, Score]:
    groups = defaultdict(list)
    for outcome in outcomes:
        groups[label(outcome)].append(outcome)
    return {name: score_links(groups[name]) for name in sorted(groups)}


def scores_by_candidates(outcomes: Sequence[Outcome]) -> dict[str, Score]:
    """Score the links by their number of candidates, in the overlapping bands of Hagen, Jannidis and Witt."""
    bands = {"none": (0, 0), "one": (1, 1), "2 or more": (2, np.inf), "2 to 9": (2, 9), "10 or more": (10, np.inf)}
    return {
        name: score_links([one for one in outcomes if least <= len(one.link.candidates) <= most])
        for name, (least, most) in bands.items()
    }


def f1_interval(outcomes: Sequence[Outcome], samples: int = 2000) -> tuple[float, float]:
    """Estimate the 95% interval of F1 by bootstrapping the rows."""
    scores = [score_links([outcome]) for outcome in outcomes]
    distinct, sizes = np.unique(
        [(score.right, score.made + score.true) for score in scores], axis=0, return_counts=True
    )
    resampled = np.random.default_rng(0).multinomial(len(scores), sizes / len(scores), samples) @ distinct
    low, high = np.quantile([f1_score(*counts) or 0 for counts in resampled.tolist()], [0.025, 0.975])
    return float(low), float(high)
