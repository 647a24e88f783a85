"""People's decisions on links, counterparts and texts, as a log in an SSSOM table that belongs to them.

Rows are added, and marked as withdrawn. None is ever deleted. `align.concepts.rulings` says which of them hold.
"""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Literal, NamedTuple

from ingest.errors import InputError
from ingest.records import DivisionKey, Target
from ingest.storage.cache import text_digest
from ingest.tables import sssom
from ingest.tables.anchors import Anchor
from ingest.tables.formulas import unescape_formula
from ingest.tables.overrulings import (
    NO_GENDER,
    ON_REFERENCES,
    USED_IN,
    Overruling,
    TextVerdict,
    parse_property,
    parse_value,
)
from ingest.tables.quotes import MAX_WORDS, Quote
from ingest.tables.reading import Row, Table, read_table
from ingest.text.folding import bare_letters

REQUIRED = ("subject_id", "predicate_id", "object_id")
COLUMNS = (
    *("subject_id", "subject_label", "predicate_id", "predicate_modifier", "object_id", "object_label"),
    *("object_source", "mapping_justification", "comment", "author_label", "mapping_date"),
    *("withdrawn", "decided_at", "subject_anchor", "object_anchor"),
)
BLANK = Table((), COLUMNS, (), tuple((name, name) for name in COLUMNS))
BY_PERSON = "semapv:ManualMappingCuration"
BY_PROGRAM = "semapv:CompositeMatching"
MATCHES = {"skos:closematch", "skos:exactmatch", "owl:sameas"}
ANCHOR = re.compile(r"(.*?) ?\[([0-9a-f]{6}):(\d{1,3})(f?)\]", re.DOTALL)
"""The text is followed by a digest of the id that it belongs to, the likeness of its rival, and `f` for a formula."""
MAX_SHOWN = 200

Refusal = Callable[[str, object], InputError]
"""It words the fault in a row's cell, given the column and what the cell should be."""
Verdict = Literal["right", "wrong", "no match", "same as", "different from"] | TextVerdict
SETTLING = frozenset({"right", "no match"})
"""These verdicts say what a division is about. The others may leave that open."""
MEANS, REFERS_TO, HAS = (f"{sssom.READING}{name}" for name in ("means", "refers_to", "has"))
PARTS: dict[tuple[str, bool], Verdict] = {
    (f"{sssom.READING}article", False): "article",
    (f"{sssom.READING}article", True): "no article",
    (f"{sssom.READING}division", False): "division",
    (f"{sssom.READING}division", True): "no division",
    (f"{sssom.READING}reference", True): "no reference",
}
"""These are the verdicts of the predicate `reading:has`, by its object and by whether it is denied."""
PART_OF = {verdict: part for (part, _), verdict in PARTS.items()}
DENYING = frozenset(
    {"wrong", "different from", "does not state", "no article", "no division", "no reference", "not used in"}
)


class DivisionRef(NamedTuple):
    """A division, with its article's headword and its anchor, by which it is found when its id has changed."""

    key: DivisionKey
    headword: str = ""
    anchor: Anchor | None = None


class Unmarked(NamedTuple):
    """What is left to go by in a row of the program's that does not record how it was exported, as in format 1."""

    confidence: str
    has_item_source: bool


