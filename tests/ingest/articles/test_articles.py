import pytest

from ingest.articles import MAX_OPENING, understand
from ingest.records import Edition, Entry, Mark


def article(headword, text, language="de", **more):
    return understand([Entry("e", headword, text, **more)], Edition("work", "Work", language))[0]


def main(headword, text, language="de", **more):
    return article(headword, text, language, **more).divisions[0]


@pytest.mark.parametrize(
    ("headword", "language", "word", "names", "qualifier"),
    [
        ("Aethiopien (Geschichte)", "de", "Äthiopien", ("Aethiopien",), "Geschichte"),
        ("Bann, Kirchenbann", "de", "Bann", ("Bann", "Kirchenbann"), ""),
        ("Leib / Körper", "de", "Leib", ("Leib", "Körper"), ""),
        ("Neuber, Karoline", "de", "Neuber", ("Karoline Neuber", "Neuber"), ""),
        ("Kleist, Heinr. von", "de", "Kleist", ("Heinrich von Kleist", "Kleist"), ""),
        ("Karl, der Kühne", "de", "Karl", ("Karl der Kühne", "Karl"), ""),
        ("Priamus, König von Troja", "de", "Priamus", ("Priamus von Troja", "Priamus"), "König von Troja"),
        ("Alpen, Julische", "de", "Alpen", ("Julische Alpen", "Alpen"), ""),
        ("Waſſer, das", "de", "Wasser", ("Wasser",), ""),
        ("Schmidt [2]", "de", "Schmidt", ("Schmidt",), ""),
        ("Athēn", "de", "Athen", ("Athēn",), ""),
        ("WIGHT, Isle of", "en", "Wight", ("Isle of Wight", "Wight"), ""),
        ("HENRY VIII.", "en", "Henry VIII", ("Henry VIII.",), ""),
        ("A Capstan.", "en", "Capstan", ("Capstan",), ""),
        ("BEL ou BEAU", "fr", "Bel", ("Bel", "Beau"), ""),
        ("ΛΟΓΟΣ", "grc", "Λογος", ("Λογος",), ""),
    ],
)
def test_a_headword_gives_word_names_and_qualifier(headword, language, word, names, qualifier):
    division = main(headword, "", language)
    assert (division.word, division.names, division.qualifier) == (word, names, qualifier)


@pytest.mark.parametrize(
    ("language", "headwords"),
    [
        ("de", ["Aether", "Äther", "AETHER", "äther", "Aͤther", "Aether (Chemie)"]),
        ("de", ["Cultur", "Kultur", "CULTUR"]),
        ("de", ["Fluß", "Fluss", "FLUSS"]),
        ("en", ["APPLE OF DISCORD", "Apple of Discord", "apple of discord"]),
        ("en", ["MUSICK", "Music"]),
    ],
)
def test_spelling_and_case_do_not_split_a_word(language, headwords):
    assert len({main(headword, "", language).word for headword in headwords}) == 1


@pytest.mark.parametrize(
    ("headword", "text", "language", "fullest"),
    [
        ("KEPLER", "JOHN, a famous astronomer, was born in 1571.", "en", "John Kepler"),
        ("ZWINGLIUS", "Huldreich, a Swiss divine, was born in 1484.", "en", "Huldreich Zwinglius"),
        ("ALBANS", "St., a town of Hertfordshire.", "en", "St. Albans"),
        ("Herder", "Herder (Joh. Gottfr. von), geb. 1744 zu Mohrungen.", "de", "Johann Gottfried von Herder"),
        ("Rabelais", "Rabelais (spr. rabläh), François, Dichter, geb. 1483.", "de", "François Rabelais"),
        ("Brahe, Tyge", "Brahe, Tyge, Astronom, geb. 1546.", "de", "Tyge Brahe"),
        ("Moltke", "Moltke, Adam, Graf von, Staatsmann, geb. 1710.", "de", "Adam Graf von Moltke"),
        ("Thales", "von Milet, Philosoph.", "de", "Thales von Milet"),
        ("Tullius", "M. T. Cicero, Redner.", "de", "M. Tullius Cicero"),
        ("Schulze", "Schulze, Dichter, geb. 1789.", "de", "Schulze"),
        ("Zinna", "Zinna, Stadt, die an der Nuthe liegt.", "de", "Zinna"),
    ],
)
def test_forenames_and_bynames_in_the_text_complete_the_name(headword, text, language, fullest):
    assert main(headword, text, language).names[0] == fullest


