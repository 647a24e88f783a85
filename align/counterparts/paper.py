"""Counterparts by the paper's cluster merging: each word's divisions, period by period, against its senses so far."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from align.counterparts.pairs import compact
from align.counterparts.passages import Passage
from align.counterparts.reuse import reuse
from align.encoders.bags import bags
from align.encoders.protocol import Encoder, Vectors, l2_normalise
from align.records import Counterpart
from align.senses.merging import merge_senses
from ingest.records import Article, Edition, in_time_order

DivisionsByPeriod = tuple[tuple[Passage, ...], ...]
"""A word's divisions, one tuple a period."""

WORDING_THRESHOLD = 0.01
ENCODER_THRESHOLD = 0.1
"""Both were chosen on the labelled pairs, by `python -m benchmarks.pairs`."""


def histories(editions: Sequence[Edition], articles: Sequence[Article]) -> list[DivisionsByPeriod]:
    """Collect the divisions of the words that more than one edition has, in alphabetical order."""
    editions = in_time_order(editions)
    years = {edition.id: edition.year for edition in editions}
    rank = {edition.id: number for number, edition in enumerate(editions)}
    periods: dict[tuple[str, str], dict[object, list[Passage]]] = defaultdict(lambda: defaultdict(list))
    for article in sorted(articles, key=lambda article: rank[article.edition]):
        for division in article.divisions:
            passage = Passage(division, article.language, article.text_of(division))
            periods[article.language, division.word][years[article.edition] or article.edition].append(passage)
    found = (tuple(map(tuple, periods[word].values())) for word in sorted(periods))
    return [history for history in found if history[0][0].division.key.edition != history[-1][-1].division.key.edition]


def merge_histories(
    histories: Sequence[DivisionsByPeriod], encoder: Encoder | None, threshold: float | None = None
) -> list[Counterpart]:
    """Merge each word's senses. Without an encoder, as for Lesk, a text's vector is its bag of words."""
    if threshold is None:
        threshold = ENCODER_THRESHOLD if encoder else WORDING_THRESHOLD
    return [pair for history in histories for pair in _walk(history, encoder, threshold)]


def _walk(history: DivisionsByPeriod, encoder: Encoder | None, threshold: float) -> Iterator[Counterpart]:
    passages = [passage for period in history for passage in period]
    vectors = _vectors(passages, encoder)
    founders: list[int] = []
    start = 0
    for period in history:
        rows = range(start, start + len(period))
        start = rows.stop
        senses = dict(enumerate(founders))
        for row, sense in zip(rows, merge_senses(vectors[founders], vectors[rows], threshold), strict=True):
            founder = senses.setdefault(int(sense), row)
            earlier, later = passages[founder], passages[row]
            if earlier.division.key.edition == later.division.key.edition:
                # What an edition tells apart stays apart, however it clusters.
                founders.append(row)
                continue
            confidence = round((1 + max(float(vectors[founder] @ vectors[row]), 0)) / 2, 3)
            yield Counterpart(earlier.division.key, later.division.key, confidence, reuse(earlier.text, later.text))


def _vectors(passages: Sequence[Passage], encoder: Encoder | None) -> Vectors:
    texts = [passage.division.opening for passage in passages]
    return (
        encoder.encode(texts) if encoder else l2_normalise(compact(bags(texts, passages[0].language).matrix).toarray())
    )
