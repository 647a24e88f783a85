"""Which concept the name in a statement means."""

from align.concepts.objects.resolving import find_objects
from align.records import Concept
from ingest.articles import understand
from ingest.articles.references import resolve
from ingest.records import Edition, Entry


def read(edition, texts, language="en"):
    """`Boston.2` is the second article on Boston."""
    entries = [Entry(name, name.partition(".")[0], text) for name, text in texts.items()]
    return resolve(understand(entries, Edition(edition, edition, language)))


def found_in(articles):
    concepts = [Concept(one.headword, (division.key,)) for one in articles for division in one.divisions]
    return list(find_objects(articles, concepts, {}))


def objects(texts, language="en"):
    """Map the entry and the value of each resolved statement to the object's entry."""
    found = found_in(read("1810", texts, language))
    return {(key.division.entry, key.value): concept.divisions[0].entry for key, concept, _ in found}


def test_the_property_chooses_between_a_river_and_a_department():
    found = objects(
        {
            "ALBON": "ch.-l. de c. (Orge), sur l'Orge ; 1.400 h.",
            "BRIEU": "ch.-l. de c. (Orge) ; 2.400 h.",
            "CAZE": "v. de France, sur l'Orge ; 3.400 h.",
            "ORGE": "(l'), riv. de France, qui se jette dans la Seine.",
            "ORGE.2": "(dép. de l'), dép. formé du Perche ; 300.000 h.",
        },
        "fr",
    )
    assert (found["BRIEU", "Orge"], found["CAZE", "Orge"]) == ("ORGE.2", "ORGE")


BOSTONS = {
    "BOSTON": "a town of Lincolnshire, on the river Witham.",
    "BOSTON.2": "a town of Massachusetts, on the river Charles.",
}


def test_the_words_after_a_name_choose_among_towns():
    found = objects(BOSTONS | {"FOX": "JOHN, an English divine, was born at Boston in Lincolnshire in 1517."})
    assert found["FOX", "Boston"] == "BOSTON"


def test_a_name_stays_a_name_between_equal_namesakes():
    assert objects(BOSTONS | {"FOX": "JOHN, a learned divine, was born at Boston in 1517."}) == {}


def test_a_relative_who_states_the_converse_is_meant():
    found = objects(
        {
            "Abdor": "The son of Zemri.",
            "Zemri": "A priest, the son of Kohal.",
            "Zemri.2": "A captain, the father of Abdor.",
        }
    )
    assert found["Abdor", "Zemri"] == "Zemri.2"
    assert found["Zemri.2", "Abdor"] == "Abdor"


def test_a_shared_verse_chooses_between_namesakes_in_one_chapter():
    found = objects(
        {
            "Abdor": "The son of Zemri (Neh. 3:4).",
            "Zemri": "A priest, who mended the gate (Neh. 3:29).",
            "Zemri.2": "A captain, who mended the wall (Neh. 3:4).",
        }
    )
    assert found["Abdor", "Zemri"] == "Zemri.2"


def test_a_source_in_brackets_is_no_name_of_a_place():
    fort = "(Notitia), with a garrison of horse, on the coast; now Brancester."
    assert objects({"BRANNODUNUM": fort, "CALEVA": "a town of Britain, in the Notitia."}) == {}


def test_a_teacher_must_have_lived_at_the_time():
    pupil = {"HALLER": "ALBERT, a physician, was born in 1708. He was a pupil of Boerhaave. He died in 1777."}
    teacher = "HERMAN, a physician, was born in {}. He died in {}."
    assert objects(pupil | {"BOERHAAVE": teacher.format(1668, 1738)}) == {("HALLER", "Boerhaave"): "BOERHAAVE"}
    assert objects(pupil | {"BOERHAAVE": teacher.format(1468, 1538)}) == {}


def test_a_stub_and_an_old_spelling_lead_to_the_article():
    found = objects(
        {
            "BRUCK": "a town of Stiria, on the river Muer.",
            "GRATZ": "a town of Steyermark, on the river Muer.",
            "STEYERMARK": "See Styria.",
            "STYRIA": "a duchy of Germany, in the circle of Austria.",
        }
    )
    assert (found["BRUCK", "Stiria"], found["GRATZ", "Steyermark"]) == ("STYRIA", "STYRIA")


def test_a_gulf_is_not_the_town_that_it_is_named_after():
    assert objects({"ANCONA": "a town of Italy, on the gulf of Venice.", "VENICE": "a city of Italy."}) == {}


def test_the_editions_own_article_comes_before_anothers_and_only_it_is_a_container():
    town, duchy = {"BRUCK": "a town of Stiria."}, {"STIRIA": "a duchy of Germany."}
    found = found_in(read("1771", duchy) + read("1810", town | duchy) + read("1823", town))
    by_edition = {key.division.edition: (concept, container) for key, concept, container in found}
    concept, container = by_edition["1810"]
    assert (concept.divisions[0].edition, container) == ("1810", concept.divisions[0])
    assert "1823" not in by_edition, "the two other editions' duchies are different concepts here"
    (only,) = found_in(read("1771", duchy) + read("1823", town))
    assert (only.concept.divisions[0].edition, only.container) == ("1771", None)
