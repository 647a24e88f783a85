"""A decision as a row of an SSSOM table: how its cells are read and written."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from ingest.errors import InputError
from ingest.records import DivisionKey
from ingest.storage.cache import text_digest
from ingest.tables import sssom
from ingest.tables.anchors import Anchor
from ingest.tables.corrections import HAS, MEANS, PARTS, REFERS_TO, SETTLING, Correction, DivisionRef, Unmarked
from ingest.tables.formulas import unescape_formula
from ingest.tables.overrulings import (
    NO_GENDER,
    USED_IN,
    Overruling,
    parse_property,
    parse_value,
)
from ingest.tables.quotes import MAX_WORDS, Quote
from ingest.tables.reading import Row

COLUMNS = (
    *("subject_id", "subject_label", "predicate_id", "predicate_modifier", "object_id", "object_label"),
    *("object_source", "mapping_justification", "comment", "author_label", "mapping_date"),
    *("withdrawn", "decided_at", "subject_anchor", "object_anchor"),
)
BY_PERSON = "semapv:ManualMappingCuration"
BY_PROGRAM = "semapv:CompositeMatching"
MATCHES = {"skos:closematch", "skos:exactmatch", "owl:sameas"}
ANCHOR = re.compile(r"(.*?) ?\[([0-9a-f]{6}):(\d{1,3})(f?)\]", re.DOTALL)
"""The text is followed by a digest of the id that it belongs to, the likeness of its rival, and `f` for a formula."""
MAX_SHOWN = 200

Refusal = Callable[[str, object], InputError]
"""It words the fault in a row's cell, given the column and what the cell should be."""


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
