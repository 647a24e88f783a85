"""Gives usages to the senses of the graph, year by year. Those that fit none may found a sense of their own."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

import numpy as np

from align.encoders.protocol import SpanEncoder, Vectors, l2_normalise
from align.history.statuses import attested_in, statuses_of
from align.records import Quotation, Sense, WordKey
from align.senses.concordance import UsagesByWord, own_examples
from align.senses.contexts import window
from align.senses.encoding import MAX_GLOSS_CHARACTERS
from align.senses.inducer import InducedSenses, induce
from align.senses.methods import encoder_on_all_cores
from align.senses.model import SenseModel, load_model
from ingest.progress import track
from ingest.records import Article, Edition, years_of
from ingest.tables.usages import KnownSense, Usage, Word

MIN_ATTESTING_PROBABILITY = 0.6
MIN_FOUNDERS, MIN_FOUNDER_NOVELTY = 3, 0.8
"""A sense is founded by this many usages that are each novel with this probability."""
MAX_GLOSS_COSINE = 0.1
"""The founders must also be this far from every gloss. Probability alone splits off too many mere topics."""
GLOSS_RADIUS = 45


@dataclass(frozen=True, slots=True)
class SenseProfile:
    """Pairs a sense with the texts that the inducer knows it by."""

    sense: Sense
    definition: str
    examples: tuple[Usage, ...]
    is_defined: bool
    """No usage can be shown to be far from a sense that has no article, or only articles that say "see"."""


def attest(
    articles: Sequence[Article], editions: Sequence[Edition], senses: Sequence[Sense], usages: UsagesByWord
) -> tuple[Sense, ...]:
    """Bring the senses' quotations and statuses up to date, and add the senses that usages alone found.

    `editions` are in time order, and `usages` come from `collect_usages`. No word bears on another.
    """
    article_by_id = {(article.edition, article.id): article for article in articles}
    profiles: dict[WordKey, list[SenseProfile]] = defaultdict(list)
    for sense in senses:
        if (sense.language, sense.word) in usages:
            profiles[sense.language, sense.word].append(_profile(sense, article_by_id))
    model = load_model()
    encoder = encoder_on_all_cores(model.encoder)
    attested = [sense for sense in senses if (sense.language, sense.word) not in usages]
    for word in track(sorted(usages), "Attesting senses"):
        attested += _with_statuses(_attest_word(word, profiles[word], usages[word], model, encoder), editions)
    return tuple(attested)


def _attest_word(
    key: WordKey, known: Sequence[SenseProfile], usages: Sequence[Quotation], model: SenseModel, encoder: SpanEncoder
) -> list[Sense]:
    """Label a word's usages year by year. Every article's sense is on offer throughout, as use precedes definition."""
    language, word = key
    profiles, lemma = list(known), _as_written(word, usages)
    in_order = sorted(usages, key=lambda usage: (usage.year is None, usage.year, usage.text, usage.source))
    for year, period in groupby(in_order, lambda usage: usage.year):
        quotations = list(period)
        senses = tuple(KnownSense(str(label), old.definition, old.examples) for label, old in enumerate(profiles))
        induced = induce(Word(lemma, senses, _as_usages(quotations)), language, model, encoder)
        probabilities = induced.posterior.probabilities[induced.representatives]
        for label in range(len(senses)):
            attesting = _confident(quotations, probabilities[:, label], MIN_ATTESTING_PROBABILITY)
            profiles[label] = _with_quotations(profiles[label], attesting)
        if year is not None and all(profile.is_defined for profile in profiles):
            for founders in _founders(quotations, induced):
                sense = Sense(language, word, _gloss(founders[0]), (), ())
                profiles.append(_with_quotations(SenseProfile(sense, "", (), is_defined=False), founders))
    return [profile.sense for profile in profiles]


def _as_written(word: str, usages: Sequence[Quotation]) -> str:
    """Drop the capital of a word's normal form if a usage lacks it, or the encoder would take the word for a name."""
    is_lower = any(usage.text[slice(*usage.word_span)].islower() for usage in usages if usage.word_span)
    return word.lower() if is_lower else word


def _as_usages(quotations: Sequence[Quotation]) -> tuple[Usage, ...]:
    return tuple(Usage(quotation.text, quotation.word_span) for quotation in quotations)


