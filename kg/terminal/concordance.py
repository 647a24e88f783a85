"""A search's lines, with the matches one below the other."""

import logging
import shutil
import sys
from collections.abc import Iterator, Sequence

from kg.graph.queries.fulltext.concordance import Concordance
from kg.graph.queries.fulltext.lines import CONTEXT_CHARACTERS, Line
from kg.graph.queries.fulltext.misses import places_in_alphabet, why_no_lines
from kg.terminal.tables import MIN_WIDTH, table
from kg.terminal.text import one_line, paragraph, shorten

COLUMNS = ("edition", "entry", "headword", "left", "match", "right")

log = logging.getLogger(__name__)


def print_lines(lines: Sequence[Line]) -> None:
    """Print a table. A terminal has no room for the citations, but a pipe has."""
    if not lines:
        return
    width = _context_width(lines) if sys.stdout.isatty() else CONTEXT_CHARACTERS
    columns = COLUMNS if sys.stdout.isatty() else (*COLUMNS, "citation")
    fitted = (
        line._replace(
            headword=shorten(line.headword, MIN_WIDTH),
            left=line.left.rstrip()[-width:].rjust(width),
            right=line.right.lstrip()[:width],
        )
        for line in lines
    )
    print(*table(columns, [[getattr(line, column) for column in columns] for line in fitted]), sep="\n")


def report(concordance: Concordance, limit: int | None) -> None:
    """Say, beside the lines and not among them, what was found or why nothing was."""
    sys.stdout.flush()
    for sentence in _summary(concordance, limit) if len(concordance) else _miss(concordance):
        log.info("%s", paragraph(sentence))


def _summary(concordance: Concordance, limit: int | None) -> Iterator[str]:
    forms = ", ".join(f"{spelling.label} {count:,}" for spelling, count in concordance.forms().most_common())
    yield f"Lines: {len(concordance):,}. Articles: {concordance.count_articles():,}. Forms: {forms}."
    if passed_over := ", ".join(f"{form} {count:,}" for form, count in concordance.passed_over().most_common()):
        yield f"Left out, since the f seems to be no misread long s: {passed_over}."
    if len(concordance.terms) > 1:
        yield "These are the articles that have all the words. A phrase needs its own quotes, as in '\"Red Sea\"'."
    if limit is not None and limit < len(concordance):
        yield f"The first {limit:,} are shown. --limit shows more, and --format csv all with their citations."


def _miss(concordance: Concordance) -> Iterator[str]:
    yield why_no_lines(concordance)
    for edition, sentence in places_in_alphabet(concordance):
        yield f"{one_line(edition.id)}: {sentence}"


def _context_width(lines: Sequence[Line]) -> int:
    """Share out the room that the other columns leave."""
    widest = {column: max(len(column), *(len(getattr(line, column)) for line in lines)) for column in COLUMNS}
    taken = widest["edition"] + widest["entry"] + min(widest["headword"], MIN_WIDTH) + widest["match"]
    room = shutil.get_terminal_size().columns - taken - 2 * len(COLUMNS)
    return min(max(room // 2, MIN_WIDTH // 2), CONTEXT_CHARACTERS)
