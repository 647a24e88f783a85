"""The default inducer encodes a word, computes its features, samples labellings, and decodes the best one."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from align.encoders.protocol import SpanEncoder
from align.senses.decoding import Posterior, Thresholds, posterior_of
from align.senses.encoding import EncodedWord, encode_word
from align.senses.features import word_features
from align.senses.merging import Labels
from align.senses.model import SenseModel, SenseParameters
from align.senses.profiles import most_similar_table
from align.senses.sampling import sample_labellings
from ingest.batching import sample_evenly
from ingest.tables.usages import Word

MAX_JOINT_USAGES = 300
"""The cost of labelling usages together grows with their square, so any more follow their nearest neighbour."""


@dataclass(frozen=True, slots=True)
class InducedSenses:
    word: EncodedWord
    posterior: Posterior
    representatives: Labels
    """The word and the posterior have only the usages that were labelled together. Each usage has its row here."""
    thresholds: Thresholds

    def labels(self, novelty: float | None = None) -> Labels:
        thresholds = self.thresholds if novelty is None else replace(self.thresholds, novelty=novelty)
        return self.posterior.decode(thresholds)[self.representatives]


def induce(word: Word, language: str, model: SenseModel, encoder: SpanEncoder) -> InducedSenses:
    """Infer a word's senses. The result depends on the word alone, whose usages must be sorted."""
    centred = model.centres.subtract_from(encode_word(word, encoder, language))
    return _infer(*subsample(centred), model, model.parameters(language))


def induce_table(words: Iterable[Word], language: str, model: SenseModel, encoder: SpanEncoder) -> list[InducedSenses]:
    """Infer the senses of a table's words, and do it again if they prove to be sampled like one training table's."""
    induced = [induce(word, language, model, encoder) for word in words]
    pooled = model.parameters(language)
    by_word = [each.posterior.profile_shares for each in induced]
    most_similar = most_similar_table(by_word, pooled.profile_shares, [own.profile_shares for own in pooled.by_table])
    if most_similar is None:
        return induced
    return [_infer(each.word, each.representatives, model, pooled.by_table[most_similar]) for each in induced]


def _infer(word: EncodedWord, representatives: Labels, model: SenseModel, parameters: SenseParameters) -> InducedSenses:
    samples = sample_labellings(word_features(word), model.likeness, parameters.weights)
    return InducedSenses(word, posterior_of(samples, len(word.senses)), representatives, parameters.thresholds)


def subsample(word: EncodedWord) -> tuple[EncodedWord, Labels]:
    """Keep the distinct usages, or a sample of them, and give for each usage the row of the one that represents it."""
    distinct = {usage: row for row, usage in enumerate(word.usages)}
    subsampled = word.with_usages(sample_evenly(list(distinct.values()), MAX_JOINT_USAGES))
    kept = {usage: row for row, usage in enumerate(subsampled.usages)}
    nearest = (word.tokens[: word.n_usages] @ subsampled.tokens[: len(kept)].T).argmax(axis=1)
    return subsampled, np.array([kept.get(usage, row) for usage, row in zip(word.usages, nearest, strict=True)])
