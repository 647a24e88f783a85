"""Full-text search: how well it reads the long s, what its index costs, and how long a page takes.

    python -m benchmarks.search long-s
    python -m benchmarks.search scale [--every N]

`long-s` misreads a share of the long s in a clean copy of `../shared/sets/britannica`, and scores the places where a
real word with f stands for one with s. `scale` writes the six editions of `benchmarks.six_editions` into a graph with
nothing linked or matched, and times pages in this process; it needs Debian's dict-gcide. All times are CPU times.
"""

import argparse
import html
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from urllib.parse import urlencode

import numpy as np

from align.records import Alignment, Concept, Sense
from benchmarks.shared import SHARED
from benchmarks.six_editions import ENTRY, write_six_editions
from ingest.records import Article, Division, DivisionKey, Edition, Statement
from ingest.statements.fields import FIELDS
from ingest.text.folding import fold
from kg.graph.contents import Contents
from kg.graph.iris import BASE
from kg.graph.queries.fulltext.forms import WordForms
from kg.graph.store.text_index import TOKEN, TextIndex
from kg.graph.store.text_indexing import write_text_index
from kg.graph.store.texts import Part, Text, texts_in_records
from kg.graph.vocabulary import ONTOLEX, RDF
from kg.graph.writer import write_graph
from kg.pipeline.runner import without_cycle_collection
from kg.web.app import create_app
from kg.web.site import ServerSettings, Site

PAIRS = ("same", "six", "so", "sun", "sold", "sound", "sail", "sight", "seed", "sort", "sell", "side", "see", "lest")
RATES = (0.0, 0.01, 0.1, 0.5, 0.9, 1.0)
SEARCHES = (
    *({"q": text} for text in ("slave", "water", "same", "is", "the", '"of the"', '"one of the most"', "of the")),
    {"q": "the", "kind": "person", "edition": "1905"},
    {"q": '"of the"', "page": "2000"},
    {"q": "slave*"},
    {"q": "the*"},
    {"q": "water", "field": "botany"},
    {"q": "xyzzy"},
)
KINDS = ("person", "location", "object", "abstract")
RUNS = 7


def score_long_s(scratch: Path) -> None:
    source = (SHARED / "sets" / "britannica" / "Britannica-1810.xml").read_text(encoding="utf-8")
    clean = [re.sub("<[^>]+>", " ", entry) for entry in re.findall(r"(?s)<def>(.*?)</def>", source)]
    # The end of an article has a place in the stream too.
    words = np.array(["", *(word for text in clean for word in (*TOKEN.findall(text), ""))], object)
    print("| words misread | real words with f | of them misread | precision | recall |\n" + "| --- " * 5 + "|")
    for rate in RATES:
        chance = random.Random(0)
        texts = [
            Text("e", f"{number}", "", "en", TOKEN.sub(partial(_misread, chance, rate), text), [Part(0, 1, "", "")])
            for number, text in enumerate(clean)
        ]
        write_text_index(texts, ["e"], scratch / f"{rate}")
        index = TextIndex(scratch / f"{rate}")
        is_taken, is_misread = [], []
        for word in PAIRS:
            forms = WordForms(index, word, exact=False)
            places = index.positions(form.number for form in forms.doubtful)
            is_taken += list(forms.codes_at(places) > 0)
            is_misread += ["s" in printed[:-1] and "f" not in printed for printed in words[places]]
        right = int(np.sum(np.logical_and(is_taken, is_misread)))
        shares = " | ".join(f"{right} of {sum(each)}" for each in (is_taken, is_misread))
        print(f"| {rate:.0%} | {len(is_taken):,} | {sum(is_misread):,} | {shares} |", flush=True)


def _misread(chance: random.Random, rate: float, word: re.Match[str]) -> str:
    return re.sub("s(?=.)", "f", word[0]) if chance.random() < rate else word[0]


