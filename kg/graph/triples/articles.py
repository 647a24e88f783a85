"""Articles and their divisions."""

from collections.abc import Iterator

from ingest.records import Article, Division
from kg.graph.contents import Contents
from kg.graph.iris import Iris
from kg.graph.store.names import other_names
from kg.graph.triples.literals import INTEGER, A, properties, string, tag
from kg.graph.triples.references import ReferenceTriples
from kg.graph.vocabulary import DCTERMS, KG, LEXICOG, SKOS


def articles(iris: Iris, contents: Contents) -> Iterator[str]:
    concept_of = {}
    for concept in contents.alignment.concepts:
        concept_of.update(dict.fromkeys(concept.divisions, iris.concept(concept)))
    references = ReferenceTriples(iris, contents)

    for article in contents.articles:
        node = f"<{iris.article(article.edition, article.id)}>"
        parts = [f"<{iris.division(division.key)}>" for division in article.divisions]
        yield f"<{iris.edition(article.edition)}> <{LEXICOG}entry> {node} .\n"
        yield from _article(iris, node, article)
        for part in parts:
            yield f"{node} <{LEXICOG}subComponent> {part} .\n"
        if article.references:
            yield from references.of(article)
        for part, division in zip(parts, article.divisions, strict=True):
            yield from _division(part, division, article)
            if kind := contents.kinds.get(division.key):
                yield f'{part} <{KG}kind> "{kind}" .\n'
            yield f"{part} <{KG}concept> <{concept_of[division.key]}> .\n"


def _article(iris: Iris, node: str, article: Article) -> Iterator[str]:
    yield (
        f"{node} {A} <{LEXICOG}Entry> .\n"
        f"{node} <{DCTERMS}identifier> {string(article.id)} .\n"
        f"{node} <{KG}headword> {string(article.headword)} .\n"
        f'{node} <{KG}form> "{article.form}" .\n'
        f"{node} <{KG}text> {string(article.text)}{tag(article.language)} .\n"
    )
    if article.volume or article.page or article.signature:
        place = {f"{KG}volume": article.volume, f"{KG}pageNumber": article.page, f"{KG}signature": article.signature}
        yield from properties(node, place)
    if article.host:
        yield f"{node} <{KG}host> <{iris.article(article.edition, article.host)}> .\n"


def _division(node: str, division: Division, article: Article) -> Iterator[str]:
    yield (
        f"{node} {A} <{KG}Division> .\n"
        f'{node} <{KG}number> "{division.key.number}"{INTEGER} .\n'
        f'{node} <{KG}start> "{division.start}"{INTEGER} .\n'
        f'{node} <{KG}length> "{division.end - division.start}"{INTEGER} .\n'
    )
    for name in other_names(article, division):
        yield f"{node} <{SKOS}altLabel> {string(name)}{tag(article.language)} .\n"
    if division.qualifier:
        yield f"{node} <{KG}qualifier> {string(division.qualifier)} .\n"
    facts = division.facts
    if facts.born or facts.died or facts.gender:
        yield from properties(node, {f"{KG}born": facts.born, f"{KG}died": facts.died, f"{KG}gender": facts.gender})