def _profile(sense: Sense, articles: Mapping[tuple[str, str], Article]) -> SenseProfile:
    openings, examples = [], list[Usage]()
    for key in sense.divisions:
        article = articles[key.edition, key.entry]
        division = article.division(key)
        examples += own_examples(article, division)
        if not division.see:
            openings.append(division.opening)
    definition = openings[0] if openings else sense.gloss
    return SenseProfile(sense, definition[:MAX_GLOSS_CHARACTERS], tuple(dict.fromkeys(examples)), bool(openings))


def _founders(quotations: Sequence[Quotation], induced: InducedSenses) -> Iterator[list[Quotation]]:
    """Yield the founding usages of each novel sense for which the evidence is strong."""
    word, labels = induced.word, induced.labels()
    novelty = induced.posterior.probabilities[induced.representatives, -1]
    for label in np.unique(labels[labels >= len(word.senses)]):
        is_member = labels == label
        founders = _confident(quotations, novelty * is_member, MIN_FOUNDER_NOVELTY)
        centroid = l2_normalise(word.tokens[induced.representatives[is_member]].mean(axis=0))
        is_far = (word.glosses @ centroid < MAX_GLOSS_COSINE).all()
        if is_far and len({founder.text for founder in founders}) >= MIN_FOUNDERS:
            yield founders


def _confident(quotations: Sequence[Quotation], probabilities: Vectors, minimum: float) -> list[Quotation]:
    """Give the quotations their confidences, and keep those that reach the minimum, the best first."""
    confidences = [round(float(probability), 2) for probability in probabilities]
    pairs = zip(quotations, confidences, strict=True)
    return _best_first(replace(usage, confidence=confidence) for usage, confidence in pairs if confidence >= minimum)


def _best_first(quotations: Iterable[Quotation]) -> list[Quotation]:
    return sorted(quotations, key=lambda quotation: -quotation.confidence)


def _with_quotations(profile: SenseProfile, quotations: Sequence[Quotation]) -> SenseProfile:
    quotations = [usage for usage in quotations if usage.edition not in profile.sense.denied_in]
    quoted = {(known.edition, known.source, known.start) for known in profile.sense.quotations if known.edition}
    further = [usage for usage in quotations if (usage.edition, usage.source, usage.start) not in quoted]
    sense = replace(profile.sense, quotations=(*profile.sense.quotations, *further))
    # Only a sense without an article learns from its usages. Elsewhere a reprint would make a guess look certain.
    learnt = () if sense.divisions else _as_usages(quotations)
    return replace(profile, sense=sense, examples=profile.examples + learnt)


def _gloss(quotation: Quotation) -> str:
    first, last = window(quotation.text, *(quotation.word_span or (0, GLOSS_RADIUS)), GLOSS_RADIUS)
    before, after = "… " if first else "", " …" if last < len(quotation.text) else ""
    return f"“{before}{quotation.text[first:last].strip()}{after}”"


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
        sense_in = attested_in(by_articles) | {usage.edition for usage in sense.quotations if usage.edition}
        # After its first article, the search of the editions has already said where a sense is unattested.
        defined_since = min((years[edition] for edition in by_articles), default=np.inf)
        with_word = {edition for edition in word_in if edition in by_articles or years[edition] <= defined_since}
        statuses = statuses_of(years, sense_in, with_word, first_year, is_novel)
        used_in = {usage.edition for usage in sense.quotations}
        yield replace(
            sense,
            verdicts=tuple((edition, "refuted" if edition in used_in else was) for edition, was in sense.verdicts),
            statuses=tuple(statuses.items()),
            quotations=tuple(_best_first(sense.quotations)),
            is_word_older=sense.is_word_older or word_known_since < first_year,
            novel_against=sense.novel_against if years.get(sense.novel_against or "", np.inf) < first_year else None,
        )


def _first_year(sense: Sense, years: Mapping[str, int]) -> float:
    """Date a sense by the first edition that defines or uses it, or by an earlier row of the user's table."""
    dates = [*(years[edition] for edition, _ in sense.statuses), *(usage.year for usage in sense.quotations)]
    return min((year for year in dates if year is not None), default=np.inf)
