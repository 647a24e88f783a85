"""The first stage: a work's files become an edition and its articles."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain

from msgspec import msgpack

from align.recovery.lost_pages import find_lost_pages
from align.recovery.repairs import Repairs, find_repairs, repaired
from align.recovery.witnesses import Alphabet, witnesses_of
from ingest.articles.gaps import with_coverage, without_gaps
from ingest.articles.references import resolve
from ingest.articles.run_ins import PlacedEntry, with_neighbours
from ingest.articles.scraps import mark_scraps
from ingest.articles.splitting import (
    ArticlesByEntry,
    Suspect,
    is_damaged,
    judged,
    understand_and_search,
    understand_pieces,
)
from ingest.batching import batched
from ingest.progress import track
from ingest.records import Article, Edition, Entry, Gap, in_time_order
from ingest.tei.locations import file_name
from ingest.tei.reader import read_work
from ingest.tei.skipped import Skipped
from ingest.tei.work import Work
from kg.pipeline.cache import cache_key, cached
from kg.pipeline.runner import Runner

log = logging.getLogger(__name__)

BATCH = 200
SUSPECT_BATCH = 50
"""Batches are small, since the other workers wait while one is busy with the last."""
IN_THIS_PROCESS = Runner()


@dataclass(frozen=True, slots=True)
class ReadEdition:
    edition: Edition
    articles: list[Article]
    losses: list[Skipped]
    scraps: int = 0
    """So many of the articles with the form `fragment` are pieces of treatises, captions or tables."""
    suspects: list[Suspect] = field(default_factory=list)
    """Other editions may show that these entries hold further articles."""
    is_coverage_declared: bool = False
    pointers: dict[str, str] = field(default_factory=dict)
    """These lead to the entries in the files, by id."""


def read_editions(works: Iterable[Work], runner: Runner, cab: str | None = None) -> list[ReadEdition]:
    """Read the works, mend each by the others, and put them in time order."""
    keys = {work.id: (work, _key(work)) for work in works}
    by_id = {id: _read_cached(work, key, runner) for id, (work, key) in keys.items()}
    editions = [by_id[edition.id] for edition in in_time_order(read.edition for read in by_id.values())]
    if len(editions) > 1:
        editions = compare_editions(editions, "".join(sorted(key for _, key in keys.values())))
    return with_cab(editions, cab)


def with_cab(editions: list[ReadEdition], cab: str | None) -> list[ReadEdition]:
    """Modernise the articles' spelling with the CAB service at this address, if one is given."""
    return [_with_cab(read, cab) for read in editions] if cab else editions


def read_entries(work: Work, ids: Iterable[str]) -> dict[str, PlacedEntry]:
    """Give some entries with their markup. The files are parsed for this once, and only if it is ever asked."""

    def encode_all() -> dict[str, bytes]:
        return {placed.entry.id: msgpack.encode(placed) for placed in with_neighbours(read_work(work).entries)}

    encoded = cached(cache_key(b"entries", _key(work).encode()), dict[str, bytes], encode_all)
    return {id: msgpack.decode(encoded[id], type=PlacedEntry) for id in ids}


def read_edition(work: Work, runner: Runner) -> ReadEdition:
    """Read a work alone, or take it from the cache if its files have not changed."""
    return _read_cached(work, _key(work), runner)


def finish_edition(entries: Iterable[Entry], edition: Edition, runner: Runner = IN_THIS_PROCESS) -> ReadEdition:
    """Turn a work's entries into its articles and its edition, with all the damage that the work alone shows."""
    by_entry: ArticlesByEntry = {}
    suspects: list[Suspect] = []
    batches = runner.map(understand_and_search, batched(with_neighbours(entries), BATCH), edition, version=None)
    for understood, suspected in track(batches, f"Reading {edition.id}"):
        by_entry |= understood
        suspects += suspected
    damaged = is_damaged(suspects, len(by_entry))
    suspects = [judged(suspect, damaged) for suspect in suspects]
    waiting = (suspect for suspect in suspects if not by_entry[suspect.entry.id])
    batches_of_pieces = runner.map(understand_pieces, batched(waiting, SUSPECT_BATCH), edition, version=None)
    for pieces in track(batches_of_pieces, f"Splitting the entries of {edition.id}"):
        by_entry |= pieces
    articles, scraps = mark_scraps(list(chain.from_iterable(by_entry.values())), damaged)
    return ReadEdition(
        with_coverage(replace(edition, is_damaged=damaged), articles),
        resolve(articles),
        losses=[],
        scraps=scraps,
        suspects=suspects,
        is_coverage_declared=bool(edition.coverage),
    )


def compare_editions(editions: Sequence[ReadEdition], key: str | None = None) -> list[ReadEdition]:
    """Recover articles, mend headwords and find gaps by the other editions. The findings are cached under a key."""
    repairs = cached(key and cache_key(b"repairs", key.encode()), list[Repairs], lambda: _repairs(editions))
    mended = [
        replace(read, articles=repaired(read.articles, own, read.edition), suspects=[])
        for read, own in zip(editions, repairs, strict=True)
    ]
    for read, own in zip(editions, repairs, strict=True):
        if own.headwords:
            log.info("%s: misread headwords that other editions put right: %d", read.edition.id, len(own.headwords))
    gaps = cached(key and cache_key(b"gaps", key.encode()), list[list[Gap]], lambda: _gaps(mended))
    return [replace(read, edition=without_gaps(read.edition, own)) for read, own in zip(mended, gaps, strict=True)]


def _repairs(editions: Sequence[ReadEdition]) -> list[Repairs]:
    return [
        find_repairs(own, witnesses, read.suspects, read.edition.is_damaged)
        for read, own, witnesses in _with_witnesses(editions)
    ]


def _gaps(editions: Sequence[ReadEdition]) -> list[list[Gap]]:
    return [
        [] if read.is_coverage_declared else list(find_lost_pages(own, witnesses))
        for read, own, witnesses in _with_witnesses(editions)
    ]


def _with_witnesses(editions: Sequence[ReadEdition]) -> Iterator[tuple[ReadEdition, Alphabet, list[Alphabet]]]:
    """Yield each edition with its own alphabet and those that it is compared with."""
    alphabets = [Alphabet(read.edition, read.articles) for read in editions]
    for read, own in zip(editions, alphabets, strict=True):
        yield read, own, witnesses_of(own, alphabets)


def _key(work: Work) -> str:
    names = "\n".join(file_name(work, source) for source in work.sources)
    return cache_key(b"edition", work.id.encode(), work.digest().encode(), names.encode())


def _read_cached(work: Work, key: str, runner: Runner) -> ReadEdition:
    read = cached(key, ReadEdition, lambda: _read(work, runner))
    for loss in read.losses:
        log.warning("%s: %s", work.id, loss)
    return read


def _read(work: Work, runner: Runner) -> ReadEdition:
    reading = read_work(work)
    read = finish_edition(reading.entries, reading.edition, runner)
    losses = [skipped for skipped in reading.skipped if skipped.is_loss]
    return replace(read, losses=losses, pointers=dict(reading.pointers))


def _with_cab(read: ReadEdition, cab: str) -> ReadEdition:
    from ingest.articles.cab import modernise_with_cab

    return replace(read, articles=modernise_with_cab(read.articles, cab))
