"""A person's decisions on links and counterparts, in an SSSOM table that belongs to that person."""

import csv
import os
import re
import shutil
import uuid
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple

from ingest.errors import InputError
from ingest.records import DivisionKey, Target
from ingest.storage.files import atomic_write
from ingest.tables import sssom
from ingest.tables.formulas import unescape_formula
from ingest.tables.reading import Row, Table, read_table

FORMAT = 1
REQUIRED = ("subject_id", "predicate_id", "object_id")
COLUMNS = (
    *("subject_id", "subject_label", "predicate_id", "predicate_modifier"),
    *("object_id", "object_label", "object_source", "mapping_justification"),
)
BLANK = Table((), (*COLUMNS, "comment"), (), tuple((name, name) for name in (*COLUMNS, "comment")))
BY_PERSON = "semapv:ManualMappingCuration"
BY_PROGRAM = "semapv:CompositeMatching"
MATCHES = {"skos:closematch", "skos:exactmatch", "owl:sameas"}
LICENSE = "https://w3id.org/sssom/license/unspecified"

Verdict = Literal["right", "wrong", "no match", "same as", "different from"]


class DivisionRef(NamedTuple):
    """A division, with its article's headword as a check that the id still means the same."""

    key: DivisionKey
    headword: str = ""


@dataclass(frozen=True, slots=True)
class Correction:
    """`right` (also for "this one instead") and `wrong` name a topic; `same as` and `different from` a division."""

    subject: DivisionRef
    decision: Verdict
    target: Target | None = None
    other: DivisionRef | None = None
    comment: str = field(default="", compare=False)
    place: str = field(default="", compare=False)
    """The file and line, for messages."""
    exported: bool = False
    """The row is marked as the program's own, as in an export of links, so it may be nobody's decision."""


def read_corrections(file: Path) -> list[Correction]:
    """In the file's order. A row that cannot be understood stops the reading, since its decision would be lost."""
    return [_parse(file, row) for row in _read(file).rows]


def add_correction(file: Path, correction: Correction) -> None:
    """Append a decision, in place of those that it repeats or overturns. The file is made if need be."""
    row = _row(correction) | {"comment": correction.comment}
    _parse(file, Row(0, row))  # What could not be read back must not be written.
    _rewrite(file, lambda old: _overturns(correction, old), row)


def remove_correction(file: Path, correction: Correction) -> bool:
    """Take a decision back, and tell whether the file had it."""
    return _rewrite(file, lambda old: old.decision == correction.decision and _question(old) == _question(correction))


def write_links(file: Path, links: Iterable[tuple[DivisionRef, Target | None, str, float]], base: str) -> None:
    """Export links, each as division, topic (None for no match), method and confidence. `base` is the graph's IRI."""
    rows = (
        [*(row.get(column, "") for column in COLUMNS), f"{confidence:.3f}"]
        for subject, target, method, confidence in links
        for row in [_row(Correction(subject, "right" if target else "no match", target, exported=method != "person"))]
    )
    metadata = {"mapping_set_id": f"{base}links", "license": LICENSE, "other": f"encyclograph_format={FORMAT}"}
    _save(file, sssom.render(metadata, (*COLUMNS, "confidence"), rows))


def _read(file: Path) -> Table:
    table = read_table(file, REQUIRED) if file.stat().st_size else BLANK
    version = re.search(r"encyclograph_format=(\d+)", "\n".join(table.preamble))
    if version and int(version[1]) > FORMAT:
        raise InputError.at(file, f"has format {version[1]}, from a newer Encyclograph; upgrade to open it")
    return table


