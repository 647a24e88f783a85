"""Exports and named queries beside rdflib, and two commands beside a bare Python.

    python -m benchmarks.graph [--graph DIR] [--large DIR]

Without `--graph` it builds `../shared/sets/en`. The commands are timed on the bundled example, on that graph and
on a `--large` one, such as `kg build` makes of `../shared/tools/webster_corpus.py`. All times are CPU times.
"""

import argparse
import resource
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

import rdflib

import kg
from benchmarks.shared import SHARED
from kg.graph.lookup.concepts import find_concepts
from kg.graph.lookup.words import read_word
from kg.graph.queries.named import named_queries
from kg.graph.queries.sparql import SLOT
from kg.graph.search import search
from kg.resources import resource as bundled

RDFLIB_SECONDS = 3.0
"""rdflib is stopped after this long on one query, so its ratio is a lower bound."""
EXPORT = "import kg, sys; kg.open(sys.argv[1]).export(sys.argv[2])"
PEAK = "; print(*[line.split()[1] for line in open('/proc/self/status') if 'VmHWM' in line])"


class TimeIsUp(BaseException):
    """rdflib swallows ordinary exceptions."""


def seconds(job: Callable[[], object], runs: int = 1) -> float:
    """Time the best of some runs, of this process or of the one that the job starts."""

    def clock() -> float:
        children = resource.getrusage(resource.RUSAGE_CHILDREN)
        return time.process_time() + children.ru_utime + children.ru_stime

    times = []
    for _ in range(runs):
        start = clock()
        job()
        times.append(clock() - start)
    return min(times)


def python(*arguments: object) -> str:
    return subprocess.run([sys.executable, *map(str, arguments)], capture_output=True, check=True, text=True).stdout


def typical_word(graph: kg.Graph) -> str:
    """Find the first word with two senses, so that a lookup has as much to read in any graph."""
    hits = (read_word(graph, hit.word) for letter in "bca" for hit in search(graph, letter, 200))
    return next(word.word for word in hits if word and len(word.senses) == 2)


def report_export(graph: kg.Graph, rival: rdflib.Graph, scratch: Path) -> None:
    ours = seconds(lambda: graph.export(scratch / "ours.ttl"), 3)
    theirs = seconds(lambda: rival.serialize(scratch / "theirs.ttl", format="turtle"))
    print(f"Turtle of {len(rival):,} triples: {ours:.2f} s, rdflib {theirs:.2f} s, {theirs / ours:.1f}x\n")


def report_queries(graph: kg.Graph, rival: rdflib.Graph) -> None:
    """Both engines get the same text, with the parameters' values written in."""
    word = typical_word(graph)
    article = next(iter(graph.query("citation", article=word)))["article"]
    values = {"word": f'"{word}"', "concept": f"<{find_concepts(graph, word)[0]}>", "article": f"<{article}>"}
    ratios = []
    print("| query | rows | ms | rdflib, ms | ratio |\n| --- | --- | --- | --- | --- |")
    for query in (query for query in named_queries() if query.name != "central"):
        own = {parameter.name: values.get(parameter.name) for parameter in query.parameters if parameter.required}
        sparql = SLOT.sub(lambda slot, own=own: f"VALUES ?{slot[1]} {{ {own.get(slot[1]) or slot[2]} }}", query.sparql)
        ours, theirs = seconds(partial(graph.query, sparql), 2), seconds(partial(ask_rdflib, rival, sparql))
        ratios.append(theirs / ours)
        bound = "> " if theirs >= RDFLIB_SECONDS else ""
        cells = f"{len(graph.query(sparql)):,} | {ours * 1e3:.1f} | {bound}{theirs * 1e3:.0f} | {bound}{ratios[-1]:.0f}"
        print(f"| {query.name} | {cells} |", flush=True)
    print(f"\nMedian of {len(ratios)} queries: {statistics.median(ratios):.1f}x\n")


def ask_rdflib(rival: rdflib.Graph, sparql: str) -> None:
    deadline = time.process_time() + RDFLIB_SECONDS

    def check(*_: object) -> None:
        if time.process_time() > deadline:
            raise TimeIsUp

    signal.signal(signal.SIGALRM, check)
    signal.setitimer(signal.ITIMER_REAL, 0.1, 0.1)
    with suppress(TimeIsUp):
        list(rival.query(sparql))
    signal.setitimer(signal.ITIMER_REAL, 0)


def report_size(graph: kg.Graph, scratch: Path) -> None:
    word = typical_word(graph)
    bare = seconds(lambda: python("-c", "import pyoxigraph, typer"), 7)
    commands = (("show", graph.folder, word), ("query", graph.folder, "senses", "--set", f"word={word}"))
    cells = [f"{sum(row['articles'] for row in graph.query('editions')):,}"]
    cells += [f"{seconds(partial(python, '-m', 'kg', *command), 7) / bare:.1f}x" for command in commands]
    if sys.platform == "linux":
        cells.append(f"{int(python('-c', EXPORT + PEAK, graph.folder, scratch / 'peak.ttl')) / 1e3:.0f}")
    print(f"| {' | '.join(cells)} |", flush=True)


def build(source: Path, folder: Path) -> kg.Graph:
    return kg.build(sorted(source.glob("*.xml")), folder, wikipedia=source / "pages.jsonl")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--graph", type=kg.open, metavar="DIR")
    parser.add_argument("--large", type=kg.open, metavar="DIR")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        graph = options.graph or build(SHARED / "sets" / "en", scratch / "en")
        rival = graph.to_rdflib()
        report_export(graph, rival, scratch)
        report_queries(graph, rival)
        print("| articles | `kg show` | `kg query` | export, MB |")
        print("| --- " * 4 + "|")
        for each in filter(None, [build(bundled("examples") / "demo", scratch / "demo"), graph, options.large]):
            report_size(each, scratch)


if __name__ == "__main__":
    main()
