"""The TEI reader's time and memory, beside a bare lxml parse of the same file.

    python -m benchmarks.reading [FILE...]

Without files it reads Webster's 1913, written by `../shared/tools/webster_corpus.py`, and the largest real samples.
It then reads folders of one-article files with cycle collection paused, as a build does, to show what each file costs.
Each run has a fresh process, as a build has. Times are CPU times without imports, the best of five.
"""

import multiprocessing
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from lxml import etree

from benchmarks.shared import SHARED
from ingest.tei.inputs import find_works
from ingest.tei.reader import read_work
from kg.pipeline.runner import without_cycle_collection

SAMPLES = ("sets/de/Kirchner-Michaelis-1907.xml", "sets/en/Britannica-1810.xml", "tei/ruland-1612/Ruland.xml")
RUNS = 5
FOLDER_SIZES = (1000, 4000)
ARTICLE_FILE = (
    '<TEI xmlns="http://www.tei-c.org/ns/1.0" xml:lang="en"><teiHeader><fileDesc><titleStmt><title>Lexicon</title>'
    + "<respStmt><resp>encoding</resp><name>An Editor</name></respStmt>" * 60
    + '</titleStmt></fileDesc></teiHeader><text><body><div type="entry"><head>Town {}</head><p>'
    + "a town of the marshes, on the river. " * 8
    + "</p></div></body></text></TEI>"
)


def parse(file: Path) -> object:
    return etree.parse(file, etree.XMLParser(collect_ids=False))


def read(file: Path) -> object:
    return sum(1 for work in find_works([file]) for _ in read_work(work).entries)


@without_cycle_collection()
def read_as_a_build(folder: Path) -> object:
    return read(folder)


def measure(job: Callable[[Path], object], file: Path) -> tuple[float, float, int]:
    """Return the seconds, the growth of peak memory in MB, and the entries, if the job counts them."""
    memory, start = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, time.process_time()
    # The tree is kept until the clock has stopped, so the bare parse does not pay for freeing it.
    result = job(file)
    seconds = time.process_time() - start
    growth = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - memory
    return seconds, growth / (1e6 if sys.platform == "darwin" else 1e3), result if isinstance(result, int) else 0


def report(files: list[Path]) -> None:
    print("| file | MB | entries | parse, s | read, s | ratio | µs an entry | parse, MB | read, MB |")
    print("| --- " * 9 + "|")
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        for file in files:
            runs = [[pool.apply(measure, (job, file)) for job in (parse, read)] for _ in range(RUNS)]
            (bare, bare_memory, _), (own, own_memory, entries) = map(min, zip(*runs, strict=True))
            print(
                f"| {file.name} | {file.stat().st_size / 1e6:.1f} | {entries:,} | {bare:.3f} | {own:.3f} "
                f"| {own / bare:.1f} | {own / entries * 1e6:.0f} | {bare_memory:.0f} | {own_memory:.0f} |"
            )


def report_folders(parent: Path) -> None:
    print("\n| one-article files | read, s | read, MB |\n| --- | --- | --- |")
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        for size in FOLDER_SIZES:
            (folder := parent / str(size)).mkdir()
            for number in range(size):
                (folder / f"{number}.xml").write_text(ARTICLE_FILE.format(number), encoding="utf-8")
            seconds, memory, entries = pool.apply(measure, (read_as_a_build, folder))
            print(f"| {entries:,} | {seconds:.1f} | {memory:.0f} |")


def main() -> None:
    if files := [Path(argument) for argument in sys.argv[1:]]:
        report(files)
        return
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([sys.executable, SHARED / "tools/webster_corpus.py", folder], check=True, stdout=sys.stderr)
        report([Path(folder) / "Webster-1913.xml", *(SHARED / sample for sample in SAMPLES)])
        report_folders(Path(folder))


if __name__ == "__main__":
    main()
