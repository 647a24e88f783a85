"""Each division's subject field, and the fields in use as a SKOS scheme."""

from collections.abc import Iterable, Iterator

from ingest.records import Article
from ingest.statements.fields import FIELDS, Field, classify
from kg.graph.iris import Iris
from kg.graph.triples.literals import A, string
from kg.graph.vocabulary import DCTERMS, KG, SKOS


def fields(iris: Iris, articles: Iterable[Article]) -> Iterator[str]:
    used: set[Field] = set()
    for article in articles:
        for division in article.divisions:
            if found := classify(article, division):
                used.add(found.field)
                subject = f"<{iris.division(division.key)}>"
                yield (
                    f"{subject} <{KG}subjectField> {_node(iris, found.field.name)} .\n"
                    f"{subject} <{KG}fieldQuote> {string(found.quote)} .\n"
                    f'{subject} <{KG}fieldBasis> "{found.source}" .\n'
                )
    if used:
        scheme = f"<{iris.base}fields>"
        yield f'{scheme} {A} <{SKOS}ConceptScheme> .\n{scheme} <{DCTERMS}title> "Subject fields" .\n'
        for name in sorted({name for field in used for name in field.lineage}):
            yield from _concept(iris, FIELDS[name], scheme)


def _concept(iris: Iris, field: Field, scheme: str) -> Iterator[str]:
    node = _node(iris, field.name)
    yield f"{node} {A} <{SKOS}Concept> .\n{node} <{SKOS}inScheme> {scheme} .\n"
    yield f"{node} <{SKOS}notation> {string(field.name)} .\n"
    for language, labels in field.labels.items():
        yield f"{node} <{SKOS}prefLabel> {string(labels[0])}@{language} .\n"
    if field.broader:
        yield f"{node} <{SKOS}broader> {_node(iris, field.broader)} .\n"
    # Stores differ on paths of any length, so the closure is written out.
    for name in field.lineage[1:]:
        yield f"{node} <{SKOS}broaderTransitive> {_node(iris, name)} .\n"


def _node(iris: Iris, name: str) -> str:
    return f"<{iris.base}field/{name.replace(' ', '-')}>"
