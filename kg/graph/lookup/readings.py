"""What has been read from a division's text, as it stands with the decisions taken since the graph was built."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from align.concepts.overruling import CERTAIN, is_on_reference, is_on_statement, overrule
from align.concepts.placing import Placer
from ingest.records import Article, Division, DivisionKey, Reference, Statement
from ingest.tables.corrections import Correction
from ingest.tables.overrulings import CHOICES
from ingest.tables.quotes import Span
from kg.graph.lookup.decisions import Decisions
from kg.graph.store.graph import StoredGraph
from kg.graph.vocabulary import KG, SKOS


class ReadStatement(NamedTuple):
    statement: Statement
    quote: str
    stated_by: Correction | None
    """A person has made or confirmed it with this decision."""
    meaning: Correction | None
    """A person has said with this decision what its value names."""
    object: str | None
    """This is the label of the concept that the graph takes its value to name."""


class ReadReference(NamedTuple):
    reference: Reference
    span: Span
    target: str | None
    """This is the headword of the article that it leads to."""
    decided_by: Correction | None


@dataclass(frozen=True, slots=True)
class Reading:
    article: Article
    division: Division
    entry: tuple[Article, ...]
    """These are the articles that the graph has cut from the same printed entry, this one among them."""
    kind: str | None
    gender: str | None
    statements: tuple[ReadStatement, ...]
    """Kind and gender are not among them."""
    references: tuple[ReadReference, ...]
    chosen_by: dict[str, Correction]
    """It maps `kind` and `gender` to the latest decision on them."""


def read_reading(graph: StoredGraph, placer: Placer, decisions: Decisions, key: DivisionKey) -> Reading:
    """Read a division, and apply the decisions on its statements and references. Splits wait for a build."""
    entry = tuple(placer.as_printed(key.edition, key.entry))
    built = next(article for article in entry if article.id == key.entry)
    rulings = [ruling for ruling in decisions.on_text(key) if ruling.placed]
    holding = [ruling.placed for ruling in rulings if ruling.outcome == "holds" and ruling.placed]
    lapsed = [ruling.placed for ruling in rulings if decisions.has_lapsed(ruling) and ruling.placed]
    article = overrule(_without(built, key, lapsed), holding)
    division = article.division(key)
    text = article.text_of(division)
    objects = _objects(graph, key)

    def decided(verdict: str, statement: Statement, rows: list[Correction]) -> Correction | None:
        return next(
            (row for row in rows[::-1] if row.decision == verdict and is_on_statement(row, statement, text)), None
        )

    statements = (
        ReadStatement(
            each,
            article.text[each.start : each.end],
            decided("states", each, holding),
            decided("means", each, holding),
            None if decided("means", each, lapsed) else objects.get((each.property, each.value)),
        )
        for each in division.statements
        if each.property not in CHOICES
    )
    references = (
        ReadReference(
            each,
            each.span,
            each.target and graph.store.value(graph.iris.article(key.edition, each.target), f"{KG}headword"),
            next((row for row in holding[::-1] if is_on_reference(row, each)), None),
        )
        for each in article.references
        if each.span and division.start <= each.span[0] < division.end
    )
    gender = division.stated("gender")
    kind = _kind(graph, division, holding, lapsed)
    chosen_by = {
        row.overruling.property: row for row in holding if row.overruling and row.overruling.property in CHOICES
    }
    return Reading(
        article, division, entry, kind, str(gender) if gender else None, tuple(statements), tuple(references), chosen_by
    )


def _without(article: Article, key: DivisionKey, lapsed: list[Correction]) -> Article:
    """Take out what the graph owes to decisions that hold no longer. What they displaced returns with a build."""
    division = article.division(key)
    text = article.text_of(division)
    stating = [row for row in lapsed if row.decision == "states"]
    statements = tuple(
        statement
        for statement in division.statements
        if statement.confidence != CERTAIN or not any(is_on_statement(row, statement, text) for row in stating)
    )
    divisions = tuple(replace(each, statements=statements) if each is division else each for each in article.divisions)
    references = tuple(each for each in article.references if not any(is_on_reference(row, each) for row in lapsed))
    return replace(article, divisions=divisions, references=references)


def _kind(graph: StoredGraph, division: Division, holding: list[Correction], lapsed: list[Correction]) -> str | None:
    """Name the kind as a person chooses it: the graph's, or `figure` for a person of myth or fiction."""

    def given(rows: list[Correction]) -> list[str]:
        return [row.stated_value for row in rows if row.decision == "states" and row.predicate_id.endswith(":kind")]

    if decided := given(holding):
        return decided[-1]
    built = None if given(lapsed) else graph.store.value(graph.iris.division(division.key), f"{KG}kind")
    if built == "person" and division.stated("kind") == "figure":
        return "figure"
    return "place" if built == "location" else built


def _objects(graph: StoredGraph, key: DivisionKey) -> dict[tuple[str, object], str]:
    described = map(graph.store.describe, graph.store.objects(graph.iris.division(key), f"{KG}statement"))
    return {
        (about.one(f"{KG}property"), about.one(f"{KG}value")): graph.store.value(concept, f"{SKOS}prefLabel")
        for about in described
        for concept in about[f"{KG}object"]
    }
