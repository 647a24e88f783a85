"""Lets an edition's usages of a word confirm or refute the claim that it lacks a meaning, or leave it open.

A logistic regression gives each usage the probability that it has the meaning. It reads the static vectors that the
linker has loaded. The transformer would cost more than all the rest of aligning, and judges hardly any better.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from align.arrays import Values
from align.encoders.protocol import Encoder
from align.history.disputes import Definition, Dispute
from align.history.statuses import attested_in
from align.history.traces import COMMON_FROM, Traces
from align.records import Quotation, Sense, Verdict
from align.scoring.model_files import read_model
from align.senses.concordance import MIN_WORD_LETTERS, usage_in
from align.senses.ngrams import ngram_cosine
from align.senses.similarity import MEAN_SHRINKAGE, is_name
from ingest.languages import pattern
from ingest.records import DivisionKey, Edition, years_of
from ingest.tables.corrections import Correction
from ingest.tables.overrulings import ON_USAGES
from ingest.tables.usages import Usage
from ingest.text.folding import words
from ingest.text.speller import zipf_frequencies

FORMAT = 1
WEIGHTS = Path(__file__).with_name("verdict_weights.json")
NGRAMS = (4, 5)
MIN_REFUTING_PROBABILITY = 0.9
MAX_REFUTING_QUOTATIONS = 3
MIN_CONFIRMING_USAGES, MAX_CONFIRMING_PROBABILITY = 3, 0.03
"""A claim is confirmed by this many usages, if no more were left unread and none is likelier to have the meaning."""


@dataclass(frozen=True, slots=True)
class UsageModel:
    format: int
    command: str
    bias: float
    weights: dict[str, float]

    def probabilities(self, features: dict[str, Values]) -> Values:
        log_odds = self.bias + sum(self.weights[name] * values for name, values in features.items())
        return np.asarray(1 / (1 + np.exp(-log_odds)))


class CheckedClaim(NamedTuple):
    sense: DivisionKey
    edition: str
    verdict: Verdict
    quotations: tuple[Quotation, ...] = ()
    """These refute the claim, the surest first."""
    is_decided: bool = False
    """It is if a person gave the verdict."""


ClaimChecker = Callable[[Iterable[Dispute]], Iterable[CheckedClaim]]


@cache
def load_usage_model() -> UsageModel:
    return read_model(WEIGHTS, UsageModel, FORMAT, "senses")


def check_dispute(dispute: Dispute, encoder: Encoder, model: UsageModel) -> Iterator[CheckedClaim]:
    for sense, features in usage_features(dispute, encoder).items():
        yield verdict_on(sense, dispute, model.probabilities(features))


def usage_features(dispute: Dispute, encoder: Encoder) -> dict[DivisionKey, dict[str, Values]]:
    """Give for each claimed sense a value for each usage. The higher it is, the likelier the usage has the sense."""
    count = len(dispute.usages)
    texts = [*map(_surroundings, dispute.usages), *(definition.text for definition in dispute.definitions)]
    texts = [_content_words(text, dispute.language) for text in texts]
    vectors = encoder.encode(texts)
    meaning = vectors[:count] @ vectors[count:].T
    wording = ngram_cosine(texts, count, NGRAMS)[:, count:]
    is_common_noun = np.array([not _is_proper_name(usage, dispute.language) for usage in dispute.usages], float)
    undisputed = [definition for definition in dispute.definitions if definition.sense not in dispute.claimed]

    def features(column: int, definition: Definition) -> dict[str, Values]:
        of_usage = {
            "more like the definition than any other": _margin(meaning, column),
            "worded like the definition": wording[:, column],
            "worded more like it than any other": _margin(wording, column),
            "not written as a name": is_common_noun,
        }
        of_sense = {
            "all usages are worded like the definition": wording[:, column].sum() / (count + MEAN_SHRINKAGE),
            "the sense has no field": not definition.is_qualified,
            "the sense is printed first": definition.is_leading,
            "every undisputed sense has a field": all(other.is_qualified for other in undisputed),
        }
        return of_usage | {name: np.full(count, float(value)) for name, value in of_sense.items()}

    columns = enumerate(dispute.definitions)
    return {each.sense: features(column, each) for column, each in columns if each.sense in dispute.claimed}


def can_be_judged(sense: DivisionKey, dispute: Dispute) -> bool:
    """Tell whether a sense may be a noun. The words around a verb are much the same as those around its noun."""
    return any(definition.may_be_noun for definition in dispute.definitions if definition.sense == sense)


def verdict_on(sense: DivisionKey, dispute: Dispute, probabilities: Values) -> CheckedClaim:
    if not can_be_judged(sense, dispute):
        return CheckedClaim(sense, dispute.edition, "open")
    surest = np.argsort(-probabilities, kind="stable")[:MAX_REFUTING_QUOTATIONS]
    refuting = [row for row in surest if probabilities[row] >= MIN_REFUTING_PROBABILITY]
    if refuting:
        quotations = (replace(dispute.usages[row], confidence=round(float(probabilities[row]), 2)) for row in refuting)
        return CheckedClaim(sense, dispute.edition, "refuted", tuple(quotations))
    is_enough = dispute.is_complete and len(dispute.usages) >= MIN_CONFIRMING_USAGES
    is_confirmed = is_enough and probabilities.max() <= MAX_CONFIRMING_PROBABILITY
    return CheckedClaim(sense, dispute.edition, "confirmed" if is_confirmed else "open")


def decided_claims(senses: Sequence[Sense], decisions: Sequence[Correction], traces: Traces) -> Iterator[CheckedClaim]:
    """Turn people's decisions on usages into verdicts. One on an edition that defines the meaning says nothing new."""
    if not (rows := [row for row in decisions if row.decision in ON_USAGES]):
        return
    sense_of, years = {key: sense for sense in senses for key in sense.divisions}, years_of(traces.editions)
    for row in rows:
        sense, edition = sense_of.get(row.division), row.stated_value
        if not (sense and sense.statuses) or edition not in years or edition in attested_in(dict(sense.statuses)):
            continue
        usage = row.other and usage_in(traces.article_of[row.other.key], sense.word, years[edition])
        quotations = (replace(usage, confidence=1.0),) if usage else ()
        yield CheckedClaim(sense.divisions[0], edition, "refuted" if row.other else "confirmed", quotations, True)


