"""A page source in which every name has many bearers, as in a whole Wikipedia and not in the labelled sets."""

import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from ingest.wikipedia.dumps.files import Dump
from ingest.wikipedia.records import Item, Page
from ingest.wikipedia.source import PageQuery, PageSource
from ingest.wikipedia.titles import bare_title

STRANGERS = 10


@dataclass(frozen=True)
class Crowded:
    """Adds pages on other things, renamed after the headword and qualified by a word of their lead."""

    source: PageSource
    strangers: list[Page]

    @classmethod
    def of(cls, source: PageSource, pages: Path, language: str) -> "Crowded":
        records = Dump.at(pages).records(language, set())
        return cls(source, [page for page in records if isinstance(page, Page) and len(page.text.split()) > 12])

    def named(self, queries: Sequence[PageQuery], limit: int) -> list[list[Page]]:
        found = self.source.named(queries, limit)
        return [
            [*pages, *self._renamed(query.names[-1])] if pages else []
            for query, pages in zip(queries, found, strict=True)
        ]

    def search(self, queries: Sequence[PageQuery], limit: int) -> list[list[Page]]:
        return self.source.search(queries, limit)

    def page_of(self, qid: str) -> Page | None:
        return self.source.page_of(qid)

    def items(self, qids: Iterable[str]) -> dict[str, Item]:
        return self.source.items(qids)

    def _renamed(self, name: str) -> list[Page]:
        pages = []
        for page in random.Random(name).sample(self.strangers, STRANGERS):
            old = bare_title(page.title)
            text = page.text.replace(old, name).replace(old.upper(), name.upper())
            qualifier = max(text.split()[3:12], key=len).strip(",.;()")
            pages.append(Page(f"{name} ({qualifier})", text))
        return pages
