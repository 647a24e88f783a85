"""Gaps that only another edition shows: runs of neighbours that it has and this one lacks."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise

from align.recovery.witnesses import Alphabet
from ingest.articles.coverage import holds, sort_key
from ingest.records import Gap

MIN_RUN = 4
MIN_SHARE_KEPT = 0.6
"""An edition that has fewer of the other's headwords is smaller or another work, and its runs tell nothing."""
MAX_CHANCE_RUNS = 0.1
"""A run is a gap if dropping articles at random would give fewer than so many of its length in the whole edition."""
MAX_SAMPLE = 50
SAMPLE_RATIO = 10
"""A file of at most `MAX_SAMPLE` headwords is a sample if another work has so many times more among them."""


def find_lost_pages(own: Alphabet, witnesses: Sequence[Alphabet]) -> Iterator[Gap]:
    for witness in witnesses:
        if _is_sample(own, witness):
            reason = f"the file has only {len(own.keys)} scattered headwords, and so is a sample"
            yield from (Gap(after, before, reason) for after, before in pairwise(own.headwords.values()))
            return
    for witness in witnesses:
        series = {own.edition.series, witness.edition.series} - {None}
        if len(series) < 2:
            yield from _runs(own, witness)


def _is_sample(own: Alphabet, witness: Alphabet) -> bool:
    if not 0 < len(own.keys) <= MAX_SAMPLE:
        return False
    among = bisect_right(witness.keys, own.keys[-1]) - bisect_left(witness.keys, own.keys[0])
    return among >= SAMPLE_RATIO * len(own.keys)


def _runs(own: Alphabet, witness: Alphabet) -> Iterator[Gap]:
    """Find the runs that are too long for chance, given the share of the witness's headwords that the edition has."""
    expected = [key for key in witness.keys if holds(own.edition.coverage, key)]
    words = {sort_key(article.divisions[0].word) for article in own.articles}
    runs: dict[int, list[str]] = {}
    for key in expected:
        if key not in own.by_key and sort_key(witness.by_key[key][0].divisions[0].word) not in words:
            runs.setdefault(bisect_left(own.keys, key), []).append(key)
    # The share is taken outside the long runs, or a lost volume would make the edition seem another work.
    lengths = sorted(map(len, runs.values()))
    kept = len(expected) - sum(lengths)
    lacking = sum(min(length, MIN_RUN) for length in lengths)
    if not kept or (share_kept := kept / (kept + lacking)) < MIN_SHARE_KEPT:
        return
    for place, keys in runs.items():
        # Compounds of one word come and go together, and so count once.
        length = len({witness.headwords[key].lower().replace("-", " ").split()[0] for key in keys})
        chance_runs = kept * (1 - share_kept) ** length
        if length >= MIN_RUN and chance_runs < MAX_CHANCE_RUNS and 0 < place < len(own.keys):
            after, before = own.headwords[own.keys[place - 1]], own.headwords[own.keys[place]]
            yield Gap(after, before, f"{witness.edition.id} has {len(keys):,} headwords in a row here")
