"""Measures how indexing and lookups scale, on made-up CirrusSearch dumps.

    python -m benchmarks.index 100000 3000000

Names and words are drawn by Zipf's law, so that common surnames have thousands of bearers. A quarter of the lookups
are for a person by surname and description alone, a quarter for a thing by its title, and half for unknown names.
"""

import json
import random
import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import NamedTuple

from align.links.candidates import find_candidates
from ingest.batching import batched
from ingest.records import Article, Division, DivisionKey
from ingest.wikipedia.dumps.files import find_dumps
from ingest.wikipedia.index import build_index, index_location

LOOKUPS = 8000
BATCH_SIZE = 1000
ONSETS = ["b", "br", "d", "f", "g", "h", "k", "kl", "l", "m", "n", "p", "r", "s", "sch", "st", "t", "tr", "w", "z"]
SYLLABLES = [onset + vowel + coda for onset in ONSETS for vowel in "aeiou" for coda in ("", "l", "n", "r")]


class Probe(NamedTuple):
    name: str
    description: str
    expected_title: str | None


class WordGenerator:
    def __init__(self) -> None:
        self.random = random.Random(0)
        self._words = [self.new() for _ in range(1_000_000)]

    def new(self) -> str:
        return "".join(self.random.choices(SYLLABLES, k=self.random.choice((2, 3, 3, 4))))

    def zipf(self, first: int, last: int) -> str:
        return self._words[int(first * (last / first) ** self.random.random())]


def write_dump(file: Path, size: int) -> list[Probe]:
    words, probes, titles = WordGenerator(), [], set()
    with file.open("w", encoding="utf-8") as dump:
        for number in range(size):
            year, about = words.random.randrange(1000, 1950), [words.zipf(1, 200_000) for _ in range(25)]
            name = (words.zipf(50, 1_000_000) if number % 3 == 0 else words.new()).title()
            title = f"{words.zipf(5, 5000).title()} {name}" if number % 3 == 0 else name
            if title in titles:
                title = f"{title} ({number})"
            titles.add(title)
            document = {"title": title, "text": f"{title} ({year}) ist {' '.join(about)}.", "wiki": "dewiki"}
            document |= {"incoming_links": int(words.random.paretovariate(1)), "wikibase_item": f"Q{number + 1}"}
            document |= {"redirect": [{"title": words.new().title()}] if number % 2 else []}
            dump.write(f'{{"index": {{"_id": {number}}}}}\n{json.dumps(document)}\n')
            if number % 3 < 2 and words.random.random() < 0.75 * LOOKUPS / size:
                # An old article shares a year and a few words with today's lead.
                description = " ".join([str(year), *about[:3], *(words.zipf(1, 200_000) for _ in range(25))])
                probes += [Probe(name, description, title), Probe(words.new().title(), description, None)]
    return probes


def measure_indexing(dump: Path, folder: Path) -> tuple[float, float]:
    """Return the pages indexed in a second, on all cores, and the megabytes of the largest process."""
    start = time.perf_counter()
    pages = build_index(find_dumps([dump]), folder)
    peak = max(resource.getrusage(who).ru_maxrss for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return pages / (time.perf_counter() - start), peak / 1024


def measure_lookups(folder: Path, probes: list[Probe]) -> tuple[float, float, float, float]:
    divisions = [Division(DivisionKey("", "", 1), 0, 0, name, (name,), opening) for name, opening, _ in probes]
    articles = [Article("", "", division.word, "de", "", (division,)) for division in divisions]
    start = time.process_time()
    source = index_location(folder, "de").open()
    opened = time.process_time()
    found = [pages for batch in batched(articles, BATCH_SIZE) for pages in find_candidates(batch, source)]
    rate = len(probes) / (time.process_time() - opened)
    titles = [{page.title for page in pages} for pages in found]
    hits = [probe.expected_title in own for probe, own in zip(probes, titles, strict=True) if probe.expected_title]
    return 1000 * (opened - start), rate, sum(hits) / len(hits), sum(map(len, found)) / len(found)


def main(sizes: list[int]) -> None:
    print("pages\tindexed/s\tpeak MB\tdisk MB\topen ms\tlookups/s\tof the first\trecall\tcandidates")
    rates = []
    for size in sizes:
        # A process for each step, so that its peak memory is its own.
        steps = ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1)
        with tempfile.TemporaryDirectory() as scratch, steps:
            dump, folder = Path(scratch, "dump.json"), Path(scratch, "index")
            probes = steps.submit(write_dump, dump, size).result()
            speed, memory = steps.submit(measure_indexing, dump, folder).result()
            disk = sum(file.stat().st_size for file in folder.rglob("*")) / 2**20
            opening, rate, recall, candidates = steps.submit(measure_lookups, folder, probes).result()
        rates.append(rate)
        whole = (f"{value:.0f}" for value in (size, speed, memory, disk, opening, rate))
        print(*whole, f"{rate / rates[0]:.2f}", f"{recall:.3f}", f"{candidates:.1f}", sep="\t", flush=True)


if __name__ == "__main__":
    main([int(size) for size in sys.argv[1:]] or [30_000, 300_000])
