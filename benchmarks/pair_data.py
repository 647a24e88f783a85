"""The labelled pairs that the matcher is fitted on and scored against."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from align.counterparts.fitting import PairExample, PairLabel, pair_examples
from align.counterparts.passages import Proposal
from align.counterparts.proposals import propose
from align.kinds.model import kinds_of_divisions
from benchmarks.shared import SETS
from ingest.articles import understand
from ingest.records import Article, DivisionKey, Edition, Entry
from ingest.tables.gold import read_gold, read_pairs
from ingest.tei.inputs import find_works
from ingest.tei.reader import read_work
from ingest.text.spelling import name_key
from ingest.wikipedia.titles import split_title
from kg.pipeline.reading import compare_editions, finish_edition

LABELS = Path(__file__).with_name("labels")
PAGES = "pages"


@dataclass(frozen=True, slots=True)
class LabelledPairs:
    name: str
    editions: Sequence[Edition]
    articles: Sequence[Article]
    label: PairLabel
    weight: float

    def examples(self) -> list[PairExample]:
        return list(pair_examples(proposals_of(self.editions, self.articles), self.label, self.weight))


def proposals_of(editions: Sequence[Edition], articles: Sequence[Article]) -> list[Proposal]:
    kinds = kinds_of_divisions([division for article in articles for division in article.divisions])
    return propose(editions, articles, kinds)


def sources() -> Iterator[LabelledPairs]:
    """Sets of short modern senses weigh little, since they are large and unlike encyclopedias."""
    yield from (listed(name) for name in ("de", "en"))
    yield other_german_works()
    weights = {"de": 1, "en": 0.5, "heiligen": 0.3, "webster": 0.05, "mwsa-de": 0.05}
    yield from (against_pages(name, weight) for name, weight in weights.items())
    yield from (halved(name, number) for name, number in (("de", 1), ("en", 1), ("pauly", 0)))


@cache
def works(name: str) -> tuple[list[Edition], list[Article]]:
    """Read a set's works as a build does, with their damage mended."""
    readings = map(read_work, find_works(sorted((SETS / name).glob("*.xml"))))
    mended = compare_editions([finish_edition(reading.entries, reading.edition) for reading in readings])
    return [read.edition for read in mended], [article for read in mended for article in read.articles]


def listed(name: str) -> LabelledPairs:
    """Take the set's own pairs, and further model-labelled ones: proposals that are no reprints, and stubs."""
    pairs = read_pairs(LABELS / f"pairs-{name}.tsv") + read_pairs(SETS / name / "pairs.tsv")
    same = {(pair.one, pair.other): pair.same for pair in pairs}
    return LabelledPairs(name, *works(name), lambda one, other: same.get((one, other)), 1)


def other_german_works() -> LabelledPairs:
    """Pair up German works of unlike subjects and Wikipedia's leads, which have many homonyms and near words."""
    parts = [*map(works, ("de", "heiligen", "pauly", "../tei/goedel-1902")), pages_as_edition("de")]
    editions = [edition for of_part, _ in parts for edition in of_part]
    articles = [article for _, of_part in parts for article in of_part]
    same = {(pair.one, pair.other): pair.same for pair in read_pairs(LABELS / "pairs-de-others.tsv")}
    return LabelledPairs("other German works", editions, articles, lambda one, other: same.get((one, other)), 1)


@cache
def pages_as_edition(name: str) -> tuple[list[Edition], list[Article]]:
    """Treat a set's pages as one more edition, which says the same things in wholly different words."""
    modern = Edition(PAGES, PAGES, works(name)[0][0].language, 3000)
    pages = map(json.loads, (SETS / name / "pages.jsonl").read_bytes().splitlines())
    entries = [Entry(page["title"], split_title(page["title"])[0], page["text"]) for page in pages]
    leads = understand((entry for entry in entries if entry.text and "refer to" not in entry.text[:150]), modern)
    return [modern], [replace(lead, divisions=lead.divisions[:1]) for lead in leads]


def against_pages(name: str, weight: float) -> LabelledPairs:
    editions, articles = works(name)
    modern, leads = pages_as_edition(name)
    targets = {gold.division: gold.target for gold in read_gold(SETS / name / "gold.tsv")}

    def label(one: DivisionKey, other: DivisionKey) -> bool | None:
        return targets[one] == other.entry if one in targets and other.edition == PAGES else None

    return LabelledPairs(f"{name} against pages", editions + modern, articles + leads, label, weight)


def halved(name: str, number: int) -> LabelledPairs:
    """Deal one edition's words out to two. As it treats a thing once, articles that do not name each other
    are no counterparts.
    """
    editions, articles = works(name)
    whole = editions[number]
    full = [article for article in articles if article.edition == whole.id and article.form == "full"]
    word = {article.id: name_key(article.divisions[0].word, article.language) for article in full}
    half = {word: str(place % 2) for place, word in enumerate(sorted(set(word.values())))}
    dealt = []
    for article in full:
        main, edition = article.divisions[0], half[word[article.id]]
        dealt.append(
            replace(article, edition=edition, divisions=(replace(main, key=main.key._replace(edition=edition)),))
        )
    halves = [replace(whole, id=edition) for edition in "01"]
    text = {article.id: article.text.lower() for article in full}
    headword = {article.id: article.divisions[0].word.lower() for article in full}

    def label(one: DivisionKey, other: DivisionKey) -> bool | None:
        return None if headword[one.entry] in text[other.entry] or headword[other.entry] in text[one.entry] else False

    return LabelledPairs(f"{whole.id} halved", halves, dealt, label, 0.2)
