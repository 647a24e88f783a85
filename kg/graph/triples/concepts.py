"""Concepts, and the pairs of divisions that hold them together across editions."""

from collections.abc import Iterable, Iterator

from align.records import Absence, Counterpart
from kg.graph.contents import Contents
from kg.graph.iris import Iris, division_path
from kg.graph.triples.links import target_triples
from kg.graph.triples.literals import TRUE, A, decimal, string
from kg.graph.vocabulary import KG, ONTOLEX, SKOS


def concepts(iris: Iris, contents: Contents) -> Iterator[str]:
    articles = contents.articles
    scraps = {division.key for article in articles if article.form == "fragment" for division in article.divisions}
    for concept in contents.alignment.concepts:
        node = f"<{iris.concept(concept)}>"
        yield f"{node} {A} <{ONTOLEX}LexicalConcept> .\n{node} <{SKOS}prefLabel> {string(concept.label)} .\n"
        if scraps.issuperset(concept.divisions):
            yield f"{node} <{KG}scrapsOnly> {TRUE} .\n"
        if concept.target:
            yield from target_triples(iris, node, concept.target, f"{SKOS}closeMatch")
        for edition in dict.fromkeys(division.edition for division in concept.divisions):
            yield f"{node} <{KG}presentIn> <{iris.edition(edition)}> .\n"


def absences(iris: Iris, findings: Iterable[Absence]) -> Iterator[str]:
    for absence in findings:
        node, edition = f"<{iris.concept(absence.concept)}>", f"<{iris.edition(absence.edition)}>"
        yield f"{node} <{KG}{'printedIn' if absence.wording else 'absentFrom'}> {edition} .\n"
        if absence.homonym or absence.mention:
            yield f"{node} <{KG}{'homonymIn' if absence.homonym else 'mentionedIn'}> {edition} .\n"
        if trace := absence.wording or absence.homonym or absence.mention:
            yield f"{node} <{KG}trace> <{iris.article(absence.edition, trace)}> .\n"


def counterparts(iris: Iris, pairs: Iterable[Counterpart]) -> Iterator[str]:
    for pair in pairs:
        node = f"<{iris.base}counterpart/{division_path(pair.earlier)}/{division_path(pair.later)}>"
        yield (
            f"{node} {A} <{KG}Counterpart> .\n"
            f"{node} <{KG}earlier> <{iris.division(pair.earlier)}> .\n"
            f"{node} <{KG}later> <{iris.division(pair.later)}> .\n"
            f'{node} <{KG}method> "{"person" if pair.by_person else "auto"}" .\n'
            f"{node} <{KG}confidence> {decimal(pair.confidence)} .\n"
        )
        if pair.reuse:
            yield f"{node} <{KG}reuse> {decimal(pair.reuse)} .\n"
