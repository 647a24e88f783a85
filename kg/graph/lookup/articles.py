"""An article, its divisions, and how to cite it."""

import textwrap
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass

from pyoxigraph import Literal

from align.records import Kind
from ingest.errors import InputError
from ingest.records import DivisionKey, Edition, Form, Reference, Target
from ingest.text.folding import fold
from kg.graph.iris import article_key, division_key, page_language
from kg.graph.lookup.annotations import read_span
from kg.graph.search import find_senses
from kg.graph.store.graph import StoredGraph
from kg.graph.store.triples import Description
from kg.graph.vocabulary import DCTERMS, KG, LEXICOG, ONTOLEX, SCHEMA, WD
from kg.graph.years import format_years

CITED_OPENING = 50


@dataclass(frozen=True, slots=True)
class ArticleView:
    iri: str
    edition: Edition
    id: str
    headword: str
    """It lacks the comma that some encodings count as part of it."""
    text: str
    form: Form
    divisions: tuple[DivisionKey, ...]
    references: tuple[Reference, ...]
    """The label of one that has a target is that article's headword."""
    volume: str | None
    page: str | None
    signature: str | None
    is_ambiguous: bool = False
    """It has no page, and another article of its edition has the same headword."""
    host: str | None = None
    """If it was recovered from inside another article, this is the IRI of that one."""

    @property
    def citation(self) -> str:
        years = format_years(self.edition.year, self.edition.last_year)
        title = self.edition.title.removesuffix(f" ({years})")
        place = [f"{word} {value}" for word, value in (("vol.", self.volume), ("p.", self.page)) if value]
        parts = [self.signature, f"{title} ({years})", *place, f"s.v. “{self.headword}”"]
        if self.is_ambiguous:
            # The words find it in the printed book, and the id in the files, where openings may be alike.
            opening = textwrap.shorten(self.text[: 2 * CITED_OPENING], CITED_OPENING, placeholder=" …")
            parts.append(f"beginning “{opening}” (article {self.id})")
        return f"{', '.join(filter(None, parts))}."


@dataclass(frozen=True, slots=True)
class DivisionView:
    key: DivisionKey
    article: ArticleView
    text: str
    start: int
    """This is where its text begins in the article's."""
    kind: Kind | None
    concept: str
    sense: str | None
    word: str | None
    """Concept, sense and word are IRIs."""
    target: Target | None
    method: str | None
    confidence: float | None
    """Method and confidence are its link's, if it was looked up. `graph.notes.link(key)` has the evidence."""

    @property
    def edition(self) -> Edition:
        return self.article.edition

    @property
    def is_stub(self) -> bool:
        return self.article.form == "stub"


def read_article(
    graph: StoredGraph, edition: str, entry: str, headwords: Counter[str] | None = None
) -> ArticleView | None:
    """Read an article. Whoever reads many saves half the lookups by passing the edition's `headwords`, counted."""
    iri = graph.iris.article(edition, entry)
    if not (about := graph.store.describe(iri)):
        return None
    references = []
    for target in sorted(about[f"{DCTERMS}references"]):
        _, target_entry = article_key(target)
        references += [Reference(headword, target_entry) for headword in graph.store.objects(target, f"{KG}headword")]
    references += map(Reference, sorted(about[f"{KG}deadReference"] + about[f"{KG}uncoveredReference"]))
    headword = about.one(f"{KG}headword", "")
    return ArticleView(
        iri,
        graph.editions[edition],
        entry,
        headword.rstrip(",;:"),
        about.one(f"{KG}text"),
        about.one(f"{KG}form"),
        tuple(sorted(map(division_key, about[f"{LEXICOG}subComponent"]))),
        tuple(references),
        volume=about.one(f"{KG}volume"),
        page=about.one(f"{KG}pageNumber"),
        signature=about.one(f"{KG}signature"),
        is_ambiguous=not about[f"{KG}pageNumber"] and _has_homograph(graph, iri, headword, headwords),
        host=about.one(f"{KG}host"),
    )


def count_headwords(graph: StoredGraph, edition: str) -> Counter[str]:
    """Count an edition's headwords as they are printed. It is empty if the notes lack them, as in format 1."""
    with suppress(InputError):
        return Counter(headword for _, headword in graph.notes.headwords(edition))
    return Counter()


def read_headword(graph: StoredGraph, edition: str, entry: str) -> str:
    return str(graph.store.value(graph.iris.article(edition, entry), f"{KG}headword")).rstrip(",;:")


def _has_homograph(graph: StoredGraph, iri: str, headword: str, headwords: Counter[str] | None) -> bool:
    word = headword.rstrip(",;:.")
    cases = {word, word.upper(), word.title(), word.capitalize(), word.lower()}
    spellings = {headword, *(case + stop for case in cases for stop in ("", ",", "."))}
    if headwords:
        return sum(headwords[each] for each in spellings) > 1
    others = (other for each in spellings for other in graph.store.subjects(f"{KG}headword", Literal(each)))
    edition, _ = article_key(iri)
    return any(other != iri and article_key(other)[0] == edition for other in others)


def read_division(graph: StoredGraph, key: DivisionKey) -> DivisionView | None:
    about = graph.store.describe(graph.iris.division(key))
    if not about or not (article := read_article(graph, key.edition, key.entry)):
        return None
    link = graph.store.describe(graph.iris.link(key))
    sense = about.one(f"{LEXICOG}describes")
    start, end = read_span(about)
    text = article.text[start:end].lstrip()
    return DivisionView(
        key,
        article,
        text.rstrip(),
        end - len(text),
        about.one(f"{KG}kind"),
        about.one(f"{KG}concept"),
        sense,
        word=sense and graph.store.subjects(f"{ONTOLEX}sense", sense)[0],
        target=read_target(graph, link, f"{KG}item", article.edition.language),
        method=link.one(f"{KG}method"),
        confidence=link.one(f"{KG}confidence"),
    )


def read_divisions(graph: StoredGraph, iris: list[str]) -> tuple[DivisionView, ...]:
    """Read the divisions in time order."""
    order = list(graph.editions)
    keys = sorted(map(division_key, iris), key=lambda key: (order.index(key.edition), key))
    return tuple(filter(None, (read_division(graph, key) for key in keys)))


def read_target(graph: StoredGraph, about: Description, item_property: str, language: str) -> Target | None:
    """Read the page and item that a link or a concept names. `language` stands in where there is no page."""
    page, item = about.one(f"{KG}page"), about.one(item_property)
    qid = item and item.removeprefix(WD)
    if page:
        return Target(page_language(page), graph.store.value(page, f"{SCHEMA}name"), qid)
    return Target(language, None, qid) if qid else None


def find_articles(graph: StoredGraph, name: str) -> list[ArticleView]:
    """Find articles by IRI, id or headword, or raise InputError. The last two may have `EDITION/` before them."""
    if name.startswith(f"{graph.iris.base}article/") and (article := read_article(graph, *article_key(name))):
        return [article]
    edition, slash, rest = name.partition("/")
    editions, name = ([edition], rest) if slash and edition in graph.editions else (list(graph.editions), name)
    if by_id := list(filter(None, (read_article(graph, edition, name) for edition in editions))):
        return by_id
    parts = [iri for sense in find_senses(graph, name) for iri in graph.store.subjects(f"{LEXICOG}describes", sense)]
    found = {part.article.iri: part.article for part in read_divisions(graph, parts) if part.key.edition in editions}
    if not found:
        raise InputError(f"{', '.join(editions)} has no article {name!r}")
    return [article for article in found.values() if fold(article.headword) == fold(name)] or list(found.values())
