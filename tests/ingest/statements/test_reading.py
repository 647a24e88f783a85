import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ingest.articles import understand
from ingest.records import Edition, Entry


def articles(text, language, headword="Xanten"):
    return understand([Entry("e", headword, text)], Edition("work", "Work", language))


def read(text, language, headword="Xanten"):
    """Give the main division's statements as `property=value`."""
    statements = articles(text, language, headword)[0].divisions[0].statements
    return {f"{statement.property}={statement.value}" for statement in statements}


def values(property, text, language, headword="Xanten"):
    stated = (statement.partition("=") for statement in read(text, language, headword))
    return {value for name, _, value in stated if name == property}


@pytest.mark.parametrize(
    ("text", "language", "expected"),
    [
        (
            "a town of Germany, in the duchy of Cleves, and capital of a district of the same name, with a castle."
            " It is seated on the river Rhine, 12 miles from Wesel, and has 3,100 inhabitants.",
            "en",
            "type=town;located_in=Germany;located_in=Cleves;capital_of=Xanten;on_water=Rhine;population=3100",
        ),
        (
            "in Ancient Geography, a river of Lycia, which rises in Mount Taurus and falls into the Lycian sea.",
            "en",
            "field=Ancient Geography;type=river;located_in=Lycia;flows_into=Lycian sea",
        ),
        (
            "a county of Wales, bounded on the north by Radnor, and on the south by the Severn.",
            "en",
            "type=county;located_in=Wales",
        ),
        (
            "Xanten, Stadt im preuß. Regbez. Düsseldorf, Kreis Mörs, an der Lippe und der Bahnlinie Duisburg-Kleve,"
            " hat einen Dom, ein Amtsgericht und (1900) 12,345 meist kath. Einw.",
            "de",
            "type=Stadt;located_in=Düsseldorf;located_in=Mörs;on_water=Lippe;population=12345",
        ),
        (
            "Xanten, Kreisstadt im preuß. Reg.-Bez. Kassel, am Main, (1905) 4210 E., Amtsgericht.",
            "de",
            "type=Kreisstadt;located_in=Kassel;on_water=Main;population=4210",
        ),
        (
            "Xanten, Hauptstadt des franz. Depart. Gers, am rechten Ufer der Garonne, mit 9000 Einwohnern.",
            "de",
            "capital_of=Gers;on_water=Garonne;population=9000",
        ),
        (
            "Xanten, rechter Nebenfluß der Donau in Bayern, 120 km lang.",
            "de",
            "type=Nebenfluß;flows_into=Donau;located_in=Bayern",
        ),
        (
            "[ksan], ch.-l. de c. (Doubs), arr. de Baume, sur l'Ognon, affl. de la Saône ; 1.250 h. (Xantenois).",
            "fr",
            "type=ch.-l.;located_in=Doubs;located_in=Baume;on_water=Ognon;population=1250",
        ),
        (
            "v. d'Italie, près de la Brenta ; 8.000 h. Port sur l'Adriatique.",
            "fr",
            "type=v.;located_in=Italie;on_water=Adriatique;population=8000",
        ),
    ],
)
def test_a_place_gets_its_type_location_and_inhabitants(text, language, expected):
    assert read(text, language) == {"kind=place", *expected.split(";")}


@pytest.mark.parametrize(
    ("text", "language", "expected"),
    [
        (
            "Peter, a noted painter and engraver, was born at Delft in Holland, in 1601, and was a disciple of Rubens."
            " He died at the Hague in 1660.",
            "en",
            "gender=male;type=painter;type=engraver;born=1601;born_in=Delft;pupil_of=Rubens;died=1660;died_in=Hague",
        ),
        (
            "daughter of Edward II. king of England, by Isabel, and wife of David Bruce.",
            "en",
            "gender=female;child_of=Edward II.;child_of=Isabel;spouse_of=David Bruce",
        ),
        (
            "Xanten, Karl, Maler, geb. 3. Mai 1801 in Ulm, gest. 9. Jan. 1870 daselbst, Schüler von Cornelius.",
            "de",
            "gender=male;type=Maler;born=1801;born_in=Ulm;died=1870;died_in=Ulm;pupil_of=Cornelius",
        ),
        (
            "Xanten, Otto's Gemahlin, Tochter des Königs Rudolph II. von Burgund, wurde 931 zu Orbe geboren.",
            "de",
            "gender=female;spouse_of=Otto;child_of=Rudolph II.;born=931;born_in=Orbe",
        ),
        (
            "(Louise), célèbre cantatrice française, née à La Rochelle. Elle chanta à Vienne (1790-1851).",
            "fr",
            "gender=female;type=cantatrice;born_in=La Rochelle;born=1790;died=1851",
        ),
        (
            "(Paul), chimiste français (1750-1820). — Son frère Louis, médecin, né à Lyon (1760-1830).",
            "fr",
            "gender=male;type=chimiste;born=1750;died=1820",
        ),
    ],
)
def test_a_person_gets_callings_life_and_relatives(text, language, expected):
    assert read(text, language) == {"kind=person", *expected.split(";")}


