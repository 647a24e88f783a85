"""A work's files read as one edition and a stream of entries."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import PurePath

from ingest.batching import sample_evenly
from ingest.errors import InputError
from ingest.records import UNDETERMINED, Edition, Entry
from ingest.tei.addresses import AddressBook, Addressed
from ingest.tei.dialects import LOOKED_FOR, Dialect, detect_dialect
from ingest.tei.document import TOO_DEEP
from ingest.tei.drafts import Draft
from ingest.tei.faults import naming_all_faults
from ingest.tei.header import Header, read_header
from ingest.tei.language import language_of, normal_tag
from ingest.tei.locations import Pointers
from ingest.tei.pagination import Pagination, without_volume
from ingest.tei.skipped import Skipped, SkipTally
from ingest.tei.sources import Source
from ingest.tei.splitter import ArticleSplitter
from ingest.tei.text import tidy
from ingest.tei.walk import Walk
from ingest.tei.work import Work
from ingest.tei.xpaths import selected_drafts

_SAMPLED_ENTRIES = 200
_HELD_ENTRIES = 200
_SAMPLED_HEADERS = 200
_LONGEST_ID = 80


@dataclass(frozen=True, slots=True)
class WorkStream:
    """A work being read.

    `edition` is ready at once; its coverage is the manifest's, as typed. `entries` can be gone through once; it
    reads the files as it goes, and raises `InputError` where it meets a fault. `skipped` is complete when `entries`
    is exhausted.
    """

    edition: Edition
    entries: Iterator[Entry]
    dialect: str
    """This says in words how the articles were told apart."""
    pointers: Mapping[str, str]
    """Each entry that has been read has a TEI pointer here, by its id."""
    _tally: SkipTally

    @property
    def skipped(self) -> tuple[Skipped, ...]:
        """Sum up, by reason, what is in no entry. Nothing is logged: warn of those that `is_loss`."""
        return tuple(self._tally.by_reason.values())


def read_work(work: Work) -> WorkStream:
    """Begin to read a work, or raise `InputError` if it has no articles.

    An entry's headword is empty only if it has neither a headword nor any text.
    """
    tally = SkipTally()
    with _depth_limit(work.sources[0]), _checking_all_files(work):
        dialect = None if work.xpaths else detect_dialect(work.sources)
    drafts = _drafts(work, dialect, tally)
    sample = list(islice(drafts, _SAMPLED_ENTRIES))
    if not sample:
        looked_for = f"the XPath {work.xpaths.article!r}" if work.xpaths else f"{LOOKED_FOR}. A kg.toml can give XPaths"
        place = str(work.sources[0]) if len(work.sources) == 1 else f"{work.id} ({len(work.sources)} files)"
        raise InputError.at(place, f"has no articles; looked for {looked_for}")
    with _checking_all_files(work):
        edition = _edition(work, sample)
    book = AddressBook(_addressed(sample), lambda: _addressed(_drafts(work, dialect, SkipTally())))
    pointers = Pointers(work)
    entries = _entries(chain(sample, drafts), book, pointers, edition.language, overruled=work.language is not None)
    return WorkStream(edition, entries, str(dialect or "the manifest's XPaths"), pointers.by_entry, tally)


def count_articles(source: Source, at_most: int, among: Sequence[Source] = ()) -> int:
    """Count a file's articles. If it is too short to show its dialect, `among` can name files like it."""
    with _depth_limit(source):
        drafts = _drafts(Work("", (source,)), detect_dialect(among or [source]), SkipTally())
        return len(list(islice(drafts, at_most)))


def _drafts(work: Work, dialect: Dialect | None, tally: SkipTally) -> Iterator[Draft]:
    splitter, previous = ArticleSplitter(dialect or Dialect()), None
    for source in work.sources:
        with _depth_limit(source), _checking_all_files(work):
            if work.xpaths:
                yield from selected_drafts(source, work.xpaths, tally)
                continue
            walk = Walk(source, tally, splitter.dialect.is_one_block)
            continued = previous.context.pages if previous and _follows(previous.document.source, source) else None
            walk.context.pages.begin_file(source.name, PurePath(str(source)).parent.name, continued)
            drafts = _with_first_pages_corrected(splitter.drafts(walk), walk.context.pages)
            # What names the file names its first article.
            for first in islice(drafts, 1):
                yield first._replace(addresses=(*first.addresses, *walk.context.addresses, source.name))
            yield from drafts
            previous = walk


