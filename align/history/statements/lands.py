"""Which lands the editions name together, and so take to lie one in the other."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from align.history.statements.claims import name_words
from align.properties import CONTAINING
from ingest.records import Article
from ingest.text.spelling import name_key


class Lands:
    """Holds one edition's lands, each under a key that is the same for its spellings."""

    def __init__(self, articles: Iterable[Article]) -> None:
        self.uses: Counter[str] = Counter()
        """This counts the divisions that place their subject in each land."""
        self.neighbours: dict[str, Counter[str]] = defaultdict(Counter)
        """This counts how often two lands hold one place, or one holds the other."""
        for article in articles:
            for division in article.divisions:
                names = [str(one.value) for one in division.statements if one.property in CONTAINING]
                if names:
                    lands = {land_key(name, article.language) for name in names}
                    self.uses.update(lands)
                    together = lands | {land_key(division.word, article.language)}
                    for land in together:
                        self.neighbours[land].update(together)

    def names_together(self, land: str, other: str) -> int:
        return self.neighbours[land][other] if land in self.neighbours else 0


def land_key(name: str, language: str) -> str:
    return name_key(" ".join(name_words(name, language)), language)
