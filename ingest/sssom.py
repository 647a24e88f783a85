"""Articles, pages and items as the CURIEs of an SSSOM table, and the table as text."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple
from urllib.parse import quote, unquote

from ingest.records import DivisionKey

NO_MATCH = "sssom:NoTermFound"
FORMULA = re.compile(r"'*\s*[=+@-]|'*[\t\r]")
"""A start that spreadsheets take for a formula, behind any apostrophes that already guard it."""
NUMBER = re.compile(r"[+-]?\d+([.,]\d+)?")
ITEM = re.compile(r"(?:wd:|wikidata:|https?://(?:www|m)\.wikidata\.org/(?:entity|wiki)/)?(Q[1-9]\d*)", re.IGNORECASE)
PAGE = re.compile(
    r"wikipedia\.([a-z-]+):(.+)|https?://([a-z-]+)\.(?:m\.)?wikipedia\.org/wiki/([^#?]+).*", re.IGNORECASE
)
DIVISION = re.compile(r"article:([^/]+)/([^/]+)(?:/([1-9]\d{0,5}))?", re.IGNORECASE)


class Topic(NamedTuple):
    """A Wikipedia page, a Wikidata item, or both. The language is empty where only the item is named."""

    language: str
    title: str | None
    qid: str | None = None


def division_curie(key: DivisionKey) -> str:
    """`article:EDITION/ENTRY` for a main division, with `/NUMBER` for the others."""
    curie = f"article:{_escape(key.edition, '/')}/{_escape(key.entry, '/')}"
    return curie if key.number == 1 else f"{curie}/{key.number}"


def topic_curie(topic: Topic) -> str:
    """The item if there is one, since it outlasts a page's title."""
    return (
        f"wd:{topic.qid}" if topic.qid else f"wikipedia.{topic.language}:{_escape(str(topic.title).replace(' ', '_'))}"
    )


def parse_division(curie: str) -> DivisionKey | None:
    match = DIVISION.fullmatch(curie)
    return DivisionKey(unquote(match[1]), unquote(match[2]), int(match[3] or 1)) if match else None


def parse_topic(curie: str) -> Topic | None:
    """Also from an address as a browser shows it."""
    if match := ITEM.fullmatch(curie):
        return Topic("", None, match[1].upper())
    if match := PAGE.fullmatch(curie):
        return Topic((match[1] or match[3]).lower(), unquote(match[2] or match[4]).replace("_", " "))
    return None


def _escape(name: str, also: str = "") -> str:
    """Letters of any script stay readable."""
    return re.sub(rf"[\s%#?\"<>\[\]\\^`{{|}}{also}]", lambda match: quote(match[0], safe=""), name)


def guard(cell: str) -> str:
    return f"'{cell}" if FORMULA.match(cell) and not NUMBER.fullmatch(cell) else cell


def unguard(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell


def render(metadata: Mapping[str, Any], header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """The YAML block and the table. The block gains the prefixes of the Wikipedias that the rows name."""
    import yaml

    table = io.StringIO()
    writer = csv.writer(table, delimiter="\t", lineterminator="\n")
    writer.writerow(map(guard, header))
    prefixes = {"article": "urn:encyclograph:article:", "wd": "http://www.wikidata.org/entity/"}
    for row in rows:
        writer.writerow([*map(guard, row), *[""] * (len(header) - len(row))])
    for language in set(re.findall(r"\bwikipedia\.([a-z-]+):", table.getvalue())):
        prefixes[f"wikipedia.{language}"] = f"https://{language}.wikipedia.org/wiki/"
    metadata = {**metadata, "curie_map": prefixes | metadata.get("curie_map", {})}
    block = yaml.safe_dump(metadata, allow_unicode=True, width=float("inf"))
    return "".join(f"# {line}\n" for line in block.splitlines()) + table.getvalue()