def with_verdicts(
    senses: Sequence[Sense], checked: Iterable[CheckedClaim], editions: Sequence[Edition]
) -> tuple[Sense, ...]:
    """Record the verdicts, and withdraw the claims that are refuted. Of two verdicts on a claim, the later holds.

    The edition gets no status in their place, since a quotation is too often misjudged to prove that it has the sense.
    """
    years, claims_of = years_of(editions), defaultdict(list)
    for claim in {(claim.sense, claim.edition): claim for claim in checked}.values():
        claims_of[claim.sense].append(claim)
    return tuple(
        _amended(sense, claims, years) if (claims := claims_of.get(sense.divisions[0])) else sense for sense in senses
    )


def _amended(sense: Sense, claims: Sequence[CheckedClaim], years: Mapping[str, int]) -> Sense:
    using = {claim.edition for claim in claims if claim.verdict == "refuted"}
    denied_in = tuple(claim.edition for claim in claims if claim.is_decided and claim.edition not in using)
    statuses = {edition: status for edition, status in sense.statuses if edition not in using}
    first_year = min(years[edition] for edition in statuses)
    if any(years[edition] < first_year for edition in using):
        statuses = {edition: "old" if status == "novel" else status for edition, status in statuses.items()}
        claims = [claim for claim in claims if claim.edition in using or years[claim.edition] > first_year]
        sense = replace(sense, novel_against=None)
    return replace(
        sense,
        statuses=tuple(statuses.items()),
        quotations=tuple(quotation for claim in claims for quotation in claim.quotations),
        verdicts=tuple((claim.edition, claim.verdict) for claim in claims),
        denied_in=denied_in,
    )


def _surroundings(usage: Quotation) -> str:
    start, end = usage.word_span or (0, 0)
    return usage.text[:start] + usage.text[end:]


def _content_words(text: str, language: str) -> str:
    """Drop the commonest words. A word's few usages are too few to show by their frequencies which those are."""
    common = zipf_frequencies(language, COMMON_FROM)
    return " ".join(word for word in words(text.lower()) if len(word) >= MIN_WORD_LETTERS and word not in common)


def _margin(similarities: Values, column: int) -> Values:
    rivals = np.delete(similarities, column, axis=1)
    return np.asarray(similarities[:, column] - rivals.max(axis=1))


def _is_proper_name(usage: Quotation, language: str) -> bool:
    """Tell whether the word has a capital that neither the start of a sentence nor, as in German, a noun calls for."""
    form = usage.text[slice(*usage.word_span or (0, 0))]
    return is_name(Usage(usage.text, usage.word_span)) and not pattern("@noun_shape", language).fullmatch(form)
