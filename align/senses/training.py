"""A model from labelled tables, with its thresholds and its scores from cross-validation by word."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from align.encoders.protocol import SpanEncoder
from align.senses.decision import Prospects, Thresholds
from align.senses.evidence import gather
from align.senses.fitting import Lesson, fit_choices, fit_likeness, joined, rehearse, scales_of
from align.senses.inducer import foresee, narrow
from align.senses.merging import Labels
from align.senses.model import FORMAT, SenseModel, Settings
from align.senses.reading import Centres, Reading, read_word
from align.senses.scores import Scores, labels_in, score
from ingest.batching import sample_evenly
from ingest.errors import InputError
from ingest.languages import primary
from ingest.progress import track
from ingest.tables.usages import UsageTable, Word

FOLDS = 5
LOOSE, FIRM = 30, 40
"""How the weights of all tables together are held near zero, and a table's own weights near those before it."""
TABLE_IMPORTANCE = 300
"""A table counts as so many words at most."""
ORPHANS = 4
"""One word in so many is learnt a second time, as if it had no old sense."""
NOVEL_WORTH = 1 / 3
"""Thresholds are chosen for the greatest ARI + F1 + this much novel F1."""
GRID = [Thresholds(*each) for each in product((1, 1.5), (0.3, 0.4, 0.5), (0.05, 0.07, 0.1, 0.14, 0.2, 0.3))]


@dataclass(frozen=True, slots=True, eq=False)
class Case:
    word: Word
    truth: Labels
    rows: Labels
    """As in `Induced`."""
    lessons: list[Lesson]
    """The first is the word as it is."""
    fold: int


Course = Sequence[tuple[str, Sequence[Case]]]
"""Each table's language and words."""


def train(
    tables: Sequence[tuple[str, UsageTable]], encoder: SpanEncoder, start: SenseModel | str, command: str
) -> tuple[SenseModel, list[Scores]]:
    """Adapt a model to the tables' languages; or, given the encoder's name alone, fit everything afresh.

    The tables of a language are learnt one after another, so the last has the most say, and sets the thresholds.
    In a fresh model, the last table of all also gives the general settings. A mean over the tables would suit no
    language, since they differ most in how their usages were sampled.
    Each table's scores are on words that neither the weights nor the thresholds were fitted to.
    """
    for _, table in tables:
        labels_in(table, table)  # Refuses an unlabelled table before the slow part.
        if len({_fold(word) for word in table.words}) < 3:
            raise InputError.at(table.file, "has too few words to cross-validate; label ten or more")
    readings = [
        [read_word(word, encoder, language) for word in track(table.words, "Reading")] for language, table in tables
    ]
    base = None if isinstance(start, str) else start
    centres = (
        base.centres if base else Centres.of([one for own in readings for one in sample_evenly(own, TABLE_IMPORTANCE)])
    )
    course = [
        (primary(language), list(_cases(table, own, centres)))
        for (language, table), own in zip(tables, readings, strict=True)
    ]
    foreseen = _cross_validate(course, base)
    likeness, weights = _fit(course, base)
    last = dict(course)
    languages = {language: Settings(_choose(cases, foreseen), weights[language]) for language, cases in last.items()}
    if isinstance(start, str):
        model = SenseModel(FORMAT, command, start, likeness, languages[course[-1][0]], languages, centres)
    else:
        model = replace(start, command=command, languages=start.languages | languages)
    return model, [_held_out_scores(cases, last[language], foreseen) for language, cases in course]


def _fold(word: Word) -> int:
    return zlib.crc32(word.lemma.encode()) % FOLDS


def _cases(table: UsageTable, readings: Sequence[Reading], centres: Centres) -> Iterator[Case]:
    importance = min(1, TABLE_IMPORTANCE / len(readings))
    for number, (word, whole, truth) in enumerate(zip(table.words, readings, labels_in(table, table), strict=True)):
        reading, rows = narrow(centres.remove_from(whole))
        known = dict(zip(whole.contexts, truth, strict=False))
        own = np.array([known[usage] for usage in reading.contexts[: reading.count]])
        lessons = [Lesson(gather(reading), own, importance)]
        if number % ORPHANS == 0:
            lessons.append(Lesson(gather(reading.part(range(reading.count), with_senses=False)), own, importance / 2))
        yield Case(word, truth, rows, lessons, _fold(word))


def _fit(course: Course, base: SenseModel | None) -> tuple[dict[str, float], dict[str, dict[str, float]]]:
    """The weights of likeness, and those of choices by language."""
    likeness = base.likeness if base else fit_likeness([case.lessons[0] for _, cases in course for case in cases])
    tables = [rehearse([lesson for case in cases for lesson in case.lessons], likeness) for _, cases in course]
    scales = scales_of(every := joined(tables))
    pooled = base.general.weights if base else fit_choices(every, scales, {}, LOOSE)
    weights = {language: own.weights for language, own in base.languages.items()} if base else {}
    for (language, _), choices in zip(course, tables, strict=True):
        weights[language] = fit_choices(choices, scales, weights.get(language, pooled), FIRM)
    return likeness, weights


def _cross_validate(course: Course, base: SenseModel | None) -> dict[Case, Prospects]:
    """Each word's prospects under weights that were fitted without its fold."""
    foreseen = {}
    for fold in track(range(FOLDS), "Cross-validating"):
        rest = [(language, [case for case in cases if case.fold != fold]) for language, cases in course]
        likeness, weights = _fit(rest, base)
        for language, cases in course:
            for case in cases:
                if case.fold == fold:
                    foreseen[case] = foresee(case.lessons[0].evidence, likeness, weights[language])
    return foreseen


def _choose(cases: Sequence[Case], foreseen: dict[Case, Prospects]) -> Thresholds:
    def worth(thresholds: Thresholds) -> float:
        scores = _score(cases, [foreseen[case].decide(thresholds) for case in cases])
        return float(np.nansum([scores.ari, scores.f1, NOVEL_WORTH * scores.novel_f1]))

    return max(GRID, key=worth)


def _held_out_scores(cases: Sequence[Case], choosing: Sequence[Case], foreseen: dict[Case, Prospects]) -> Scores:
    thresholds = [_choose([case for case in choosing if case.fold != fold], foreseen) for fold in range(FOLDS)]
    return _score(cases, [foreseen[case].decide(thresholds[case.fold]) for case in cases])


def _score(cases: Sequence[Case], decided: Sequence[Labels]) -> Scores:
    predicted = [labels[case.rows] for case, labels in zip(cases, decided, strict=True)]
    return score([case.word for case in cases], [case.truth for case in cases], predicted)
