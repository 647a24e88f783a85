import pytest

from ingest.articles import understand
from ingest.records import Edition, Entry


def article(headword, text="", language="de"):
    return understand([Entry("e", headword, text)], Edition("work", "Work", language))[0]


def main(headword, text="", language="de"):
    return article(headword, text, language).divisions[0]


@pytest.mark.parametrize(
    "mark",
    [
        "{} 1.",
        "{} 2",
        "{}, 2.",
        "{} 2)",
        "{}. 2.",
        "2{}",
        "2. {}",
        "II. {}",
        "{} I",
        "{} II.",
        "{} (II)",
        "{}²",
        "²{}",
        "†{}",
        "† {}",
        "{}†",
        "*{} II",
    ],
)
def test_homograph_numbers_and_daggers_leave_the_word(mark):
    headword = mark.format("Tor")
    division = main(headword, f"{headword} ein Mensch ohne Verstand.")
    assert (division.word, division.names, division.opening) == ("Tor", ("Tor",), "ein Mensch ohne Verstand.")


@pytest.mark.parametrize(
    ("headword", "text", "language", "word"),
    [
        ("Karl II", "", "de", "Karl II"),
        ("Ramses II", "ägyptischer König.", "de", "Ramses II"),
        ("Thutmosis III.", "regierte lange.", "de", "Thutmosis III"),
        ("AMURAT II.", "See Turkey.", "en", "Amurat II"),
        ("Shishak I", "a king of Egypt.", "en", "Shishak I"),
        ("Clotaire II", "roi des Francs.", "fr", "Clotaire II"),
        ("Psalm 23", "ein Lied.", "de", "Psalm 23"),
        ("Octobre 1789", "journées de la Révolution.", "fr", "Octobre 1789"),
    ],
)
def test_a_number_that_belongs_to_the_name_stays(headword, text, language, word):
    assert main(headword, text, language).word == word


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Act", "Akt"),
        ("Constitution", "Konstitution"),
        ("Aeneas", "Äneas"),
        ("That", "Tat"),
        ("Commission", "Kommission"),
        ("Fiction", "Fiktion"),
        ("Caesar", "Cäsar"),
        ("Noth", "Not"),
        ("Wittwe", "Witwe"),
        ("Contrastgefühle", "Kontrastgefühle"),
        ("Häufelschluß", "Häufelschluss"),
        ("Correspondenz der Geister", "Korrespondenz der Geister"),
        ("Aegyptische Klosterfrauen", "Ägyptische Klosterfrauen"),
    ],
)
def test_old_and_new_spellings_meet_in_the_new(old, new):
    assert main(old).word == main(new).word == new


@pytest.mark.parametrize(
    "headword",
    [
        "Bitheismus",
        "Circulus Vitiosus",
        "Spiritus Rector",
        "Code Civil",
        "Pythangelos",
        "Thales",
        "Buhne",
        "Aal",
        "Ale",
    ],
)
def test_a_headword_is_respelt_only_into_a_real_word_of_its_language(headword):
    assert main(headword).word == headword


@pytest.mark.parametrize(
    ("headword", "text"),
    [
        ("Brumeux, EUSE", "adj. qui plaît."),
        ("Charmant, ANTE", "adj. qui plaît."),
        ("Doré, ée", "adj. qui plaît."),
        ("Bon, onne", "adj. & s. qui plaît."),
        ("Acteur, trice", "s. m. et f. qui plaît."),
        ("Premier, ière", "adj. num. qui plaît."),
        ("Doré(e)", "adj. des deux genres. qui plaît."),
        ("Curieux,ieuse, adj.", "qui plaît."),
        ("Blanc (che)", "adj. qui plaît."),
        ("Brumeux", "BRUMEUX, EUSE. adj. qui plaît."),
        ("Feuillu", "s. m. et adj. qui plaît."),
        ("Grimper", "v. n. et a. qui plaît."),
    ],
)
def test_french_endings_and_grammar_are_neither_names_nor_the_opening(headword, text):
    read = article(headword, text, "fr")
    division = read.divisions[0]
    assert (division.names, division.synonyms, division.qualifier) == ((division.word,), (), "")
    assert (read.form, division.opening) == ("full", "qui plaît.")


@pytest.mark.parametrize(
    ("headword", "text", "names", "see"),
    [
        ("Tournant", "s. m. V. Moulin.", ("Tournant",), ("Moulin",)),
        ("TIBET", "V. Thibet.", ("Tibet",), ("Thibet",)),
        ("CHARLES", "V. Roi de France, né en 1338.", ("Charles V.", "Charles"), ()),
        ("MISÈNE", "(cap), promontoire d'Italie.", ("cap Misène", "Misène"), ()),
        ("Curie, Marie", "physicienne.", ("Marie Curie", "Curie"), ()),
    ],
)
def test_french_pointers_are_told_from_parts_of_the_name(headword, text, names, see):
    division = main(headword, text, "fr")
    assert (division.names, division.synonyms, division.see) == (names, (), see)
