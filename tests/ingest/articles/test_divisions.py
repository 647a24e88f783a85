import pytest

from ingest.articles import understand
from ingest.records import Edition, Entry, Mark
from ingest.tei.inputs import find_works
from ingest.tei.reader import read_work

FORENAMES = [
    "Adam",
    "Bruno",
    "Christian",
    "Daniel",
    "Ernst",
    "Franz",
    "Georg",
    "Hans",
    "Ignaz",
    "Jakob",
    "Karl",
    "Ludwig",
]


def divisions(headword, text, language="de", marks=()):
    return understand([Entry("e", headword, text, marks)], Edition("work", "Work", language))[0].divisions


def mark(kind, text, words, value=""):
    return Mark(kind, text.index(words), text.index(words) + len(words), value)


@pytest.mark.parametrize("between", ["\n", " – ", " "])
def test_one_surname_heads_twelve_lives(between):
    lives = [
        f"{number}) {name}, Maler, geb. 2. Mai {1700 + number} in Cöln, gest. {1760 + number}."
        for number, name in enumerate(FORENAMES, 1)
    ]
    found = divisions("Weber", "Weber, " + between.join(lives))
    assert [division.names for division in found] == [(f"{name} Weber", "Weber") for name in FORENAMES]
    assert [(d.facts.born, d.facts.died) for d in found] == [(1700 + n, 1760 + n) for n in range(1, 13)]


def test_lists_and_citations_inside_a_life_do_not_split_it():
    text = (
        "Weber, 1) Adam, Maler, geb. 1700, malte: 1) Bildnisse, 2) Landschaften (s. Tafel 2).\n"
        "2) Bruno, Bruder von W. 3), geb. 1702, s. Schmidt 3).\n"
        "3) Sophie, Sängerin, geb. 1710."
    )
    found = divisions("Weber", text)
    assert [text[d.start : d.start + 8] for d in found] == ["Weber, 1", "2) Bruno", "3) Sophi"]
    assert found[2].facts.gender == "female"


def test_a_misread_number_loses_only_its_own_item():
    found = divisions("Weber", "Weber, 1) Adam, Maler. 2) Bruno, Maler. 8) Ernst, Maler. 4) Franz, Maler.")
    assert [division.names[0] for division in found] == ["Adam Weber", "Bruno Weber", "Franz Weber"]


@pytest.mark.parametrize(
    ("headword", "text", "language", "fullest"),
    [
        (
            "Otto",
            "Otto, männlicher Vorname.\nKaiser: 1) O. I., der Große, geb. 912.\n2) O. II., Sohn des vorigen.",
            "de",
            ["Otto I. der Große", "Otto II."],
        ),
        (
            "Frankfurt",
            "Frankfurt, 1) (F. am Main) Stadt in Hessen. 2) F. an der Oder, Stadt in Brandenburg.",
            "de",
            ["Frankfurt am Main", "Frankfurt an der Oder"],
        ),
        (
            "Fugger",
            "Fugger, schwäbisches Geschlecht. Zu nennen:\n1) Jakob, geb. 1459.\n2) Anton, geb. 1493.",
            "de",
            ["Fugger", "Jakob Fugger", "Anton Fugger"],
        ),
        (
            "Grimm",
            "Grimm (Jakob), Sprachforscher, geb. 1785 zu Hanau. – Grimm (Wilhelm), sein Bruder, geb. 1786.",
            "de",
            ["Jakob Grimm", "Wilhelm Grimm"],
        ),
        ("Roth", "R o t h, 1) K a r l, Maler, geb. 1752; 2) A n n a, geb. 1790.", "de", ["Karl Roth", "Anna Roth"]),
        ("SALT", "a seasoning got from the sea.\nRock Salt, a fossil kind.", "en", ["Salt", "Rock Salt"]),
    ],
)
def test_each_division_has_its_own_name(headword, text, language, fullest):
    assert [division.names[0] for division in divisions(headword, text, language)] == fullest


