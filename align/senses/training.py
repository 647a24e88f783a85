"""Trains a model on labelled tables, and finds its thresholds and its scores by cross-validation over words."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from align.encoders.protocol import SpanEncoder
from align.scoring.folds import FOLDS, fold_of
from align.senses.decoding import Posterior, Thresholds, posterior_of
from align.senses.encoding import EncodedWord, MeanVectors, encode_word
from align.senses.features import word_features
from align.senses.fitting import TrainingExample, fit_choice_weights, fit_pair_weights
from align.senses.inducer import subsample
from align.senses.merging import Labels
from align.senses.model import FORMAT, SenseModel, SenseParameters
from align.senses.sampling import sample_labellings
from align.senses.scores import SenseScores, labels_in, score
from ingest.batching import sample_evenly
from ingest.errors import InputError
from ingest.languages import primary
from ingest.progress import track
from ingest.tables.usages import UsageTable, Word

MIN_FOLDS = 3
MAX_TABLE_WEIGHT = 300
"""A table counts as this many words at most."""
AUGMENT_EVERY = 4
"""One word in this many is learnt a second time, at half its weight, as if it had no old sense."""
NOVEL_F1_WEIGHT = 1 / 3
THRESHOLD_GRID = [Thresholds(*row) for row in product((1, 1.5), (0.3, 0.4, 0.5), (0.05, 0.07, 0.1, 0.14, 0.2, 0.3))]


@dataclass(frozen=True, slots=True, eq=False)
class LabelledWord:
    word: Word
    truth: Labels
    representatives: Labels
    example: TrainingExample
    augmented: list[TrainingExample]
    fold: int


LabelledTables = Sequence[tuple[str, Sequence[LabelledWord]]]
"""Each table has its language and its words."""


def train(
    tables: Sequence[tuple[str, UsageTable]], encoder: SpanEncoder, start: SenseModel | str, command: str
) -> tuple[SenseModel, list[SenseScores]]:
    """Adapt a model to the tables' languages; or, given the encoder's name alone, fit everything afresh.

    The tables of a language are learnt one after another, so the last has the most say, and sets the thresholds.
    In a fresh model, the last table of all also gives the general parameters. A mean over the tables would suit no
    language, since they differ most in how their usages were sampled.
    Each table's scores are on words that neither the weights nor the thresholds were fitted to.
    """
    for _, table in tables:
        labels_in(table, table)  # Refuses an unlabelled table before the slow part.
        if len({fold_of(word.lemma) for word in table.words}) < MIN_FOLDS:
            raise InputError.at(table.file, "has too few words to cross-validate; label ten or more")
    encoded = [[encode_word(word, encoder, tag) for word in track(table.words, "Reading")] for tag, table in tables]
    base = None if isinstance(start, str) else start
    sample = [word for words in encoded for word in sample_evenly(words, MAX_TABLE_WEIGHT)]
    means = base.centres if base else MeanVectors.of(sample)
    labelled = [
        (primary(language), list(_labelled_words(table, words, means)))
        for (language, table), words in zip(tables, encoded, strict=True)
    ]
    posteriors = _cross_validate(labelled, base)
    pair_weights, weights = _fit(labelled, base)
    last_table = dict(labelled)
    languages = {tag: SenseParameters(_tune(words, posteriors), weights[tag]) for tag, words in last_table.items()}
    if isinstance(start, str):
        last_language, _ = labelled[-1]
        model = SenseModel(FORMAT, command, start, pair_weights, languages[last_language], languages, means)
    else:
        model = replace(start, command=command, languages=start.languages | languages)
    return model, [_held_out_scores(words, last_table[language], posteriors) for language, words in labelled]


def _labelled_words(table: UsageTable, encoded: Sequence[EncodedWord], means: MeanVectors) -> Iterator[LabelledWord]:
    weight = min(1, MAX_TABLE_WEIGHT / len(encoded))
    for number, (word, whole, truth) in enumerate(zip(table.words, encoded, labels_in(table, table), strict=True)):
        subsampled, representatives = subsample(means.subtract_from(whole))
        label_of = dict(zip(whole.usages, truth, strict=True))
        labels = np.array([label_of[usage] for usage in subsampled.usages])
        example, augmented = TrainingExample(word_features(subsampled), labels, weight), []
        if number % AUGMENT_EVERY == 0:
            augmented.append(TrainingExample(word_features(subsampled.without_senses()), labels, weight / 2))
        yield LabelledWord(word, truth, representatives, example, augmented, fold_of(word.lemma))


def _fit(tables: LabelledTables, base: SenseModel | None) -> tuple[dict[str, float], dict[str, dict[str, float]]]:
    """Return the weights of pairs, and those of choices by language."""
    pair_weights = base.likeness if base else fit_pair_weights([word.example for _, words in tables for word in words])
    examples = [(tag, [each for word in words for each in (word.example, *word.augmented)]) for tag, words in tables]
    return pair_weights, fit_choice_weights(examples, pair_weights, base)


def _cross_validate(tables: LabelledTables, base: SenseModel | None) -> dict[LabelledWord, Posterior]:
    """Infer each word's posterior under weights that were fitted without its fold."""
    posteriors = {}
    for fold in track(range(FOLDS), "Cross-validating"):
        pair_weights, weights = _fit([(language, _without_fold(words, fold)) for language, words in tables], base)
        held_out = [(language, word) for language, words in tables for word in words if word.fold == fold]
        for language, word in held_out:
            samples = sample_labellings(word.example.features, pair_weights, weights[language])
            posteriors[word] = posterior_of(samples, word.example.features.n_old)
    return posteriors


def _without_fold(words: Sequence[LabelledWord], fold: int) -> list[LabelledWord]:
    return [word for word in words if word.fold != fold]


def _tune(words: Sequence[LabelledWord], posteriors: Mapping[LabelledWord, Posterior]) -> Thresholds:
    """Choose the thresholds by grid search."""

    def objective(thresholds: Thresholds) -> float:
        scores = _score(words, [posteriors[word].decode(thresholds) for word in words])
        return float(np.nansum([scores.ari, scores.f1, NOVEL_F1_WEIGHT * scores.novel_f1]))

    return max(THRESHOLD_GRID, key=objective)


def _held_out_scores(
    words: Sequence[LabelledWord], tuning: Sequence[LabelledWord], posteriors: Mapping[LabelledWord, Posterior]
) -> SenseScores:
    thresholds = [_tune(_without_fold(tuning, fold), posteriors) for fold in range(FOLDS)]
    return _score(words, [posteriors[word].decode(thresholds[word.fold]) for word in words])


def _score(words: Sequence[LabelledWord], decoded: Sequence[Labels]) -> SenseScores:
    predicted = [labels[word.representatives] for word, labels in zip(words, decoded, strict=True)]
    return score([word.word for word in words], [word.truth for word in words], predicted)
