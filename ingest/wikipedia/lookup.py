"""Finds pages in a tantivy index, which is derived from the store and made anew when the key rules change."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache, partial
from itertools import chain
from pathlib import Path
from typing import cast

import tantivy
from msgspec import json
from tantivy import Occur

from ingest.progress import track
from ingest.text.folding import bare_letters
from ingest.text.phonetics import phonetic_key
from ingest.text.spelling import name_key
from ingest.wikipedia import keys
from ingest.wikipedia.records import Page
from ingest.wikipedia.store import PageRow, PageStore, decode_row
from ingest.wikipedia.titles import bare_title, split_title
from ingest.workers import process_pool

IndexTerm = tuple[str, str]
"""A term is a field (`whole`, `part`, `stem`, `forwards`, `backwards`, `trait` or `text`) and a value."""
DocumentAddress = tuple[int, int]
"""tantivy addresses a document by its segment and its number there."""

TIMELESS: IndexTerm = ("trait", "timeless")
"""A page has this term unless it is on something recent."""

_LAYOUT_VERSION = 5
_SHORT_NAME_WORDS = 3
_WRITER_BYTES = 400_000_000
_INDEXED_CHARACTERS = 400
_PAGES_AT_ONCE = 2000
_FEW_PAGES = 20_000
"""So many are filed before workers would have started."""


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
    write = partial(_documents, language=language, titles_only=store.has_titles_only())
    batches = (store.rows(start, _PAGES_AT_ONCE) for start in range(0, len(store), _PAGES_AT_ONCE))
    with process_pool(len(store) > _FEW_PAGES) as pool:
        for document in track(chain.from_iterable(pool.map(write, batches)), "Indexing names", len(store)):
            writer.add_json(document)
    writer.commit()
    writer.wait_merging_threads()


def _documents(rows: list[PageRow], language: str, titles_only: bool) -> list[str]:
    """Write each page's document as JSON, which costs the one process that feeds tantivy least."""
    return [json.encode(_document(*decode_row(row), language, titles_only)).decode() for row in rows]


def _document(
    number: int, page: Page, listed_as: list[str], latitude: float | None, language: str, titles_only: bool
) -> dict[str, int | str]:
    own_name, _ = split_title(page.title)
    names = {own_name, *map(bare_title, (page.title, *page.aliases))}
    # Old English print leaves accents out: `Zurich`, `Bootes`.
    unaccented = [bare_letters(name) for name in names if not name.isascii()]
    parts = set(keys.name_parts(" ".join(names)))
    is_recent = keys.is_recent(page.title, page.text)
    traits = [] if is_recent else [TIMELESS]
    if latitude:
        traits.append(latitude_term(latitude))
    document: dict[str, int | str] = {
        "number": number,
        "whole": " ".join({name_key(name, language) for name in (*names, *unaccented, *listed_as)}),
        "part": " ".join({name_key(part, language) for part in parts}),
        "trait": " ".join([value for _, value in traits]),
        "text": f"{page.title} {page.text[:_INDEXED_CHARACTERS]}",
    }
    title_words = own_name.split()
    # No old work has an athlete or a film under a near name. A lead with a census may still be on an old town.
    if is_recent and len(title_words) > 1 and not latitude:
        return document
    stemmed = {name for name in names if name.count(" ") < _SHORT_NAME_WORDS}
    if own_name in stemmed:
        stemmed.update(title_words)
    sounds = set(map(phonetic_key, names | parts))
    document["stem"] = " ".join({keys.stem_key(name, language) for name in stemmed})
    document["forwards"] = " ".join(map(keys.phonetic_term, sounds))
    if titles_only:
        document["backwards"] = " ".join([keys.phonetic_term(sound[::-1]) for sound in sounds])
    return document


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
        self,
        among: dict[IndexTerm, float],
        bonus: dict[IndexTerm, float],
        text: tantivy.Query,
        limit: int,
        require_word: bool,
    ) -> list[DocumentAddress]:
        """Rank the pages under any of some terms, by the scores of all their terms and by BM25 over their text."""
        query = _any_of(self._scored(term, score) for term, score in among.items())
        query = _with_clause(query, Occur.Must if require_word else Occur.Should, text)
        # tantivy reads optional clauses that stand together from end to end, but skips through one that stands alone.
        for term, score in bonus.items():
            query = _with_clause(query, Occur.Should, self._scored(term, score))
        return self._top(query, limit)

    def _scored(self, term: IndexTerm, score: float) -> tantivy.Query:
        return tantivy.Query.const_score_query(self._term(term), score)

    def _term(self, term: IndexTerm, index_option: str = "basic") -> tantivy.Query:
        return tantivy.Query.term_query(self._schema, *term, index_option)

    def _top(self, query: tantivy.Query, limit: int) -> list[DocumentAddress]:
        hits = self._searcher.search(query, limit, count=False).hits
        return [(address.segment_ord, address.doc) for _, address in hits]


def _any_of(queries: Iterable[tantivy.Query]) -> tantivy.Query:
    return tantivy.Query.boolean_query([(Occur.Should, query) for query in queries])


def _with_clause(query: tantivy.Query, occur: Occur, clause: tantivy.Query) -> tantivy.Query:
    return tantivy.Query.boolean_query([(Occur.Must, query), (occur, clause)])
