"""Usages join the senses of the graph, period by period. Those that fit none may found a sense of their own."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

import numpy as np

from align.encoders.protocol import SpanEncoder, Vectors, unit
from align.history.statuses import attested_in, statuses_of
from align.records import Quotation, Sense, WordKey
from align.senses.finding import Usages, own_examples
from align.senses.inducer import Induced, induce, label
from align.senses.merging import Labels
from align.senses.methods import encoder_on_all_cores
from align.senses.model import SenseModel, load_model
from align.senses.reading import MAX_GLOSS
from align.senses.targets import bounds
from ingest.progress import track
from ingest.records import Article, Edition, years_of
from ingest.tables.usages import KnownSense, Usage, Word

ATTESTS = 0.6
"""A usage whose likeliest sense is less probable than this is left out."""
FOUNDS = 0.8
FOUNDERS = 3
"""A sense is founded by so many usages that are each so probably novel."""
FAR = 0.1
"""They must also have a cosine below this with every gloss. Probability alone splits off too many mere topics."""
LABEL_REACH = 45


@dataclass(frozen=True, slots=True)
class Meaning:
    """A sense, and what the inducer knows it by."""

    sense: Sense
    definition: str
    examples: tuple[Usage, ...]
    is_defined: bool
    """Else its articles only say "see", or it has none; and no usage can be shown to be far from it."""


@dataclass(frozen=True, slots=True)
class History:
    """All that is needed to attest one word's senses."""

    language: str
    word: str
    meanings: tuple[Meaning, ...]
    usages: tuple[Quotation, ...]


def attest(
    articles: Sequence[Article], editions: Sequence[Edition], senses: Sequence[Sense], usages: Usages
) -> tuple[Sense, ...]:
    """The senses with their quotations and statuses brought up to date, and those that usages alone founded.

    `editions` are in time order, and `usages` come from `finding.collect_usages`. To spread the work, hand batches of
    `histories` to `attest_words`, and put its senses in the place of those of the same words, as this does.
    """
    attested = attest_words(list(histories(articles, senses, usages)), editions)
    return (*(sense for sense in senses if (sense.language, sense.word) not in usages), *attested)


def histories(articles: Sequence[Article], senses: Sequence[Sense], usages: Usages) -> Iterator[History]:
    by_id = {(article.edition, article.id): article for article in articles}
    meanings: dict[WordKey, list[Meaning]] = defaultdict(list)
    for sense in senses:
        if (sense.language, sense.word) in usages:
            meanings[sense.language, sense.word].append(_meaning(sense, by_id))
    for (language, word), own in sorted(usages.items()):
        yield History(language, word, tuple(meanings[language, word]), tuple(own))


def attest_words(words: Sequence[History], editions: Sequence[Edition]) -> list[Sense]:
    """All senses of these words. No word bears on another."""
    model = load_model()
    encoder = encoder_on_all_cores(model.encoder)
    return [sense for word in track(words, "Attesting senses") for sense in attest_word(word, editions, model, encoder)]


def attest_word(history: History, editions: Sequence[Edition], model: SenseModel, encoder: SpanEncoder) -> list[Sense]:
    """Every article's sense is on offer in every period, since a word is often used before it is defined."""
    meanings, lemma = list(history.meanings), _as_written(history)
    in_order = sorted(history.usages, key=lambda one: (one.year is None, one.year, one.text, one.source))
    for year, period in groupby(in_order, lambda one: one.year):
        quotations = list(period)
        known = tuple(KnownSense(str(number), own.definition, own.examples) for number, own in enumerate(meanings))
        word = Word(lemma, known, tuple(Usage(one.text, one.word_span) for one in quotations))
        induced = induce(word, history.language, model, encoder)
        probabilities = induced.prospects.probabilities[induced.rows]
        for number in range(len(known)):
            meanings[number] = _joined(meanings[number], _above(quotations, probabilities[:, number], ATTESTS))
        if year is not None and all(own.is_defined for own in meanings):
            for founders in _founders(quotations, induced, label(induced, model, history.language)):
                sense = Sense(history.language, history.word, _gloss(founders[0]), (), ())
                meanings.append(_joined(Meaning(sense, "", (), is_defined=False), founders))
    return list(_with_statuses([own.sense for own in meanings], editions))


