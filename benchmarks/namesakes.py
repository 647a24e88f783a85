"""Labelled cases made from Wikipedia's own namesakes, in which the right page is missing half of the time."""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from align.links.subjects import ASIDE
from benchmarks.shared import BRITANNICA
from ingest.articles import understand
from ingest.records import Article, Edition, Entry
from ingest.text.sentences import split_sentences
from ingest.wikipedia.dumps.files import Dump
from ingest.wikipedia.keys import is_recent
from ingest.wikipedia.records import Item, Page
from ingest.wikipedia.source import PageQuery, PageSource
from ingest.wikipedia.titles import bare_title

LEAST_CHARACTERS = 80


@dataclass(frozen=True)
class EditedSource:
    """Hides some pages of a source, and cuts the leads of all to their first sentence."""

    source: PageSource
    hidden: frozenset[str]
    searches_quickly = True

    def named(self, queries: Sequence[PageQuery], limit: int) -> list[list[Page]]:
        return list(map(self._edited, self.source.named(queries, limit)))

    def search(self, queries: Sequence[PageQuery], limit: int) -> list[list[Page]]:
        return list(map(self._edited, self.source.search(queries, limit)))

    def page_of(self, qid: str) -> Page | None:
        return self.source.page_of(qid)

    def items(self, qids: Iterable[str]) -> dict[str, Item]:
        return self.source.items(qids)

    def _edited(self, pages: list[Page]) -> list[Page]:
        return [replace(page, text=parted(page)[0]) for page in pages if page.title not in self.hidden]


def britannica_pages() -> Iterator[Page]:
    for file in sorted((BRITANNICA / "pages").iterdir()):
        yield from (record for record in Dump.at(file).records("en") if isinstance(record, Page))


def parted(page: Page) -> tuple[str, str]:
    """Part a lead into its first sentence and the rest."""
    first, *rest = split_sentences(page.text) or [""]
    return first, ASIDE.sub("", " ".join(rest))


def namesake_cases(
    pages: Iterable[Page], source: PageSource, edition: Edition, count: int
) -> tuple[list[Article], dict[str, str | None], PageSource]:
    """Turn the rest of a lead into an article under the bare name. Return the articles, their targets and a source."""
    by_name = defaultdict(list)
    for page in pages:
        if not is_recent(page.title, page.text):
            by_name[bare_title(page.title)].append(page)
    sample = random.Random(0)
    drawn = [sample.choice(bearers) for _, bearers in sorted(by_name.items()) if len(bearers) > 1]
    usable = [page for page in drawn if len(parted(page)[1]) >= LEAST_CHARACTERS]
    chosen = sample.sample(usable, min(count, len(usable)))
    hidden = frozenset(page.title for page in chosen[::2])
    entries = [Entry(page.title, bare_title(page.title), parted(page)[1]) for page in chosen]
    targets = {page.title: None if page.title in hidden else page.title for page in chosen}
    return understand(entries, edition), targets, EditedSource(source, hidden)
