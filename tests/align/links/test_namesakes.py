"""A world of hard namesakes, written for this test. The linker was not fitted on it."""

import pytest

import kg
from ingest.records import DivisionKey
from tests.encyclopedias import write_edition, write_pages

BACHS = [
    ("Johann Sebastian Bach", 1685, 1750, "Eisenach", "Komponist und Thomaskantor in Leipzig"),
    ("Wilhelm Friedemann Bach", 1710, 1784, "Weimar", "Organist in Dresden und Halle"),
    ("Carl Philipp Emanuel Bach", 1714, 1788, "Weimar", "Komponist und Musikdirektor in Hamburg"),
    ("Johann Christian Bach", 1735, 1782, "Leipzig", "Komponist von Opern in Mailand und London"),
    ("Johann Christoph Friedrich Bach", 1732, 1795, "Leipzig", "Kapellmeister in Bückeburg"),
    ("Johann Christoph Bach (Musiker)", 1642, 1703, "Arnstadt", "Komponist und Organist"),
    ("Johann Christoph Bach (Organist)", 1671, 1721, "Erfurt", "Komponist und Organist"),
    ("Johann Michael Bach (Komponist)", 1648, 1694, "Arnstadt", "Komponist und Organist"),
    ("Johann Ludwig Bach", 1677, 1731, "Thal", "Kapellmeister in Meiningen"),
    ("Heinrich Bach", 1615, 1692, "Wechmar", "Organist in Arnstadt"),
    ("Alexander von Bach", 1813, 1893, "Loosdorf", "österreichischer Jurist und Minister des Innern"),
    ("Thomas Bach", 1953, None, "Würzburg", "Fechter und Sportfunktionär"),
]
PAGES = [
    *(
        (title, f"{title.partition(' (')[0]} (* {born} in {place}{f'; † {died}' if died else ''}) war ein {role}.")
        for title, born, died, place, role in BACHS
    ),
    ("Bach", "Ein Bach ist ein kleines natürliches Fließgewässer."),
    ("Freiburg im Breisgau", "Freiburg im Breisgau ist eine Stadt in Baden an der Dreisam, am Fuß des Schwarzwalds."),
    ("Freiburg im Üechtland", "Freiburg ist eine Stadt in der Schweiz an der Saane, Hauptort des Kantons Freiburg."),
    ("Córdoba (Spanien)", "Córdoba ist eine Stadt in Spanien, in Andalusien am Guadalquivir."),
    ("Córdoba (Argentinien)", "Córdoba ist eine Stadt in Argentinien, gegründet 1573, mit einer alten Universität."),
    ("Boston", "Boston ist die Hauptstadt von Massachusetts und eine Hafenstadt der Vereinigten Staaten."),
    ("Boston (Band)", "Boston ist eine Rockband aus Massachusetts, die 1976 ihr erstes Album herausgab."),
    ("Nazareth (Band)", "Nazareth ist eine schottische Rockband, die 1968 gegründet wurde."),
]
ARTICLES = [
    (
        "Bach",
        "1) Heinrich, Organist, geb. 1615 in Wechmar, gest. 1692 in Arnstadt. "
        "2) Johann Christoph, Organist und Componist, geb. 1642, gest. 1703. "
        "3) Johann Christoph, Organist und Componist, geb. 1671, gest. 1721. "
        "4) Johann Sebastian, Tonsetzer, geb. 21. März 1685 in Eisenach, gest. 28. Juli 1750 als Cantor in Leipzig. "
        "5) Friedemann, Organist in Halle, geb. 1710 in Weimar, † 1784 in Berlin. "
        "6) Karl Philipp Emanuel, Componist, geb. 1714, † 1788 als Musikdirector in Hamburg. "
        "7) Johann Christian, Componist, geb. 1735 in Leipzig, † 1782 in London. "
        "8) Johann Michael, Musiker und Advocat, geb. 1745, gest. 1820. "
        "9) Alexander, Freiherr von, österr. Staatsmann, geb. 1813 in Loosdorf, gest. 1893.",
    ),
    ("Bach", "ein kleines fließendes Gewässer, aus Quellen genährt."),
    ("Boston", "Hauptstadt des Staates Massachusetts, mit vorzüglichem Hafen."),
    ("Cordoba", "Stadt in Spanien, am Guadalquivir, einst Sitz der Chalifen."),
    ("Cordoba", "Stadt in Argentinien, 1573 gegründet, mit Universität."),
    ("Freiburg", "Stadt in der Schweiz, an der Saane, Hauptort des gleichnamigen Cantons."),
    ("Freiburg", "Stadt in Baden, an der Dreisam, mit gothischem Münster."),
    ("Nazareth", "Städtchen in Galiläa, Wohnort der Eltern Jesu."),
]


