import pytest

from benchmarks.spelling import accuracies, harm, modern_words, read_pairs
from ingest.text.spelling import modernise, name_key, variants


@pytest.mark.parametrize(
    ("language", "old", "new"),
    [
        ("de", "Daß ein Theil der Cultur ſey,\nexiſtirt.", "Dass ein Teil der Kultur sei,\nexistiert."),
        ("de", "Aegypten, Oesterreich, THIERGATTUNG, uͤber", "Ägypten, Österreich, TIERGATTUNG, über"),
        ("de", "Kenntniß, Schluß, grosse Strasse", "Kenntnis, Schluss, große Straße"),
        ("de-1901", "Centralkörper", "Zentralkörper"),
        ("en", "the antient publick Encyclopædia ſhews", "the ancient public Encyclopaedia shows"),
        ("fr", "les enfans étoient au tems du Roy", "les enfants étaient au temps du Roy"),
        ("la", "Theſis cultura", "Thesis cultura"),
    ],
)
def test_old_text_is_modernised(language, old, new):
    assert modernise(old, language) == new


def test_modern_words_and_names_stay():
    text = "Goethe, Theater, Mathematik, Poesie, aktuell, Michael, Maß, Gefäß, Masse, Saiten, Yorkshire, CERN"
    assert modernise(text, "de") == text


@pytest.mark.parametrize(
    ("language", "names"),
    [
        ("de", ["Aegypten", "Ägypten", "ÄGYPTEN", "A\u0308gypten"]),
        ("de", ["Cultur", "Kultur"]),
        ("de", ["Neuyork", "Neu-York", "neu york"]),
        ("de", ["Cäsar", "Caesar", "Cæſar"]),
        ("de", ["Accord", "Akkord"]),
        ("en", ["MUSICK", "music"]),
        ("en", ["Æther", "ether"]),
        ("und", ["Boötes", "BOOTES"]),
    ],
)
def test_spellings_of_a_name_share_a_key(language, names):
    assert len({name_key(name, language) for name in names}) == 1


def test_numerals_keep_keys_apart():
    names = ["Otto I.", "Otto II.", "Otto III.", "Otto X.", "Otto XX.", "Otto 1", "Otto 11"]
    assert len({name_key(name, "de") for name in names}) == len(names)


def test_variants_lead_with_the_modern_form_and_offer_more_for_names():
    assert variants("Cultur", "de")[0] == "Kultur"
    assert "Kallinikos" in variants("Callinicus", "de")
    assert variants("Baum", "de") == ()


def test_real_old_words_gain_and_real_modern_words_are_spared(shared):
    unchanged, _, modernised, _ = accuracies(read_pairs("dev"))
    assert modernised > unchanged + 0.3
    assert harm(modern_words("de"), "de")[0] < 0.002
