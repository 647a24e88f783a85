"""Reads Wikidata's JSON dump: an array with one entity a line, or such lines alone."""

import re
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

import msgspec

from ingest.errors import InputError
from ingest.wikipedia.dumps.lines import NumberedLine
from ingest.wikipedia.dumps.unpacking import CUT_SHORT
from ingest.wikipedia.entities import read_entity, site_id
from ingest.wikipedia.records import Entity

_ITEM = re.compile(r'"id"\s*:\s*"Q([0-9]+)"')


def documents(
    file: Path, lines: Iterable[NumberedLine], language: str | None, qids: Collection[int]
) -> Iterator[NumberedLine]:
    """Yield the lines that may be of use, and those that are cut short."""
    if language is None:
        raise InputError.at(file, "Wikidata has all languages; choose one with --language")
    sitelink = f'"{site_id(language)}"'
    unclosed = False
    for number, line in lines:
        text = line.strip().removesuffix(",")
        if text in ("[", "]"):
            unclosed = text == "["
        # Most of Wikidata is of no use here, and looking at a line costs far less than parsing it.
        elif sitelink in text or '"P279"' in text or not text.endswith("}") or _item_number(text) in qids:
            yield number, text
    if unclosed:
        raise InputError.at(file, CUT_SHORT)


def records(file: Path, lines: Iterable[NumberedLine], language: str) -> Iterator[Entity]:
    for number, line in lines:
        try:
            entity = msgspec.json.decode(line)
            if entity["type"] == "item":
                yield read_entity(entity, language)
        except (msgspec.DecodeError, KeyError, TypeError, AttributeError, ValueError) as error:
            raise InputError.at(file, f"is no whole Wikidata entity ({error})", number) from error


def _item_number(text: str) -> int | None:
    return int(found[1]) if (found := _ITEM.search(text)) else None