@pytest.mark.parametrize(
    ("text", "language", "openings"),
    [
        ("Bank, ist 1) ein Sitz; 2) eine Untiefe.", "de", ["ein Sitz;", "eine Untiefe."]),
        ("Bank (ital.) heißt 1. ein Sitz, 2. ein Geldhaus.", "de", ["ein Sitz,", "ein Geldhaus."]),
        ("n. [AS. banc.] 1. A mound. 2. A shoal.", "en", ["A mound.", "A shoal."]),
        ("the name of two towns. I. One in Kent. II. One in Fife.", "en", ["One in Kent.", "One in Fife."]),
        ("a mound of loose earth.\nBANK is also a shoal.", "en", ["a mound of loose earth.", "is also a shoal."]),
        (
            "Bank. Das Wort hat zwei Bedeutungen. Tischler nennen so einen Sitz. Im Handel nennt man Bank ein Haus.",
            "de",
            ["Tischler nennen so einen Sitz.", "Im Handel nennt man Bank ein Haus."],
        ),
    ],
)
def test_several_meanings_are_split(text, language, openings):
    assert [division.opening for division in divisions("Bank", text, language)] == openings


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Bank, ein Geldhaus. Es gibt zwei Arten: 1) Girobanken, 2) Zettelbanken.", "de"),
        ("Bank, ein Geldhaus. Dazu gehört 1. ein Kapital, 2. ein Gewölbe.", "de"),
        ("Bank heißt seit dem 1. Jahrh. und bis zum 2. Jahrh. ein Sitz.", "de"),
        ("John, a divine under Charles I. He wrote, 1. Sermons. 2. Letters.", "en"),
        ("a mound of loose earth.\nBank is also found in old charters.", "en"),
    ],
)
def test_a_list_within_one_subject_is_not_split(text, language):
    assert [(d.start, d.end) for d in divisions("Bank", text, language)] == [(0, len(text))]


@pytest.mark.parametrize(
    ("headword", "text", "language", "count"),
    [
        ("Marrow, Edith", "(1811–1879), painter of harbours.\nMarrow was also the founder of a school.", "en", 1),
        ("Marrow", "a Greek poet, native of Cyrene. Marrow was also a good grammarian.", "en", 1),
        ("Norbeck", "A town on the river Ash.\nNorbeck was also the seat of a bishop.", "en", 1),
        ("Norbeck", "A town on the river Ash.\nNorbeck is also a bishop's see.", "en", 1),
        ("Lenz", "Lenz, Dichter, geb. 1751 in Livland. Lenz war außerdem Hauslehrer.", "de", 1),
        ("Orbec", "ville de Normandie. Orbec est encore une ville riche, où l'on file.", "fr", 1),
        ("Orbec", "ville de Normandie.\nOrbec se nomme en latin Orbecum, et on y file.", "fr", 1),
        ("Orbec", "ville de Normandie.\nL’église de Orbec, la plus belle du pays, est ancienne.", "fr", 1),
        ("Norbeck", "A town on the river Ash.\nNorbeck is also a village in Fife.", "en", 2),
        ("Marrow", "a Greek poet, native of Cyrene. Marrow was also the name of a ship.", "en", 2),
        ("Firkin", "a measure for ale and beer. Firkin was also a dry measure.", "en", 2),
        ("Lenz", "Lenz, Dichter, geb. 1751 in Livland. Lenz ist auch der Name des Frühlings.", "de", 2),
    ],
)
def test_saying_more_of_a_person_or_place_starts_no_division(headword, text, language, count):
    assert len(divisions(headword, text, language)) == count


@pytest.mark.parametrize(
    ("paragraph", "count"),
    [
        ("Osric, the Hermit, who lived about 1200.", 2),
        ("Osric and Wulfric, Saints, were brothers.", 2),
        ("Osric, or Oser, a captain.", 2),
        ("Osric II., his son.", 2),
        ("Osric (John), bishop of Ash.", 2),
        ("Osric was buried at Quenby.", 1),
        ("Osric, who had no son, was buried at Quenby.", 1),
        ("Osric, however, was buried at Quenby.", 1),
    ],
)
def test_a_namesake_in_small_capitals_or_capitals_starts_a_division(paragraph, count):
    king = "a king of the marshes, who reigned twelve years.\n"
    small_capitals = (Mark("emphasis", len(king), len(king) + len("Osric"), "smallcaps"),)
    assert len(divisions("OSRIC", king + paragraph, "en", small_capitals)) == count
    assert len(divisions("OSRIC", king + paragraph.replace("Osric", "OSRIC"), "en")) == count


