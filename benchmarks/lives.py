"""How many lives are dated, and how well a life is dated by what its opening names.

Lives with a birth and a death have those passages blanked, and are then dated by the rest of their opening.
"""

from collections import Counter
from collections.abc import Iterable

from align.history.lives import century_of_life, date_by_mention, date_life
from benchmarks.pair_data import works
from ingest.records import Article, Division
from ingest.text.centuries import century_of


def without_dates(article: Article, division: Division) -> str:
    text = article.text
    for each in division.statements:
        if each.property in ("born", "died"):
            text = text[: each.start] + " " * (each.end - each.start) + text[each.end :]
    return " ".join(text[division.start : division.end].split())


def measure(articles: Iterable[Article]) -> Counter[str]:
    counts = Counter[str]()
    divisions = ((article, division) for article in articles for division in article.divisions)
    for article, division in divisions:
        if division.stated("kind") != "person":
            continue
        born, died = division.facts.born, division.facts.died
        counts["lives"] += 1
        counts["with a birth or death"] += bool(born or died)
        counts["dated"] += date_life(article, division) is not None
        text = without_dates(article, division)
        if born and died and (dating := date_by_mention(text, article.headword, article.language)):
            counts["blanked and dated"] += 1
            counts["in a century of the life"] += century_of(born) <= dating.century <= century_of(died)
            counts["in that of its middle"] += dating.century == century_of_life(born, died)
    return counts


def main() -> None:
    for name in ("britannica", "larousse"):
        print(name, dict(measure(works(name)[1])))


if __name__ == "__main__":
    main()
