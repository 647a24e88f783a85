"""Reads a pages.jsonl, which has one page a line."""

import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated

import msgspec

from ingest.errors import InputError
from ingest.wikipedia.dumps.lines import NumberedLine
from ingest.wikipedia.leads import clean_lead, lists_namesakes
from ingest.wikipedia.records import DumpRecord, Namesakes, Page


class _PageLine(msgspec.Struct):
    title: Annotated[str, msgspec.Meta(pattern=r"\S")]
    text: str | None = None
    qid: Annotated[str, msgspec.Meta(pattern=r"^(Q[1-9][0-9]*)?\Z")] | None = None
    aliases: list[str] | None = None
    prominence: Annotated[int, msgspec.Meta(ge=0, lt=2**31)] | None = None


def records(file: Path, lines: Iterable[NumberedLine]) -> Iterator[DumpRecord]:
    decode = msgspec.json.Decoder(_PageLine).decode
    for number, line in lines:
        try:
            page = decode(line)
        except msgspec.DecodeError as error:
            raise InputError.at(file, f"is no page with title, text, qid and aliases ({error})", number) from error
        title, lead = _tidy(page.title), clean_lead(page.text or "")
        if lists_namesakes(title, lead):
            yield Namesakes(title)
        else:
            aliases = tuple(filter(None, map(_tidy, page.aliases or ())))
            yield Page(title, lead, page.qid or None, aliases, page.prominence)


def _tidy(name: str) -> str:
    return unicodedata.normalize("NFC", name).strip()
