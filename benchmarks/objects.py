"""How often the object of a statement is the entry that Wikidata or a database of the Bible gives.

A row counts if its object's name stands in the article, and a statement of its property was read with that name.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from time import process_time

from align.concepts.objects.resolving import NAMING, find_objects
from align.kinds.model import kinds_of_divisions
from align.records import Concept, Kind
from align.scoring.folds import fold_of
from benchmarks.pair_data import works
from benchmarks.shared import SETS
from ingest.records import Article, DivisionKey
from ingest.tables.reading import Row, read_table
from ingest.text.folding import fold

PARTS = 3
"""One entry in this many is held out."""
PROPERTIES = {"in country": ("located_in", "capital_of")}
"""Other relations are called as their properties are."""


def named_rows(name: str, held_out: bool) -> list[Row]:
    rows = read_table(SETS / name / "relations.tsv", ("entry", "relation", "object", "object_entry", "named")).rows
    return [row for row in rows if row["named"] == "1" and (fold_of(row["entry"], PARTS) == 0) == held_out]


def resolve(articles: Sequence[Article], kinds: Mapping[DivisionKey, Kind]) -> dict[tuple[str, str, object], str]:
    """Map entry, property and value to the object's entry. Each division is a concept of its own."""
    concepts = [Concept(article.headword, (division.key,)) for article in articles for division in article.divisions]
    found = find_objects(articles, concepts, kinds)
    return {(key.division.entry, key.property, key.value): concept.divisions[0].entry for key, concept, _ in found}


def outcomes(
    rows: Sequence[Row], articles: Sequence[Article], objects: Mapping[tuple[str, str, object], str]
) -> Iterator[tuple[Row, str, str | None]]:
    """Yield each row with its outcome and the entry that was chosen. A stub counts as the entry that it leads to."""
    by_id = {article.id: article for article in articles}
    for row in rows:
        article, gold = by_id.get(row["entry"]), by_id.get(row["object_entry"])
        properties = PROPERTIES.get(row["relation"], (row["relation"].replace(" ", "_"),))
        name = fold(row["object_headword"] or row["object"])
        stated = [
            (row["entry"], statement.property, statement.value)
            for division in (article.divisions if article else ())
            for statement in division.statements
            if statement.property in properties and f" {name} " in f" {fold(str(statement.value))} "
        ]
        chosen = [objects[key] for key in stated if key in objects]
        onward = [reference.target for reference in gold.references] if gold and gold.form == "stub" else []
        if not stated:
            yield row, "not stated", None
        elif not chosen:
            yield row, "left a name", None
        else:
            yield row, "right" if {row["object_entry"], *onward} & set(chosen) else "wrong", chosen[0]


def report(label: str, found: Sequence[tuple[Row, str, str | None]]) -> None:
    counts: dict[bool, Counter[str]] = defaultdict(Counter)
    for row, outcome, _ in found:
        counts[bool(row["object_entry"])][outcome] += 1
    scored, unlisted = counts[True], counts[False]
    resolved = scored["right"] + scored["wrong"]
    stated = resolved + scored["left a name"]
    print(f"  {label}: {scored['right']} of {resolved} right ({scored['right'] / resolved:.1%});", end=" ")
    print(f"{resolved} of {stated} stated rows resolved ({resolved / stated:.1%}); {scored.total()} named rows")
    if unlisted:
        given = unlisted["wrong"]
        print(f"    where the table has no entry for the object, {given} of {given + unlisted['left a name']} got one")


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    for name in ("larousse", "easton"):
        _, articles = works(name)
        divisions = [division for article in articles for division in article.divisions]
        kinds = kinds_of_divisions(divisions)
        start = process_time()
        objects = resolve(articles, kinds)
        seconds = process_time() - start
        names = sum(statement.property in NAMING for division in divisions for statement in division.statements)
        print(f"{name}: {len(objects)} objects for {names} names, in {seconds:.2f} s for {len(articles)} articles")
        for part, held_out in (("development", False), ("held out", True)):
            report(part, list(outcomes(named_rows(name, held_out), articles, objects)))


if __name__ == "__main__":
    main()
