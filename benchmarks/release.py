"""Whether names last when 1771 joins the two later Britannicas, and whether TEI pointers find their entries.

`--earlier DIR` starts from a copy of that graph, such as one of format 1, in place of a new build of 1810 and 1823.
"""

import argparse
import re
import shutil
import tempfile
from collections import Counter
from functools import lru_cache
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from lxml import etree

import kg
from benchmarks.shared import SHARED
from ingest.tei.inputs import find_works
from ingest.tei.reader import read_work
from ingest.text.folding import bare_letters
from kg.graph.graph import Graph
from kg.graph.register.forwarding import current_iri
from kg.graph.vocabulary import ONTOLEX, RDF

BRITANNICA = SHARED / "sets" / "en"
CLASSES = {"words": "LexicalEntry", "senses": "LexicalSense", "concepts": "LexicalConcept"}
COMPARED_LETTERS = 8


def lasting_names(earlier: Path | None, scratch: Path) -> None:
    first, *later = sorted(BRITANNICA.glob("Britannica-*.xml"))
    folder, pages = scratch / "graph", BRITANNICA / "pages.jsonl"
    before = Graph(shutil.copytree(earlier, folder)) if earlier else kg.build(later, folder, wikipedia=pages)
    names = {kind: before.store.subjects(f"{RDF}type", ONTOLEX + term) for kind, term in CLASSES.items()}
    for place, output in (("the same folder", folder), ("a new folder", scratch / "new")):
        after = kg.build([first, *later], output, wikipedia=pages)
        for kind, iris in names.items():
            outcomes = Counter(_outcome(iri, current_iri(after, iri)) for iri in iris)
            counts = ", ".join(f"{outcomes[outcome]:,} {outcome}" for outcome in ("kept", "forwarded", "lost"))
            print(f"{kind} built into {place}: {counts}")


def _outcome(iri: str, current: str | None) -> str:
    return "kept" if current == iri else "forwarded" if current else "lost"


def pointers() -> None:
    """Resolve each pointer with plain lxml, and look for the entry's headword or first words in what it finds."""
    for folder in sorted(path for path in (SHARED / "tei").iterdir() if path.is_dir()):
        counts: Counter[str] = Counter()
        for work in find_works([folder]):
            reading = read_work(work)
            for entry in reading.entries:
                pointer = reading.pointers[entry.id]
                letters = "".join(bare_letters("".join(each.itertext())) for each in _pointed_at(folder, pointer))
                starts = (bare_letters(text[:100])[:COMPARED_LETTERS] for text in (entry.headword, entry.text))
                counts["entries"] += 1
                counts["by counting"] += "#xpath(" in pointer
                counts["found"] += any(start and start in letters for start in starts)
        print(f"{folder.name}: {', '.join(f'{count:,} {what}' for what, count in counts.items())}")


def _pointed_at(folder: Path, pointer: str) -> list[Any]:
    name, fragment = map(unquote, pointer.split("#"))
    tree, by_id = _parsed(folder / name)
    path = re.fullmatch(r"xpath\((.*)\)", fragment)
    return list(tree.xpath(path[1])) if path else [by_id[fragment]]


@lru_cache(maxsize=1)
def _parsed(file: Path) -> tuple[Any, dict[str, Any]]:
    tree = etree.parse(file, etree.XMLParser(recover=True, collect_ids=False))
    return tree, {name: name.getparent() for name in reversed(tree.xpath("//@xml:id"))}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=("names", "pointers"))
    parser.add_argument("--earlier", type=Path)
    arguments = parser.parse_args()
    if arguments.part == "pointers":
        pointers()
        return
    with tempfile.TemporaryDirectory() as scratch:
        lasting_names(arguments.earlier, Path(scratch))


if __name__ == "__main__":
    main()
