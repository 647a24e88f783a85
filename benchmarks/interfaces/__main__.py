"""Times every command, export, named query, Python call and page, at two sizes ten times apart.

    python -m benchmarks.interfaces [--every N] [--keep DIR] [--only PATTERN]

It finds them in the product's own lists, so a new one is either timed or reported as not timed. All times are CPU
times, with those of worker processes. The corpus is five English editions of `../shared`, and a tenth of their
headwords. A job is flagged if its time grows more than twice as fast as its output. A count over the whole graph is
bound to be; what also outgrows the graph is a fault, and makes the exit status 1.
"""

import argparse
import logging
import re
import shutil
import sys
import tempfile
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

import kg
from benchmarks.interfaces import calls, commands, pages
from benchmarks.interfaces.corpus import write_corpus
from benchmarks.interfaces.jobs import Job, NotTimed, Timing, Workspace, measure
from benchmarks.shared import SETS

RATIO = 10
TOLERANCE = 2
NOTICEABLE_SECONDS = 0.1
OUTGROWS_OUTPUT, OUTGROWS_GRAPH = "outgrows its output", "OUTGROWS THE GRAPH"


def verdict(small: Timing, large: Timing) -> str:
    growth = large.seconds / small.seconds
    output_growth = max(large.output / max(small.output, 1), 1)
    if large.seconds < NOTICEABLE_SECONDS or growth <= TOLERANCE * output_growth:
        return ""
    return OUTGROWS_GRAPH if growth > TOLERANCE * RATIO else OUTGROWS_OUTPUT


def prepare(kept: Path, every: int, scratch: Path) -> Workspace:
    corpus = kept / f"every-{every}"
    if not (corpus / "graph").exists():
        write_corpus(corpus, every)
        kg.build(corpus / "tei", corpus / "graph", wikipedia=commands.PAGES, base=commands.BASE)
    return Workspace(corpus, shutil.copytree(corpus / "graph", scratch / "graph"), scratch)


def jobs(workspace: Workspace) -> Iterator[Job]:
    return chain(calls.jobs(workspace), pages.jobs(workspace), commands.jobs(workspace))


def report(small: Workspace, large: Workspace, pattern: str) -> list[str]:
    """Print a row for each job as it ends, and return the verdicts."""
    sizes = [sum(row["articles"] for row in kg.open(each.graph).query("editions")) for each in (small, large)]
    print(f"| job | {sizes[0]:,} articles, ms | {sizes[1]:,}, ms | growth | of its output | |\n{'| --- ' * 6}|")
    verdicts = []
    for on_small, on_large in zip(jobs(small), jobs(large), strict=True):
        if not re.search(pattern, on_small.name):
            continue
        try:
            first, second = measure(on_small), measure(on_large)
        except (NotTimed, kg.InputError) as reason:
            print(f"| {on_small.name} | | | | | not timed: {reason} |", flush=True)
            continue
        verdicts.append(verdict(first, second))
        times = f"{first.seconds * 1e3:,.0f} | {second.seconds * 1e3:,.0f} | {second.seconds / first.seconds:.1f}"
        print(
            f"| {on_small.name} | {times} | {second.output / max(first.output, 1):.1f} | {verdicts[-1]} |", flush=True
        )
    return verdicts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--every", type=int, default=1, metavar="N", help="thin both sizes to one headword in N")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="keep the graphs here, and use them if they are there")
    parser.add_argument("--only", default="", metavar="PATTERN", help="time the jobs whose names match")
    options = parser.parse_args()
    if not SETS.is_dir():
        sys.exit("Skipped: the editions in ../shared are absent.")
    logging.disable(logging.WARNING)
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        kept = options.keep or scratch
        small = prepare(kept, RATIO * options.every, scratch / "on-small")
        large = prepare(kept, options.every, scratch / "on-large")
        verdicts = report(small, large, options.only)
    outgrowing, faults = verdicts.count(OUTGROWS_OUTPUT), verdicts.count(OUTGROWS_GRAPH)
    print(f"\nOf {len(verdicts)} jobs, {outgrowing} outgrow their output, and {faults} more the graph too.")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
