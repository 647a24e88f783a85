"""The first stage: a work's files become an edition and its articles."""

import logging
from dataclasses import dataclass, replace
from itertools import chain

from msgspec import msgpack

from ingest.articles import understand
from ingest.articles.coverage import coverage
from ingest.articles.references import resolve
from ingest.batching import batched
from ingest.progress import track
from ingest.records import Article, Edition, Entry
from ingest.tei.reader import read_work
from ingest.tei.skipped import Skipped
from ingest.tei.work import Work
from kg.pipeline.cache import keep, key_of, recall
from kg.pipeline.runner import Runner

log = logging.getLogger(__name__)

BATCH = 1000


@dataclass(frozen=True, slots=True)
class ReadEdition:
    edition: Edition
    articles: list[Article]
    losses: list[Skipped]


def read_edition(work: Work, runner: Runner, cab: str | None = None) -> ReadEdition:
    """A work whose files have not changed is not parsed again."""
    key = key_of(b"edition", work.id.encode(), work.digest().encode())
    if kept := recall(key):
        read = msgpack.decode(kept, type=ReadEdition)
    else:
        keep(key, msgpack.encode(read := _read(work, runner)))
    for loss in read.losses:
        log.warning("%s: %s", work.id, loss)
    if cab:
        from ingest.articles.cab import modernise_with_cab

        return replace(read, articles=modernise_with_cab(read.articles, cab))
    return read


def _read(work: Work, runner: Runner) -> ReadEdition:
    reading = read_work(work)
    batches = runner.map(_understand, batched(reading.entries, BATCH), reading.edition, cached=False)
    articles = resolve(chain.from_iterable(track(batches, f"Reading {work.id}")))
    losses = [skipped for skipped in reading.skipped if skipped.is_loss]
    return ReadEdition(replace(reading.edition, coverage=coverage(articles)), articles, losses)


def _understand(entries: list[Entry], edition: Edition) -> list[Article]:
    return understand(entries, edition)
