"""Roman numerals, and the plain numbers of pages and volumes."""

import re
from itertools import pairwise

# Old print also has IIII and CCCC.
_WELL_FORMED = re.compile(r"M?(CD|CM|D?C{0,4})(XL|XC|L?X{0,4})(IV|IX|V?I{0,4})")
_PLAIN = re.compile(r"\d{1,6}")
_DIGITS = {"M": 1000, "D": 500, "C": 100, "L": 50, "X": 10, "V": 5, "I": 1}


def plain_number(label: str | None) -> int | None:
    """Read a page's or a volume's label if it is nothing but a number."""
    return int(label) if label and _PLAIN.fullmatch(label) else None


def roman_value(numeral: str) -> int:
    """Read a Roman numeral in capitals, up to MCMXCIX. Anything else gives 0."""
    if not _WELL_FORMED.fullmatch(numeral):
        return 0
    values = [_DIGITS[digit] for digit in numeral]
    return sum(-value if value < following else value for value, following in pairwise([*values, 0]))
