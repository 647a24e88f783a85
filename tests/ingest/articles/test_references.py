import time

import pytest

from ingest.articles import understand
from ingest.articles.references import resolve
from ingest.records import Edition, Entry, Mark, Reference

OTHERS = {
    "de": [
        Entry("letter", "L", "der zwölfte Buchstabe."),
        Entry("stub", "Cultur", "Cultur, s. Bildung."),
        Entry("culture", "Cultur", "Cultur, die Pflege des Geistes."),
        Entry("lion", "Löwe (Zoologie)", "ein Raubthier der Wüste."),
        Entry("kant", "Kant", "Kant, Immanuel, Philosoph, geb. 1724."),
        Entry("virtues", "Cardinaltugenden", "heißen die vier ersten Tugenden."),
        Entry("innate", "angeboren", "heißt, was nicht erworben ist."),
        Entry("idea", "fixe Idee", "heißt ein Gedanke, der nicht weicht."),
        Entry("logic", "Logik", "ist die Lehre vom Denken."),
        Entry("faith", "Glauben und Wissen", "sind zwei Arten des Fürwahrhaltens."),
        Entry("sand", "Bank (Geographie)", "eine Untiefe im Meere."),
        Entry("money", "Bank (Handel)", "eine Anstalt für Geldgeschäfte."),
        Entry("rigour", "Rigorismus", "heißt die Strenge in sittlichen Dingen."),
        Entry("division", "Divisio", "heißt die Einteilung eines Begriffes."),
    ],
    "en": [
        Entry("town", "ARDEA", "a town of Latium, near the sea."),
        Entry("birds", "ORNITHOLOGY", "the science of birds."),
        Entry("plants", "BOTANY", "the science of plants."),
        Entry("linen", "HOLLAND", "in commerce, a fine kind of linen."),
        Entry("island", "HOLLAND, New", "the largest island in the world."),
        Entry("band", "BEND", "in Heraldry, a diagonal band."),
        Entry("knot", "BEND", "in Navigation, the knot that joins two ropes."),
        Entry("first", "DARIUS", "a king of the Medes, who took Babylon."),
        Entry("second", "DARIUS", "a king of Persia, who lost at Marathon."),
        Entry("tide", "TIDE", "the rise and fall of the sea."),
        Entry("job", "JOB", "a patriarch of great patience."),
        Entry("moses", "MOSES", "the lawgiver of the Hebrews."),
        Entry("compass", "COMPASS", "an instrument that shows the north."),
    ],
    "fr": [Entry("mill", "Moulin", "s. m. machine à moudre."), Entry("stone", "Meule", "s. f. pierre ronde.")],
}


def references(text, language="de", marks=()):
    entries = [Entry("source", "Quelle", text, marks), *OTHERS[language]]
    return resolve(understand(entries, Edition("work", "Work", language)))[0].references


def outcomes(text, language="de"):
    return [(reference.label, reference.target) for reference in references(text, language)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ein Born der Wüste (s. Loewe).", [("Loewe", "lion")]),
        ("Die Tränke des Löwen (s. d.) bei Nacht.", [("Löwen", "lion")]),
        ("Die Tränke des Löwen (s. d. A.) bei Nacht.", [("Löwen", "lion")]),
        ("Der Anfang aller Dinge. Vgl. Kultur und Einhorn.", [("Kultur", "culture"), ("Einhorn", None)]),
        ("Ein Wort bei vielen, siehe auch Immanuel Kant.", [("Immanuel Kant", "kant")]),
        ("Ein Born der Wüste, s. Quelle.", [("Quelle", None)]),
        ("Ein Born der Wüste. Vgl. Logik, angeboren. Er ist tief.", [("Logik", "logic"), ("angeboren", "innate")]),
        ("Ein Born der Wüste. Vgl. Logik. Vgl. Hollmann, Brunnen. Wien 1880.", [("Logik", "logic")]),
        ("Ein Born der Wüste (vgl. Kardinaltugend).", [("Kardinaltugend", "virtues")]),
        ("Ein Born der Wüste (vgl. Glauben und Wissen).", [("Glauben und Wissen", "faith")]),
        ("Sie gleicht den fixen Ideen (s. d. und Logik).", [("fixen Ideen", "idea"), ("Logik", "logic")]),
        ("Ein Born, aus dem die Rigoristen (s. d.) trinken.", [("Rigoristen", "rigour")]),
        ("Ihr Gegenteil ist die Vision (s. d.).", [("Vision", None)]),
        ("Was sie lehrt, heißt in den Schulen Logik. Siehe dort.", [("Logik", "logic")]),
        ("Ein Born, an dem der Löwe ist (s. d.).", [("Löwe", "lion")]),
        ("Ein Born, der aus der Logik abgeleitet (s. d.) wird.", [("Logik", "logic")]),
        ("Ein Born der Wüste und der Steppe, s, Löwe.", [("Löwe", "lion")]),
    ],
)
def test_references_in_prose_find_their_article_or_are_kept_without(text, expected):
    assert outcomes(text) == expected


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Ein Born. Vgl. Kant, Kritik (1781).", "de"),
        ("Ein Born. Vgl. Kant, Logik. Riga 1800.", "de"),
        ("Ein Born. Vgl. Kant, de mundi forma.", "de"),
        ("Ein Born (siehe Fr. Hollmann, Logik).", "de"),
        ("Ein schwarzer Vogel; vgl. Hollmann 2, 114; s. Brettner Gr. 3, 41.", "de"),
        ("Ein Tier, das in Höhlen wohnt; s. Brettner 208.", "de"),
        ("Von J. S. Bach. Er liegt 12° s. Br. (s. Tafel Brunnen).", "de"),
        ("a sacrifice of the ancients (see Job i. 5).", "en"),
        ("a kind of writ in the old law. See Blackstone's Commentaries.", "en"),
        ("a traveller who went to see Holland.", "en"),
        ("a town with a bishop's see, which seems old.", "en"),
        ("a town that was an episcopal see. Holland, however, took it.", "en"),
        ("Ein Born von vielen Arten (s. die einzelnen Artikel).", "de"),
        ("roman écrit sous Charles V. Moulin le loue.", "fr"),
    ],
)
def test_citations_and_common_words_are_no_references(text, language):
    assert references(text, language) == ()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a country of the south seas. See Holland, New.", [("Holland, New", "island")]),
        ("a country of the north seas. See Tide, New.", [("Tide, New", None)]),
        ("a fine stuff for shirts. See Holland.", [("Holland", "linen")]),
        ("in Heraldry, a narrow stripe on a shield. See Bend.", [("Bend", "band")]),
        ("a narrow stripe on a shield. See Bend, in Heraldry.", [("Bend", "band")]),
        ("the end of one of two ropes that a sailor joins. See Bend.", [("Bend", "knot")]),
        ("a word of doubtful use. See Bend.", [("Bend", None)]),
        ("a word of doubtful use. (See DARIUS [2].)", [("Darius", "second")]),
        (
            "a flood. See TIDES, No. 4, and Azimuth COMPASS.",
            [("Tides", "tide"), ("Azimuth Compass", "compass")],
        ),
        ("turf that is dug for firing. See Moss.", [("Moss", None)]),
        ("a flood, as related under the article Tide, which rises daily.", [("Tide", "tide")]),
        ("a flood of the sea; for its cause, fee TIDE.", [("Tide", "tide")]),
        ("a current that is caused by the Tide, which see.", [("Tide", "tide")]),
    ],
)
def test_the_right_homograph_is_chosen_or_none(text, expected):
    assert outcomes(text, "en") == expected


