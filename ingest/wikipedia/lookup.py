"""Finds pages in a tantivy index, which is derived from the store and made anew when the key rules change."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import cast

import tantivy
from tantivy import Occur

from ingest.progress import track
from ingest.text.folding import bare_letters
from ingest.text.phonetics import phonetic_key
from ingest.text.spelling import name_key
from ingest.wikipedia import keys
from ingest.wikipedia.store import PageStore
from ingest.wikipedia.titles import bare_title, split_title

IndexTerm = tuple[str, str]
"""A term is a field (`whole`, `part`, `stem`, `forwards`, `backwards`, `trait` or `text`) and a value."""
DocumentAddress = tuple[int, int]
"""tantivy addresses a document by its segment and its number there."""

TIMELESS: IndexTerm = ("trait", "timeless")
"""A page has this term unless it is on something recent."""

_LAYOUT_VERSION = 4
_SHORT_TITLE_WORDS = 3
_WRITER_BYTES = 400_000_000
_INDEXED_CHARACTERS = 600


def latitude_term(latitude: float) -> IndexTerm:
    """Name a band of one degree. Longitudes are left out, since each work has its own meridian."""
    return "trait", f"latitude{math.floor(latitude)}"


def folder_name(language: str) -> str:
    return f"lookup-{language}-{_LAYOUT_VERSION}-{keys.version(language)}"


def can_open(folder: Path) -> bool:
    """Tell whether a lookup opens: it may be absent, damaged, of another tantivy, or where no lock can be written."""
    try:
        return Lookup(folder).size > 0
    except ValueError:
        return False


def write_lookup(store: PageStore, language: str, folder: Path) -> None:
    schema = tantivy.SchemaBuilder().add_unsigned_field("number", fast=True)
    for field in ("whole", "part", "stem", "forwards", "backwards", "trait"):
        schema.add_text_field(field, tokenizer_name="whitespace", index_option="basic")
    schema.add_text_field("text", index_option="freq")
    folder.mkdir(exist_ok=True)
    # One thread keeps each segment's pages in the store's order, which decides between equal scores.
    writer = tantivy.Index(schema.build(), str(folder)).writer(_WRITER_BYTES, num_threads=1)
    titles_only = store.has_titles_only()
    latitudes = store.latitudes()
    for number, page, listed_as in track(store, "Indexing names", len(store)):
        own_name, _ = split_title(page.title)
        names = {own_name, *map(bare_title, (page.title, *page.aliases))}
        # Old English print leaves accents out: `Zurich`, `Bootes`.
        unaccented = [bare_letters(name) for name in names if not name.isascii()]
        parts = {part for name in names for part in keys.name_parts(name)}
        document = tantivy.Document()
        document.add_unsigned("number", number)
        document.add_text("whole", " ".join({name_key(name, language) for name in (*names, *unaccented, *listed_as)}))
        document.add_text("part", " ".join({name_key(part, language) for part in parts}))
        title_words = own_name.split()
        stemmed = (*names, *title_words) if len(title_words) <= _SHORT_TITLE_WORDS else names
        document.add_text("stem", " ".join({keys.stem_key(name, language) for name in stemmed}))
        if not keys.is_recent(page.title, page.text):
            document.add_text(*TIMELESS)
        if page.qid in latitudes:
            document.add_text(*latitude_term(latitudes[page.qid]))
        stems = set(map(phonetic_key, (*names, *parts)))
        document.add_text("forwards", " ".join(map(keys.phonetic_term, stems)))
        if titles_only:
            document.add_text("backwards", " ".join(keys.phonetic_term(stem[::-1]) for stem in stems))
        document.add_text("text", f"{page.title} {page.text[:_INDEXED_CHARACTERS]}")
        writer.add_document(document)
    writer.commit()
    writer.wait_merging_threads()


class Lookup:
    def __init__(self, folder: Path) -> None:
        index = tantivy.Index.open(str(folder))
        self._schema, self._searcher = index.schema, index.searcher()
        self.size = self._searcher.num_docs
        self.document_frequency = lru_cache(1 << 16)(self._searcher.doc_freq)

    def stems_with_prefix(self, field: str, prefix: str) -> list[str]:
        return [term.partition(":")[2] for term, _ in self._searcher.terms_with_prefix(field, prefix)]

    def numbers(self, hits: Sequence[DocumentAddress]) -> list[int]:
        """Return the pages' numbers in the store. A call costs much more than a hit does, so ask for many at once."""
        return cast(list[int], self._searcher.fast_field_values("number", [tantivy.DocAddress(*hit) for hit in hits]))

    def all_under(self, term: IndexTerm, count: int) -> list[DocumentAddress]:
        return sorted(self._top(self._term(term), count))

    def any_word(self, words: Iterable[str]) -> tantivy.Query:
        return _any_of(self._term(("text", word), "freq") for word in words)

    def best(
        self, among: list[IndexTerm], bonus: dict[IndexTerm, float], text: tantivy.Query, limit: int, require_word: bool
    ) -> list[DocumentAddress]:
        """Rank the pages under any of some terms by their bonus and by the BM25 score of the words in their text."""
        required = tantivy.Query.const_score_query(_any_of(map(self._term, among)), 0)
        clauses = [(Occur.Must, required), (Occur.Must if require_word else Occur.Should, text)]
        for term, score in bonus.items():
            clauses.append((Occur.Should, tantivy.Query.const_score_query(self._term(term), score)))
        return self._top(tantivy.Query.boolean_query(clauses), limit)

    def _term(self, term: IndexTerm, index_option: str = "basic") -> tantivy.Query:
        return tantivy.Query.term_query(self._schema, *term, index_option)

    def _top(self, query: tantivy.Query, limit: int) -> list[DocumentAddress]:
        hits = self._searcher.search(query, limit, count=False).hits
        return [(address.segment_ord, address.doc) for _, address in hits]


def _any_of(queries: Iterable[tantivy.Query]) -> tantivy.Query:
    return tantivy.Query.boolean_query([(Occur.Should, query) for query in queries])
