"""What divisions state. Each statement is a node of its own, so the graph quotes the edition and asserts nothing."""

from collections.abc import Iterable, Iterator

from align.records import StatementChange, StatementKey, StatementObject
from ingest.records import Article, Division, DivisionKey, Statement
from ingest.statements.properties import WIKIDATA
from kg.graph.iris import Iris, division_path, segment
from kg.graph.triples.literals import INTEGER, TRUE, A, decimal, string
from kg.graph.vocabulary import KG, WDT

DEGREE_PLACES = 4
MARKED_KINDS = {"person": f"{KG}biography", "figure": f"{KG}figure"}


def statements(iris: Iris, articles: Iterable[Article]) -> Iterator[str]:
    for article in articles:
        for division in article.divisions:
            if division.statements:
                yield from _division(iris, article, division)


def objects(iris: Iris, found: Iterable[StatementObject]) -> Iterator[str]:
    for key, concept, container in found:
        node = _node_of(iris, key)
        yield f"{node} <{KG}object> <{iris.concept(concept)}> .\n"
        if container:
            yield f"{node} <{KG}container> <{iris.division(container)}> .\n"


def changes(iris: Iris, found: Iterable[StatementChange]) -> Iterator[str]:
    for earlier, later in found:
        yield f"{_node_of(iris, later)} <{KG}changedFrom> {_node_of(iris, earlier)} .\n"


def _path(iris: Iris, division: DivisionKey) -> str:
    return f"{iris.base}statement/{division_path(division)}"


def _node(path: str, property: str, value: str | int | float) -> str:
    return f"<{path}/{property}/{segment(str(value))}>"


def _node_of(iris: Iris, key: StatementKey) -> str:
    return _node(_path(iris, key.division), key.property, key.value)


def _division(iris: Iris, article: Article, division: Division) -> Iterator[str]:
    subject = f"<{iris.division(division.key)}>"
    path = _path(iris, division.key)
    nodes = [_node(path, one.property, one.value) for one in division.statements]
    if mark := MARKED_KINDS.get(str(division.stated("kind"))):
        yield f"{subject} <{mark}> {TRUE} .\n"
    if field := division.stated("field"):
        yield f"{subject} <{KG}field> {string(str(field))} .\n"
    for node in nodes:
        yield f"{subject} <{KG}statement> {node} .\n"
    for node, statement in zip(nodes, division.statements, strict=True):
        yield _statement(node, statement, article.text)
        if item := WIKIDATA[statement.property]:
            yield f"{node} <{KG}wikidataProperty> <{WDT}{item}> .\n"


def _statement(node: str, statement: Statement, text: str) -> str:
    return (
        f"{node} {A} <{KG}Statement> .\n"
        f'{node} <{KG}property> "{statement.property}" .\n'
        f"{node} <{KG}value> {_literal(statement.value)} .\n"
        f"{node} <{KG}quote> {string(text[statement.start : statement.end])} .\n"
        f'{node} <{KG}start> "{statement.start}"{INTEGER} .\n'
        f'{node} <{KG}length> "{statement.end - statement.start}"{INTEGER} .\n'
        f"{node} <{KG}confidence> {decimal(statement.confidence)} .\n"
    )


def _literal(value: str | int | float) -> str:
    if isinstance(value, str):
        return string(value)
    return f'"{value}"{INTEGER}' if isinstance(value, int) else decimal(value, DEGREE_PLACES)
