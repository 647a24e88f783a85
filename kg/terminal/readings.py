"""What has been read from a division's text, as lines."""

from collections.abc import Iterator
from textwrap import shorten

from ingest.tables.corrections import Correction
from kg.graph.lookup.readings import Reading, ReadStatement
from kg.terminal.text import one_line

QUOTED_CHARACTERS = 70


def reading_lines(reading: Reading) -> Iterator[str]:
    """List the kind, the gender, the statements, the references and the splits, as `kg correct` names them."""
    article, key = reading.article, reading.division.key
    yield one_line(f"{article.headword} ({key.edition}/{key.entry}, division {key.number} of {len(article.divisions)})")
    yield _line("kind", (reading.kind or "unknown") + _signed(reading.chosen_by.get("kind")))
    if reading.gender or "gender" in reading.chosen_by:
        yield _line("gender", (reading.gender or "unknown") + _signed(reading.chosen_by.get("gender")))
    for each in reading.statements:
        said = f"{each.statement.value}{_object(each)}  “{_short(each.quote)}”"
        yield _line(each.statement.property, said + _signed(each.stated_by))
    for reference, _, target, decided_by in reading.references:
        place = f"{target} ({reference.target})" if target else reference.within or "nowhere"
        yield _line("reference", f"{reference.label} -> {place}{_signed(decided_by)}")
    for division in article.divisions:
        if division.key != key:
            yield _line(f"division {division.key.number}", f"“{_short(article.text_of(division))}”")
    for other in reading.entry:
        if other.id != article.id:
            yield _line("split off" if other.host else "split from", f"{other.headword} ({other.id})")


def _object(statement: ReadStatement) -> str:
    if meaning := statement.meaning:
        return f" -> {meaning.other.headword if meaning.other else 'nothing in the graph'}{_signed(meaning)}"
    return f" -> {statement.object}" if statement.object else ""


def _signed(row: Correction | None) -> str:
    return f" (by {row.author or 'a person'})" if row else ""


def _short(text: str) -> str:
    return shorten(text[: 4 * QUOTED_CHARACTERS], QUOTED_CHARACTERS, placeholder=" …")


def _line(name: str, text: str) -> str:
    return f"  {name:12} {one_line(text)}"
