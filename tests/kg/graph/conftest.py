"""A small world written as records, so that every answer is known whatever the linker does.

Three editions of one series and a ladies' lexicon whose files stop at Anchor.
"""

import pytest

import kg
from align.concepts.geography.locating import locate_places
from align.history.absences import find_absences
from align.history.revisions import find_revisions
from align.history.traces import Traces
from align.records import (
    Alignment,
    Candidate,
    Concept,
    Counterpart,
    Evidence,
    Link,
    Quotation,
    Sense,
    StatementChange,
    StatementKey,
)
from ingest.records import Article, Division, DivisionKey, Edition, Facts, Reference, Statement, Target
from ingest.wikipedia.records import Item
from kg.graph.contents import Contents
from kg.graph.iris import BASE
from kg.graph.writer import write_graph

EDITIONS = (
    Edition("first", "A Cyclopædia", "en", 1771, series="Cyclopaedia", coverage=(("aar", "zebra"),)),
    Edition("second", "A Cyclopædia, enlarged", "en", 1810, 1812, "Cyclopaedia", (("aar", "zebra"),)),
    Edition("ladies", "The Ladies' Lexicon", "en", 1834, coverage=(("aar", "anchor"),)),
)
RIVER = Target("en", "Aare", "Q1675")
ANCHOR = Target("en", "Anchor", "Q168432")
PLATE = Target("en", "Anchor plate", None)
BAND = Target("en", "Anchor (band)", None)
CITY = Target("en", "New York City", "Q60")
HUSBAND = Target("en", "Amphitryon", None)
ARENA = Target("en", "Amphitheatre", None)
ITEMS = (
    Item("Q1675", "Aare", ("Q4022",), ("Q4022", "Q355304"), coordinates=(47.6057, 8.2234), country="Q39"),
    Item("Q60", "New York City", ("Q515",), ("Q515",), born=1624, coordinates=(40.7, -74.0), country="Q30"),
    Item("Q4022", "river", superclasses=("Q355304",)),
    Item("Q355304", "watercourse"),
    Item("Q515", "city"),
    Item("Q39", "Switzerland"),
    Item("Q30", "United States"),
)

# Each article: edition, id, headword, word, and for each division its text, kind and thing.
ARTICLES = (
    ("first", "aar", "AAR", "aar", [("AAR, a river of Swisserland, with a fleepole on its bank.", "location", RIVER)]),
    ("first", "alkahest", "ALKAHEST", "alkahest", [("ALKAHEST, the universal solvent.", "object", "solvent")]),
    ("first", "amphitryon", "AMPHITRYON", "amphitryon", [("AMPHITRYON, a fabled king of Thebes.", "person", HUSBAND)]),
    (
        *("first", "anchor", "ANCHOR", "anchor"),
        [("ANCHOR, an iron that holds a ship. ", "object", ANCHOR), ("2. A measure of brandy.", "abstract", "measure")],
    ),
    ("first", "york", "NEW-YORCK", "new york", [("NEW-YORCK, a town of America. See Aar.", "location", CITY)]),
    (
        *("second", "aar", "AAR", "aar"),
        [("AAR, a river of Swisserland, with a steepole on its bank. It is 180 miles long.", "location", RIVER)],
    ),
    (
        *("second", "arena", "AMPHITHEATRE", "amphitheatre"),
        [("AMPHITHEATRE, a round building. AMPHITRYON, the husband of Alcmena.", "object", ARENA)],
    ),
    (
        *("second", "anchor", "ANCHOR", "anchor"),
        [
            ("ANCHOR, an iron to hold a ship. ", "object", ANCHOR),
            ("2. A tie in a wall, as: the anchor rusts.", "object", PLATE),
        ],
    ),
    ("second", "york", "NEW YORK", "new york", [("NEW YORK. See America.", "location", CITY)]),
    (
        "second",
        "zebra",
        "ZEBRA",
        "zebra",
        [('=ZEBRA, a "wild" ass\\mule.\nIt is striped \U0001f993.', "object", "zebra")],
    ),
    ("ladies", "abel", "Abel, Clara", "abel", [("Abel, Clara, a singer; she died in 1790.", "person", "singer")]),
    ("ladies", "Adam 1", "Adam", "adam", [("Adam, a painter; he was born in 1700.", "person", "painter")]),
    ("ladies", "Adam 2.", "Adam", "adam", [("Adam, a poet of Arras.", "person", "poet")]),
    ("ladies", "anker", "Anker", "anchor", [("Anker, the emblem of hope, holds a ship.", "object", ANCHOR)]),
)
DETAILS = {
    ("first", "alkahest"): {"host": "aar"},
    ("first", "york"): {"references": (Reference("Aar", "aar"), Reference("Aar", "aar"))},
    ("first", "anchor"): {"references": (Reference("Aar", "aar"), Reference("Alkahest", "alkahest"))},
    ("second", "york"): {"form": "stub", "references": (Reference("America"),)},
    ("ladies", "anker"): {"references": (Reference("Ship"),)},
    ("second", "anchor"): {"volume": "2", "page": "214", "signature": "J. R.", "quotations": ((56, 72),)},
}
FACTS = {"abel": Facts(died=1790, gender="female"), "Adam 1": Facts(born=1700, gender="male")}
LANDS = {DivisionKey("first", "york", 1): "America", DivisionKey("second", "york", 1): "New England"}
STATED = {
    ("first", "aar"): {"latitude": 47.5, "longitude": 8.5, "meridian": "London"},
    ("first", "amphitryon"): {"kind": "figure"},
    ("ladies", "abel"): {"kind": "person"},
    ("ladies", "Adam 1"): {"kind": "person"},
    ("ladies", "Adam 2."): {"kind": "person"},
    ("second", "zebra"): {"field": "zoology"},
}
STATUSES = {
    ANCHOR: (("first", "old"), ("second", "old"), ("ladies", "old")),
    "measure": (("first", "old"), ("second", "unattested"), ("ladies", "unattested")),
    PLATE: (("second", "novel"), ("ladies", "unattested")),
    ARENA: (("second", "novel"),),
    "zebra": (("second", "novel"),),
}


