"""Records as N-Triples. They are formatted as strings, which is several times as fast as making term objects.

Each function yields whole lines, those of one subject together, and no triple twice.
"""

from collections.abc import Iterator
from itertools import chain

from kg.graph.contents import Contents
from kg.graph.iris import Iris
from kg.graph.triples import (
    articles,
    concepts,
    dataset,
    decisions,
    fields,
    items,
    links,
    lives,
    positions,
    revisions,
    senses,
    statements,
)


def triples(contents: Contents) -> Iterator[str]:
    iris = Iris(contents.base, contents.other_wikis)
    return chain(
        dataset.dataset(iris, contents),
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
        items.items(contents.items),
    )
