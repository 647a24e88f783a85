"""What understanding articles adds to the bare headword in finding the right page, and what it costs."""

import json
import time
from collections.abc import Callable, Iterable
from pathlib import Path

from benchmarks.shared import SETS
from ingest.articles import understand
from ingest.records import Article
from ingest.tables.reading import read_table
from ingest.tei.inputs import find_works
from ingest.tei.reader import read_work
from ingest.text.spelling import name_key, variants


def with_variants(article: Article) -> list[str]:
    names = article.divisions[0].names
    return [*names, *(variant for name in names for variant in variants(name, article.language))]


QUERIES: dict[str, Callable[[Article], Iterable[str]]] = {
    "headword": lambda article: [article.headword],
    "names and variants": with_variants,
    "with synonyms": lambda article: [*with_variants(article), *article.divisions[0].synonyms],
}


def read_articles(folder: Path) -> tuple[dict[tuple[str, str], Article], float]:
    """Return the articles by edition and id, and the CPU time of understanding them over that of reading them."""
    articles, reading_time, understanding_time = {}, 0.0, 0.0
    for work in find_works(sorted(folder.glob("*.xml"))):
        started = time.process_time()
        reading = read_work(work)
        entries = list(reading.entries)
        reading_time += time.process_time() - started
        understand(entries[:50], reading.edition)  # Loads the rules and the lexicon.
        started = time.process_time()
        articles |= {(work.id, article.id): article for article in understand(entries, reading.edition)}
        understanding_time += time.process_time() - started
    return articles, understanding_time / reading_time


def titles_by_key(folder: Path, language: str) -> dict[str, set[str]]:
    titles: dict[str, set[str]] = {}
    with (folder / "pages.jsonl").open(encoding="utf-8") as file:
        for page in map(json.loads, file):
            for name in (page["title"].partition(" (")[0], *page["aliases"]):
                titles.setdefault(name_key(name, language), set()).add(page["title"])
    return titles


def main() -> None:
    print("Right page found (share of linked rows) / some page found (share of rows without one)\n")
    print("| set |", " | ".join(QUERIES), "| time over reading |\n|" + " --- |" * (len(QUERIES) + 2))
    for name, language in [("de", "de"), ("en", "en"), ("heiligen", "de"), ("pauly", "de")]:
        articles, cost = read_articles(SETS / name)
        titles = titles_by_key(SETS / name, language)
        gold = [row for row in read_table(SETS / name / "gold.tsv", ["target"]).rows if row["target"] != "?"]
        cells = []
        for query in QUERIES.values():
            right, stray = [], []
            for row in gold:
                asked = query(articles[row["edition"], row["entry"]])
                found = {title for name in asked for title in titles.get(name_key(name, language), ())}
                if row["target"] == "NIL":
                    stray.append(bool(found))
                else:
                    right.append(row["target"] in found)
            cells.append(f"{sum(right) / len(right):.1%} / {sum(stray) / len(stray):.1%}")
        print(f"| {name} |", " | ".join(cells), f"| {cost:.1f}× |")


if __name__ == "__main__":
    main()
