"""Cuts an entry into articles and divisions anew, where a person has said that one begins or that none does."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from ingest.articles import understand_entry
from ingest.articles.divisions import ITEM_NUMBER, Part, divide
from ingest.articles.headwords import Heading
from ingest.articles.run_ins import PlacedEntry, RunIn
from ingest.articles.splitting import cut_entry
from ingest.records import Article, Edition, Entry

NEAR = 8
"""Two boundaries within so many characters are the same, with or without a number or a dash before it."""


class Boundary(NamedTuple):
    """A person's word on whether an article or a division begins at some words."""

    article: str
    start: int
    end: int
    """The words stand here in that article's text. Before 0, they are the headword that the text lacks."""
    is_there: bool


def is_same_place(one: int, other: int) -> bool:
    return abs(one - other) < NEAR


def recut(
    placed: PlacedEntry,
    articles: Sequence[Article],
    of_articles: Sequence[Boundary],
    of_divisions: Sequence[Boundary],
    edition: Edition,
) -> list[Article]:
    """Read an entry again with these boundaries. `articles` are those that the program had made of it."""
    host = placed.entry
    starts = _starts(host, articles)

    def in_entry(boundary: Boundary) -> Boundary:
        head, body = starts[boundary.article]
        start = head if boundary.start < 0 else body + boundary.start
        return boundary._replace(start=start, end=start + boundary.end - boundary.start)

    cuts = [_cut(host, starts[each.id][0], starts[each.id][0] + len(each.headword)) for each in articles[1:]]
    for boundary in map(in_entry, of_articles):
        cuts = [cut for cut in cuts if not is_same_place(cut.start, boundary.start)]
        if boundary.is_there:
            cuts = [cut for cut in cuts if cut.end <= boundary.start or boundary.end <= cut.start]
            cuts.append(_cut(host, boundary.start, boundary.end))
    cuts.sort(key=lambda cut: cut.start)
    entries = _with_distinct_ids(cut_entry(host, cuts, placed.ends_on_its_page)) if cuts else [host]

    new_starts, earlier = _starts(host, entries), {article.id: article for article in articles}
    recut_articles = []
    for entry in entries:
        _, body = new_starts[entry.id]
        shifted = [each._replace(start=each.start - body) for each in map(in_entry, of_divisions)]
        article = understand_entry(entry, edition, partial(_divide_at, shifted))
        article = replace(article, host=None if entry is entries[0] else host.id)
        recut_articles.append(_with_repairs(article, earlier[entry.id]) if entry.id in earlier else article)
    return recut_articles


def _starts(host: Entry, pieces: Sequence[Article | Entry]) -> dict[str, tuple[int, int]]:
    """Find where each piece's headword and its own text begin in the entry."""
    starts, position = {host.id: (0, 0)}, len(pieces[0].text)
    for piece in pieces[1:]:
        head = host.text.index(piece.headword, position)
        body = host.text.index(piece.text, head)
        starts[piece.id], position = (head, body), body + len(piece.text)
    return starts


def _cut(host: Entry, start: int, end: int) -> RunIn:
    return RunIn(start, end, host.text[start:end], points=0, is_kindred=False)


def _with_distinct_ids(entries: Sequence[Entry]) -> list[Entry]:
    """Number the later of two pieces with one headword, as homographs are."""
    ids = [entry.id for entry in entries]
    repeats = (ids[:place].count(id) for place, id in enumerate(ids))
    return [replace(each, id=f"{each.id}-{n + 1}") if n else each for each, n in zip(entries, repeats, strict=True)]


def _divide_at(boundaries: Sequence[Boundary], entry: Entry, heading: Heading, language: str) -> list[Part]:
    first, *parts = divide(entry, heading, language)
    for start, is_there in ((each.start, each.is_there) for each in boundaries if 0 < each.start < len(entry.text)):
        near = [part for part in parts if is_same_place(part.start, start)]
        if not is_there:
            parts = [part for part in parts if part not in near]
        elif not near and start > first.body:
            number = ITEM_NUMBER.match(entry.text, start)
            parts.append(Part(start, number.end() if number else start))
    return [first, *sorted(parts, key=lambda part: part.start)]


def _with_repairs(article: Article, earlier: Article) -> Article:
    """Keep what the whole edition or another had shown: that the headword is misread, or that it is a scrap."""
    if (article.headword, article.text, _bounds(article)) == (earlier.headword, earlier.text, _bounds(earlier)):
        return earlier
    if earlier.form == "fragment" and len(article.text) <= len(earlier.text):
        article = replace(article, form="fragment")
    printed, mended = article.divisions[0], earlier.divisions[0]
    if article.headword != earlier.headword or printed.word == mended.word:
        return article
    divisions = (
        replace(each, word=mended.word, names=mended.names) if each.word == printed.word else each
        for each in article.divisions
    )
    return replace(article, divisions=tuple(divisions))


def _bounds(article: Article) -> list[int]:
    return [division.start for division in article.divisions]
