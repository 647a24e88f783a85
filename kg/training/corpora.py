"""The texts of encyclopedias and of Wikipedia, read as they are needed."""

from collections.abc import Iterator
from pathlib import Path

from ingest.errors import InputError
from ingest.tei.reader import read_work
from ingest.tei.work import Work
from ingest.text.spelling import modernise
from ingest.wikipedia.dumps.files import Dump
from ingest.wikipedia.index import cached_index
from ingest.wikipedia.store import INDEX, PageStore


def article_texts(work: Work) -> Iterator[str]:
    """Yield the texts in modern spelling, as the linker encodes them."""
    reading = read_work(work)
    for entry in reading.entries:
        yield modernise(entry.text, entry.language or reading.edition.language)


def leads(place: Path) -> Iterator[str]:
    """Yield the leads of an index, a dump or a pages.jsonl, the most prominent pages first."""
    if not place.exists():
        raise InputError(f"{place} does not exist; for training, --wikipedia takes an index, a dump or a pages.jsonl")
    if not place.is_dir():
        dump = Dump.at(place)
        place = cached_index([dump], dump.language or "und")
    return (page.text for _, page, _ in PageStore(INDEX.current(place)))