@pytest.mark.parametrize(
    "ending",
    [
        "His friend Mr Pope died in 1744.",
        "He wrote against Collins, who died in 1729.",
        "His wife died in 1750.",
        "She died in 1750.",
        "Xanthus, John, a French poet, was born in 1710. He died in 1770.",
    ],
)
def test_the_death_of_somebody_else_is_not_the_subjects(ending):
    text = f"William, bishop of Gloucester, was born in 1698. He was bred to the law. {ending}"
    assert values("died", text, "en") == set()
    assert values("born", text, "en") == {"1698"}


def test_the_main_verb_returns_to_the_subject_after_a_relative_clause():
    assert values("born", "a poet, whose father was a miller, was born in 1701.", "en") == {"1701"}


def test_a_genitive_before_its_noun_gives_both_parents():
    text = "Xanten, ein Heros. Er war des Anchises und der Venus Sohn."
    assert values("child_of", text, "de") == {
        "Anchises",
        "Venus",
    }


def test_a_place_in_the_genitive_loses_its_ending_and_millions_are_counted():
    stated = read("Xanten, eine Provinz Spaniens, hat 2½ Millionen Einwohner.", "de")
    assert stated == {"kind=place", "type=Provinz", "located_in=Spanien", "population=2500000"}


def test_a_relatives_title_is_not_the_subjects():
    stated = read("in fabulous history, daughter of Priam, king of Troy.", "en")
    assert stated == {"kind=figure", "gender=female", "child_of=Priam", "field=fabulous history"}


def test_a_run_in_article_lends_no_coordinates():
    text = "a town of Italy, in Tuscany. Xanto, a town of Spain. E. Long. 2. 10. N. Lat. 41. 0."
    assert read(text, "en") == {"kind=place", "type=town", "located_in=Italy", "located_in=Tuscany"}


def test_each_sense_has_its_own_statements():
    text = "Xanten, 1) Stadt in Preußen, 4000 Einw. – 2) Dorf in Baden, 300 Einw."
    divisions = articles(text, "de")[0].divisions
    assert [(one.stated("located_in"), one.stated("population")) for one in divisions] == [
        ("Preußen", 4000),
        ("Baden", 300),
    ]


@pytest.mark.parametrize(
    ("text", "language", "kind"),
    [
        ("a celebrated Greek philosopher, who taught at Athens.", "en", "person"),
        ("an officer who has the care of the king's forests.", "en", None),
        ("among the Romans, a priest who kept the sacred fire.", "en", None),
        ("a little river, or small current of water.", "en", None),
        ("the goddess of youth.", "en", "figure"),
        ("son of Neptune, and king of the Bebryces.", "en", "figure"),
        ("Xanten heißt der Vorsteher eines Klosters.", "de", None),
        ("Xanten (Mythologie), eine Tochter des Pelias.", "de", "figure"),
        ("personnage d'une comédie de Molière.", "fr", "figure"),
        ("roi de Macédoine, fils d'Amyntas.", "fr", "person"),
    ],
)
def test_individuals_are_told_from_figures_offices_and_common_nouns(text, language, kind):
    assert values("kind", text, language) == ({kind} - {None})


