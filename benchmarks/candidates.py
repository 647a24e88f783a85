"""How often the right page is among the candidates, on the labelled sets, beside a lookup of the headword alone."""

from dataclasses import dataclass
from pathlib import Path
from statistics import mean

from align.links.candidates import find_candidates
from benchmarks.shared import SETS
from ingest.articles import understand
from ingest.tables.reading import read_table
from ingest.tei.inputs import find_works
from ingest.tei.reader import read_work
from ingest.wikipedia.arguments import open_sources
from ingest.wikipedia.titles import bare_title


@dataclass(frozen=True)
class CandidateRecall:
    linked: int
    found: int
    found_by_title: int
    candidates: float


def measure(folder: Path) -> CandidateRecall:
    rows = read_table(folder / "gold.tsv", ["edition", "entry", "target"]).rows
    gold = {(row["edition"], row["entry"]): row["target"] for row in rows}
    articles = []
    for reading in map(read_work, find_works(sorted(folder.glob("*.xml")))):
        labelled = [entry for entry in reading.entries if (reading.edition.id, entry.id) in gold]
        articles += understand(labelled, reading.edition)
    language = articles[0].language
    found = find_candidates(articles, open_sources([str(folder / "pages.jsonl")], [language])[language].open())
    divisions = [(article, division) for article in articles for division in article.divisions]
    main = [
        (article.headword, gold[article.edition, article.id], {page.title for page in pages})
        for (article, division), pages in zip(divisions, found, strict=True)
        if division.key.number == 1
    ]
    linked = [row for row in main if row[1] not in ("NIL", "?")]
    return CandidateRecall(
        linked=len(linked),
        found=sum(target in titles for _, target, titles in linked),
        found_by_title=sum(headword.casefold() == bare_title(target).casefold() for headword, target, _ in linked),
        candidates=mean(len(titles) for *_, titles in main),
    )


def main() -> None:
    print("set\tlinked\trecall\tby title alone\tcandidates")
    for name in ("de", "en", "heiligen", "pauly", "webster", "mwsa-de"):
        result = measure(SETS / name)
        shares = (f"{count / result.linked:.3f}" for count in (result.found, result.found_by_title))
        print(name, result.linked, *shares, f"{result.candidates:.1f}", sep="\t")


if __name__ == "__main__":
    main()