def _parse(file: Path, row: Row) -> Correction:
    def refusal(column: str, wanted: str) -> InputError:
        return InputError.at(file, f"{column} is {row[column]!r}; it should be {wanted}", row.line)

    if not (key := sssom.parse_division(row["subject_id"])):
        raise refusal("subject_id", "article:EDITION/ENTRY or article:EDITION/ENTRY/DIVISION")
    if row["predicate_id"].lower() not in MATCHES:
        raise refusal("predicate_id", "skos:closeMatch or skos:exactMatch")
    if row["predicate_modifier"].lower() not in {"", "not"}:
        raise refusal("predicate_modifier", "Not or empty")
    subject, denied = DivisionRef(key, unescape_formula(row["subject_label"])), bool(row["predicate_modifier"])
    exported = row["mapping_justification"] == BY_PROGRAM and not denied
    notes = unescape_formula(row["comment"]), f"{file}, line {row.line}", exported
    if other := sssom.parse_division(row["object_id"]):
        cited = DivisionRef(other, unescape_formula(row["object_label"]))
        return Correction(subject, "different from" if denied else "same as", None, cited, *notes)
    if target := sssom.parse_target(row["object_id"]):
        return Correction(subject, "wrong" if denied else "right", target, None, *notes)
    if row["object_id"].lower() != sssom.NO_MATCH.lower():
        raise refusal("object_id", f"wd:QID, wikipedia.LANGUAGE:TITLE, article:EDITION/ENTRY or {sssom.NO_MATCH}")
    if denied:
        raise refusal("predicate_modifier", f"empty beside {sssom.NO_MATCH}")
    return Correction(subject, "no match", None, None, *notes)


def _row(correction: Correction) -> dict[str, str]:
    row = {
        "subject_id": sssom.division_curie(correction.subject.key),
        "subject_label": correction.subject.headword,
        "predicate_id": "skos:exactMatch" if correction.other else "skos:closeMatch",
        "predicate_modifier": "Not" if correction.decision in {"wrong", "different from"} else "",
        "mapping_justification": BY_PROGRAM if correction.exported else BY_PERSON,
    }
    if other := correction.other:
        return row | {"object_id": sssom.division_curie(other.key), "object_label": other.headword}
    if target := correction.target:
        return row | {"object_id": sssom.target_curie(target), "object_label": target.title or ""}
    return row | {"object_id": sssom.NO_MATCH, "object_source": "wd:Q2013"}


def _question(correction: Correction) -> set[str]:
    """The two things that a decision joins or parts, in no order."""
    row = _row(correction)
    return {row["subject_id"], row["object_id"]}


def _overturns(new: Correction, old: Correction) -> bool:
    settles_link = {new.decision, old.decision} <= {"right", "no match"} and new.subject.key == old.subject.key
    return settles_link or _question(new) == _question(old)


def _rewrite(file: Path, drops: Callable[[Correction], bool], added: Mapping[str, str] | None = None) -> bool:
    """Change the file under a lock, keeping the rest of it. Tell whether a row was dropped."""
    from filelock import FileLock

    file = file.resolve()
    if not file.parent.is_dir():
        raise InputError.at(file, f"there is no folder {file.parent}")
    with FileLock(file.with_name(f".{file.name}.lock")):
        table = _read(file) if file.exists() else BLANK
        kept = [row for row in table.rows if not drops(_parse(file, row))]
        dropped = len(kept) < len(table.rows)
        if added or dropped:
            rows = [[unescape_formula(cell) for cell in row.written] for row in kept]
            header = [(name, unescape_formula(written)) for name, written in table.header]
            if added:
                header += [(name, name) for name, cell in added.items() if cell and name not in table.columns]
                rows.append([added.get(name, "") for name, _ in header])
            _save(file, sssom.render(_metadata(table), [written for _, written in header], rows))
    return dropped


def _metadata(table: Table) -> dict[str, Any]:
    """The user's block, freed of what a spreadsheet adds. Lines that are not YAML any more are kept as its comment."""
    import yaml

    lines = [line.rstrip("\t,; ") for line in table.preamble]
    lines = [next(csv.reader([line], delimiter="\t"))[0] if line.startswith('"') else line for line in lines if line]
    notes = [line for line in lines if not line.startswith("#")]
    try:
        own = yaml.safe_load("\n".join(line[1:] for line in lines if line.startswith("#"))) or {}
    except yaml.YAMLError:
        own = None
    if not isinstance(own, dict) or not isinstance(own.get("curie_map", {}), dict):
        own, notes = {}, lines
    if notes:
        own["comment"] = " ".join([str(own.get("comment", "")), *notes]).strip()
    defaults = {"mapping_set_id": uuid.uuid4().urn, "license": LICENSE, "other": f"encyclograph_format={FORMAT}"}
    return defaults | own


def _save(file: Path, text: str) -> None:
    with atomic_write(file) as draft, draft.open("w", encoding="utf-8", newline="") as stream:
        stream.write(text)
        stream.flush()
        os.fsync(stream.fileno())
        if file.exists():
            shutil.copymode(file, draft)
