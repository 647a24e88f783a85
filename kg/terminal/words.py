"""A word's timeline, and under it each sense with its articles."""

from collections.abc import Iterator

from align.records import Quotation
from ingest.text.folding import fold
from kg.graph.iris import normal_form
from kg.graph.lookup.articles import DivisionView
from kg.graph.lookup.concepts import ConceptView, Presence, read_concept
from kg.graph.lookup.statements import read_dated_statements
from kg.graph.lookup.words import SenseView, WordView, read_word
from kg.graph.search import find_words
from kg.graph.store.formats import advice_on_rebuilding
from kg.graph.store.graph import StoredGraph
from kg.graph.years import format_year, format_years
from kg.terminal.links import name_target
from kg.terminal.statements import population_chart, statements
from kg.terminal.text import bold, dim, one_line, paragraph, shorten

MARKS = {"old": "●", "novel": "◆", "unattested": "○", "attested": "■"}
MAX_WORDS = 5
MAX_LINES = 3
MAX_QUOTATIONS = 3
LABEL_WIDTH = 48


def show(graph: StoredGraph, name: str, full: bool = False, changes: bool = False) -> Iterator[str]:
    """Lay out the word, and then those that go by the name in other ways, as a synonym or a surname."""
    words = find_words(graph, name, others=True)
    shown: set[str | None] = set()
    for word in filter(None, (read_word(graph, iri) for iri in (words if full else words[:MAX_WORDS]))):
        concepts = {sense.concept for sense in word.senses}
        if not concepts <= shown:
            yield from _word(graph, word, full, changes)
        shown |= concepts
    if not full and words[MAX_WORDS:]:
        yield paragraph(f"Also: {'; '.join(normal_form(iri) for iri in words[MAX_WORDS:])}")
    if advice := advice_on_rebuilding(graph, "statements"):
        yield dim(paragraph(f"Note: {advice}."))


def _word(graph: StoredGraph, word: WordView, full: bool, changes: bool) -> Iterator[str]:
    yield f"{bold(one_line(' · '.join(word.spellings) or word.word))}  {dim(word.language)}\n"
    yield from _timeline(graph, word)
    for number, sense in enumerate(word.senses, 1):
        concept = read_concept(graph, sense.concept) if sense.concept else None
        years = format_years(sense.first_year, sense.last_year, unknown="")
        yield bold(f"\n{number}. {shorten(_label(word, sense), 90)}") + dim(f"  {years}" if years else "")
        if concept:
            yield f"   {name_target(concept.target)}  {dim(concept.iri)}"
            yield from _editions(graph, concept, sense, full, changes)
        for quotation in sense.quotations if full else sense.quotations[:MAX_QUOTATIONS]:
            yield _quotation(quotation)
    yield ""


def _label(word: WordView, sense: SenseView) -> str:
    """Give the gloss, behind the concept's name if that says more than the word does."""
    name = sense.label if sense.label and fold(sense.label) not in map(fold, (word.word, *word.spellings)) else None
    return one_line(": ".join(filter(None, [name, sense.gloss])))


def _timeline(graph: StoredGraph, word: WordView) -> Iterator[str]:
    """Draw a lane for each sense, and a column for each edition."""
    yield dim("   " + "".join(f"{format_year(edition.year):<6}" for edition in graph.editions.values()).rstrip())
    used = set()
    for number, sense in enumerate(word.senses, 1):
        statuses: dict[str, str] = {division.key.edition: "attested" for division in sense.divisions} | sense.statuses
        used |= set(statuses.values())
        marks = [MARKS.get(statuses.get(edition, ""), "") for edition in graph.editions]
        attested = [column for column, mark in enumerate(marks) if mark and mark != MARKS["unattested"]] or [0]
        lane = "".join(
            mark.ljust(6, "─") if attested[0] <= column < attested[-1] else (mark or "·").ljust(6)
            for column, mark in enumerate(marks)
        )
        yield f"   {lane}{number}. {shorten(_label(word, sense), LABEL_WIDTH)}"
    legend = [f"{mark} {status}" for status, mark in MARKS.items() if status in used]
    yield dim(f"   {'   '.join(legend)}   (in these works, not in the language)")


def _editions(graph: StoredGraph, concept: ConceptView, sense: SenseView, full: bool, changes: bool) -> Iterator[str]:
    stated = {division.key: read_dated_statements(graph, division.key) for division in concept.divisions}
    for presence in concept.presences:
        edition = f"   {format_year(presence.edition.year):<6}{one_line(presence.edition.id)}"
        if not presence.divisions:
            yield dim(f"{edition}: {_absence(presence)}")
        for division in presence.divisions:
            status = _status(sense, presence.edition.id) if division.sense == sense.iri else "under another word"
            yield f"{edition}: {bold(one_line(division.article.headword))} {dim(_details(division, status))}"
            text = _with_changes(division, concept) if changes else division.text
            yield paragraph(text, 9, None if full or changes else MAX_LINES)
            yield from statements(stated[division.key], full)
    yield from population_chart(dated for own in stated.values() for dated in own)


def _status(sense: SenseView, edition: str) -> str | None:
    status = sense.statuses.get(edition)
    return f"novel {sense.novelty}" if status == "novel" and sense.novelty else status


def _absence(presence: Presence) -> str:
    other = presence.instead
    return f"{presence.standing} ({one_line(other.headword)}, {one_line(other.id)})" if other else presence.standing


def _details(division: DivisionView, status: str | None) -> str:
    article, link = division.article, None
    if division.method == "person":
        link = "decided by a person"
    elif division.target:
        link = f"link {division.confidence:.2f}"
    part = f"division {division.key.number} of {len(article.divisions)}" if len(article.divisions) > 1 else None
    form = None if article.form == "full" else article.form
    return f"({', '.join(filter(None, [one_line(article.id), part, form, status, link]))})"


def _with_changes(division: DivisionView, concept: ConceptView) -> str:
    from align.history.revisions import revision_of

    revision = revision_of(division, concept.divisions)
    if not revision.against:
        return division.text
    if not revision.stretches:
        return f"(written anew) {division.text}"
    if all(stretch.change == "same" for stretch in revision.stretches):
        return "(unchanged, but for spelling and misread letters)"
    forms = {"same": "{}", "added": "{{+{}+}}", "removed": "[-{}-]"}
    return " ".join(forms[change].format(text.strip()) for change, text in revision.stretches)


def _quotation(quotation: Quotation) -> str:
    source = f"{quotation.edition}/{quotation.source}" if quotation.edition else quotation.source
    return paragraph(f"“{quotation.text.strip()}” ({format_year(quotation.year)}, {source})", 9)
