"""Builds an offline index, and finds it again."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path

from ingest.errors import InputError
from ingest.storage.cache import cache_folder, files_digest
from ingest.storage.cached_folders import ensure_whole
from ingest.text.language import detect_language
from ingest.wikipedia import lookup
from ingest.wikipedia.collect import collect
from ingest.wikipedia.dumps.files import Dump
from ingest.wikipedia.leads import language_code
from ingest.wikipedia.offline import OfflineSource
from ingest.wikipedia.source import PageSource
from ingest.wikipedia.store import INDEX, PageStore

log = logging.getLogger(__name__)

_READERS = (
    "addresses.py",
    "collect.py",
    "parts.py",
    "entities.py",
    "wikitext.py",
    "leads.py",
    "leads.toml",
    "titles.py",
    "records.py",
)
_SAMPLED_CHARACTERS = 200


@dataclass(frozen=True, slots=True)
class IndexLocation:
    store: Path
    lookup: Path
    language: str
    identity: str
    """This changes with the index, so that links cached for another index are not used."""
    file_names: tuple[str, ...] = field(default=(), compare=False)
    """The cache may have indexed the same files under other names than these, which the user has given now."""
    parallel = True

    @cache  # noqa: B019 (a process is meant to keep each index open)
    def open(self) -> PageSource:
        return OfflineSource(PageStore(self.store), lookup.Lookup(self.lookup), self.language)

    def notice(self, divisions: int) -> str | None:
        return None


def build_index(dumps: Sequence[Dump], folder: Path, language: str | None = None) -> int:
    """Write an index and return its number of pages. If nothing names a language, it serves any."""
    if len(stated := sorted({dump.language for dump in dumps if dump.language})) > 1:
        raise InputError(f"an index holds one language, but these dumps are in {' and '.join(stated)}")
    language = language_code(language) if language else next(iter(stated), None)
    with INDEX.rewriting(folder) as draft:
        collect(dumps, language, draft)
        store = PageStore(draft)
        filed_for = language or _likely_language(store)
        lookup.write_lookup(store, filed_for, draft / lookup.folder_name(filed_for))
        return len(store)


def _likely_language(store: PageStore) -> str:
    """Detect the language of the pages, which is the one that builds will ask for."""
    return detect_language(" ".join(f"{page.title} {page.text[:_SAMPLED_CHARACTERS]}" for page in store.sample()))


def index_language(folder: Path) -> str | None:
    return PageStore(INDEX.current(folder)).language


def index_location(folder: Path, language: str) -> IndexLocation:
    """Locate an index. If it has no lookup for this language and these key rules, one is made in the cache."""
    current = INDEX.current(folder).resolve()
    store, name = PageStore(current), lookup.folder_name(language)

    def write_lookup(found: Path) -> None:
        log.info("Indexing the names of the %s pages in %s; this is done once", f"{len(store):,}", folder)
        lookup.write_lookup(store, language, found)

    if not lookup.can_open(found := current / name):
        found = ensure_whole(cache_folder("lookups") / f"{store.identity}-{name}", write_lookup)
    return IndexLocation(current, found, language, f"{store.identity}-{name}")


def cached_index(dumps: Sequence[Dump], language: str) -> Path:
    """Index these files in the cache, unless that was done with the same bytes and the same code."""
    package = Path(__file__).parent
    readers = [*sorted(package.glob("dumps/*.py")), *(package / name for name in _READERS)]
    digest = files_digest([*(dump.file for dump in dumps), *readers], length=24)
    folder = cache_folder("indexes") / f"{language}-{digest}"
    return ensure_whole(folder, partial(build_index, dumps, language=language))
