import pytest

from align.senses.contexts import CONTEXT_RADIUS, context_of, locate
from ingest.tables.usages import Usage


@pytest.mark.parametrize(
    ("lemma", "text", "language", "form"),
    [
        ("паз", "Мох зеленел в пазах брёвен.", "ru", "пазах"),
        ("go", "She went home.", "en", "went"),
        ("sea horse", "Two Sea-horses swam by.", "und", "Sea-horses"),
    ],
)
def test_a_word_is_found_in_any_inflection(lemma, text, language, form):
    assert text[slice(*locate(lemma, text, language))] == form


def test_an_absent_word_is_not_found():
    assert locate("mole", "Nothing digs here.", "en") is None


def test_a_context_is_cut_around_its_word_and_respelt():
    context = context_of("Tür", Usage("Ein Theil davon " * 30 + "die Thür " + "war zu " * 30), "de")
    assert context.text[slice(*context.span)] == "Tür"
    assert "Theil" not in context.text
    assert CONTEXT_RADIUS < len(context.text) <= 2 * CONTEXT_RADIUS + 4
