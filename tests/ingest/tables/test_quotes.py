import pytest

from ingest.tables.quotes import Quote, find_quote, take_quote

TEXT = (
    "A genus of plants that grow in the marshes of Lapland. See Botany.\n"
    'It is also a "small" [sic] fish, which the fishers of the Baltic salt. See Botany. They eat it in winter.'
)
SECOND = TEXT.rindex("Botany")


def found(quote, text):
    span = find_quote(Quote.parse(quote.cell), text)
    return span and (text[: span[0]].split()[-2], text[span[0] : span[1]])


@pytest.fixture
def quote():
    return take_quote(TEXT, SECOND, SECOND + len("Botany"))


def test_a_quote_survives_its_cell_with_breaks_brackets_and_quotation_marks():
    start = TEXT.index("fish")
    quote = take_quote(TEXT, start, start + 4)
    assert Quote.parse(quote.cell) == quote
    assert find_quote(quote, TEXT) == (start, start + 4)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("A genus", "LAPPA, in botany, a genus", "Botany"),
        ("Botany. They", "Botauy. They", "Botauy"),
        ("Botany. They eat", "BOTANY. Thcy cat", "BOTANY"),
        (" They eat it in winter.", "", "Botany"),
    ],
)
def test_words_are_followed_through_mending(quote, old, new, words):
    assert found(quote, TEXT.replace(old, new)) == ("salt.", words)


def test_words_that_are_gone_are_not_taken_for_the_same_words_elsewhere(quote):
    assert found(quote, TEXT[: TEXT.index("It is also")]) is None
    assert found(quote, TEXT.replace("salt. See Botany.", "salt.")) is None


def test_other_words_in_the_same_place_are_not_taken_for_them(quote):
    assert found(quote, TEXT.replace("Botany. They", "Ichthyology. They")) is None


def test_typed_words_must_stand_once_and_whole():
    assert find_quote(Quote.parse("Botany"), TEXT) is None
    assert find_quote(Quote.parse("salt. See [[Botany]]"), TEXT) == (SECOND, SECOND + 6)
    assert TEXT[slice(*find_quote(Quote.parse("fish"), TEXT))] == "fish"
    assert find_quote(Quote.parse("Lap"), TEXT) is None


def test_a_quote_takes_in_more_where_its_surroundings_are_repeated():
    formula = "a genus of plants of the class pentandria and the order monogynia. See Botany. " * 2
    text = f"First, {formula}"
    start = text.rindex("order")
    assert find_quote(take_quote(text, start, start + 5), text) == (start, start + 5)
