"""Tells what kind of dump a file is, by its content, and streams it."""

import json
import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from ingest.errors import InputError
from ingest.wikipedia.addresses import address_of_database, address_of_main_page
from ingest.wikipedia.dumps.lines import numbered_lines
from ingest.wikipedia.dumps.unpacking import opened
from ingest.wikipedia.records import DumpRecord

DumpKind = Literal["pages", "cirrus", "xml", "wikidata"]

_SIGNATURES: dict[DumpKind, str] = {
    "xml": r"(?:<[?!][^>]*>\s*)*<mediawiki\b",
    "cirrus": r'\{\s*"index"\s*:\s*\{',
    "wikidata": r'(?:\[\s*)?\{[^\n]*"type"\s*:\s*"(?:item|property)"',
    "pages": r"\{",
}
_LANGUAGE = re.compile(r'<mediawiki[^>]* xml:lang="([a-z]+)|"wiki"\s*:\s*"([a-z]{2,3})wiki"')
_MAIN_PAGE = re.compile(r"<base>\s*([^<\s]*)")
_DATABASE = re.compile(r'(?:"wiki"\s*:\s*"|<dbname>)([^"<]*)')
_SUFFIXES = (".bz2", ".gz", ".xml", ".json", ".jsonl", ".ndjson")
_HEAD_BYTES = 1 << 20
_EXPECTED = "expected a CirrusSearch, MediaWiki XML or Wikidata dump, or a pages.jsonl with one page a line"


@dataclass(frozen=True, slots=True)
class Dump:
    file: Path
    kind: DumpKind
    language: str | None
    address: str | None = None
    """These are the language and the address of its wiki. Each is None if the file does not say."""

    @classmethod
    def at(cls, file: Path) -> "Dump":
        with opened(file) as stream:
            head = stream.read(_HEAD_BYTES)
        text = head.decode(json.detect_encoding(head), "replace").lstrip()
        for kind, signature in _SIGNATURES.items():
            if re.match(signature, text):
                if kind not in ("xml", "cirrus"):
                    return cls(file, kind, None)
                stated = _LANGUAGE.search(text)
                return cls(file, kind, stated[1] or stated[2] if stated else None, _address(kind, text))
        raise InputError.at(file, f"is {'of an unknown kind' if text else 'empty'}; {_EXPECTED}")

    def documents(self, language: str | None, qids: Collection[int] = (), threads: int = 1) -> Iterator[Any]:
        """Split the dump. Of Wikidata, keep only classes, items with a page in this language, and those in `qids`."""
        from ingest.wikipedia.dumps import cirrus, mediawiki, wikidata

        with opened(self.file, threads) as stream:
            match self.kind:
                case "xml":
                    yield from mediawiki.documents(self.file, stream)
                case "cirrus":
                    yield from cirrus.documents(self.file, numbered_lines(self.file, stream))
                case "wikidata":
                    yield from wikidata.documents(self.file, numbered_lines(self.file, stream), language, qids)
                case "pages":
                    yield from numbered_lines(self.file, stream)

    def records(self, language: str | None, documents: Iterable[Any] | None = None) -> Iterator[DumpRecord]:
        """Read some of the dump's documents, or else all."""
        from ingest.wikipedia.dumps import cirrus, mediawiki, pages, wikidata

        documents = self.documents(language) if documents is None else documents
        match self.kind:
            case "xml":
                return mediawiki.records(documents)
            case "cirrus":
                return cirrus.records(self.file, documents)
            case "wikidata":
                return wikidata.records(self.file, documents, language or "")
            case "pages":
                return pages.records(self.file, documents)


def find_dumps(paths: Iterable[Path]) -> list[Dump]:
    """Recognise dumps. A folder stands for the dumps in it, without the checksums and markers that come with them."""
    files = []
    for path in paths:
        inside = sorted(file for file in path.glob("[!.]*") if file.suffix in _SUFFIXES) if path.is_dir() else [path]
        if not inside:
            raise InputError.at(path, f"holds no dump; {_EXPECTED}")
        files += inside
    return [Dump.at(file) for file in dict.fromkeys(files)]


def _address(kind: DumpKind, head: str) -> str | None:
    if kind == "xml" and (main_page := _MAIN_PAGE.search(head)):
        return address_of_main_page(main_page[1])
    return address_of_database(database[1]) if (database := _DATABASE.search(head)) else None
