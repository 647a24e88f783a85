"""Articles, pages and items as the CURIEs of an SSSOM table, and the table as text."""

import csv
import io
import os
import re
import shutil
import uuid
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

from ingest.records import DivisionKey, Target
from ingest.storage.files import atomic_write
from ingest.tables.formulas import escape_formula

FORMAT = 2
LICENSE = "https://w3id.org/sssom/license/unspecified"
EXTENSIONS = ("withdrawn", "decided_at", "subject_anchor", "object_anchor", "passage", "exported_as")
"""These columns are not the standard's, so the block declares them."""
NO_MATCH = "sssom:NoTermFound"
READING, VALUE = "reading:", "value:"
"""These are the prefixes of the predicates and the values in decisions on a text."""
ITEM = re.compile(
    r"(?:wd:|wikidata:|https?://(?:www\.|m\.)?wikidata\.org/(?:entity|wiki)/)?(Q[1-9]\d*)(?:[#?].*)?", re.IGNORECASE
)
PAGE = re.compile(
    r"wikipedia\.([a-z-]+):(.+)"
    r"|https?://([a-z-]+)\.(?:m\.)?wikipedia\.org/(?:wiki/([^#?]+)|w/index\.php\?(?:.*&)?title=([^#&]+)).*",
    re.IGNORECASE,
)
DIVISION = re.compile(r"article:([^/]+)/([^/]+)(?:/([1-9]\d{0,5}))?", re.IGNORECASE)


def division_curie(key: DivisionKey) -> str:
    """`article:EDITION/ENTRY` for a main division, with `/NUMBER` for the others."""
    curie = f"article:{_escape(key.edition)}/{_escape(key.entry)}"
    return curie if key.number == 1 else f"{curie}/{key.number}"


def target_curie(target: Target) -> str:
    """The item if there is one, since it outlasts a page's title."""
    if target.qid:
        return f"wd:{target.qid}"
    title = str(target.title).replace(" ", "_")
    return f"wikipedia.{target.language}:{_escape(title, '/')}"


def value_curie(value: object) -> str:
    return f"{VALUE}{_escape(str(value))}"


def parse_value_curie(cell: str) -> str:
    """Also read a value that is typed as it is."""
    return unquote(cell[len(VALUE) :]) if cell.lower().startswith(VALUE) else cell


def parse_division(curie: str) -> DivisionKey | None:
    match = DIVISION.fullmatch(curie)
    return DivisionKey(unquote(match[1]), unquote(match[2]), int(match[3] or 1)) if match else None


def parse_target(curie: str) -> Target | None:
    """Also from an address as a browser shows it."""
    if match := ITEM.fullmatch(curie):
        return Target("", None, match[1].upper())
    if match := PAGE.fullmatch(curie):
        words = unquote(match[2] or match[4] or match[5]).replace("_", " ").split()
        return Target((match[1] or match[3]).lower(), " ".join(words))
    return None


def _escape(name: str, also_safe: str = "") -> str:
    """Percent-encode all but ASCII, since other SSSOM tools drop a row whose CURIE has anything else."""
    return quote(name, safe=f"!$&'()*+,;=:@{also_safe}", errors="replace")


def parse_metadata(preamble: Sequence[str]) -> dict[str, Any]:
    """Read the user's block, freed of what a spreadsheet adds. Lines that are not YAML any more become its comment."""
    import yaml

    lines = [line.rstrip("\t,; ") for line in preamble]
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
    return own


def save(
    file: Path,
    metadata: Mapping[str, Any],
    header: Sequence[str],
    rows: Iterable[Sequence[str]],
    page_bases: Mapping[str, str] | None = None,
) -> None:
    """Replace the file in one step, and return once it is on the disk.

    `page_bases` say how the pages' IRIs begin, for the languages whose pages are not Wikipedia's.
    """
    text = to_text(metadata, header, rows, page_bases)
    with atomic_write(file) as draft, draft.open("w", encoding="utf-8", newline="") as stream:
        stream.write(text)
        stream.flush()
        os.fsync(stream.fileno())
        if file.exists():
            shutil.copymode(file, draft)


def to_text(
    metadata: Mapping[str, Any],
    header: Sequence[str],
    rows: Iterable[Sequence[str]],
    page_bases: Mapping[str, str] | None,
) -> str:
    import yaml

    table = io.StringIO()
    csv.writer(table, delimiter="\t", lineterminator="\n").writerows(
        map(escape_formula, row) for row in chain([header], rows)
    )
    languages = set(re.findall(r"\bwikipedia\.([a-z-]+):", table.getvalue()))
    bases = {language: f"https://{language}.wikipedia.org/wiki/" for language in languages} | dict(page_bases or {})
    prefixes = {f"wikipedia.{language}": bases[language] for language in languages}
    if READING in table.getvalue():
        prefixes |= {prefix.rstrip(":"): f"urn:encyclograph:{prefix}" for prefix in (READING, VALUE)}
    block = yaml.safe_dump(_completed(metadata, header, prefixes), allow_unicode=True, width=float("inf"))
    return "".join(f"# {line}\n" for line in block.splitlines()) + table.getvalue()


def _completed(metadata: Mapping[str, Any], header: Sequence[str], used: Mapping[str, str]) -> dict[str, Any]:
    """Add to a block what the standard asks for: an id, a licence, the prefixes and the extensions. Add the format."""
    prefixes = {"article": "urn:encyclograph:article:", "wd": "http://www.wikidata.org/entity/"}
    prefixes["encyclograph"] = "urn:encyclograph:column:"
    prefixes |= used
    declared = metadata.get("extension_definitions")
    extensions = list(declared) if isinstance(declared, list) else []
    ours = ({"slot_name": name, "property": f"encyclograph:{name}"} for name in EXTENSIONS if name in header)
    extensions += [definition for definition in ours if definition not in extensions]
    others = [
        pair for pair in str(metadata.get("other") or "").split("|") if pair and "encyclograph_format" not in pair
    ]
    return {
        "mapping_set_id": uuid.uuid4().urn,
        "license": LICENSE,
        **metadata,
        "curie_map": prefixes | metadata.get("curie_map", {}),
        "extension_definitions": extensions,
        "other": "|".join([*others, f"encyclograph_format={FORMAT}"]),
    }
