"""The decisions on divisions, and the Wikipedia pages that they name."""

from collections.abc import Iterable, Iterator
from itertools import islice, takewhile
from operator import attrgetter

from align.records import Alignment, Candidate, Link
from ingest.records import Target
from ingest.wikipedia.addresses import page_url
from kg.graph.iris import Iris, item_iri
from kg.graph.triples.literals import A, decimal, string
from kg.graph.vocabulary import KG, PROV, SCHEMA

MAX_RUNNERS_UP = 2
MAX_EVIDENCE = 3
"""The triples hold no more of a link; the folder's notes hold all of it."""


def links(iris: Iris, decided: Iterable[Link]) -> Iterator[str]:
    for link in decided:
        iri = iris.link(link.division)
        node = f"<{iri}>"
        yield (
            f"<{iris.division(link.division)}> <{KG}link> {node} .\n"
            f"{node} {A} <{KG}Link> .\n"
            f"{node} <{KG}method> {string(link.method)} .\n"
            f"{node} <{KG}confidence> {decimal(link.confidence)} .\n"
        )
        if link.target:
            yield from target_triples(iris, node, link.target)
        if link.via:
            yield f"{node} <{PROV}wasDerivedFrom> <{iris.link(link.via)}> .\n"
        strongest_first = sorted(link.evidence, key=lambda evidence: -abs(evidence.weight))
        for feature, weight in strongest_first[:MAX_EVIDENCE]:
            if weight:
                yield f"{node} <{KG}{'evidenceFor' if weight > 0 else 'evidenceAgainst'}> {string(feature)} .\n"
        rivals = {f"<{iri}-{rank}>": candidate for rank, candidate in enumerate(_runners_up(link), 1)}
        for rival in rivals:
            yield f"{node} <{KG}runnerUp> {rival} .\n"
        for rival, (target, confidence) in rivals.items():
            yield f"{rival} <{KG}confidence> {decimal(confidence)} .\n"
            yield from target_triples(iris, rival, target)


def pages(iris: Iris, alignment: Alignment) -> Iterator[str]:
    targets = [link.target for link in alignment.links] + [concept.target for concept in alignment.concepts]
    targets += (candidate.target for link in alignment.links for candidate in _runners_up(link))
    for language, title in dict.fromkeys((each.language, each.title) for each in targets if each and each.title):
        node = f"<{iris.page(language, title)}>"
        yield f"{node} <{SCHEMA}name> {string(title)} .\n"
        if address := iris.other_wikis.get(language):
            yield f"{node} <{SCHEMA}url> <{page_url(address, title)}> .\n"


def _runners_up(link: Link) -> Iterator[Candidate]:
    """Yield the best other candidates, but none that the linker has ruled out."""
    possible = takewhile(attrgetter("confidence"), link.candidates)
    return islice((candidate for candidate in possible if candidate.target != link.target), MAX_RUNNERS_UP)


def target_triples(iris: Iris, node: str, target: Target, item_property: str = f"{KG}item") -> Iterator[str]:
    if target.title:
        yield f"{node} <{KG}page> <{iris.page(target.language, target.title)}> .\n"
    if target.qid:
        yield f"{node} <{item_property}> <{item_iri(target.qid)}> .\n"
