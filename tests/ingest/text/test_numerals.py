import pytest

from ingest.text.numerals import roman_value


@pytest.mark.parametrize(
    ("numeral", "value"), [("IV", 4), ("IIII", 4), ("XIV", 14), ("MDCCLXXI", 1771), ("VX", 0), ("iv", 0), ("", 0)]
)
def test_only_well_formed_numerals_have_a_value(numeral, value):
    assert roman_value(numeral) == value
