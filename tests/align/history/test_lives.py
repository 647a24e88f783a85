"""A life is dated by its birth and death, or else by what its opening names."""

import pytest

from align.history.lives import century_of_life, date_by_mention


@pytest.mark.parametrize(
    ("born", "died", "century"),
    [(1690, 1750, 18), (1660, 1740, 17), (1690, None, 18), (None, 1705, 17), (-384, -322, -4), (-20, 20, 1)],
)
def test_a_life_falls_where_its_middle_does(born, died, century):
    assert century_of_life(born, died) == century


@pytest.mark.parametrize(
    ("text", "language", "century", "words"),
    [
        ("a poet of the 16th century, read until 1750.", "en", 16, "16th century"),
        ("a grammarian of the second century before Christ.", "en", -2, "second century before Christ"),
        ("a painter, flourished about 408 years before Christ.", "en", -5, "408 years before Christ"),
        ("an admiral. He sailed in 1699, fought in 1702, and retired in 1720.", "en", 18, "in 1702"),
        ("Dichterin des dreizehnten Jahrhunderts.", "de", 13, "dreizehnten Jahrhunderts"),
        ("Redner im 4. Jahrh. v. Chr.", "de", -4, "4. Jahrh. v. Chr."),
        ("trouvère du xiiie siècle.", "fr", 13, "xiiie siècle"),
        ("pape de 642 à 649.", "fr", 7, "de 642"),
    ],
)
def test_an_undated_life_takes_the_time_that_its_text_names(text, language, century, words):
    dating = date_by_mention(text, "N", language)
    assert dating.century == century
    assert dating.quote.endswith(words)


@pytest.mark.parametrize(
    "text",
    [
        "a Greek author. The best edition is that of Leyden, in 1700.",
        "a consul, in the year of Rome 650.",
        "a general, who took the city in the year 356.",
        "a courtier, who had a pension of 1200 livres.",
        "a monk, praised in 1100 and again in 1650.",
    ],
)
def test_a_year_that_may_not_be_the_lifes_dates_nothing(text):
    assert date_by_mention(text, "N", "en") is None