@dataclass(frozen=True, slots=True)
class Correction:
    """`right` (also for "this one instead") and `wrong` name a topic; `same as` and `different from` a division.

    The other verdicts are on a text, and have an `overruling`. Of them, `means`, `refers to` and `used in` name
    a division, if there is one.
    """

    subject: DivisionRef
    decision: Verdict
    target: Target | None = None
    other: DivisionRef | None = None
    comment: str = field(default="", compare=False)
    author: str = field(default="", compare=False)
    time: datetime | None = field(default=None, compare=False)
    date: str = field(default="", compare=False)
    """The day is kept as it was written, since a spreadsheet may have changed its form."""
    withdrawn: str = field(default="", compare=False)
    """If it was taken back, this says by whom and when."""
    label: str = field(default="", compare=False)
    """This is what the row calls its object."""
    file: Path | None = field(default=None, compare=False)
    line: int = field(default=0, compare=False)
    exported: bool = False
    """The row is the program's, and nothing shows that a person has changed it."""
    unmarked: Unmarked | None = field(default=None, compare=False)
    overruling: Overruling | None = None

    @property
    def division(self) -> DivisionKey:
        """Name the division that it bears on. Words of a printed entry may stand in another than its subject."""
        return self.overruling.spot.division if self.overruling and self.overruling.spot else self.subject.key

    @property
    def shown_subject(self) -> DivisionRef:
        """Cite the division as a reader knows it. The row on a run-in article's reference names its host."""
        spot = self.overruling and self.overruling.spot
        return DivisionRef(spot.division, spot.headword) if spot and self.decision in ON_REFERENCES else self.subject

    @property
    def place(self) -> str:
        return f"{self.file}, line {self.line}" if self.file else "A correction"

    @property
    def cited(self) -> tuple[DivisionRef, ...]:
        return (self.subject, self.other) if self.other else (self.subject,)

    @property
    def claim(self) -> str:
        """Word what the row says, in a form that no spreadsheet changes."""
        claim = f"{sssom.division_curie(self.subject.key)} {self.decision} {self.object_id}"
        return f"{claim} {self.predicate_id} {bare_letters(self.passage)}" if self.overruling else claim

    @property
    def is_denial(self) -> bool:
        return self.decision in DENYING

    @property
    def passage(self) -> str:
        return self.overruling.quote.cell if self.overruling and self.overruling.quote else ""

    @property
    def predicate_id(self) -> str:
        if not self.overruling:
            return "skos:exactMatch" if self.other else "skos:closeMatch"
        if self.overruling.property:
            return f"{sssom.READING}{self.overruling.property}"
        return {"means": MEANS, "refers to": REFERS_TO}.get(self.decision, HAS)

    @property
    def stated_value(self) -> str:
        """Give the value of the statement that it makes or rejects, if there is one."""
        said = self.overruling
        return str(said.value) if said and said.property and said.value is not None else ""

    @property
    def object_id(self) -> str:
        if self.decision in PART_OF:
            return PART_OF[self.decision]
        if self.other:
            return sssom.division_curie(self.other.key)
        if self.stated_value:
            return sssom.value_curie(self.stated_value)
        return sssom.target_curie(self.target) if self.target else sssom.NO_MATCH

    @property
    def id(self) -> str:
        """Identify the row wherever it stands in its file."""
        return text_digest(f"{self.claim} {self.author} {self.time or self.line}")


def read_corrections(file: Path) -> list[Correction]:
    """Read all rows in the file's order. One that cannot be understood stops the reading, lest its decision be lost."""
    return [parse_row(file, row) for row in read_log(file).rows]


def add_corrections(
    file: Path, corrections: Sequence[Correction], author: str, page_bases: Mapping[str, str] | None = None
) -> list[Correction]:
    """Append decisions that are taken together, and return them as saved. The file is made if need be."""
    with _locked(file) as table:
        # A clock that is behind a colleague's must not make the new decision the older one.
        times = (time + timedelta(milliseconds=1) for row in table.rows if (time := parse_row(file, row).time))
        time = max([datetime.now(UTC), *times])
        signed = [replace(each, author=author, time=time, date=f"{time.astimezone():%Y-%m-%d}") for each in corrections]
        added = [cells_of(correction) for correction in signed]
        saved = [parse_row(file, Row(0, cells)) for cells in added]  # What could not be read back is not written.
        _save(file, table, {}, added, page_bases)
    return saved


def mark_withdrawn(file: Path, ids: Collection[str], author: str | None) -> None:
    """Mark rows as taken back by the author. Without an author, the mark is removed."""
    mark = f"{author}, {datetime.now().astimezone():%Y-%m-%d %H:%M}" if author else ""
    with _locked(file) as table:
        if not (changes := {row.line: {"withdrawn": mark} for row in table.rows if parse_row(file, row).id in ids}):
            raise InputError.at(file, "has changed, and no longer has that decision")
        _save(file, table, changes, [])


def read_log(file: Path) -> Table:
    table = read_table(file, REQUIRED) if file.stat().st_size else BLANK
    version = re.search(r"encyclograph_format=(\d+)", "\n".join(table.preamble))
    if version and int(version[1]) > sssom.FORMAT:
        raise InputError.at(file, f"has format {version[1]}, from a newer Encyclograph; upgrade to open it")
    return table