def _as_written(history: History) -> str:
    """A word's normal form has a capital, which the encoder would take for that of a name."""
    is_lower = any(one.text[slice(*one.word_span)].islower() for one in history.usages if one.word_span)
    return history.word.lower() if is_lower else history.word


def _meaning(sense: Sense, articles: Mapping[tuple[str, str], Article]) -> Meaning:
    own = [(article := articles[key.edition, key.entry], article.division(key)) for key in sense.divisions]
    definition = next((division.opening for _, division in own if not division.see), sense.gloss)
    examples = dict.fromkeys(example for article, division in own for example in own_examples(article, division))
    return Meaning(sense, definition[:MAX_GLOSS], tuple(examples), any(not division.see for _, division in own))


def _founders(quotations: Sequence[Quotation], induced: Induced, labels: Labels) -> Iterator[list[Quotation]]:
    """Those of each novel sense for which the evidence is strong."""
    reading, novelty = induced.reading, induced.prospects.probabilities[induced.rows, -1]
    for novel in np.unique(labels[labels >= len(reading.senses)]):
        founders = _above(quotations, novelty * (labels == novel), FOUNDS)
        centre = unit(reading.targets[induced.rows[labels == novel]].mean(axis=0))
        if len({founder.text for founder in founders}) >= FOUNDERS and (reading.glosses @ centre < FAR).all():
            yield founders


def _above(quotations: Sequence[Quotation], probabilities: Vectors, bar: float) -> list[Quotation]:
    """Each with its confidence, the best first."""
    rated = [replace(one, confidence=round(float(own), 2)) for one, own in zip(quotations, probabilities, strict=True)]
    return sorted((one for one in rated if one.confidence >= bar), key=lambda one: -one.confidence)


def _joined(meaning: Meaning, quotations: Sequence[Quotation]) -> Meaning:
    """Only a sense without an article learns from its usages. Elsewhere a reprint would make a guess look certain."""
    sense = replace(meaning.sense, quotations=(*meaning.sense.quotations, *quotations))
    learnt = () if sense.divisions else tuple(Usage(one.text, one.word_span) for one in quotations)
    return replace(meaning, sense=sense, examples=meaning.examples + learnt)


def _gloss(quotation: Quotation) -> str:
    first, last = bounds(quotation.text, *(quotation.word_span or (0, LABEL_REACH)), LABEL_REACH)
    return f"“{'… ' * (first > 0)}{quotation.text[first:last].strip()}{' …' * (last < len(quotation.text))}”"


def _with_statuses(senses: Sequence[Sense], editions: Sequence[Edition]) -> Iterator[Sense]:
    years = years_of(editions)
    word_in = {edition for sense in senses for edition, _ in sense.statuses}
    word_known_since = min((_first_year(sense, years) for sense in senses), default=np.inf)
    for sense in senses:
        if not sense.quotations:
            yield sense
            continue
        by_articles, first_year = dict(sense.statuses), _first_year(sense, years)
        is_novel = "novel" in by_articles.values() or not sense.divisions
        if all(years[edition] > first_year for edition in by_articles):
            # A usage is older than every article, so the sense is novel only if the word is older still.
            is_novel &= word_known_since < first_year
        sense_in = attested_in(by_articles) | {one.edition for one in sense.quotations if one.edition}
        statuses = statuses_of(years, sense_in, word_in, first_year, is_novel)
        best_first = sorted(sense.quotations, key=lambda one: -one.confidence)
        yield replace(sense, statuses=tuple(statuses.items()), quotations=tuple(best_first))


def _first_year(sense: Sense, years: Mapping[str, int]) -> float:
    """An edition that uses a sense attests it, as one that defines it does. So does a row of the user's table."""
    dates = [*(years[edition] for edition, _ in sense.statuses), *(one.year for one in sense.quotations)]
    return min((year for year in dates if year is not None), default=np.inf)
