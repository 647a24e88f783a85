import numpy as np
import pytest

from align.encoders.runtime import load_encoder
from align.encoders.static import load_static

THINGS = ["A vessel with masts and sails.", "An institution that lends money.", "Der Herrscher eines Reiches."]


@pytest.fixture(autouse=True)
def real_models(cache, monkeypatch):
    monkeypatch.setenv("KG_CACHE", str(cache))


@pytest.mark.parametrize("load", [load_static, load_encoder])
def test_a_paraphrase_is_nearest_without_a_word_in_common(load):
    paraphrases = ["boat for the sea", "bank giving loans"]
    assert (load().encode(paraphrases) @ load().encode(THINGS).T).argmax(axis=1).tolist() == [0, 1]


def test_four_in_five_of_websters_senses_find_their_page_among_its_namesakes(shared):
    from benchmarks.encoder import accuracy, ranking_tasks

    task = list(ranking_tasks("webster", among_namesakes=True))
    texts = sorted({text for choice in task for text in (choice.text, *choice.pages)})
    assert accuracy(task, dict(zip(texts, load_static().encode(texts), strict=True))) >= 0.8


def test_single_words_find_their_translations():
    german, english = (
        load_static().encode(["Schiff", "Fluss", "König"]),
        load_static().encode(["ship", "river", "king"]),
    )
    assert (german @ english.T).argmax(axis=1).tolist() == [0, 1, 2]


def test_a_vector_has_the_same_bits_alone_and_in_company():
    together = load_static().encode(THINGS)
    assert together.tobytes() == np.vstack([load_static().encode([text]) for text in THINGS]).tobytes()
    assert np.linalg.norm(together, axis=1) == pytest.approx(1, abs=1e-5)


def test_capitals_and_punctuation_change_nothing():
    assert np.array_equal(*load_static().encode(["ANTWERP, (a city).", "Antwerp a city"]))


def test_what_is_said_first_counts_most():
    filler = " of the" * 10
    ship_first, king_first, ship = load_static().encode([f"ship{filler} king", f"king{filler} ship", "ship"])
    assert ship_first @ ship > king_first @ ship + 0.1


def test_a_text_without_words_is_near_nothing():
    assert not load_static().encode(["", " – "]).any()
    assert load_static().encode([]).shape == (0, 128)


def test_the_two_tiers_have_identities_of_their_own():
    assert load_static().identity != load_encoder().identity
