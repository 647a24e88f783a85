"""The part of an offline index that finds pages. It is derived from the store, and made anew when key rules change."""

import math
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import cast

import tantivy
from tantivy import Occur
from tantivy import Query as Tantivy

from ingest.progress import track
from ingest.text.folding import bare_letters
from ingest.text.phonetics import phonetic_key
from ingest.text.spelling import name_key
from ingest.wikipedia import keys
from ingest.wikipedia.store import PageStore
from ingest.wikipedia.titles import bare_title

IndexTerm = tuple[str, str]
"""A field and a value. The fields are `whole`, `part`, `forwards`, `backwards` and `text`."""
DocumentAddress = tuple[int, int]
"""Where a page is filed: a segment, and its place there."""

LAYOUT = 3
_WRITER_MEMORY = 400_000_000
_MAX_TEXT = 600


def folder_name(language: str) -> str:
    return f"lookup-{language}-{LAYOUT}-{keys.version(language)}"


def can_open(folder: Path) -> bool:
    """Not if it is absent, damaged, of another version of tantivy, or in a place where no lock can be written."""
    try:
        return Lookup(folder).size > 0
    except ValueError:
        return False


def write_lookup(store: PageStore, language: str, folder: Path) -> None:
    schema = tantivy.SchemaBuilder().add_unsigned_field("number", fast=True)
    for field in ("whole", "part", "forwards", "backwards"):
        schema.add_text_field(field, tokenizer_name="whitespace", index_option="basic")
    schema.add_text_field("text", index_option="freq")
    folder.mkdir(exist_ok=True)
    # One thread keeps each segment's pages in the store's order, which decides between equal scores.
    writer = tantivy.Index(schema.build(), str(folder)).writer(_WRITER_MEMORY, num_threads=1)
    bare = store.is_bare()
    for number, page, listed_as in track(store, "Filing names", len(store)):
        names = [bare_title(name) for name in (page.title, *page.aliases)]
        # Old English print leaves accents out: `Zurich`, `Bootes`.
        unaccented = [bare_letters(name) for name in names if not name.isascii()]
        parts = {part for name in names for part in keys.parts(name)}
        document = tantivy.Document()
        document.add_unsigned("number", number)
        document.add_text("whole", " ".join({name_key(name, language) for name in (*names, *unaccented, *listed_as)}))
        document.add_text("part", " ".join({name_key(part, language) for part in parts}))
        stems = set(map(phonetic_key, (*names, *parts)))
        document.add_text("forwards", " ".join(map(keys.filed, stems)))
        if bare:
            document.add_text("backwards", " ".join(keys.filed(stem[::-1]) for stem in stems))
        document.add_text("text", f"{page.title} {page.text[:_MAX_TEXT]}")
        writer.add_document(document)
    writer.commit()
    writer.wait_merging_threads()


class Lookup:
    def __init__(self, folder: Path) -> None:
        index = tantivy.Index.open(str(folder))
        self._schema, self._searcher = index.schema, index.searcher()
        self.size = self._searcher.num_docs

    def count(self, term: IndexTerm) -> int:
        return self._searcher.doc_freq(*term)

    def beginning_with(self, field: str, prefix: str) -> list[str]:
        return [value for value, _ in self._searcher.terms_with_prefix(field, prefix)]

    def rarity(self, count: int) -> float:
        return math.log(1 + self.size / count)

    def numbers(self, hits: Sequence[DocumentAddress]) -> list[int]:
        """The pages' numbers in the store. A call costs much more than a hit does, so ask for many at once."""
        return cast(list[int], self._searcher.fast_field_values("number", [tantivy.DocAddress(*hit) for hit in hits]))

    def all(self, term: IndexTerm, count: int) -> list[DocumentAddress]:
        return sorted(self._top(self._term(term), count))

    def best(
        self,
        among: Iterable[IndexTerm],
        bonus: Mapping[IndexTerm, float],
        words: Iterable[str],
        limit: int,
        fitting: bool,
    ) -> list[DocumentAddress]:
        """Of the pages under any of some terms, those that score highest by bonus and by the words in their text.

        With `fitting`, only those whose text has one of the words.
        """
        required = Tantivy.const_score_query(_any_of(map(self._term, among)), 0)
        text = _any_of(self._term(("text", word), "freq") for word in words)
        bonuses = [(Occur.Should, Tantivy.const_score_query(self._term(term), score)) for term, score in bonus.items()]
        clauses = [(Occur.Must, required), (Occur.Must if fitting else Occur.Should, text), *bonuses]
        return self._top(Tantivy.boolean_query(clauses), limit)

    def _term(self, term: IndexTerm, detail: str = "basic") -> Tantivy:
        return Tantivy.term_query(self._schema, *term, detail)

    def _top(self, query: Tantivy, limit: int) -> list[DocumentAddress]:
        hits = self._searcher.search(query, limit, count=False).hits
        return [(address.segment_ord, address.doc) for _, address in hits]


def _any_of(queries: Iterable[Tantivy]) -> Tantivy:
    return Tantivy.boolean_query([(Occur.Should, query) for query in queries])
