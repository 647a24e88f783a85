"""Cuts the articles that a transcription has run together apart again."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from ingest.articles import understand, understand_entry
from ingest.articles.coverage import sort_key
from ingest.articles.run_ins import PlacedEntry, RunIn, differ_only_in_ending, find_run_ins
from ingest.records import Article, Edition, Entry, Mark

ENOUGH_IF_DAMAGED = 4
"""A run-in needs so many points in an edition that is known to have run-in articles."""
ENOUGH_IF_SOUND = 6
"""In any other it needs so many, must have a capital, and must not be kindred to its host."""
SIGN_OF_DAMAGE = 5
MIN_SIGNS = 2
MIN_SHARE_OF_SIGNS = 0.005
"""An edition is damaged if it has so many likely run-ins per entry. Sound works have fewer sentences that look so."""
ID_SEPARATOR = "~"
"""No XML id holds this character, so a recovered article's id is never another's."""
MAX_LEAD_IN = 8
"""A text that repeats its headword does so within this many characters."""


@dataclass(frozen=True, slots=True)
class Suspect:
    """An entry that may hold further articles."""

    entry: Entry
    ends_on_its_page: bool
    doubtful: tuple[RunIn, ...]
    accepted: tuple[RunIn, ...] = ()
    """The entry is cut at these."""


ArticlesByEntry = dict[str, list[Article]]


def understand_and_search(batch: list[PlacedEntry], edition: Edition) -> tuple[ArticlesByEntry, list[Suspect]]:
    """Understand each entry as one article, and note those that may hold more.

    An entry that the whole edition may yet show to be several gets no article here, but from `understand_pieces`.
    """
    articles: ArticlesByEntry = {}
    suspects = []
    for placed in batch:
        entry = placed.entry
        if run_ins := find_run_ins(placed, entry.language or edition.language):
            suspects.append(Suspect(entry, placed.ends_on_its_page, tuple(run_ins)))
        may_be_split = any(_is_convincing(run_in, in_damaged_edition=True) for run_in in run_ins)
        articles[entry.id] = [] if may_be_split else [understand_entry(entry, edition)]
    return articles, suspects


def understand_pieces(batch: list[Suspect], edition: Edition) -> ArticlesByEntry:
    """Cut each entry at its accepted run-ins, if it has any, and understand the pieces."""
    return {suspect.entry.id: _pieces(suspect, edition) for suspect in batch}


def is_damaged(suspects: Iterable[Suspect], entries: int) -> bool:
    """Tell whether an edition of so many entries runs articles together often enough to trust weaker evidence."""
    run_ins = (run_in for suspect in suspects for run_in in suspect.doubtful)
    signs = sum(run_in.points >= SIGN_OF_DAMAGE and not run_in.is_kindred for run_in in run_ins)
    return signs >= max(MIN_SIGNS, MIN_SHARE_OF_SIGNS * entries)


def judged(suspect: Suspect, in_damaged_edition: bool) -> Suspect:
    """Accept the run-ins that need no other edition to confirm them."""
    accepted = tuple(run_in for run_in in suspect.doubtful if _is_convincing(run_in, in_damaged_edition))
    doubtful = tuple(run_in for run_in in suspect.doubtful if not _is_convincing(run_in, in_damaged_edition))
    return replace(suspect, doubtful=doubtful, accepted=accepted)


def split_articles(articles: Iterable[Article], suspects: list[Suspect], edition: Edition) -> list[Article]:
    """Put each suspect's pieces in the place of its article, and of any that were recovered from it before."""
    pieces = understand_pieces(suspects, edition)
    split = []
    for article in articles:
        if article.id in pieces:
            split += pieces[article.id]
        elif article.host not in pieces:
            split.append(article)
    return split


def _is_convincing(run_in: RunIn, in_damaged_edition: bool) -> bool:
    if in_damaged_edition:
        return run_in.points >= ENOUGH_IF_DAMAGED
    return run_in.points >= ENOUGH_IF_SOUND and not run_in.is_kindred and not run_in.headword.islower()


def _pieces(suspect: Suspect, edition: Edition) -> list[Article]:
    host = suspect.entry
    if not suspect.accepted:
        return [understand_entry(host, edition)]
    cuts = _first_of_each_word(suspect.accepted, host.language or edition.language)
    shortened, *recovered = understand(cut_entry(host, cuts, suspect.ends_on_its_page), edition)
    return [shortened, *(replace(article, host=host.id) for article in recovered)]


def cut_entry(host: Entry, cuts: Sequence[RunIn], ends_on_its_page: bool) -> list[Entry]:
    """Cut an entry at headwords, which are in the text's order. The first piece is what is left of the entry."""
    ends = [*(cut.start for cut in cuts), len(host.text)]
    repeats_headword = host.headword.partition(" ")[0] in host.text[: len(host.headword) + MAX_LEAD_IN]
    # Only the entry's first page is known, and its signature stands under the last piece.
    page = host.page if ends_on_its_page else None
    entries = [replace(_excerpt(host, 0, ends[0]), signature=None)]
    for cut, end in zip(cuts, ends[1:], strict=True):
        start = cut.start if repeats_headword else end - len(host.text[cut.end : end].lstrip("*,.;: "))
        entry = replace(
            _excerpt(host, start, end),
            id=f"{host.id}{ID_SEPARATOR}{sort_key(cut.headword)}",
            headword=cut.headword,
            variants=(),
            page=page,
            signature=host.signature if cut is cuts[-1] else None,
        )
        entries.append(entry)
    return entries


def _first_of_each_word(run_ins: Iterable[RunIn], language: str) -> Sequence[RunIn]:
    """Leave out a headword that comes again, since that begins a further sentence or sense of the same article."""
    kept: dict[str, RunIn] = {}
    last = ""
    for run_in in sorted(run_ins, key=lambda run_in: run_in.start):
        key = sort_key(run_in.headword)
        if key not in kept and not (last and differ_only_in_ending(key, last, language) and run_in.is_kindred):
            kept[key] = run_in
            last = key
    return list(kept.values())


def _excerpt(entry: Entry, start: int, end: int) -> Entry:
    """Keep a stretch of the entry's text, with the parts of its marks that lie in it."""
    text = entry.text[start:end].rstrip(" \n–—*")
    end = start + len(text)
    marks = (
        Mark(mark.kind, max(mark.start, start) - start, min(mark.end, end) - start, mark.value)
        for mark in entry.marks
        if mark.start < end and start < mark.end
    )
    return replace(entry, text=text, marks=tuple(marks))