def _articles(file: Path) -> Iterator[Article]:
    """Make one division of each entry. Every fifth is given a field, so that there is something to narrow by."""
    chance, fields = random.Random(0), list(FIELDS)
    for number, (headword, text) in enumerate(ENTRY.findall(file.read_text(encoding="utf-8"))):
        key, text = DivisionKey(file.stem, f"e{number}", 1), html.unescape(text)
        field = () if number % 5 else (Statement("field", chance.choice(fields), 0, 1, 1.0),)
        division = Division(key, 0, len(text), fold(headword) or "-", (headword,), "", statements=field)
        yield Article(key.edition, key.entry, headword, "en", text, (division,))


def _contents(files: Sequence[Path]) -> Contents:
    """Give each word one sense and one concept, as a build does for most."""
    editions = [Edition(file.stem, file.stem, "en", int(file.stem[-4:])) for file in files]
    articles = [article for file in files for article in _articles(file)]
    by_word: dict[str, tuple[DivisionKey, ...]] = {}
    for division in (article.divisions[0] for article in articles):
        by_word[division.word] = (*by_word.get(division.word, ()), division.key)
    concepts = tuple(Concept(word, keys) for word, keys in by_word.items())
    senses = tuple(
        Sense("en", word, word, keys, tuple(dict.fromkeys((key.edition, "old") for key in keys)))
        for word, keys in by_word.items()
    )
    kinds = {article.divisions[0].key: KINDS[number % len(KINDS)] for number, article in enumerate(articles)}
    return Contents(BASE, editions, articles, Alignment((), (), concepts, senses, ()), kinds, {}, {}, "auto")  # type: ignore[arg-type]


def _seconds(job: Callable[[], object]) -> float:
    start = time.process_time()
    job()
    return time.process_time() - start


@without_cycle_collection()
def write_large_graph(folder: Path, every: int) -> None:
    subprocess.run([sys.executable, SHARED / "tools" / "webster_corpus.py", folder], check=True, capture_output=True)
    contents = _contents(write_six_editions(folder / "Webster-1913.xml", folder, every))
    print(f"{len(contents.articles):,} articles", flush=True)
    editions = [edition.id for edition in contents.editions]
    seconds = _seconds(lambda: write_text_index(texts_in_records(contents), editions, folder / "text"))
    megabytes = sum(file.stat().st_size for file in (folder / "text").iterdir()) / 1e6
    words = sum(stratum.words for stratum in TextIndex(folder / "text").strata)
    print(f"The index of {words:,} words takes {seconds:.1f} s, and {megabytes:.0f} MB on disk.", flush=True)
    print(f"The whole graph takes {_seconds(lambda: write_graph(contents, folder / 'graph')):.0f} s.", flush=True)


def time_pages(folder: Path) -> None:
    with closing(Site(folder, ServerSettings())) as site:
        client = create_app(site).test_client()

        def milliseconds(address: str) -> float:
            return 1000 * _seconds(lambda: client.get(address, headers={"Accept": "text/html"}).text)

        all_words = site.reloader.get().store.subjects(f"{RDF}type", f"{ONTOLEX}LexicalEntry")
        words = random.Random(0).choices(all_words, k=200)
        word_page = statistics.median(milliseconds(word.removeprefix(BASE)) for word in words)
        print(f"A word page takes {word_page:.1f} ms.")
        print(f"The first search takes {milliseconds('/search?q=sail'):.0f} ms.\n")
        print("| search | lines | first time, ms | median, ms | median / word page |\n" + "| --- " * 5 + "|")
        for search in SEARCHES:
            address = f"/search?{urlencode(search)}"
            first, *later = (milliseconds(address) for _ in range(RUNS + 1))
            lines = re.search(r"<b>([\d,]+) line", client.get(address).text)
            cells = f"{first:.0f} | {statistics.median(later):.0f} | {statistics.median(later) / word_page:.1f}"
            print(f"| {', '.join(search.values())} | {lines[1] if lines else 0} | {cells} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("part", choices=("long-s", "scale"))
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take one article in N")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="write the graph here, or use the one that is here")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        if options.part == "long-s":
            score_long_s(Path(scratch))
        else:
            if not (folder / "graph").exists():
                write_large_graph(folder, options.every)
            time_pages(folder / "graph")


if __name__ == "__main__":
    main()