def parse_row(file: Path, row: Row) -> Correction:
    def refusal(column: str, wanted: object) -> InputError:
        return InputError.at(file, f"{column} is {row[column][:MAX_SHOWN]!r}; it should be {wanted}", row.line)

    if not (subject := _parse_division(row, "subject")):
        raise refusal("subject_id", "article:EDITION/ENTRY or article:EDITION/ENTRY/DIVISION")
    is_on_text = row["predicate_id"].lower().startswith(sssom.READING)
    if not is_on_text and row["predicate_id"].lower() not in MATCHES:
        raise refusal("predicate_id", f"skos:closeMatch or skos:exactMatch, or begin with {sssom.READING}")
    if row["predicate_modifier"].lower() not in {"", "not"}:
        raise refusal("predicate_modifier", "Not or empty")
    denied = bool(row["predicate_modifier"])
    if denied and _names_nothing(row):
        raise refusal("predicate_modifier", f"empty beside {sssom.NO_MATCH}")
    claimed = (_parse_on_text if is_on_text else _parse_on_link)(subject, row, denied, refusal)
    is_programs = row["mapping_justification"] == BY_PROGRAM and claimed.decision in SETTLING
    is_unmarked = is_programs and not row["exported_as"]
    return replace(
        claimed,
        comment=unescape_formula(row["comment"]),
        author=unescape_formula(row["author_label"]),
        time=_parse_time(row["decided_at"]),
        date=row["mapping_date"],
        withdrawn=unescape_formula(row["withdrawn"]),
        label=unescape_formula(row["object_label"]),
        file=file,
        line=row.line,
        exported=is_unmarked or (is_programs and row["exported_as"] == fingerprint(claimed)),
        unmarked=Unmarked(row["confidence"], bool(row["object_source"])) if is_unmarked else None,
    )


def _parse_on_link(subject: DivisionRef, row: Row, denied: bool, refusal: Refusal) -> Correction:
    if other := _parse_division(row, "object"):
        return Correction(subject, "different from" if denied else "same as", other=other)
    if target := sssom.parse_target(row["object_id"]):
        return Correction(subject, "wrong" if denied else "right", target)
    if not _names_nothing(row):
        raise refusal("object_id", f"wd:QID, wikipedia.LANGUAGE:TITLE, article:EDITION/ENTRY or {sssom.NO_MATCH}")
    return Correction(subject, "no match")


def _parse_on_text(subject: DivisionRef, row: Row, denied: bool, refusal: Refusal) -> Correction:
    predicate, quote = row["predicate_id"].lower(), Quote.parse(unescape_formula(row["passage"]))
    if quote and len("".join(quote)) > 2 * MAX_WORDS:
        raise refusal("passage", f"at most {MAX_WORDS} characters of the text")
    if predicate == f"{sssom.READING}{USED_IN}":
        return _parse_on_usage(subject, row, denied, refusal)
    if predicate not in (MEANS, REFERS_TO, HAS):
        said = _parse_statement(row, refusal)._replace(quote=quote)
        return Correction(subject, "does not state" if denied else "states", overruling=said)
    if not quote:
        raise refusal("passage", "the words in the text that the decision is on")
    if predicate == HAS:
        if not (verdict := PARTS.get((row["object_id"].lower(), denied))):
            raise refusal("object_id", "reading:article or reading:division, or with Not, reading:reference")
        return Correction(subject, verdict, overruling=Overruling(quote=quote))
    if denied:
        raise refusal("predicate_modifier", f"empty beside {predicate}")
    if not (other := _parse_division(row, "object")) and not _names_nothing(row):
        raise refusal("object_id", f"article:EDITION/ENTRY or {sssom.NO_MATCH}")
    if predicate == MEANS:
        return Correction(subject, "means", other=other, overruling=Overruling(value=quote.words, quote=quote))
    return Correction(subject, "refers to", other=other, overruling=Overruling(quote=quote))


def _parse_on_usage(subject: DivisionRef, row: Row, denied: bool, refusal: Refusal) -> Correction:
    using, edition = _parse_division(row, "object"), sssom.parse_value_curie(unescape_formula(row["object_id"]))
    if using and not denied:
        return Correction(subject, "used in", other=using, overruling=Overruling(USED_IN, using.key.edition))
    if using or not (denied and edition):
        raise refusal("object_id", "the article:EDITION/ENTRY that uses the meaning or, with Not, an edition")
    return Correction(subject, "not used in", overruling=Overruling(USED_IN, edition))


def _parse_statement(row: Row, refusal: Refusal) -> Overruling:
    try:
        property = parse_property(row["predicate_id"][len(sssom.READING) :])
    except ValueError as error:
        raise refusal("predicate_id", f"{MEANS}, {REFERS_TO}, {HAS}, or {sssom.READING} and {error}") from error
    if _names_nothing(row) and property != "gender":
        raise refusal("object_id", "a value; to reject one, write Not beside it")
    typed = sssom.parse_value_curie(unescape_formula(row["object_id"]))
    if _names_nothing(row) or (property, typed.lower(), row["predicate_modifier"]) == ("gender", NO_GENDER, ""):
        return Overruling(property)
    try:
        return Overruling(property, parse_value(property, typed))
    except ValueError as error:
        raise refusal("object_id", error) from error


