import pytest

from ingest.wikipedia import wikitext
from ingest.wikipedia.leads import MAX_LEAD, aliases_of, clean_lead, lists_namesakes


@pytest.mark.parametrize(
    ("title", "lead", "is_list"),
    [
        ("Twirl", "TWIRL may refer to:", True),
        ("Twirl", "A TWIRL is a quick turn. TWIRL may also refer to: a sweet", True),
        ("Twirl (disambiguation)", "", True),
        ("Twirling", "Twirling is an old English surname. Bearers include", True),
        ("Zwirbel", "Zwirbel ist der Familienname folgender Personen:", True),
        ("Zwirbel", "Zwirbel bezeichnet: ein Gerät", True),
        ("Zwirbel", "Zwirbel bezeichnet ein Gerät: eine Spindel.", False),
        ("Twirl", "Twirl usually refers to a quick turn", False),
        ("Surname", "A surname is the part of a name that a family shares.", False),
    ],
)
def test_a_list_of_namesakes_is_told_by_its_wording(title, lead, is_list):
    assert lists_namesakes(title, lead) is is_list


@pytest.mark.parametrize(
    ("title", "lead", "aliases"),
    [
        ("Zwirbel", "Der Zwirbel (auch Drehholz) ist ein Gerät, das auch Kinder nutzen.", ("Drehholz",)),
        ("Twirl", "A TWIRL or WHIRL is a turn, says the BBC. It is called PIROUETTE too.", ("Pirouette", "Whirl")),
        ("Ann Twirl", "Ann Twirl OBE (born in Ohio, USA) was a dancer for UNESCO.", ()),
    ],
)
def test_a_lead_gives_its_subjects_other_names(title, lead, aliases):
    assert aliases_of(title, lead, ()) == aliases


def test_a_lead_loses_its_hatnotes_and_is_cut_between_words():
    lead = clean_lead("Dieser Artikel behandelt das Gerät. Zur Malerin siehe Ottilie.\nDer Zwirbel " + "dreht " * 999)
    assert lead.startswith("Der Zwirbel dreht") and lead.endswith("dreht") and len(lead) <= MAX_LEAD


@pytest.mark.parametrize(
    ("markup", "lead"),
    [
        ("Ann ({{IPA|an}}; {{birth date|1771|5|3|df=y}}{{snd}}1832) sang.", "Ann (1771 5 3 – 1832) sang."),
        ("Der Ort ({{laS|Quendalia}}) liegt&nbsp;tief.<ref name=a/>", "Der Ort (Quendalia) liegt tief."),
        ("{{Use dmy dates|date=May}}\n{| class=x\n| {{a}}\n|}\n[[Star Trek: Voyager|It]] ran.", "It ran."),
        ("Es [http://example.org lief]. {{offen", "Es lief."),
    ],
)
def test_wikitext_keeps_dates_and_names_from_templates_and_nothing_else(markup, lead):
    assert wikitext.lead(markup)[0] == lead