@pytest.mark.parametrize("is_marked", [False, True])
def test_headed_sub_articles_are_divisions_with_their_subjects(is_marked):
    first = "Note (Commerce)\nPetit mémoire d'un acheteur."
    second = "Note (Belles-Lettres)\nNOTE, s. f. remarque sur un texte."
    text = f"{first}\n{second}"
    marks = tuple(mark("entry", text, part, part.partition("\n")[0]) for part in (first, second) if is_marked)
    found = divisions("NOTE", text, "fr", marks)
    assert [(d.word, d.qualifier, d.synonyms, d.opening.removeprefix(f"({d.qualifier}) ")) for d in found] == [
        ("Note", "Commerce", (), "Petit mémoire d'un acheteur."),
        ("Note", "Belles-Lettres", (), "remarque sur un texte."),
    ]


@pytest.mark.parametrize("stop", [")", "."])
def test_namesakes_are_numbered_past_a_thousand(stop):
    text = " ".join(f"{number}{stop} John, a painter, born in 1501, died in 1561." for number in range(1, 1011))
    assert len(divisions("Miller", text, "en")) == 1010


def test_marked_senses_and_nested_entries_are_divisions():
    text = "Bank (Seewesen) a) eine Untiefe b) ein Rudersitz Sandbank eine Untiefe aus Sand"
    marks = (
        mark("sense", text, "a) eine Untiefe b) ein Rudersitz"),
        mark("sense", text, "a) eine Untiefe"),
        mark("sense", text, "b) ein Rudersitz"),
        mark("entry", text, "Sandbank eine Untiefe aus Sand", "Sandbank"),
    )
    assert [(d.key.number, d.word, d.qualifier, d.opening) for d in divisions("Bank", text, marks=marks)] == [
        (1, "Bank", "Seewesen", "eine Untiefe"),
        (2, "Bank", "Seewesen", "ein Rudersitz"),
        (3, "Sandbank", "", "eine Untiefe aus Sand"),
    ]


def test_real_articles_are_split_as_a_historian_would(shared):
    counts = {}
    for work in find_works(sorted((shared / "sets" / "de").glob("*.xml"))):
        reading = read_work(work)
        wanted = [
            e for e in reading.entries if e.headword.split()[0] in ("Anker", "Aix", "Aether", "Adern", "Anschauung")
        ]
        for article in understand(wanted, reading.edition):
            counts[reading.edition.year, article.divisions[0].word] = len(article.divisions)
    expected = {(1834, "Anker"): 3, (1834, "Aix"): 2, (1834, "Äther"): 2, (1834, "Adern"): 1, (1907, "Anschauung"): 1}
    assert {case: counts[case] for case in expected} == expected


def test_a_namesake_who_is_introduced_as_a_son_starts_a_division():
    text = "a king of Judah, who reigned for forty years.\nASA, son of Elkanah, a Levite of Netophah."
    assert len(divisions("ASA", text, "en")) == 2


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("Frei, das alte Wort für ledig, bedeutet: 1. ledig der Pflicht; 2. ledig der Schuld; 3. ledig der Not.", 1),
        ("Frei bedeutet: 1. ledig aller Pflicht; 2. ledig jeder Schuld; 3. ledig der Fesseln.", 3),
        ("Frei, das alte Wort für ledig, bedeutet: 1. ledig aller Pflicht; 2. umsonst zu haben; 3. unbesetzt.", 3),
        ("Frei, der Name mehrerer Orte: 1) der Markt in Tirol; 2) der Weiler in Bayern.", 2),
        ("Frei, Name mehrerer Orte: 1) Stadt in Tirol; 2) Stadt in Bayern.", 2),
    ],
)
def test_a_list_that_only_narrows_the_articles_own_gloss_does_not_split_it(text, count):
    assert len(divisions("Frei", text)) == count