def _names_nothing(row: Row) -> bool:
    return row["object_id"].lower() == sssom.NO_MATCH.lower()


def fingerprint(correction: Correction) -> str:
    """Digest what a row says. The letter keeps spreadsheets from taking it for a number."""
    return f"x{text_digest(correction.claim, 8)}"


def cells_of(correction: Correction) -> dict[str, str]:
    other, target = correction.other, correction.target
    return {
        "subject_id": sssom.division_curie(correction.subject.key),
        "subject_label": correction.subject.headword,
        "predicate_id": correction.predicate_id,
        "predicate_modifier": "Not" if correction.is_denial else "",
        "object_id": correction.object_id,
        "object_label": other.headword if other else (target and target.title) or correction.stated_value,
        "object_source": _object_source(correction),
        "mapping_justification": BY_PROGRAM if correction.exported else BY_PERSON,
        "comment": " ".join(correction.comment.split()),
        "author_label": correction.author,
        "mapping_date": correction.date,
        "decided_at": correction.time.isoformat(timespec="milliseconds") if correction.time else "",
        "subject_anchor": _anchor_cell(correction.subject),
        "object_anchor": _anchor_cell(other) if other else "",
        "passage": correction.passage,
    }


def _object_source(correction: Correction) -> str:
    """Say where nothing was found, as the standard asks: among the pages, the articles or the values."""
    if correction.object_id != sssom.NO_MATCH:
        return ""
    if not correction.overruling:
        return f"{sssom.READING}page"
    return f"{sssom.READING}{correction.overruling.property or 'article'}"


def _parse_division(row: Row, side: str) -> DivisionRef | None:
    """Read one side of a row. If a person has typed another id beside an anchor, the anchor is void."""
    if not (key := sssom.parse_division(row[f"{side}_id"])):
        return None
    cell = ANCHOR.fullmatch(unescape_formula(row[f"{side}_anchor"]))
    anchor = Anchor(cell[1], int(cell[3]), bool(cell[4])) if cell and cell[2] == _key_digest(key) else None
    return DivisionRef(key, unescape_formula(row[f"{side}_label"]), anchor)


def _anchor_cell(cited: DivisionRef) -> str:
    if not cited.anchor:
        return ""
    # Double quotation marks would need quoting, which not every reader of tab-separated text undoes.
    text = cited.anchor.text.replace('"', "”")
    return f"{text} [{_key_digest(cited.key)}:{cited.anchor.rival}{'f' * cited.anchor.is_formula}]"


def _key_digest(key: DivisionKey) -> str:
    return text_digest(sssom.division_curie(key), 6)


def _parse_time(cell: str) -> datetime | None:
    with suppress(ValueError, OverflowError):
        return datetime.fromisoformat(cell).astimezone(UTC)
    return None


@contextmanager
def _locked(file: Path) -> Iterator[Table]:
    from filelock import FileLock

    file = file.resolve()
    if not file.parent.is_dir():
        raise InputError.at(file, f"there is no folder {file.parent}")
    with FileLock(file.with_name(f".{file.name}.lock")):
        yield read_log(file) if file.exists() else BLANK


def _save(
    file: Path,
    table: Table,
    changes: Mapping[int, Mapping[str, str]],
    added: list[dict[str, str]],
    page_bases: Mapping[str, str] | None = None,
) -> None:
    """Write the table with some cells changed, by line, and some rows added. All else stays as the user left it."""
    filled = dict.fromkeys(name for cells in (*added, *changes.values()) for name, cell in cells.items() if cell)
    header = [*table.header, *((name, name) for name in filled if name not in table.columns)]
    rows = []
    for row in table.rows:
        cells = [*map(unescape_formula, row.written[: len(table.header)]), *[""] * len(header)]
        changed = changes.get(row.line, {})
        rows.append([changed.get(name, cell) for (name, _), cell in zip(header, cells, strict=False)])
    rows += ([cells.get(name, "") for name, _ in header] for cells in added)
    titles = [unescape_formula(written) for _, written in header]
    sssom.save(file.resolve(), sssom.parse_metadata(table.preamble), titles, rows, page_bases)
