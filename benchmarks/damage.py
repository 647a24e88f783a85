"""How much of the damage done to works as a test is found, and how little is found where there is none."""

import random
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from benchmarks.shared import SETS, SHARED
from ingest.articles.coverage import covers, sort_key
from ingest.records import Edition, Entry
from ingest.tei.inputs import find_works
from ingest.tei.reader import read_work
from kg.pipeline.reading import ReadEdition, compare_editions, finish_edition

GLUED = (
    "en/Britannica-1771.xml",
    "en/Britannica-1823.xml",
    "de/DamenConvLex-1834.xml",
    "de/Kirchner-Michaelis-1907.xml",
    "larousse/Larousse-1905.xml",
    "coordinates/Encyclopedie-1751.xml",
)
SOUND_SETS = ("de", "webster", "easton", "larousse", "heiligen", "pauly", "coordinates")
REPRINTED = "en/Britannica-1823.xml"
MAX_ENTRIES = 3000
SHARE_GLUED = 0.05
SEED = 1


@cache
def work(name: str) -> tuple[Edition, list[Entry]]:
    (found,) = find_works([SETS / name])
    reading = read_work(found)
    return reading.edition, list(reading.entries)[:MAX_ENTRIES]


def glue(entries: list[Entry], joint: str, seed: int) -> tuple[list[Entry], dict[str, Entry]]:
    """Run some entries into the one before, without markup. Return the entries left, and each glued one by its host.

    Namesakes are not glued, since they become divisions and not articles.
    """
    chance = random.Random(seed)
    left: list[Entry] = []
    glued: dict[str, Entry] = {}
    for entry in entries:
        host = left[-1] if left else entry
        if chance.random() >= SHARE_GLUED or host.id in glued or sort_key(host.headword) == sort_key(entry.headword):
            left.append(entry)
            continue
        has_headword = entry.text.lower().startswith(entry.headword.lower()[:4])
        printed = entry.text if has_headword else f"{entry.headword}, {entry.text}"
        left[-1] = replace(host, text=host.text + joint + printed)
        glued[host.id] = entry
    return left, glued


def missed(read: ReadEdition, glued: dict[str, Entry]) -> list[Entry]:
    """List the glued entries that did not become articles under their headword's first word."""
    recovered = {(article.host, _first_word(article.headword)) for article in read.articles if article.host}
    return [entry for host, entry in glued.items() if (host, _first_word(entry.headword)) not in recovered]


def _first_word(headword: str) -> str:
    return sort_key(headword.partition(" ")[0])


def beside_original(damaged: ReadEdition, name: str) -> ReadEdition:
    edition, entries = work(name)
    return compare_editions([damaged, finish_edition(entries, replace(edition, id="original"))])[0]


def recovery() -> Iterator[str]:
    yield f"{'recovered of the glued':36}{'glued':>6}{'paragraph':>11}{'same line':>11}{'+ original':>12}{'others':>8}"
    for name in GLUED:
        edition, entries = work(name)
        before = len(finish_edition(entries, edition).articles)
        shares = []
        for joint in ("\n", " "):
            left, glued = glue(entries, joint, SEED)
            read = finish_edition(left, edition)
            shares.append(1 - len(missed(read, glued)) / len(glued))
        others = len(read.articles) - before + len(missed(read, glued))
        compared = 1 - len(missed(beside_original(read, name), glued)) / len(glued)
        yield f"{name:36}{len(glued):6}{shares[0]:11.2f}{shares[1]:11.2f}{compared:12.2f}{others:8}"


def sound_works() -> Iterator[str]:
    files = [file for name in SOUND_SETS for file in sorted((SETS / name).glob("*.xml"))]
    folders = sorted(folder for folder in (SHARED / "tei").iterdir() if folder.is_dir())
    readings = (read_work(found) for path in [*files, *folders] for found in find_works([path]))
    editions = [finish_edition(reading.entries, reading.edition) for reading in readings]
    articles = [article for read in editions for article in read.articles]
    split, scraps = sum(bool(article.host) for article in articles), sum(read.scraps for read in editions)
    yield f"sound works: {len(articles):,} articles, {split} split off, {scraps} called scraps"


def dropping() -> Iterator[str]:
    edition, entries = work(REPRINTED)
    chance = random.Random(SEED)
    for share in (0.02, 0.1, 0.3, 0.6):
        dropped = set(chance.sample(entries, round(share * len(entries))))
        yield f"{share:.0%} dropped singly: {_share_covered(edition, entries, dropped):.2f} of them stay covered"
    for length in (5, 10, 30):
        starts = range(100, len(entries) - 100, 200)
        dropped = {entry for start in starts for entry in entries[start : start + length]}
        yield f"runs of {length} dropped: {1 - _share_covered(edition, entries, dropped):.2f} of them lie in gaps"


def _share_covered(edition: Edition, entries: list[Entry], dropped: set[Entry]) -> float:
    read = beside_original(finish_edition([entry for entry in entries if entry not in dropped], edition), REPRINTED)
    return sum(covers(read.edition, entry.headword) for entry in dropped) / len(dropped)


if __name__ == "__main__":
    for measure in (recovery, sound_works, dropping):
        print(*measure(), sep="\n", flush=True)
