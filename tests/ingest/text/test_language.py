import pytest

from ingest.text.language import detect_language


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Ein Thier, das im Waſſer lebt und die Sonne ſcheut.", "de"),
        ("Est genus lapidis quod in India nascitur.", "la"),
        ("Kala elää vedessä ja hengittää kiduksilla.", "fi"),
        ("s. Löwe", "und"),
        ("1834, 12", "und"),
        ("", "und"),
    ],
)
def test_a_language_is_named_only_where_the_text_shows_it(text, language):
    assert detect_language(text) == language
