"""The decision on a pair of divisions: a logistic model over named features, the same for every work."""

import json
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from align.counterparts.features import FEATURES
from align.counterparts.pairs import Pairs
from align.counterparts.passages import Proposal
from align.counterparts.reuse import reuse
from align.records import Counterpart
from align.wording import Values

WEIGHTS = Path(__file__).with_name("weights.json")
KEPT_FROM = 0.3
REUSE_FROM = 0.3
"""The overlap of two openings below which their texts are not searched for reuse."""


def compare(proposals: Sequence[Proposal]) -> list[Counterpart]:
    """The pairs that may be about the same thing. A proposal's result does not depend on the others."""
    by_language = defaultdict(list)
    for proposal in proposals:
        by_language[proposal.later[0].language].append(proposal)
    counterparts = []
    for language, group in by_language.items():
        pairs = Pairs(group, language)
        for (earlier, later), confidence, overlap in zip(pairs.sides, _confidences(pairs), pairs.overlap, strict=True):
            if confidence >= KEPT_FROM:
                share = reuse(earlier.text, later.text) if overlap >= REUSE_FROM else 0.0
                counterparts.append(
                    Counterpart(earlier.division.key, later.division.key, round(float(confidence), 3), share)
                )
    return counterparts


def _confidences(pairs: Pairs) -> Values:
    model = _model()
    scores = model["bias"] + sum(model["weights"][feature.__name__] * feature(pairs) for feature in FEATURES)
    return 1 / (1 + np.exp(-scores))


@cache
def _model() -> dict:
    return json.loads(WEIGHTS.read_bytes())
