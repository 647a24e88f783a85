"""The first stage: a work's files become an edition and its articles."""

import logging
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import chain

from msgspec import msgpack

from ingest.articles import understand
from ingest.articles.coverage import coverage
from ingest.articles.references import resolve
from ingest.batching import batched
from ingest.progress import track
from ingest.records import Article, Edition, in_time_order
from ingest.tei.reader import read_work
from ingest.tei.skipped import Skipped
from ingest.tei.work import Work
from kg.pipeline.cache import cache_key, read_cached, write_cached
from kg.pipeline.runner import Runner

log = logging.getLogger(__name__)

BATCH = 1000


@dataclass(frozen=True, slots=True)
class ReadEdition:
    edition: Edition
    articles: list[Article]
    losses: list[Skipped]


def read_editions(works: Iterable[Work], runner: Runner, cab: str | None = None) -> list[ReadEdition]:
    """Read the works, and put them in time order."""
    by_id = {work.id: read_edition(work, runner, cab) for work in works}
    return [by_id[edition.id] for edition in in_time_order(read.edition for read in by_id.values())]


def read_edition(work: Work, runner: Runner, cab: str | None = None) -> ReadEdition:
    """Read a work, or take it from the cache if its files have not changed."""
    key = cache_key(b"edition", work.id.encode(), work.digest().encode())
    if cached := read_cached(key):
        read = msgpack.decode(cached, type=ReadEdition)
    else:
        read = _read(work, runner)
        write_cached(key, msgpack.encode(read))
    for loss in read.losses:
        log.warning("%s: %s", work.id, loss)
    if cab:
        from ingest.articles.cab import modernise_with_cab

        return replace(read, articles=modernise_with_cab(read.articles, cab))
    return read


def _read(work: Work, runner: Runner) -> ReadEdition:
    reading = read_work(work)
    batches = runner.map(understand, batched(reading.entries, BATCH), reading.edition, version=None)
    articles = resolve(chain.from_iterable(track(batches, f"Reading {work.id}")))
    losses = [skipped for skipped in reading.skipped if skipped.is_loss]
    return ReadEdition(replace(reading.edition, coverage=coverage(articles)), articles, losses)
