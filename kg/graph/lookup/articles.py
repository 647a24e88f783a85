"""An article, its divisions, and how to cite it."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from align.records import Kind
from ingest.errors import InputError
from ingest.records import DivisionKey, Edition, Form, Reference, Target
from ingest.text.folding import fold
from kg.graph.iris import article_key, division_key, page_language
from kg.graph.search import find_words
from kg.graph.store.triples import Description
from kg.graph.vocabulary import DCTERMS, KG, LEXICOG, ONTOLEX, SCHEMA, WD

if TYPE_CHECKING:
    from kg.graph.graph import Graph


@dataclass(frozen=True, slots=True)
class ArticleView:
    iri: str
    edition: Edition
    id: str
    headword: str
    """Without the comma that some encodings count as part of it."""
    text: str
    form: Form
    divisions: tuple[DivisionKey, ...]
    references: tuple[Reference, ...]
    """The label of one that has a target is that article's headword."""
    volume: str | None
    page: str | None
    signature: str | None

    @property
    def citation(self) -> str:
        edition = self.edition
        years = "–".join(str(year) for year in dict.fromkeys([edition.year, edition.last_year]) if year) or "n.d."
        place = [f"{word} {value}" for word, value in (("vol.", self.volume), ("p.", self.page)) if value]
        parts = [
            self.signature,
            f"{edition.title.removesuffix(f' ({years})')} ({years})",
            *place,
            f"s.v. “{self.headword}”",
        ]
        return f"{', '.join(filter(None, parts))}."


@dataclass(frozen=True, slots=True)
class DivisionView:
    key: DivisionKey
    article: ArticleView
    text: str
    kind: Kind | None
    concept: str
    sense: str | None
    word: str | None
    """These three are IRIs."""
    target: Target | None
    method: str | None
    confidence: float | None
    """Of its link; None if it was looked up in no Wikipedia. `graph.notes.link(key)` has the evidence."""

    @property
    def edition(self) -> Edition:
        return self.article.edition

    @property
    def is_stub(self) -> bool:
        return self.article.form == "stub"


def read_article(graph: "Graph", edition: str, entry: str) -> ArticleView | None:
    iri = graph.iris.article(edition, entry)
    if not (about := graph.store.describe(iri)):
        return None
    references = [
        Reference(headword, article_key(target)[1])
        for target in sorted(about[f"{DCTERMS}references"])
        for headword in graph.store.objects(target, f"{KG}headword")
    ]
    references += map(Reference, sorted(about[f"{KG}deadReference"] + about[f"{KG}uncoveredReference"]))
    return ArticleView(
        iri,
        graph.editions[edition],
        entry,
        about.one(f"{KG}headword", "").rstrip(",;:"),
        about.one(f"{KG}text"),
        about.one(f"{KG}form"),
        tuple(sorted(map(division_key, about[f"{LEXICOG}subComponent"]))),
        tuple(references),
        volume=about.one(f"{KG}volume"),
        page=about.one(f"{KG}pageNumber"),
        signature=about.one(f"{KG}signature"),
    )


def read_division(graph: "Graph", key: DivisionKey) -> DivisionView | None:
    about = graph.store.describe(graph.iris.division(key))
    if not about or not (article := read_article(graph, key.edition, key.entry)):
        return None
    link, sense = graph.store.describe(graph.iris.link(key)), about.one(f"{LEXICOG}describes")
    start = about.one(f"{KG}start")
    return DivisionView(
        key,
        article,
        article.text[start : start + about.one(f"{KG}length")].strip(),
        about.one(f"{KG}kind"),
        about.one(f"{KG}concept"),
        sense,
        word=sense and graph.store.subjects(f"{ONTOLEX}sense", sense)[0],
        target=read_target(graph, link, f"{KG}item", article.edition.language),
        method=link.one(f"{KG}method"),
        confidence=link.one(f"{KG}confidence"),
    )


def read_divisions(graph: "Graph", iris: list[str]) -> tuple[DivisionView, ...]:
    """In time order."""
    order = list(graph.editions)
    keys = sorted(map(division_key, iris), key=lambda key: (order.index(key.edition), key))
    return tuple(filter(None, (read_division(graph, key) for key in keys)))


def read_target(graph: "Graph", about: Description, item_property: str, language: str) -> Target | None:
    """The page and item that a link or a concept names. `language` stands in where there is no page."""
    page, item = about.one(f"{KG}page"), about.one(item_property)
    qid = item and item.removeprefix(WD)
    if page:
        return Target(page_language(page), graph.store.objects(page, f"{SCHEMA}name")[0], qid)
    return Target(language, None, qid) if qid else None


def find_articles(graph: "Graph", name: str) -> list[ArticleView]:
    """By IRI, id or headword; the last two may have `EDITION/` before them. If there is none, the error says so."""
    if name.startswith(f"{graph.iris.base}article/") and (article := read_article(graph, *article_key(name))):
        return [article]
    edition, slash, rest = name.partition("/")
    editions, name = ([edition], rest) if slash and edition in graph.editions else (list(graph.editions), name)
    if by_id := list(filter(None, (read_article(graph, edition, name) for edition in editions))):
        return by_id
    senses = [sense for word in find_words(graph, name) for sense in graph.store.objects(word, f"{ONTOLEX}sense")]
    parts = [iri for sense in senses for iri in graph.store.subjects(f"{LEXICOG}describes", sense)]
    found = {part.article.iri: part.article for part in read_divisions(graph, parts) if part.key.edition in editions}
    if not found:
        raise InputError(f"{', '.join(editions)} has no article {name!r}")
    return [article for article in found.values() if fold(article.headword) == fold(name)] or list(found.values())