def test_a_qualifier_in_brackets_chooses_among_homographs():
    assert outcomes("Ein Papier, das umläuft, s. Bank (Handel).") == [("Bank", "money")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("See Botany Index.", [("Botany Index", "Botany Index", "plants")]),
        ("See ARDEA, Ornithology Index.", [("Ardea", "Ornithology Index", "birds")]),
        ("See Ardea; Entomology Index.", [("Ardea", "Entomology Index", None)]),
        ("See Ardea, Ornithology, p. 12.", [("Ardea", "Ornithology", "birds")]),
        ("See Ardea, under ORNITHOLOGY.", [("Ardea", "Ornithology", "birds")]),
        ("See Pinus and Ardea, Botany Index.", [(each, "Botany Index", "plants") for each in ("Pinus", "Ardea")]),
        ("See Ardea; and Botany Index.", [("Ardea", None, "town"), ("Botany Index", "Botany Index", "plants")]),
        ("a genus of plants. S:z Botany Index.", [("Botany Index", "Botany Index", "plants")]),
        ("a block for smiths. See ARDEA, Supplement.", [("Ardea", "Supplement", None)]),
        ("a kingdom of eastern Asia. See SUPPLEMENT.", [("Supplement", "Supplement", None)]),
    ],
)
def test_an_index_leads_to_its_treatise(text, expected):
    assert [(found.label, found.within, found.target) for found in references(text, "en")] == expected


def test_french_pointers_list_several_articles():
    text = "s. f. roue qui tourne dans l’eau. Voyez MOULIN & Meule. On dit aussi la meule (V. ce mot)."
    assert outcomes(text, "fr") == [("Moulin", "mill"), ("Meule", "stone"), ("meule", "stone")]


def test_small_capitals_make_a_reference_of_under():
    text = "a flood whose cause is given under Tide."
    assert references(text, "en") == ()
    assert references(text, "en", (Mark("emphasis", 35, 39, "smallcaps"),)) == (Reference("Tide", "tide", (35, 39)),)


def test_every_occurrence_keeps_its_place():
    text = "Der Löwe (s. d.) trinkt hier; vgl. Löwe."
    assert [found.span for found in references(text)] == [(4, 8), (35, 39)]


@pytest.mark.parametrize(("claimed", "target"), [("kant", "kant"), ("", "lion"), ("gone", "lion"), ("letter", "lion")])
def test_a_marked_target_holds_if_it_exists_and_the_label_decides_otherwise(claimed, target):
    marks = (Mark("reference", 6, 10, claimed),)
    assert references("siehe Löwe.", marks=marks) == (Reference("Löwe", target, (6, 10)),)


def test_the_last_part_of_an_address_is_looked_up_as_a_name():
    marks = (Mark("reference", 18, 27, "Logik"),)
    assert references("Ein Born, den die Denklehre kennt.", marks=marks)[0].target == "logic"


def test_thousands_of_namesakes_do_not_make_resolving_quadratic():
    entries = [Entry(f"smith{number}", "SMITH", "a worker in iron. See Smith.") for number in range(3000)]
    articles = understand(entries, Edition("work", "Work", "en"))
    started = time.process_time()
    resolved = resolve(articles)
    assert time.process_time() - started < 3
    assert {article.references[0].target for article in resolved} == {None}
