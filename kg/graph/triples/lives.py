"""The century of each life, as its text shows it and as Wikidata does."""

from collections.abc import Iterator

from align.history.lives import century_of_life, date_life
from kg.graph.contents import Contents
from kg.graph.iris import Iris, item_iri
from kg.graph.triples.literals import properties
from kg.graph.vocabulary import KG


def lives(iris: Iris, contents: Contents) -> Iterator[str]:
    for article in contents.articles:
        for division in article.divisions:
            if division.stated("kind") == "person" and (dating := date_life(article, division)):
                values: dict[str, str | int] = {f"{KG}century": dating.century, f"{KG}centuryQuote": dating.quote}
                yield from properties(f"<{iris.division(division.key)}>", values)
    for qid, item in sorted(contents.items.items()):
        # Towns and orders have dates too, but no gender.
        if item.gender:
            yield from properties(f"<{item_iri(qid)}>", {f"{KG}century": century_of_life(item.born, item.died)})
