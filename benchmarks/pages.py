"""How long search, word and concept pages take over HTTP, on each graph beside the bundled example.

    python -m benchmarks.pages [GRAPH...]

Without graphs it builds the Britannica editions of `../shared`. Each graph has its own `kg serve`. The servers are
asked in turn, for randomly drawn words, so that a change in the machine's load falls on all alike.
"""

import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import urlencode

import requests

import kg
from benchmarks.shared import SHARED
from kg.graph.iris import normal_form
from kg.graph.vocabulary import ONTOLEX, RDF
from kg.resources import resource

BRITANNICA = SHARED / "sets" / "en"
WORDS = 300
WARM_UP = 10


def draw(graph: kg.Graph) -> list[dict[str, str]]:
    """List, for each drawn word, the URL of each kind of page."""
    words = graph.store.subjects(f"{RDF}type", f"{ONTOLEX}LexicalEntry")
    drawn = []
    for word in random.Random(0).choices(words, k=WARM_UP + WORDS):
        senses = graph.store.objects(word, f"{ONTOLEX}sense")
        concept, *_ = (
            each for sense in senses for each in graph.store.objects(sense, f"{ONTOLEX}isLexicalizedSenseOf")
        )
        spelling = normal_form(word)
        drawn.append(
            {
                "search as you type": f"search.json?{urlencode({'q': spelling[:3]})}",
                "search page": f"search?{urlencode({'q': spelling})}",
                "word page": word.removeprefix(graph.iris.base),
                "concept page": concept.removeprefix(graph.iris.base),
            }
        )
    return drawn


@contextmanager
def serving(folder: Path) -> Iterator[str]:
    command = [sys.executable, "-m", "kg", "serve", str(folder), "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            yield server.stdout.readline().strip()  # type: ignore[union-attr]
        finally:
            server.terminate()


def measure(folders: list[Path]) -> None:
    graphs = [kg.open(folder) for folder in folders]
    drawn = [draw(graph) for graph in graphs]
    times: defaultdict[tuple[int, str], list[float]] = defaultdict(list)
    with ExitStack() as stack, requests.Session() as session:
        session.trust_env = False
        urls = [stack.enter_context(serving(folder)) for folder in folders]
        for turn in zip(*drawn, strict=True):
            for number, pages in enumerate(turn):
                for kind, address in pages.items():
                    start = time.perf_counter()
                    session.get(urls[number] + address).raise_for_status()
                    times[number, kind].append(1000 * (time.perf_counter() - start))

    print("| graph | articles | editions | page | median ms | 95th percentile ms | median / example's |")
    print("| --- " * 7 + "|")
    for (number, kind), taken in times.items():
        editions = graphs[number].query("editions")
        median, example = (statistics.median(each[WARM_UP:]) for each in (taken, times[0, kind]))
        print(
            f"| {folders[number].name} | {sum(row['articles'] for row in editions):,} | {len(editions)} | {kind} "
            f"| {median:.1f} | {statistics.quantiles(taken[WARM_UP:], n=20)[-1]:.1f} | {median / example:.2f} |"
        )


def build(works: Path, folder: Path) -> Path:
    kg.build(sorted(works.glob("*.xml")), folder, wikipedia=works / "pages.jsonl")
    return folder


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        given = [Path(name) for name in sys.argv[1:]] or [build(BRITANNICA, Path(scratch, "Britannica"))]
        measure([build(resource("examples") / "demo", Path(scratch, "example")), *given])
