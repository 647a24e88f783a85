"""Which paragraphs begin an article, in a work that shows its headwords only by their type."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from ingest.languages import pattern
from ingest.tei.dialects import WEAK_STYLES, Dialect, is_quotation, opening_of
from ingest.tei.document import Element
from ingest.tei.elements import flat_text, name_of
from ingest.tei.headings import order_key
from ingest.tei.vocabulary import LANGUAGES, WORDS
from ingest.tei.walk import Walk

_NEXT_HEADWORDS = 3
_NAME = re.compile(r"\s*[^\W\d][\w'’-]*+(?:\s+[^\W\d][\w'’-]*+){0,4}?(?:[,.]|(?=\s*$|\s+[a-z]\w*\.?\s+[A-Z]\w+\.\s*$))")
_POINTER = rf"(?i:@see|{'|'.join(WORDS['pointers'])})\s(?!@no_article\b)"
_TITLE = rf"\s*(?:(?:@rank|@saint|{'|'.join(WORDS['titles'])})\.?\s+)+"
_LONGEST_STUB = 120


class Headword(NamedTuple):
    key: str
    is_numbered: bool


class StyledHeadwords:
    """Follows a work's place in the alphabet, which tells a headword from other words in the same type."""

    def __init__(self, dialect: Dialect) -> None:
        self._dialect = dialect
        self._last = Headword("", is_numbered=False)

    def headword_of(self, name: str, block: Element, walk: Walk) -> Element | None:
        """Find the headword with which this block begins an article, if it does."""
        dialect, head = opening_of(name, block, walk.context) or (None, None)
        if dialect is None or (dialect.block, dialect.opening) != (self._dialect.block, self._dialect.opening):
            head = self._irregular_headword(name, block, walk)
        elif not self._is_headword(dialect, head, block, walk):
            head = None
        if head is not None:
            self._last = Headword(order_key(flat_text(head)), bool(dialect and dialect.numbered))
        return head

    def _is_headword(self, dialect: Dialect, head: Element, block: Element, walk: Walk) -> bool:
        if dialect.numbered and not self._dialect.numbered:
            # This is a homograph with its number, unless it is an item in the last article.
            key = order_key(flat_text(head))
            if key == self._last.key:
                return self._last.is_numbered
            return self._last.key < key and all(key < after for after in islice(self._next_keys(block, walk), 1))
        if dialect.opening not in WEAK_STYLES:
            return True
        if is_quotation(head, block):
            return False
        is_defined = _matches(r"\W*@article\s", head.tail or "") and _has_comma(head)
        return is_defined or self._is_in_order(flat_text(head), block, walk)

    def _irregular_headword(self, name: str, block: Element, walk: Walk) -> Element | None:
        """Find a headword that follows a title, or that is in plain type before a pointer or an italic definition."""
        opening = block.text or ""
        if name not in ("p", "ab", "item") or self._dialect.opening not in WORDS["styles"] or not opening.strip():
            return None
        styled = block[0] if len(block) and walk.context.style_of(block[0]) == self._dialect.opening else None
        words = "" if styled is None else flat_text(styled)
        if words[:1].isupper() and _has_comma(styled) and _matches(f"{_TITLE}$", opening):
            is_new = order_key(words) not in self._last.key
            return styled if is_new and self._is_in_order(words, block, walk) else None
        if not (plain := _plain_headword(opening)):
            return None
        rest = flat_text(block).removeprefix(" ".join(plain.split())).lstrip(" ,.")
        is_stub = len(rest) <= _LONGEST_STUB and _matches(_POINTER, rest)
        is_reversed = opening.strip() == plain.strip() and _matches(r"(?=[a-z])@article\s", words)
        if (is_stub or is_reversed) and self._is_in_order(plain, block, walk):
            return _wrap_opening(block, plain)
        return None

    def _is_in_order(self, headword: str, block: Element, walk: Walk) -> bool:
        """Tell whether a word's first letter fits here. Old works keep no stricter order than that."""
        last, letter = self._last.key[:1], order_key(headword)[:1]
        if letter == last or not last:
            return True
        coming = [key[:1] for key in islice(self._next_keys(block, walk), _NEXT_HEADWORDS)]
        later = [each for each in coming if each >= last]
        if coming and not later:
            # The alphabet begins anew, as in a supplement.
            return letter <= coming[0] or letter > last
        return letter in coming[:1] or (last < letter and all(letter <= each for each in later))

    def _next_keys(self, block: Element, walk: Walk) -> Iterator[str]:
        for following in walk.blocks_after(block):
            dialect, head = opening_of(name_of(following.tag), following, walk.context) or (None, None)
            if dialect == self._dialect and not (dialect.opening in WEAK_STYLES and is_quotation(head, following)):
                yield order_key(flat_text(head))


def _matches(template: str, text: str) -> bool:
    """Match the beginning of a text in any language, since the work's is not known yet."""
    return any(pattern(template, language).match(text) for language in LANGUAGES)


def _has_comma(head: Element) -> bool:
    return flat_text(head).endswith(",") or (head.tail or "").lstrip().startswith(",")


def _plain_headword(opening: str) -> str:
    """Take the few capitalised words that open a paragraph, up to a comma or a change of type."""
    found = _NAME.match(opening)
    if not found or not found[0].lstrip()[0].isupper() or not found[0].split()[-1][0].isupper():
        return ""
    return "" if _matches(r"\s*(?i:@function_word|@modifier)\W*$", found[0]) else found[0]


def _wrap_opening(block: Element, words: str) -> Element:
    head = block.makeelement("seg")
    head.text, head.tail, block.text = words, block.text.removeprefix(words), None
    block.insert(0, head)
    return head
