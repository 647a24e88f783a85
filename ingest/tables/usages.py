"""Reads and writes usage tables in the format of the AXOLOTL-24 shared task: one usage a row, old or new."""

import logging
import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter
from pathlib import Path

from ingest.errors import InputError
from ingest.storage.files import write_tsv
from ingest.tables.reading import Row, Table, read_table

log = logging.getLogger(__name__)

_YEAR = re.compile(r"(?<!\d)\d{3,4}(?!\d)")
_SPAN = re.compile(r"(\d{1,9})\s*:\s*(\d{1,9})(?::00)?")
"""A spreadsheet takes `10:18` for a time of day, and adds seconds."""


@dataclass(frozen=True, slots=True)
class Usage:
    text: str
    span: tuple[int, int] | None = None
    """The word stands here in the text, if that is known."""


@dataclass(frozen=True, slots=True)
class KnownSense:
    id: str
    gloss: str
    examples: tuple[Usage, ...] = ()


@dataclass(frozen=True, slots=True)
class Word:
    """Holds all that a sense inducer may know of a word. Its parts are sorted, so the order of the rows is gone."""

    lemma: str
    senses: tuple[KnownSense, ...]
    usages: tuple[Usage, ...]
    """These are the new usages, whose senses are sought."""


@dataclass(frozen=True, slots=True)
class UsageTable:
    file: Path
    table: Table
    words: tuple[Word, ...]
    """Only words with new rows are here."""
    new_rows: Mapping[str, tuple[Row, ...]]
    """Each lemma's rows are in the order of its word's `usages`."""

    def answers(self, word: Word) -> list[str]:
        """Return the senses that the table itself gives to the word's new usages, for scoring and training."""
        for row in self.new_rows[word.lemma]:
            if not row["sense_id"]:
                raise InputError.at(self.file, "this new row has no sense_id", row.line)
        return [row["sense_id"] for row in self.new_rows[word.lemma]]


@dataclass(frozen=True, slots=True)
class DatedUsage:
    id: str
    word: str
    usage: Usage
    year: int | None


def read_dated_usages(file: Path) -> list[DatedUsage]:
    """Read a table for the graph, where a `year` or `date` takes the place of the period."""
    usages, undated = [], 0
    for row in read_table(file, required=("word", "example")).rows:
        if not row["word"]:
            raise InputError.at(file, "the word is missing", row.line)
        if row["example"]:
            year = _YEAR.search(row["year"] or row["date"])
            undated += not year
            id = row["usage_id"] or f"{file.name}:{row.line}"
            usages.append(DatedUsage(id, row["word"], _usage(file, row), int(year[0]) if year else None))
    if undated:
        log.warning("%s: %d usages have no year, so they can attest a sense but not date or found one.", file, undated)
    return usages


def read_usage_table(file: Path) -> UsageTable:
    table = read_table(file, required=("word", "example", "period"))
    periods: dict[str, dict[str, list[Row]]] = {"old": defaultdict(list), "new": defaultdict(list)}
    for row in table.rows:
        period = row["period"].lower()
        if not row["word"]:
            raise InputError.at(file, "the word is missing", row.line)
        if period == "old" and not row["sense_id"]:
            raise InputError.at(file, "an old row needs a sense_id", row.line)
        if period in periods:
            periods[period][row["word"]].append(row)
        elif period or row["example"]:
            raise InputError.at(file, f"the period must be old or new, not {row['period']!r}", row.line)
        else:
            log.warning("%s, line %d: left as it is, since it has no example and no period", file, row.line)
    if not any(row["example"] for rows in periods["new"].values() for row in rows):
        raise InputError.at(file, "has no example whose period is new")
    _merge_cases(periods["old"], periods["new"])
    words, new_rows = [], {}
    for lemma, rows in sorted(periods["new"].items()):
        usages = {row.line: _usage(file, row) for row in rows}
        # Ids only pair the rows of two tables whose usages are the same, and these get one sense anyway.
        rows = sorted(rows, key=lambda row: (_sort_key(usages[row.line]), row["usage_id"]))
        words.append(Word(lemma, _known_senses(file, periods["old"][lemma]), tuple(usages[row.line] for row in rows)))
        new_rows[lemma] = tuple(rows)
    return UsageTable(file, table, tuple(words), new_rows)


def _merge_cases(old: dict[str, list[Row]], new: dict[str, list[Row]]) -> None:
    """Take `Cell` and `cell` for one word, unless each has rows of both periods, as `Essen` and `essen` may."""
    spellings = defaultdict(list)
    for word in sorted(old.keys() | new.keys(), reverse=True):
        spellings[word.casefold()].append(word)
    for words in spellings.values():
        complete = [word for word in words if word in old and word in new]
        lemma, *_ = complete or [word for word in words if word in new] or words
        for word in words:
            for rows in (old, new):
                if word in rows and word not in (lemma, *complete):
                    rows[lemma] += rows.pop(word)


def write_usage_table(source: UsageTable, senses: Mapping[str, list[str]], file: Path) -> None:
    """Write the table again, row for row, with these ids for each word's new usages and no glosses beside them."""
    changes = {
        row.line: {"sense_id": sense, "gloss": ""}
        for lemma, rows in source.new_rows.items()
        for row, sense in zip(rows, senses[lemma], strict=True)
    }
    columns = list(dict.fromkeys([*source.table.columns, "sense_id"]))
    rows = (row.cells | changes.get(row.line, {}) for row in source.table.rows)
    write_tsv(file, [columns, *([row.get(column, "") for column in columns] for row in rows)])


def _usage(file: Path, row: Row) -> Usage:
    """Read the row's example. Of a word in several pieces, the first marks its place."""
    text, indices = re.sub(r"\s", " ", row.cells.get("example", "")), row["indices_target_token"]
    if not indices:
        form = re.search(rf"(?<!\w){re.escape(row['orth'])}(?!\w)", text) if row["orth"] else None
        return Usage(text, form.span() if form else None)
    if not (match := _SPAN.fullmatch(indices.split(";")[0].strip())):
        raise InputError.at(file, f"indices_target_token must look like 10:18, not {indices!r}", row.line)
    start, end = int(match[1]), min(int(match[2]), len(text))
    return Usage(text, (start, end) if start < end else None)


def _known_senses(file: Path, old_rows: list[Row]) -> tuple[KnownSense, ...]:
    senses = []
    for id, group in groupby(sorted(old_rows, key=itemgetter("sense_id")), itemgetter("sense_id")):
        rows = list(group)
        examples = sorted((_usage(file, row) for row in rows if row["example"]), key=_sort_key)
        senses.append(KnownSense(id, max(row["gloss"] for row in rows), tuple(examples)))
    return tuple(senses)


def _sort_key(usage: Usage) -> tuple[str, tuple[int, int]]:
    return usage.text.strip(), usage.span or (0, 0)