def _with_first_pages_corrected(drafts: Iterator[Draft], pages: Pagination) -> Iterator[Draft]:
    """Hold a file's first articles back until its printed page numbers, if it has any, show what its `pb` counts."""
    for draft in list(islice(drafts, _HELD_ENTRIES)):
        yield draft if draft.is_page_confirmed else draft._replace(page=pages.corrected(draft.page))
    yield from drafts


def _checking_all_files(work: Work) -> AbstractContextManager[None]:
    return naming_all_faults(lambda: work.named_with)


@contextmanager
def _depth_limit(source: Source) -> Iterator[None]:
    """Refuse elements that are nested too deeply across files, since the parser only bounds the depth of each file."""
    try:
        yield
    except RecursionError as error:
        raise InputError.at(str(source), TOO_DEEP) from error


def _follows(before: Source, after: Source) -> bool:
    """Tell whether two files are numbered in a row, so that the second begins on the page where the first ends."""
    stem = PurePath(before.name).stem
    next_stem = re.sub(r"\d+$", lambda number: str(int(number[0]) + 1).zfill(len(number[0])), stem)
    return next_stem == PurePath(after.name).stem


def _edition(work: Work, sample: list[Draft]) -> Edition:
    headers = [read_header(source) for source in sample_evenly(work.sources, _SAMPLED_HEADERS)]
    years = [work.year] if work.year is not None else sorted(year for header in headers for year in header.years)
    last_year = work.last_year or (years[-1] if years and years[-1] != years[0] else None)
    return Edition(
        id=work.id,
        title=tidy(work.title or "") or _shared_title(headers, len(sample)) or work.id,
        language=normal_tag(work.language) if work.language else language_of(work.id, sample, headers[0].languages),
        year=years[0] if years else None,
        last_year=last_year,
        series=tidy(work.series or "") or headers[0].series,
        coverage=work.coverage,
        meridian=work.meridian,
    )


def _shared_title(headers: list[Header], articles: int) -> str:
    """Find the work's title. Where each file has one article and a title of its own, that is the article's."""
    has_volumes = len(headers) == 1 or len(headers) < articles / 2
    own = [header.title for header in headers]
    if len(set(own)) > 1:
        own = list(map(without_volume, own))
    for titles in (own, [header.source_title for header in headers]):
        title, count = Counter(titles).most_common(1)[0]
        if title and (has_volumes or count > len(headers) / 2):
            return title
    return ""


def _with_ids(drafts: Iterable[Draft]) -> Iterator[tuple[str, Draft]]:
    taken: set[str] = set()
    homographs: Counter[str] = Counter()
    for draft in drafts:
        name = draft.id and (draft.id.strip() if draft.id.isascii() else tidy(draft.id))
        while not name or name in taken:
            stem = re.sub(r"\W+", "_", draft.headword).strip("_")[:_LONGEST_ID] or "entry"
            homographs[stem] += 1
            name = f"{stem}-{homographs[stem]}"
        taken.add(name)
        yield name, draft


def _addressed(drafts: Iterable[Draft]) -> Iterator[Addressed]:
    return ((name, draft.addresses) for name, draft in _with_ids(drafts))


def _entries(
    drafts: Iterable[Draft], book: AddressBook, pointers: Pointers, language: str, *, overruled: bool
) -> Iterator[Entry]:
    for name, draft in _with_ids(drafts):
        book.note(name, draft.addresses)
        pointers.note(name, draft)
        marks = book.with_ids(draft.marks, name) if draft.marks else ()
        declared = draft.own_language or (draft.outer_language if language == UNDETERMINED else "")
        tag = normal_tag(declared) if declared and not overruled else UNDETERMINED
        other = None if tag in (language, UNDETERMINED) else tag
        place = (draft.volume, draft.page)
        yield Entry(name, draft.headword, draft.text, marks, draft.variants, other, *place, draft.signature)
