"""Five real English editions, whole or thinned, with the labelled tables that go with them."""

import re
import zlib
from pathlib import Path

from benchmarks.interfaces.jobs import WORD
from benchmarks.shared import SETS

EDITIONS = {
    "Britannica-1771": "en/Britannica-1771.xml",
    "Britannica-1810": "en/Britannica-1810.xml",
    "Britannica-1823": "en/Britannica-1823.xml",
    "Sample-1810": "britannica/Britannica-1810.xml",
    "Easton-1897": "easton/Easton-1897.xml",
}
RELEASE = """format = 1

[release]
title = "A benchmark"
creators = ["Encyclograph"]
license = "https://creativecommons.org/publicdomain/zero/1.0/"
"""
_ENTRY = re.compile(r'<entry xml:id="(?P<id>[^"]+)".*?<term>(?P<headword>.*?)</term>.*?</entry>\n', re.DOTALL)


def write_corpus(folder: Path, every: int) -> None:
    """Keep one in `every` headwords, the same in each edition, so that articles keep their counterparts."""
    (folder / "tei").mkdir(parents=True, exist_ok=True)
    manifest = RELEASE
    dropped = set()

    def thin(entry: re.Match[str]) -> str:
        if (headword := entry["headword"].lower()) == WORD.lower() or _is_drawn(headword, every):
            return entry[0]
        dropped.add(entry["id"])
        return ""

    for edition, source in EDITIONS.items():
        _write(folder / "tei" / f"{edition}.xml", _ENTRY.sub(thin, _read(source)))
        manifest += f'\n[[edition]]\nid = "{edition}"\nfiles = "{edition}.xml"\n'
    _write(folder / "tei" / "kg.toml", manifest)
    _write(folder / "pages.jsonl", "".join(_read("en/pages.jsonl").splitlines(keepends=True)[::every]))

    for name, source in {"links": "en/gold.tsv", "pairs": "en/pairs.tsv", "statements": "statements/gold.tsv"}.items():
        header, *rows = _read(source).splitlines(keepends=True)
        kept = [row for row in rows if row.startswith("Britannica") and dropped.isdisjoint(row.split("\t"))]
        table = "".join([header, *kept])
        _write(
            folder / f"{name}.tsv", table.replace("Britannica-1810", "Sample-1810") if name == "statements" else table
        )

    header, *rows = _read("axolotl/axolotl.dev.fi.tsv").splitlines(keepends=True)
    usages = [row for row in rows if _is_drawn(row.split("\t")[1], every)]
    _write(folder / "usages.tsv", "".join([header, *usages]))


def _is_drawn(word: str, every: int) -> bool:
    return zlib.crc32(word.encode()) % every == 0


def _read(source: str) -> str:
    return (SETS / source).read_text(encoding="utf-8")


def _write(file: Path, text: str) -> None:
    file.write_text(text, encoding="utf-8")