@pytest.mark.parametrize(
    ("text", "language", "longitude", "latitude"),
    [
        ("a town of Flanders. E. Long. 4. 30. N. Lat. 51. 15.", "en", 4.5, 51.25),
        ("a town of Peru, in W. Long. 77° 30', and S. Lat. 12° 6'.", "en", -77.5, -12.1),
        ("a town of Brasil. E. Long. o. 30. S. Lat. 12.", "en", 0.5, -12.0),
        ("an island of Asia, in 10° 30' south latitude and 120° east longitude.", "en", 120.0, -10.5),
        ("(Géog.) ville du Pérou. Long. 306. 45. lat. mérid. 13. 30.", "fr", 306.75, -13.5),
        ("ville de France. Long. selon M. Cassini, 22d30′36″. latit. 47d15′.", "fr", 22.51, 47.25),
        ("Xanten, Stadt in Chile, unter 33° 30' südl. Br. und 70° 45' westl. L.", "de", -70.75, -33.5),
        ("a country of Asia, between 20° and 30° N. Lat. It is 300 miles long and 120 broad.", "en", None, None),
    ],
)
def test_coordinates_are_read_as_printed(text, language, longitude, latitude):
    division = articles(text, language)[0].divisions[0]
    assert (division.stated("longitude"), division.stated("latitude")) == (longitude, latitude)


@pytest.mark.parametrize(
    ("text", "language", "meridian"),
    [
        ("a town of Canada. W. Long. 70. 0. from Greenwich. N. Lat. 46. 50.", "en", "Greenwich"),
        ("a town of Kent, 20 miles east from London. E. Long. 0. 30. N. Lat. 51. 20.", "en", None),
        ("a town of Kent. E. Long. 0. 30. N. Lat. 51. 20. It is 20 miles east from London.", "en", None),
        ("Xanten, Stadt in Polen, unter 52° nördl. Br. und 38° 40' östl. L. von Ferro.", "de", "Ferro"),
        ("ville de Perse. Long. 50d. à l'orient de Paris ; lat. 32. 25.", "fr", "Paris"),
    ],
)
def test_a_meridian_is_stated_only_where_it_is_named(text, language, meridian):
    assert values("meridian", text, language) == ({meridian} - {None})


@pytest.mark.parametrize(
    ("text", "language", "expected"),
    [
        ("in Botany, a genus of plants belonging to the pentandria class.", "en", {"field=Botany", "broader=plants"}),
        ("a small vessel used by the Dutch.", "en", {"broader=vessel"}),
        ("a name given to certain salts. See Chemistry Index.", "en", set()),
        ("Xanten (Musik), eine Art Tanz.", "de", {"field=Musik", "broader=Tanz"}),
        ("s. m. (Marine) espèce de bateau plat.", "fr", {"field=Marine", "broader=bateau"}),
    ],
)
def test_a_thing_gets_its_field_and_broader_term(text, language, expected):
    assert read(text, language) == expected


def test_a_passage_is_found_in_the_printed_text_despite_italics():
    (article,) = articles("*Xanten*, in *Geography*, a town of *Lower Saxony*, on the *Elbe*.", "en")
    quotes = {one.property: article.text[one.start : one.end] for one in article.divisions[0].statements}
    assert quotes["located_in"] == "a town of *Lower Saxony"
    assert quotes["on_water"] == "on the *Elbe"
    assert quotes["field"] == "Geography"


PIECES = (
    *(
        " ",
        ", ",
        ". ",
        "(",
        ")",
        "*",
        "\n",
        " — ",
        "a ",
        "town ",
        "of ",
        "Ulm",
        "son ",
        "and ",
        "born ",
        "died ",
        "he ",
    ),
    *("1700", "-", "1760", "Long. ", "N. Lat. ", "5°", "Stadt ", "geb. ", "† ", "Tochter", "née ", "d'", "v. ", "in "),
    "he ",
)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join), st.sampled_from(["en", "de", "fr", "la"]))
def test_every_passage_lies_within_its_division(text, language):
    for article in articles(text, language):
        for division in article.divisions:
            assert all(division.start <= one.start < one.end <= division.end for one in division.statements)


@pytest.mark.parametrize("piece", ["he died ", "Long. ", "in Ulm ", ". — A town", "and son of A ", "(1700-1760) "])
@pytest.mark.parametrize("opening", ["a poet, born in 1700. ", "a town "])
def test_time_grows_only_with_the_length_of_the_text(opening, piece):
    read(opening + piece, "en")
    started = time.process_time()
    read(opening + piece * 5000, "en")
    assert time.process_time() - started < 5