@pytest.fixture(scope="module")
def link_of(tmp_path_factory):
    folder = tmp_path_factory.mktemp("namesakes")
    edition = write_edition(folder / "Lexikon.xml", 1905, ARTICLES, "de")
    graph = kg.build(edition, folder / "graph", wikipedia=write_pages(folder / "pages.jsonl", PAGES))
    return lambda entry, number=1: graph.notes.link(DivisionKey("Lexikon", entry, number)).link


def reasons(link, sign=1):
    return {evidence.feature for evidence in link.evidence if evidence.weight * sign > 0}


@pytest.mark.parametrize(
    ("number", "title"),
    [
        (1, "Heinrich Bach"),
        (2, "Johann Christoph Bach (Musiker)"),
        (3, "Johann Christoph Bach (Organist)"),
        (4, "Johann Sebastian Bach"),
        (5, "Wilhelm Friedemann Bach"),
        (6, "Carl Philipp Emanuel Bach"),
        (7, "Johann Christian Bach"),
        (9, "Alexander von Bach"),
    ],
)
def test_bearers_of_one_surname_are_told_apart_by_their_dates(link_of, number, title):
    link = link_of("e1", number)
    assert (link.target.title, link.confidence > 0.9) == (title, True)
    assert "dates of life agree" in reasons(link)


def test_a_person_whose_namesake_lived_a_century_earlier_has_no_match(link_of):
    link = link_of("e1", 8)
    assert link.target is None
    assert link.confidence > 0.8


def test_the_common_noun_gets_none_of_the_persons(link_of):
    assert link_of("e2").target.title == "Bach"


@pytest.mark.parametrize(
    ("entry", "title"),
    [
        ("e4", "Córdoba (Spanien)"),
        ("e5", "Córdoba (Argentinien)"),
        ("e6", "Freiburg im Üechtland"),
        ("e7", "Freiburg im Breisgau"),
    ],
)
def test_towns_of_one_name_are_told_apart_by_where_they_lie(link_of, entry, title):
    link = link_of(entry)
    assert link.target.title == title
    assert reasons(link) & {"place or name in common", "words in common", "similar first words"}


def test_a_town_beats_the_band_that_is_named_after_it(link_of):
    shares = {rated.target.title: rated.confidence for rated in link_of("e3").candidates}
    assert shares["Boston"] > 0.9
    assert shares["Boston (Band)"] < 0.02


def test_a_band_that_did_not_yet_exist_is_no_match_even_without_a_rival(link_of):
    link = link_of("e8")
    assert link.target is None
    assert reasons(link, -1) & {"lead has only later years", "born or founded after the edition"}


def test_a_terse_article_finds_the_main_meaning_in_a_crowd_of_namesakes(tmp_path):
    lead = (
        "Die Donau ist mit einer Länge von 2857 Kilometern nach der Wolga der zweitgrößte Fluss in Europa. Sie "
        "entspringt im Schwarzwald, durchfließt zehn Länder und mündet über ein Delta in das Schwarze Meer."
    )
    others = ["Film", "Band", "Album", "Roman", "Schiff", "Zeitschrift", "Familie", "Asteroid", "Rebsorte", "Verlag"]
    pages = [("Donau", lead), *((f"Donau ({kind})", f"Donau ist der Name eines bekannten {kind}s.") for kind in others)]
    edition = write_edition(
        tmp_path / "A.xml", 1854, [("Donau", "der größte Strom Deutschlands, kommt vom Schwarzwalde.")], "de"
    )
    (row,) = kg.build(edition, tmp_path / "graph", wikipedia=write_pages(tmp_path / "p.jsonl", pages)).query("links")
    assert row["title"] == "Donau"
