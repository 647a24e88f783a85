"""A small gazetteer to overrule, and a desk at which decisions on it are taken."""

import kg
from ingest.records import DivisionKey
from kg.graph.correcting import recording
from kg.graph.correcting.overruling import Overruler
from kg.graph.lookup.decisions import Ledger
from tests.encyclopedias import write_edition

GAZETTEER = {
    "AALEN": "a town of Germany, in the circle of Suabia, on the river Kocher. It contains 2000 inhabitants. "
    "The burghers send their wool to the fair of Ulm. See Wool.",
    "ADA": "a queen of Caria, who gave up her fortress to Alexander. She died in 320 B. C.",
    "BROOK": "a little river or small current of water, which runs at all seasons. See Nature for more of this. "
    "Next to it stands Broom which is a shrub with yellow flowers that is made into besoms.",
    "CAMP": "the ground on which an army pitches its tents, and which is mostly fenced with a ditch. "
    "CANDLE, a light made of tallow or wax, with a wick of cotton. See Resin.",
    "CRANE": "a tall bird that wades in marshes. Builders give the name to an engine for raising stones.",
    "DART": "signifies 1. A light spear that is thrown by hand. 2. A small fish of the rivers.",
    "RESIN": "a juice that oozes from trees and hardens in the air.",
    "SUABIA": "a circle of Germany, bounded by Franconia on the north.",
    "ULM": "a city of Germany, in Suabia, on the river Danube.",
    "WOOL": "the covering of sheep, of which cloth is made.",
}


def key_of(graph, headword, number=1):
    (entry,) = {row["entry"] for row in graph.query("divisions") if row["headword"] == headword}
    return DivisionKey("E", entry, number)


class Desk:
    def __init__(self, folder, articles=GAZETTEER):
        self.folder, self.articles = folder, dict(articles)
        self.file = folder / "graph" / "corrections.sssom.tsv"
        self.build()

    def build(self, **options):
        write_edition(self.folder / "E.xml", 1800, list(self.articles.items()))
        self.graph = kg.build(self.folder / "E.xml", self.folder / "graph", **options)
        return self

    def mend(self, headword, old, new):
        assert old in self.articles[headword]
        self.articles[headword] = self.articles[headword].replace(old, new)

    def key(self, headword, number=1):
        return key_of(self.graph, headword, number)

    def decisions(self):
        return Ledger(self.graph).read()

    def on(self, headword, number=1):
        return Overruler(Ledger(self.graph), self.decisions(), self.key(headword, number))

    def save(self, corrections, author="Ada", comment=""):
        recording.record(Ledger(self.graph), self.decisions(), corrections, author, comment)
        return self

    def undo(self, author="Ada"):
        recording.withdraw(Ledger(self.graph), recording.last_step(self.decisions(), author), author)
        return self

    def outcomes(self):
        return [ruling.outcome for ruling in self.decisions().rulings]

    def stated(self, headword, property, column="value"):
        rows = self.graph.query("statements")
        return [row[column] for row in rows if (row["headword"], row["property"]) == (headword, property)]

    def division(self, headword):
        return next(row for row in self.graph.query("divisions") if row["headword"] == headword)

    def texts(self):
        return [(row["headword"], row["number"], row["text"].strip()) for row in self.graph.query("divisions")]

    def references(self, headword):
        return [(each.reference.label, each.target) for each in self.on(headword).reading.references]
