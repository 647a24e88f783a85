"""Trains a model on labelled tables, and finds its thresholds and its scores by cross-validation over words."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from align.arrays import Values
from align.encoders.protocol import SpanEncoder
from align.scoring.folds import FOLDS, fold_of
from align.senses.decoding import Posterior, posterior_of
from align.senses.encoding import EncodedWord, MeanVectors, encode_word
from align.senses.features import word_features
from align.senses.fitting import TableGroup, TrainingExample, fit_choice_weights, fit_pair_weights, tables_by_language
from align.senses.inducer import subsample
from align.senses.merging import Labels
from align.senses.model import FORMAT, SenseModel, SenseParameters
from align.senses.profiles import most_similar_table
from align.senses.sampling import sample_labellings
from align.senses.scores import labels_in
from align.senses.tuning import GridTallies, baseline_tallies, best_thresholds, held_out_tallies, tally_on_grid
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
MIN_PROFILE_SHARE = 0.001
"""No profile is taken to be impossible."""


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
) -> tuple[SenseModel, list[Values]]:
    """Adapt a model to the tables' languages; or, given the encoder's name alone, fit everything afresh.

    In a fresh model, the last table's language also gives the general parameters.
    Each table's words are tallied under weights and thresholds that were not fitted to them.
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
    pair_weights, weights = _fit(labelled, base)
    validation = CrossValidation(labelled, base)
    groups = tables_by_language([language for language, _ in labelled])
    languages = {tag: validation.parameters(group, weights) for tag, group in groups.items()}
    if isinstance(start, str):
        last_language, _ = labelled[-1]
        model = SenseModel(FORMAT, command, start, pair_weights, languages[last_language], languages, means)
    else:
        model = replace(start, command=command, languages=start.languages | languages)
    return model, [validation.held_out(number, groups[tag]) for number, (tag, _) in enumerate(labelled)]


class CrossValidation:
    """Infers each word's senses under weights that were fitted without its fold."""

    def __init__(self, tables: LabelledTables, base: SenseModel | None) -> None:
        self._tables = [words for _, words in tables]
        self._fits = [
            _fit([(tag, [word for word in words if word.fold != fold]) for tag, words in tables], base)
            for fold in track(range(FOLDS), "Cross-validating")
        ]
        self._posteriors = cache(self._sample)
        self._grid = cache(self._tally)

    def parameters(self, group: TableGroup, weights: Mapping[TableGroup, dict[str, float]]) -> SenseParameters:
        thresholds = best_thresholds([self._grid(number, group) for number in group])
        by_table = tuple(self.parameters(own, weights) for own in _single_tables(group))
        return SenseParameters(thresholds, weights[group], self._profile_shares(group), by_table)

    def held_out(self, table: int, group: TableGroup) -> Values:
        """Tally a table's words. Which parameters suit it is judged without its labels, as for any table."""
        shares = [each.profile_shares for each in self._posteriors(table, group)]
        singles = _single_tables(group)
        most_similar = most_similar_table(
            shares, self._profile_shares(group), [self._profile_shares(own) for own in singles]
        )
        chosen = group if most_similar is None else singles[most_similar]
        return held_out_tallies(self._grid(table, chosen), [self._grid(number, chosen) for number in chosen])

    def _sample(self, table: int, group: TableGroup) -> list[Posterior]:
        posteriors = []
        for word in self._tables[table]:
            pair_weights, weights = self._fits[word.fold]
            samples = sample_labellings(word.example.features, pair_weights, weights[group])
            posteriors.append(posterior_of(samples, word.example.features.n_old))
        return posteriors

    def _profile_shares(self, group: TableGroup) -> tuple[float, ...]:
        shares = [each.profile_shares for number in group for each in self._posteriors(number, group)]
        weights = [word.example.weight for number in group for word in self._tables[number]]
        mean = np.maximum(np.average(shares, axis=0, weights=weights), MIN_PROFILE_SHARE)
        return tuple((mean / mean.sum()).round(4).tolist())

    def _tally(self, table: int, group: TableGroup) -> GridTallies:
        words = self._tables[table]
        by_word = [
            tally_on_grid(word.word, word.truth, posterior, word.representatives)
            for word, posterior in zip(words, self._posteriors(table, group), strict=True)
        ]
        baseline = baseline_tallies([word.word for word in words], [word.truth for word in words])
        return GridTallies(np.stack(by_word, axis=1), baseline, np.array([word.fold for word in words]))


def _single_tables(group: TableGroup) -> list[TableGroup]:
    return [(number,) for number in group] if len(group) > 1 else []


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


def _fit(
    tables: LabelledTables, base: SenseModel | None
) -> tuple[dict[str, float], dict[TableGroup, dict[str, float]]]:
    """Return the weights of pairs, and those of choices for each group of tables."""
    pair_weights = base.likeness if base else fit_pair_weights([word.example for _, words in tables for word in words])
    examples = [(tag, [each for word in words for each in (word.example, *word.augmented)]) for tag, words in tables]
    return pair_weights, fit_choice_weights(examples, pair_weights, base)
