"""A person's decision on an article of a built graph, as a row of the corrections file."""

from dataclasses import replace

from ingest.errors import InputError
from ingest.languages import primary
from ingest.records import DivisionKey, Target
from ingest.tables.corrections import Correction, DivisionRef, add_correction
from ingest.tables.sssom import parse_target
from kg.graph.graph import Graph
from kg.graph.lookup.articles import DivisionView, find_articles, read_division


def find_division(graph: Graph, name: str, number: int = 1) -> DivisionView:
    """A decision is never guessed onto one of several articles."""
    article, *others = articles = find_articles(graph, name)
    if others:
        choices = ", ".join(f"{each.edition.id}/{each.id}" for each in articles)
        raise InputError(f"{name!r} names several articles; choose one of {choices}")
    if not (division := read_division(graph, DivisionKey(article.edition.id, article.id, number))):
        raise InputError(f"{article.headword} has no division {number}; it has {len(article.divisions)}")
    return division


def relink(division: DivisionView, target: str | None) -> Correction:
    """To a Wikidata id, a page's address or its title; None is "no match"."""
    if target is None:
        return Correction(_cite(division), "no match")
    language = division.target.language if division.target else primary(division.article.edition.language)
    return Correction(_cite(division), "right", parse_target(target.strip()) or Target(language, target.strip()))


def judge(division: DivisionView, right: bool) -> Correction:
    if division.target:
        return Correction(_cite(division), "right" if right else "wrong", division.target)
    if right:
        return relink(division, None)
    raise InputError(f"{division.article.headword} has no link that could be wrong; give it one with --to")


def relate(division: DivisionView, other: DivisionView, same: bool) -> Correction:
    if division.key == other.key:
        raise InputError("name two different articles")
    return Correction(_cite(division), "same as" if same else "different from", other=_cite(other))


def record(graph: Graph, correction: Correction, comment: str = "") -> str:
    """Add the decision to the graph's corrections file, and say what was added."""
    add_correction(graph.corrections, replace(correction, comment=comment))
    (edition, entry, number), headword = correction.subject
    target, other = correction.target, correction.other
    named = f" {other.headword}" if other else f", {target.title or target.qid}" if target else ""
    option = f" with --corrections {graph.corrections}" if graph.notes.corrections else ""
    return (
        f"{headword} ({edition}/{entry}, division {number}): {correction.decision}{named}.\n"
        f"Saved in {graph.corrections}. The graph follows it once you run `kg build` again{option}."
    )


def _cite(division: DivisionView) -> DivisionRef:
    return DivisionRef(division.key, division.article.headword)
