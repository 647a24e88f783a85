"""Whether a break that is marked as lying inside a word does so, when white space beside it says otherwise."""

import re

from ingest.tei.document import Element
from ingest.tei.elements import name_of
from ingest.tei.lexicons import frequency
from ingest.tei.text import BLANK, LAYOUT, RunningText

_RARE_HALF, _RARE_WHOLE = 1e-7, 1e-11
"""These frequencies stand in for those of words that the lexicons lack."""
_ODDS_AGAINST_BLANK = 100
"""To overrule a blank that was typed beside a page break, one word must be this much likelier than two."""
_LONGEST_WORD = 40
_LAST_WORD = re.compile(r"\w*$")
_FIRST_WORD = re.compile(r"(\s*)(\w*)")


def parts_two_words(text: RunningText, element: Element) -> bool:
    """Judge a milestone with `break="no"` at the end of a text. Some projects put that on every page break."""
    before = text.pieces[-1][-_LONGEST_WORD:] if text.pieces else ""
    space, right = _FIRST_WORD.findall(_text_after(element))[0]
    is_typed = text.gap == BLANK or (space and "\n" not in space)
    ends_line = name_of(element.tag) == "lb"
    is_indented = (text.gap == LAYOUT or space) and not ends_line
    if not (before and (is_typed or is_indented)) or text.gap > BLANK or before[-1] in "-‐⸗¬":
        return False
    left = _LAST_WORD.findall(before)[0]
    if not (left and right) or (left[-1].islower() and not right[0].islower()):
        return True
    whole = frequency(left + right)
    halves = (frequency(left) or _RARE_HALF) * (frequency(right) or _RARE_HALF)
    if is_typed and not ends_line:
        return whole < _ODDS_AGAINST_BLANK * halves
    return (whole or _RARE_WHOLE) < halves


def _text_after(element: Element) -> str:
    following = element.getnext()
    tail = element.tail or ""
    return tail if tail.strip() or following is None else tail + next(following.itertext(), following.tail or "")