def make_article(edition, entry, headword, word, parts):
    divisions, start = [], 0
    for number, (text, _, _) in enumerate(parts, 1):
        key, names = DivisionKey(edition, entry, number), (" ".join(reversed(headword.split(", "))),)
        facts = FACTS.get(entry, Facts())
        stated = (Statement("born", facts.born, start, start + len(text), 0.9),) if facts.born else ()
        stated += (Statement("located_in", LANDS[key], start, start + len(text), 0.9),) if key in LANDS else ()
        others = STATED.get((edition, entry), {})
        stated += tuple(Statement(*each, start, start + len(text), 0.9) for each in others.items())
        divisions.append(Division(key, start, start + len(text), word, names, text, facts=facts, statements=stated))
        start += len(text)
    text = "".join(part[0] for part in parts)
    return Article(edition, entry, headword, "en", text, tuple(divisions), **DETAILS.get((edition, entry), {}))


def make_link(key, thing):
    if key == ("ladies", "anker", 1):
        rated = (
            Candidate(ANCHOR, 0.55),
            Candidate(PLATE, 0.3),
            Candidate(BAND, 0.1),
            Candidate(Target("en", "Anchor Inc."), 0.01),
        )
        evidence = (
            Evidence("name", 2.0),
            Evidence("shared words", 0.5),
            Evidence("kind", 0.1),
            Evidence("dates", -1.0),
        )
        return Link(key, ANCHOR, "auto", 0.55, rated, evidence)
    if key == ("first", "york", 1):
        return Link(key, CITY, "person", 1.0)
    if key == ("second", "york", 1):
        return Link(key, CITY, "counterpart", 0.8, via=DivisionKey("first", "york", 1))
    if isinstance(thing, Target):
        return Link(key, thing, "auto", 0.95, (Candidate(thing, 0.95),), (Evidence("name", 3.0),))
    return Link(key, None, "auto", 0.99)


def make_sense(thing, divisions):
    keys = tuple(division.key for division in divisions)
    statuses = STATUSES.get(thing, tuple((key.edition, "old") for key in keys))
    against = "first" if statuses[0][1] == "novel" else None
    return Sense("en", divisions[0].word, divisions[0].opening.strip(), keys, statuses, (), thing == PLATE, against)


@pytest.fixture(scope="session")
def contents():
    articles = [make_article(*row) for row in ARTICLES]
    kinds, links, things = {}, [], {}
    for article, row in zip(articles, ARTICLES, strict=True):
        for division, (_, kind, thing) in zip(article.divisions, row[-1], strict=True):
            kinds[division.key] = kind
            links.append(make_link(division.key, thing))
            things.setdefault(thing, []).append(division)
    concepts = tuple(
        Concept(thing.title, keys, thing) if isinstance(thing, Target) else Concept(divisions[0].names[0], keys)
        for thing, divisions in things.items()
        for keys in [tuple(division.key for division in divisions)]
    )
    usage = Quotation("She is the anchor of the house.", 1850, 0.7, "letter-3", word_span=(11, 17))
    senses = (*map(make_sense, things, things.values()), Sense("en", "anchor", "a mainstay", (), (), (usage,)))
    pairs = (Counterpart(DivisionKey("first", "aar", 1), DivisionKey("second", "aar", 1), 0.98, reuse=0.7),)
    article_of = {division.key: article for article in articles for division in article.divisions}
    traces = Traces(EDITIONS, article_of, concepts)
    absences = tuple(find_absences(concepts, traces))
    revisions = tuple(find_revisions(EDITIONS, article_of, concepts, absences))
    change = StatementChange(*(StatementKey(key, "located_in", land) for key, land in LANDS.items()))
    alignment = Alignment(tuple(links), pairs, concepts, senses, absences, revisions, (), (change,))
    leads = {ANCHOR: "An anchor keeps a vessel from drifting.", BAND: "Anchor is a band."}
    items = {item.qid: item for item in ITEMS}
    geography = locate_places(EDITIONS, articles, concepts, items)
    return Contents(BASE, EDITIONS, articles, alignment, kinds, items, leads, "auto", geography=geography)


@pytest.fixture(scope="session")
def folder(contents, tmp_path_factory):
    folder = tmp_path_factory.mktemp("world") / "graph"
    write_graph(contents, folder)
    return folder


@pytest.fixture(scope="session")
def graph(folder):
    return kg.open(folder)
