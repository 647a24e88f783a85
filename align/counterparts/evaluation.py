"""Precision, recall and F1 of "both articles have the same concept"."""

from collections.abc import Hashable, Mapping, Sequence

from align.scoring.scores import Score
from ingest.records import DivisionKey
from ingest.tables.gold import GoldPair


def score_pairs(pairs: Sequence[GoldPair], concepts: Mapping[DivisionKey, Hashable]) -> Score:
    joined = [pair for pair in pairs if concepts[pair.one] == concepts[pair.other]]
    return Score(len(pairs), sum(pair.same for pair in pairs), len(joined), sum(pair.same for pair in joined))
