"""A division's text, cut where its links and a marked passage begin and end."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Literal, NamedTuple

from kg.graph.lookup.annotations import Span, read_placed_references, read_statements
from kg.graph.lookup.articles import DivisionView, read_headword
from kg.graph.vocabulary import SKOS
from kg.web.site import graph
from kg.web.urls import article_href, contents_href, href


class TextLink(NamedTuple):
    span: Span
    kind: Literal["reference", "object"]
    href: str | None
    """A cross-reference that leads to no one article has none."""
    title: str


class Run(NamedTuple):
    text: str
    start: int
    is_marked: bool


class Stretch(NamedTuple):
    """It is the whole of a link, or all that stands between two."""

    link: TextLink | None
    runs: list[Run]


def hypertext(division: DivisionView, marked: Span | None = None, length: int | None = None) -> Iterator[Stretch]:
    """Cut up the text, or its first `length` characters. Where two links overlap, the first holds."""
    text, place = division.article.text, division.start
    end = place + len(division.text[:length])
    for link in sorted([*_references(division), *_objects(division)], key=lambda link: link.span[0]):
        link_start, link_end = link.span
        if place <= link_start and link_end <= end:
            yield Stretch(None, _runs(text, (place, link_start), marked))
            yield Stretch(link, _runs(text, link.span, marked))
            place = link_end
    yield Stretch(None, _runs(text, (place, end), marked))


def _runs(text: str, span: Span, marked: Span | None) -> list[Run]:
    start, end = span
    mark_start, mark_end = marked or (0, 0)
    cuts = sorted({start, end, *(cut for cut in (mark_start, mark_end) if start < cut < end)})
    return [Run(text[first:last], first, mark_start <= first < mark_end) for first, last in pairwise(cuts)]


def _references(division: DivisionView) -> Iterator[TextLink]:
    edition = division.edition.id
    lacking = {reference.label for reference in division.article.references if not reference.target}
    for reference in read_placed_references(graph(), division.article.iri):
        address = None
        if reference.target:
            headword = read_headword(graph(), edition, reference.target)
            address, title = article_href(edition, reference.target), f"The article {headword} of this edition"
        elif reference.within:
            title = f"To be looked up under {reference.within}"
        elif reference.label in lacking:
            title = "The files have no article under this headword"
        else:
            address, title = contents_href(edition, headword=reference.label), "Several articles have this headword"
        if reference.span:
            yield TextLink(reference.span, "reference", address, title)


def _objects(division: DivisionView) -> Iterator[TextLink]:
    """Link a statement's value where its quote prints it. "A river of the same name" does not."""
    for statement in read_statements(graph(), division.key):
        name = str(statement.value)
        if statement.object and (offset := statement.quote.rfind(name)) >= 0:
            start = statement.span[0] + offset
            label = graph().store.value(statement.object, f"{SKOS}prefLabel")
            yield TextLink((start, start + len(name)), "object", href(statement.object), f"{label}, in every edition")
