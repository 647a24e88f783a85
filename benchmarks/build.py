"""Whole builds beside the paper's recipe: time for each stage, and peak memory of all processes together.

The headline is `britannica`, against real leads. The other parts link Webster against WordNet, and need
Debian's dict-gcide and wordnet-base. The whole run takes about an hour, most of it the recipe's.
`--every 10` shortens the parts on Webster. `rebuilds` with `six` also rebuilds the six editions.
Indexes are built and models converted before the clock starts.
"""

import argparse
import bz2
import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from benchmarks.shared import BRITANNICA, SHARED
from benchmarks.six_editions import write_six_editions
from ingest.storage.cache import cache_folder
from kg.graph.store.folder import CORRECTIONS
from kg.graph.store.graph import StoredGraph

TOOLS = SHARED / "tools"
STAGES = "Seconds: "
PARTS = ("britannica", "recipe", "tenth", "rebuilds", "six")
DECISIONS = {
    "after a link's correction": "skos:closeMatch\tsssom:NoTermFound",
    "after a kind's correction": "reading:kind\tfigure",
}
"""The second changes what was read, so that the editions are compared again and the texts indexed again."""


@dataclass(frozen=True)
class Run:
    seconds: float
    cpu_seconds: float
    gigabytes: float
    stages: str


def run(*command: object, cache: Path | None = None) -> Run:
    environment = os.environ | ({"KG_CACHE": str(cache)} if cache else {})
    with tempfile.TemporaryFile("w+", encoding="utf-8") as messages:
        start, cpu_start, peak = time.perf_counter(), children_cpu_seconds(), 0
        process = psutil.Popen(
            [sys.executable, *map(str, command)], stdout=subprocess.DEVNULL, stderr=messages, env=environment
        )
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, sum(one.memory_info().rss for one in (process, *process.children(recursive=True))))
            time.sleep(0.1)
        seconds = time.perf_counter() - start
        messages.seek(0)
        said = messages.read()
    if process.returncode:
        sys.exit(said)
    stages = next((line.removeprefix(STAGES) for line in said.splitlines() if line.startswith(STAGES)), "")
    return Run(seconds, children_cpu_seconds() - cpu_start, peak / 1e9, stages)


def children_cpu_seconds() -> float:
    times = os.times()
    return times.children_user + times.children_system


def report(name: str, articles: int, result: Run, verdict: str = "") -> None:
    speed = f"{result.seconds:7.1f} s {articles / result.seconds:6,.0f}/s {result.cpu_seconds:7.1f} CPU s"
    figures = f"{articles:8,} articles {speed} {result.gigabytes:5.2f} GB"
    print(f"{name:26}{figures}  {verdict}\n{'':26}{result.stages}".rstrip(), flush=True)


def count(*files: Path) -> int:
    return sum(file.read_bytes().count(b"<entry ") for file in files)


def empty_cache(folder: Path) -> Path:
    cache = Path(tempfile.mkdtemp(prefix="cache-", dir=folder))
    (cache / "models").symlink_to(cache_folder("models"), target_is_directory=True)
    return cache


def linked_entry(graph: Path, edition: str) -> str:
    """Find the edition's first article that is linked to a page."""
    links = (stored.link for stored in StoredGraph(graph).notes.links())
    return next(link.division.entry for link in links if link.division.edition == edition and link.target)


def measure_britannica(folder: Path, index: Path | None) -> None:
    work, pages = BRITANNICA / "Britannica-1810.xml", folder / "leads.jsonl"
    if not index:
        run("-m", "kg", "index", BRITANNICA / "pages", "--language", "en", "-o", index := folder / "leads")
    run("-m", "kg", "demo", "-o", folder / "demo", cache=empty_cache(folder))
    ours = run("-m", "kg", "build", work, "--wikipedia", index, "-o", folder / "britannica", cache=empty_cache(folder))
    report("Britannica", count(work), ours)
    with pages.open("wb") as stream:
        stream.writelines(bz2.decompress(shard.read_bytes()) for shard in sorted((BRITANNICA / "pages").iterdir()))
    recipe = run(TOOLS / "paper_recipe.py", "sbert", pages, folder / "recipe.ttl", work)
    report("the recipe", count(work), recipe, f"{recipe.seconds / ours.seconds:.1f} times as long")


