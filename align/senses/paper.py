"""Runs the published inducers on a word of a usage table."""

from collections.abc import Mapping

import numpy as np

from align.encoders.protocol import Encoder, Vectors
from align.senses.merging import Clusters, clusters_of
from ingest.tables.usages import KnownSense, Word

MPNET = "sentence-transformers/paraphrase-multilingual-mpnet-base-v2"
MODELS = f"{MPNET}+sentence-transformers/LaBSE"
METHODS = {"merge": Clusters.merge, "greedy": Clusters.match_greedily}
VECTOR_NORMS = {MPNET: 2.0}
"""The paper joins vectors as they come, and mpnet's are about this long. Our encoders scale all to length 1."""


def cluster_word(word: Word, encoders: Mapping[str, Encoder]) -> Clusters:
    """Cluster the word's usages on the joined vectors of the encoders, which are keyed by their models' names."""

    def encode(texts: list[str]) -> Vectors:
        return np.hstack([VECTOR_NORMS.get(name, 1) * encoder.encode(texts) for name, encoder in encoders.items()])

    old = [encode(_descriptions(sense)) for sense in word.senses]
    return clusters_of(old, encode([usage.text for usage in word.usages]))


def _descriptions(sense: KnownSense) -> list[str]:
    return [f"{sense.gloss} {example.text}" for example in sense.examples] or [sense.gloss]
