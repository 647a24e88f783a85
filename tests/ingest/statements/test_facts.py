import pytest

from ingest.statements.facts import read_facts


@pytest.mark.parametrize(
    ("text", "language", "born", "died"),
    [
        ("Dichter, geb. 10. Nov. 1759 in Marbach, gest. 9. Mai 1805 in Weimar.", "de", 1759, 1805),
        ("Maler, † 1832.", "de", None, 1832),
        ("wurde im Jahre 1751 zu Erfurt geboren.", "de", 1751, None),
        ("röm. Redner, geb. 106, ermordet 7. Dez. 43 v. Chr.", "de", -106, -43),
        ("Kaiser, geb. 63 v. Chr., gest. 14 n. Chr.", "de", -63, 14),
        ("Publizist, 1779–1829.", "de", 1779, 1829),
        ("Heinrich Bach (* 16. September 1615 in Wechmar; † 1692) war ein Organist.", "de", 1615, 1692),
        ("Jan Roth, ab 1782 von Roth (* 1749 in Ulm; † 1832), war ein Testpilot.", "de", 1749, 1832),
        ("der achte Bischof von Toul, wurde um das J. 383 geboren.", "de", 383, None),
        ("Anne Lake (4 May 1655 – 27 January 1731) was a poet.", "en", 1655, 1731),
        ("Cato (95 BC – April 46 BC) was a senator.", "en", -95, -46),
        ("a painter, was born at Delft in the year 1596. His father died in 1620.", "en", 1596, None),
        ("poet, born 1950", "en", 1950, None),
        ("peintre, né à Paris en 1619, mort en 1690.", "fr", 1619, 1690),
        ("Pictor (* 1600, † 1650)", "la", 1600, 1650),
        ("nennt Kant (1724-1804) das Gesetz.", "de", None, None),
        ("ein Gesetz, das Wundt (geb. 1832) fand.", "de", None, None),
        ("Bischof von Mainz (1200–1230)", "de", None, None),
        ("Maler, geb. in Ulm, studierte 1820 in Rom.", "de", None, None),
        ("a town where Dante died in 1321.", "en", None, None),
    ],
)
def test_life_dates_are_the_subjects_own(text, language, born, died):
    facts = read_facts(text, language)
    assert (facts.born, facts.died) == (born, died)


def test_a_death_at_the_end_of_a_long_life_is_found():
    text = "Maler, geb. 1700. " + "Er malte viel. " * 60 + "Sein Vater starb 1730. Er starb 1770 in Rom."
    assert read_facts(text, "de").died == 1770


def test_counts_and_measures_are_not_years():
    text = "Stadt, 1200 Einw., 135,245 ha, 1500 m hoch, 480 v. Chr. erbaut, im J. 955 und 1648 zerstört, 300 Webstühle."
    assert read_facts(text, "de").years == (-480, 955, 1648)


@pytest.mark.parametrize(
    ("text", "language", "gender"),
    [
        ("Schauspielerin, geb. 1803.", "de", "female"),
        ("des Königs Minos Tochter, lebte in Kreta.", "de", "female"),
        ("Sohn der Königin Hekuba.", "de", "male"),
        ("geb. 1803 in Wien.", "de", None),
        ("Stadt, von der Kaiserin Helena erbaut.", "de", None),
        ("one of the best poets, born in 1700. She wrote odes.", "en", "female"),
        ("Caroline, his sister, an astronomer, born in 1750.", "en", "female"),
        ("a very learned writer, born in 1700.", "en", None),
        ("a town of Kent, where the king kept his court in 1400.", "en", None),
    ],
)
def test_gender_is_given_only_where_the_wording_shows_it(text, language, gender):
    assert read_facts(text, language).gender == gender


def test_places_and_names_are_told_apart():
    german = read_facts("Tochter des Pelias, lebte in Iolkos in Verbindung mit Johann Heinrich.", "de")
    assert (german.places, german.names) == (("Iolkos",), ("Pelias", "Johann Heinrich"))
    english = read_facts("in Geography, a town of Spain, near Toledo, built by Julius Caesar.", "en")
    assert (english.places, english.names) == (("Spain", "Toledo"), ("Julius Caesar",))
