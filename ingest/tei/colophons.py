"""The printer's lines after a volume's last article, which encoders leave inside it or beside it."""

import re

from ingest.tei.document import Element
from ingest.tei.elements import LEFT_OUT, flat_text, is_blank, name_of
from ingest.tei.vocabulary import MILESTONES, WORDS, type_of

_LONGEST = 200
_MOST_BLOCKS = 4
_FORMULA = re.compile(WORDS["colophon"], re.IGNORECASE)
_SET_APART = re.compile(r"(?i)#c\b|cent(er|re)|#right|#small")
_RULE = re.compile(r"(?i)\b(hr|rule|ornament|separator)")


def set_colophon_aside(blocks: list[Element]) -> list[Element]:
    """Retag and return the blocks that close the book and not this article, whose first paragraph always stays."""
    printed = [block for block in blocks if name_of(block.tag) not in MILESTONES]
    body = [block for block in printed if name_of(block.tag) not in ("head", "label", "form")]
    found: list[Element] = []
    for count, block in enumerate(reversed(body[1:][-_MOST_BLOCKS:]), 1):
        if not is_blank(block.tail) or len(flat_text(block)) > _LONGEST:
            break
        if _opens_colophon(block):
            found = body[-count:]
    for block in found:
        block.tag = LEFT_OUT
    if not found and body and name_of(body[-1].tag) in ("div", "sense", "def"):
        return set_colophon_aside(list(body[-1]))
    return found


def _opens_colophon(block: Element) -> bool:
    name = name_of(block.tag)
    if name == "trailer" or type_of(block) in ("colophon", "imprint", "imprimatur"):
        return True
    if name not in ("p", "ab", "closer", "byline"):
        return False
    before = block.getprevious()
    while before is not None and name_of(before.tag) in ("lb", "pb", "cb", "fw"):
        before = before.getprevious()
    if _FORMULA.match(flat_text(block)):
        # After a colon it is an item in a list of somebody's works.
        return before is None or not flat_text(before).endswith(":")
    follows_rule = before is not None and name_of(before.tag) == "milestone" and _RULE.search(_attributes(before))
    return bool(follows_rule and _SET_APART.search(_attributes(block)))


def _attributes(element: Element) -> str:
    return " ".join(element.values())
