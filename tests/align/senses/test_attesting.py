import pytest

from align.history.attesting import attest
from align.records import Quotation, Sense
from tests.align.works import article, edition, key

EDITIONS = [edition(name, "de") for name in ("1809", "1834", "1907")]
RODENT = "kleines Nagetier, das Korn frisst. Die Katze jagt die Maus in der Scheune. Mäuse nagen gern an Käse und Korn."
GNAWING = ["Der Kater fraß die kleine Maus.", "Eine Maus nagte am Käse."]
CLICKING = [
    "Der Computer erkennt die Maus und die Tastatur nicht.",
    "Ein Klick der Maus öffnet die Datei am Computer.",
    "Mit Maus und Tastatur bedient man die Software.",
    "Der Treiber der Maus läuft auf jedem Computer.",
]


def used(texts, source):
    """`source` is an edition, or the year of a table's row."""
    year, edition = (int(source), source) if isinstance(source, str) else (source, None)
    return [Quotation(text, year, 0.0, f"row {number}", edition) for number, text in enumerate(texts)]


@pytest.fixture
def attested(model, encoder, monkeypatch):
    monkeypatch.setattr("align.history.attesting.load_model", lambda: model)
    monkeypatch.setattr("align.history.attesting.encoder_on_all_cores", lambda name: encoder)

    def senses(usages, statuses=(("1834", "old"),), denied_in=(), **understood):
        sense = Sense("de", "Maus", "Nagetier", (key("1834/maus"),), statuses, denied_in=denied_in)
        articles = [article("1834/maus", RODENT, "de", **understood)]
        return attest(articles, EDITIONS, [sense], {("de", "Maus"): usages})

    return senses


def test_usages_attest_the_sense_that_they_fit(attested):
    (sense,) = attested(used(GNAWING, "1907"), (("1834", "old"), ("1907", "unattested")))
    assert {quotation.text for quotation in sense.quotations} == set(GNAWING)
    assert all(0.6 <= quotation.confidence <= 1 for quotation in sense.quotations)
    assert sense.statuses == (("1834", "old"), ("1907", "old"))


@pytest.mark.parametrize(("source", "earlier"), [("1809", (("1809", "old"),)), (1750, ())])
def test_an_earlier_usage_makes_a_novel_sense_old(attested, source, earlier):
    (sense,) = attested(used(GNAWING, source), (("1834", "novel"),))
    assert sense.statuses == (*earlier, ("1834", "old"))


def test_no_usage_attests_a_sense_in_an_edition_for_which_a_person_denies_it(attested):
    (sense,) = attested(used(GNAWING, "1907"), (("1834", "old"), ("1907", "unattested")), denied_in=("1907",))
    assert (dict(sense.statuses)["1907"], sense.quotations) == ("unattested", ())


def test_several_usages_far_from_all_senses_found_one(attested):
    _, founded = attested(used(GNAWING + CLICKING, "1907"))
    assert (founded.divisions, founded.statuses) == ((), (("1907", "novel"),))
    assert {quotation.text for quotation in founded.quotations} == set(CLICKING)
    assert founded.gloss.strip("“” …") in founded.quotations[0].text


def test_a_founded_sense_is_on_offer_in_later_periods_whatever_the_order(attested):
    _, founded = attested(used(["Am Computer klickt man mit der Maus."], "1907") + used(CLICKING, "1834"))
    assert [edition for edition, _ in founded.statuses] == ["1834", "1907"]


@pytest.mark.parametrize("usages", [used(CLICKING[:2], "1907"), used(CLICKING, None), used(CLICKING[:1] * 4, "1907")])
def test_few_undated_or_repeated_usages_found_nothing(attested, usages):
    (sense,) = attested(usages)
    assert sense.quotations == ()


def test_nothing_is_founded_beside_an_article_that_only_points_elsewhere(attested):
    assert len(attested(used(CLICKING, "1907"), see=("Nager",))) == 1
