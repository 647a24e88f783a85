"""Precision, recall and F1 of "both articles have the same concept"."""

from collections.abc import Hashable, Mapping, Sequence

from align.links.evaluation import Score
from ingest.gold_pairs import GoldPair
from ingest.records import DivisionKey


def score_pairs(pairs: Sequence[GoldPair], concepts: Mapping[DivisionKey, Hashable]) -> Score:
    joined = [pair for pair in pairs if concepts[pair.one] == concepts[pair.other]]
    return Score(len(pairs), sum(pair.same for pair in pairs), len(joined), sum(pair.same for pair in joined))