@pytest.mark.parametrize(
    ("text", "language", "synonyms"),
    [
        ("Wort oder Vokabel liegt jeder Rede zu Grunde.", "de", ("Vokabel",)),
        ("Wort, auch Vokabel oder Ausdrucksmittel genannt, ist ein Laut.", "de", ("Vokabel", "Ausdrucksmittel")),
        ("Wort (lat. verbum, gr. logos) ist ein Laut mit Sinn.", "de", ("verbum",)),
        ("Wort (v. lat. verbum, Rede) ist ein Laut mit Sinn.", "de", ()),
        ("Wort (franz. Bonmot, spr. bongmo), ein Einfall.", "de", ("Bonmot",)),
        ("Wort (Vocabulum L.), Gattung der Laute.", "de", ("Vocabulum",)),
        ("Wort heißt Vokabel.", "de", ("Vokabel",)),
        ("Wort heißt jeder Laut, der etwas bedeutet.", "de", ()),
        ("röm. Stadt = Aosta", "de", ("Aosta",)),
        ("Ort in Gallien, heute Chartres", "de", ("Chartres",)),
        ("Ort an einem Flusse, welcher durch Gallien, jetzt Frankreich, fließt.", "de", ()),
        ("In der Provence, eine Stadt.", "de", ()),
        ("or Vocable, in Grammar, a sound.", "en", ("Vocable",)),
        ("now Tiber, a river of Italy.", "en", ("Tiber",)),
        ("a large bird, now extinct.", "en", ()),
        ("the same with cross-bow.", "en", ("cross-bow",)),
        ("a shrub of Spain, commonly called the tree heath; it is evergreen.", "en", ("tree heath",)),
        ("(Strabo), a town of Crete.", "en", ()),
        ("a. [L. verbalis.] Like or pertaining to a word.", "en", ()),
    ],
)
def test_only_wordings_that_assert_sameness_give_synonyms(text, language, synonyms):
    assert main("Wort", text, language).synonyms == synonyms


@pytest.mark.parametrize(
    ("text", "qualifier"),
    [
        ("in Heraldry, a diagonal band.", "Heraldry"),
        ("n. (Zool.) A kind of snail.", "Zool."),
        ("among sailors, denotes a knot.", "sailors"),
        ("in a general sense, a curve.", ""),
    ],
)
def test_a_subject_label_is_the_qualifier(text, qualifier):
    assert main("BEND", text, "en").qualifier == qualifier


def test_the_opening_skips_headword_pronunciation_grammar_and_etymology():
    assert main("Thon", "Thon (spr. tohn), m. [ahd. daha], eine Erdart zum Theil.").opening == "eine Erdart zum Teil."
    assert main("Bend", "(b[e^]nd), v. t. [AS. bendan.] To crook.", "en").opening == "To crook."


def test_a_long_opening_ends_with_a_sentence():
    opening = main("Meer", "Es rauschen die Wellen am Strande. " * 40).opening
    assert opening.endswith("Strande.")
    assert MAX_OPENING - 40 < len(opening) <= MAX_OPENING


@pytest.mark.parametrize(
    ("text", "language", "form", "see"),
    [
        ("Leu siehe Löwe.", "de", "stub", ("Löwe",)),
        ("Leu (Heraldik), s. Wappen, Löwe.", "de", "stub", ("Wappen", "Löwe")),
        ("Leu, s. v. w. Löwe (s. d.).", "de", "stub", ("Löwe",)),
        ("Leu, Dorf, s. Leuk.", "de", "stub", ("Leuk",)),
        ("Leu, ein großes Raubthier der Wüste, s. Löwe.", "de", "full", ()),
        ("in Zoology. See FELIS, Mammalia Index.", "en", "stub", ("Felis",)),
        ("the small wild lion flower. See Botany Index.", "en", "stub", ("Botany Index",)),
        ("See Botany Index.", "en", "stub", ("Botany Index",)),
        ("See Felis. Vol. II. Part I. 4 B 2", "en", "stub", ("Felis",)),
        ("See p. 259.", "en", "stub", ()),
        ("See Felis. The lion has been hunted in all ages by the kings of the east.", "en", "full", ()),
        ("", "en", "fragment", ()),
        ("and was afterwards taken by the Turks.", "en", "fragment", ()),
        ("a town of France, seated on the", "en", "fragment", ()),
    ],
)
def test_the_form_is_told_from_the_text(text, language, form, see):
    found = article("Leu", text, language)
    assert (found.form, found.divisions[0].see) == (form, see)


def test_an_article_that_opens_by_joining_its_headwords_is_no_fragment():
    assert article("Ebbe / Flut", "Ebbe und Flut heißen die Gezeiten des Meeres.").form == "full"


def test_what_the_reader_found_is_kept():
    text = "ein Laut. „Im Anfang war das Wort.“"
    marks = (Mark("quotation", 10, len(text)),)
    found = article("Wort", text, marks=marks, variants=("WORTH",), volume="2", page="7", signature="B.")
    assert (found.text, found.quotations) == (text, ((10, len(text)),))
    assert (found.volume, found.page, found.signature) == ("2", "7", "B.")
    assert found.divisions[0].names == ("Wort", "Worth")
