"""The decisions on divisions, and the Wikipedia pages that they name."""

from collections.abc import Iterable, Iterator
from itertools import islice

from align.records import Alignment, Candidate, Link
from ingest.records import Target
from kg.graph import iris as names
from kg.graph.iris import Iris
from kg.graph.triples.literals import A, decimal, string
from kg.graph.vocabulary import KG, PROV, SCHEMA

RUNNERS_UP = 2
REASONS = 3
"""The triples hold so much of a link; the folder's notes hold all of it."""


def links(iris: Iris, decisions: Iterable[Link]) -> Iterator[str]:
    for link in decisions:
        iri = iris.link(link.division)
        node = f"<{iri}>"
        yield (
            f"<{iris.division(link.division)}> <{KG}link> {node} .\n"
            f"{node} {A} <{KG}Link> .\n"
            f"{node} <{KG}method> {string(link.method)} .\n"
            f"{node} <{KG}confidence> {decimal(link.confidence)} .\n"
        )
        if link.target:
            yield from _target(node, link.target)
        if link.via:
            yield f"{node} <{PROV}wasDerivedFrom> <{iris.link(link.via)}> .\n"
        for feature, weight in sorted(link.evidence, key=lambda evidence: -abs(evidence.weight))[:REASONS]:
            if weight:
                yield f"{node} <{KG}{'evidenceFor' if weight > 0 else 'evidenceAgainst'}> {string(feature)} .\n"
        rivals = {f"<{iri}-{rank}>": rated for rank, rated in enumerate(_runners_up(link), 1)}
        for rival in rivals:
            yield f"{node} <{KG}runnerUp> {rival} .\n"
        for rival, (target, confidence) in rivals.items():
            yield f"{rival} <{KG}confidence> {decimal(confidence)} .\n"
            yield from _target(rival, target)


def pages(alignment: Alignment) -> Iterator[str]:
    targets = [link.target for link in alignment.links] + [concept.target for concept in alignment.concepts]
    targets += (rated.target for link in alignment.links for rated in _runners_up(link))
    for language, title in dict.fromkeys((each.language, each.title) for each in targets if each and each.title):
        yield f"<{names.page(language, title)}> <{SCHEMA}name> {string(title)} .\n"


def _runners_up(link: Link) -> Iterator[Candidate]:
    return islice((rated for rated in link.candidates if rated.target != link.target), RUNNERS_UP)


def _target(node: str, target: Target) -> Iterator[str]:
    if target.title:
        yield f"{node} <{KG}page> <{names.page(target.language, target.title)}> .\n"
    if target.qid:
        yield f"{node} <{KG}item> <{names.item(target.qid)}> .\n"