def measure_webster(folder: Path, every: int, parts: list[str]) -> None:
    def corpus(step: int) -> Path:
        if not (file := folder / f"every-{step}" / "Webster-1913.xml").exists():
            run(TOOLS / "webster_corpus.py", file.parent, step)
        return file

    def build(name: str, *arguments: object, cache: Path | None = None) -> Run:
        options = ("--wikipedia", folder / "index", "-o", folder / name)
        return run("-m", "kg", "build", *arguments, *options, cache=cache or empty_cache(folder))

    def rebuild(name: str, files: list[Path], edition: str, first: Run, cache: Path) -> None:
        """Build again after each of the decisions on one linked article."""
        entry, rows = linked_entry(folder / name, edition), "subject_id\tpredicate_id\tobject_id\n"
        for label, decision in DECISIONS.items():
            rows += f"article:{edition}/{entry}\t{decision}\n"
            (folder / name / CORRECTIONS).write_text(rows, encoding="utf-8")
            again = build(name, *files, cache=cache)
            report(label, count(*files), again, f"{again.seconds / first.seconds:.2f} of the first build's time")

    webster, cache = corpus(every), empty_cache(folder)
    pages, size = webster.with_name("pages.jsonl"), count(webster)
    run("-m", "kg", "index", pages, "--language", "en", "-o", folder / "index")
    run("-m", "kg", "demo", "-o", folder / "demo", cache=empty_cache(folder))
    ours = build("webster", webster, cache=cache)
    report("Webster", size, ours)
    if "recipe" in parts:
        recipe = run(TOOLS / "paper_recipe.py", "sbert", pages, folder / "recipe.ttl", webster)
        report("the recipe", size, recipe, f"{recipe.seconds / ours.seconds:.1f} times as long")
    if "tenth" in parts:
        small = build("tenth", tenth := corpus(every * 10))
        report(
            "a tenth of Webster",
            count(tenth),
            small,
            f"the whole takes {ours.seconds / small.seconds:.1f} times as long",
        )
    if "rebuilds" in parts:
        rebuild("webster", [webster], "Webster-1913", ours, cache)
        added = write_six_editions(corpus(1), folder / "small", 10 * every)[0]
        report("with a small edition", count(webster, added), build("grown", webster, added, cache=cache))
    if "six" in parts:
        files, cache = write_six_editions(corpus(1), folder / "editions", every), empty_cache(folder)
        six = build("six", *files, cache=cache)
        ratio = (six.seconds / count(*files)) / (ours.seconds / size)
        report("six editions", count(*files), six, f"{ratio:.2f} times Webster's time for an article")
        if "rebuilds" in parts:
            rebuild("six", files, "Edition-1905", six, cache)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--every", type=int, default=1, help="take every n-th article")
    parser.add_argument("--parts", nargs="*", choices=PARTS, default=PARTS, help="what to measure")
    parser.add_argument("--index", type=Path, help="an index of Britannica's pages, to save making one")
    parser.add_argument("--keep", type=Path, help="leave the corpora and graphs in this folder")
    arguments = parser.parse_args()
    if not TOOLS.is_dir():
        sys.exit("Skipped: the recipe and the corpus writer in ../shared are absent.")
    if arguments.keep and any(arguments.keep.glob("*")):
        sys.exit(f"{arguments.keep} is not empty, and a build that finds an earlier graph is no first build.")
    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        if "britannica" in arguments.parts:
            measure_britannica(folder, arguments.index)
        if set(arguments.parts) != {"britannica"}:
            measure_webster(folder, arguments.every, arguments.parts)


if __name__ == "__main__":
    main()
