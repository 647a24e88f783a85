"""Articles, pages and items as the CURIEs of an SSSOM table, and the table as text."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any
from urllib.parse import quote, unquote

from ingest.records import DivisionKey, Target
from ingest.tables.formulas import escape_formula

NO_MATCH = "sssom:NoTermFound"
ITEM = re.compile(r"(?:wd:|wikidata:|https?://(?:www|m)\.wikidata\.org/(?:entity|wiki)/)?(Q[1-9]\d*)", re.IGNORECASE)
PAGE = re.compile(
    r"wikipedia\.([a-z-]+):(.+)|https?://([a-z-]+)\.(?:m\.)?wikipedia\.org/wiki/([^#?]+).*", re.IGNORECASE
)
DIVISION = re.compile(r"article:([^/]+)/([^/]+)(?:/([1-9]\d{0,5}))?", re.IGNORECASE)


def division_curie(key: DivisionKey) -> str:
    """`article:EDITION/ENTRY` for a main division, with `/NUMBER` for the others."""
    curie = f"article:{_escape(key.edition, '/')}/{_escape(key.entry, '/')}"
    return curie if key.number == 1 else f"{curie}/{key.number}"


def target_curie(target: Target) -> str:
    """The item if there is one, since it outlasts a page's title."""
    if target.qid:
        return f"wd:{target.qid}"
    title = str(target.title).replace(" ", "_")
    return f"wikipedia.{target.language}:{_escape(title)}"


def parse_division(curie: str) -> DivisionKey | None:
    match = DIVISION.fullmatch(curie)
    return DivisionKey(unquote(match[1]), unquote(match[2]), int(match[3] or 1)) if match else None


def parse_target(curie: str) -> Target | None:
    """Also from an address as a browser shows it."""
    if match := ITEM.fullmatch(curie):
        return Target("", None, match[1].upper())
    if match := PAGE.fullmatch(curie):
        return Target((match[1] or match[3]).lower(), unquote(match[2] or match[4]).replace("_", " "))
    return None


def _escape(name: str, also: str = "") -> str:
    """Letters of any script stay readable."""
    return re.sub(rf"[\s%#?\"<>\[\]\\^`{{|}}{also}]", lambda match: quote(match[0], safe=""), name)


def render(metadata: Mapping[str, Any], header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """The YAML block and the table. The block gains the prefixes of the Wikipedias that the rows name."""
    import yaml

    table = io.StringIO()
    writer = csv.writer(table, delimiter="\t", lineterminator="\n")
    writer.writerow(map(escape_formula, header))
    prefixes = {"article": "urn:encyclograph:article:", "wd": "http://www.wikidata.org/entity/"}
    for row in rows:
        writer.writerow([*map(escape_formula, row), *[""] * (len(header) - len(row))])
    for language in set(re.findall(r"\bwikipedia\.([a-z-]+):", table.getvalue())):
        prefixes[f"wikipedia.{language}"] = f"https://{language}.wikipedia.org/wiki/"
    metadata = {**metadata, "curie_map": prefixes | metadata.get("curie_map", {})}
    block = yaml.safe_dump(metadata, allow_unicode=True, width=float("inf"))
    return "".join(f"# {line}\n" for line in block.splitlines()) + table.getvalue()
