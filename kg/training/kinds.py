"""A table of kinds, joined to the articles and pages that it names."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from align.kinds.model import KINDS, words_of_division, words_of_page
from align.kinds.training import KindExample
from align.records import Kind
from ingest.articles import understand
from ingest.errors import InputError
from ingest.tables.reading import read_table
from ingest.tei.inputs import find_works
from ingest.tei.reader import read_work
from ingest.wikipedia.arguments import open_sources
from ingest.wikipedia.source import PageQuery
from ingest.wikipedia.titles import split_title

WIKIPEDIA = "Wikipedia:"
"""An edition `Wikipedia:de` has page titles for entries."""
MAX_NAMESAKES = 1000

EntryKey = tuple[str, str]
HeadwordsAndWords = Iterator[tuple[EntryKey, tuple[str, list[str]]]]


def read_examples(file: Path, tei: Sequence[Path], wikipedia: Sequence[str]) -> dict[EntryKey, KindExample]:
    """Read the examples by edition and entry. An article's label is that of its main division."""
    labels = _read_labels(file)
    keys = set(labels)
    found = dict([*_articles(keys, tei), *_pages(keys, wikipedia)])
    for (edition, entry), (_, line) in labels.items():
        if (edition, entry) not in found:
            where = "no --wikipedia has the page" if edition.startswith(WIKIPEDIA) else "no TEI file has the entry"
            raise InputError.at(file, f"{where} {entry!r} of {edition!r}", line)
    examples = {key: KindExample(*found[key], kind) for key, (kind, _) in sorted(labels.items())}
    if len({example.kind for example in examples.values()}) < 2 or len({word for word, _ in found.values()}) < 2:
        raise InputError.at(file, "needs at least two kinds and two headwords to learn from")
    return examples


def _read_labels(file: Path) -> dict[EntryKey, tuple[Kind, int]]:
    labels: dict[EntryKey, tuple[Kind, int]] = {}
    for row in read_table(file, ("edition", "entry", "kind")).rows:
        kind = next((kind for kind in KINDS if kind == row["kind"].lower()), None)
        if not kind:
            raise InputError.at(file, f"the kind {row['kind']!r} is none of {', '.join(KINDS)}", row.line)
        earlier, line = labels.setdefault((row["edition"], row["entry"]), (kind, row.line))
        if earlier != kind:
            raise InputError.at(file, f"{row['entry']!r} is {kind} here, but {earlier} in line {line}", row.line)
    return labels


def _articles(keys: set[EntryKey], tei: Sequence[Path]) -> HeadwordsAndWords:
    for work in find_works(tei):
        reading = read_work(work)
        labelled = (entry for entry in reading.entries if (reading.edition.id, entry.id) in keys)
        for article in understand(labelled, reading.edition):
            main = article.divisions[0]
            yield (article.edition, article.id), (main.word.lower(), words_of_division(main))


def _pages(keys: set[EntryKey], wikipedia: Sequence[str]) -> HeadwordsAndWords:
    languages = {edition.removeprefix(WIKIPEDIA) for edition, _ in keys if edition.startswith(WIKIPEDIA)}
    for language, location in open_sources(wikipedia, languages).items():
        titles = sorted(entry for edition, entry in keys if edition == WIKIPEDIA + language)
        queries = [PageQuery((title, split_title(title)[0])) for title in titles]
        for title, pages in zip(titles, location.open().named(queries, MAX_NAMESAKES), strict=True):
            for page in (page for page in pages if page.title == title):
                yield (WIKIPEDIA + language, title), (split_title(title)[0].lower(), words_of_page(page))
