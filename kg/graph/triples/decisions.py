"""People's decisions on texts, each with its author, so that a query can tell their word from the program's."""

from collections.abc import Iterable, Iterator

from ingest.tables.corrections import Correction
from ingest.tables.overrulings import NO_GENDER, Overruling, is_statement
from ingest.text.folding import fold
from kg.graph.iris import Iris, division_path, segment
from kg.graph.triples.literals import A, properties
from kg.graph.vocabulary import DCTERMS, KG, RDFS


def decisions(iris: Iris, rows: Iterable[Correction]) -> Iterator[str]:
    decided = {_node(iris, row): (row, row.overruling) for row in rows if row.overruling}
    for node, (row, said) in decided.items():
        yield f"<{iris.division(row.division)}> <{KG}decision> {node} .\n"
        yield from _decision(iris, node, row, said)
    # Where several people agree, the statement has the wording of the last.
    stating = ((row, said) for row, said in decided.values() if row.decision == "states")
    latest = {(row.division, said.property, fold(row.stated_value)): (row, said) for row, said in stating}
    for row, said in latest.values():
        if said.property == "gender":
            yield f'<{iris.division(row.division)}> <{KG}decidedGender> "{said.value or NO_GENDER}" .\n'
        if is_statement(said):
            path = f"{division_path(row.division)}/{said.property}/{segment(row.stated_value)}"
            yield f'<{iris.base}statement/{path}> <{KG}method> "person" .\n'
            yield f"<{iris.base}statement/{path}> <{KG}decision> {_node(iris, row)} .\n"


def _node(iris: Iris, row: Correction) -> str:
    return f"<{iris.base}decision/{division_path(row.division)}/{row.id}>"


def _decision(iris: Iris, node: str, row: Correction, said: Overruling) -> Iterator[str]:
    yield f"{node} {A} <{KG}Decision> .\n"
    yield from properties(
        node,
        {
            f"{KG}verdict": row.decision,
            f"{KG}decidedProperty": said.property,
            f"{KG}decidedValue": row.stated_value,
            f"{KG}decidedWords": said.quote and said.quote.words,
            f"{DCTERMS}creator": row.author,
            f"{DCTERMS}date": row.date,
            f"{RDFS}comment": row.comment,
        },
    )
    if row.other:
        yield f"{node} <{KG}decidedTarget> <{iris.division(row.other.key)}> .\n"
