"""Records as N-Triples. They are formatted as strings, which is several times as fast as making term objects.

Each function yields whole lines, those of one subject together, and no triple twice.
"""

from collections.abc import Iterator
from itertools import chain

from kg.graph.contents import Contents
from kg.graph.register.naming import Naming
from kg.graph.triples import (
    articles,
    concepts,
    dataset,
    decisions,
    fields,
    forwards,
    items,
    links,
    lives,
    positions,
    provenance,
    revisions,
    senses,
    statements,
)


def triples(contents: Contents, naming: Naming) -> Iterator[str]:
    iris = naming.iris
    return chain(
        dataset.dataset(iris, contents),
        provenance.provenance(iris, contents.provenance),
        dataset.editions(iris, contents),
        articles.articles(iris, contents),
        statements.statements(iris, contents.articles),
        statements.objects(iris, contents.alignment.objects),
        statements.changes(iris, contents.alignment.statement_changes),
        fields.fields(iris, contents.articles),
        lives.lives(iris, contents),
        positions.positions(iris, contents),
        decisions.decisions(iris, contents.decisions),
        links.links(iris, contents.alignment.links),
        links.pages(iris, contents.alignment),
        concepts.concepts(iris, contents),
        concepts.absences(iris, contents.alignment.absences),
        concepts.counterparts(iris, contents.alignment.counterparts),
        revisions.revisions(iris, contents.alignment.revisions),
        senses.words(iris, contents),
        forwards.forwards(naming),
        items.items(contents.items),
    )
