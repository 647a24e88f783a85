"""The default inducer: read a word, gather the evidence, draw labellings, and decide among them."""

from dataclasses import dataclass, replace

import numpy as np

from align.encoders.protocol import SpanEncoder
from align.senses.choices import Weights, draw_labellings
from align.senses.decision import Prospects, prospects_of
from align.senses.evidence import Evidence, gather
from align.senses.merging import Labels
from align.senses.model import SenseModel
from align.senses.reading import Reading, read_word
from ingest.batching import sample_evenly
from ingest.tables.usages import Word

MAX_JOINT = 300
"""Usages that are decided together, at a cost that grows with their square. Any more follow the most like of them."""
MIN_DRAWS, MAX_DRAWS, TURNS = 100, 1000, 12_000
"""A word gets as many draws as come to about so many choices."""


@dataclass(frozen=True, slots=True)
class Induced:
    reading: Reading
    prospects: Prospects
    """Both are of the usages that were decided together."""
    rows: Labels
    """For each of the word's usages, the one among those that stands for it."""


def induce(word: Word, language: str, model: SenseModel, encoder: SpanEncoder) -> Induced:
    """The result depends on the word alone, and not on the order of its usages if they are sorted."""
    reading, rows = narrow(model.centres.remove_from(read_word(word, encoder, language)))
    return Induced(reading, foresee(gather(reading), model.likeness, model.settings(language).weights), rows)


def label(induced: Induced, model: SenseModel, language: str, novelty: float | None = None) -> Labels:
    thresholds = model.settings(language).thresholds
    if novelty is not None:
        thresholds = replace(thresholds, novelty=novelty)
    return induced.prospects.decide(thresholds)[induced.rows]


def narrow(reading: Reading) -> tuple[Reading, Labels]:
    """The distinct usages, or a sample of them; and for each usage the row of the one that stands for it."""
    usages = reading.contexts[: reading.count]
    kept = sample_evenly(list({usage: row for row, usage in enumerate(usages)}.values()), MAX_JOINT)
    places = {usages[row]: place for place, row in enumerate(kept)}
    nearest = (reading.targets[: reading.count] @ reading.targets[kept].T).argmax(axis=1)
    return reading.part(kept), np.array([places.get(usage, near) for usage, near in zip(usages, nearest, strict=True)])


def foresee(evidence: Evidence, likeness: Weights, weights: Weights) -> Prospects:
    draws = min(max(TURNS // evidence.count, MIN_DRAWS), MAX_DRAWS)
    return prospects_of(draw_labellings(evidence, likeness, weights, draws), evidence.old)
