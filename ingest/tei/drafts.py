"""An article's elements parted into its headword and its text."""

import re
from typing import NamedTuple

from ingest.records import Mark
from ingest.tei.apparatus import add_separate_headword
from ingest.tei.context import FileContext
from ingest.tei.dialects import SERIAL_NUMBER
from ingest.tei.document import Element
from ingest.tei.elements import LEFT_OUT, XML_ID, is_blank, language_on, loose_text, name_of, text_before
from ingest.tei.markup import add, add_content, add_record, finish, words_of
from ingest.tei.registers import names_of, punctuate
from ingest.tei.sources import Source
from ingest.tei.text import PARAGRAPH, tidy
from ingest.tei.transcript import Transcript, outer_first
from ingest.tei.vocabulary import ENTRIES, WORDS, index_value, kind_of_spelling, opening_child, spellings_of

_PUNCTUATION = ",.:; \n"
_MAX_SIGNS_BEFORE = 12
"""A star, a dagger or a title may stand before a run-in headword."""
_FIRST_WORDS = re.compile(r"(?:[^\s,.;:(]+ ?){1,6}")
_SIGN_OF_AUTHOR = re.compile(r"\s\([^\W\d]{1,2}\)$")


class Draft(NamedTuple):
    """An entry whose id and language have yet to be set against the rest of its edition."""

    id: str | None
    headword: str
    text: str
    marks: tuple[Mark, ...]
    variants: tuple[str, ...]
    own_language: str
    outer_language: str
    """The own language is declared on the headword or the article, and the outer one on what surrounds them."""
    volume: str | None
    page: str | None
    is_page_confirmed: bool
    signature: str | None
    addresses: tuple[str, ...]
    """These are the URIs and the file name by which references may name it."""
    xml_id: str | None = None
    source: Source | None = None
    path: str = ""
    """This XPath finds its first element in that file."""


def draft_entry(entry: Element, context: FileContext, language: str) -> Draft:
    spellings = spellings_of(entry)
    if not spellings:
        return draft_division(entry, context, language)
    if len(spellings) > 1:
        spellings = _without_editorial_forms(spellings)
    head = spellings[0]
    out = Transcript(context, head if _opens_entry(head, entry) else None)
    add_content(out, entry)
    return _draft(entry, head, [name for orth in spellings for name in _names(orth, context)], out, language)


def draft_division(division: Element, context: FileContext, language: str) -> Draft:
    """Draft an article from a division, or from an entry that has no form."""
    head = next((child for child in division if name_of(child.tag) in ("head", "label")), None)
    out = Transcript(context, head)
    if head is None:
        head = _opening_label(division)
    names = [*([] if head is None else _names(head, context)), index_value(division, "head")]
    out.headword = names[0]
    add_content(out, division)
    draft = _draft(division, head, names, out, language)
    if head is not None:
        draft = _with_run_in(draft, within=0)
    if (author := index_value(division, "author")) and author not in ("unsigned", "unknown") and not draft.signature:
        return _cut(draft, 0, len(_SIGN_OF_AUTHOR.sub("", draft.text)))._replace(signature=author)
    return draft


def draft_run(blocks: list[Element], head: Element, context: FileContext, language: str) -> Draft:
    """Draft an article from blocks in a row. A label or a head is left out of the text; an opening in bold stays."""
    is_run_in = name_of(head.tag) not in ("label", "head")
    out = Transcript(context, None if is_run_in else head)
    for block in blocks:
        if block is head:
            add_separate_headword(out, head)
        else:
            add(out, block)
    owner = blocks[1] if head is blocks[0] and len(blocks) > 1 and not head.get(XML_ID) else blocks[0]
    draft = _draft(owner, head, _names(head, context), out, language)
    if not is_run_in:
        return draft
    if (number := SERIAL_NUMBER.match(draft.text)) and draft.text.startswith(draft.headword, number.end()):
        draft = _cut(draft, number.end(), len(draft.text))
    return _with_run_in(draft, within=_MAX_SIGNS_BEFORE)


def draft_record(record: Element, context: FileContext, language: str) -> Draft:
    names = names_of(record)
    for name in names:
        punctuate(name)
    out = Transcript(context)
    add_record(out, record)
    return _draft(record, next(iter(names), None), [words_of(name, context) for name in names], out, language)


def draft_selection(article: Element, head: Element | str, body: list[Element], context: FileContext) -> Draft:
    """Draft an article from what a manifest's XPaths have picked. The headword may be an attribute's value."""
    element = None if isinstance(head, str) else head
    out = Transcript(context, element)
    for block in body:
        out.add_gap(PARAGRAPH)
        add_content(out, block)
    return _draft(article, element, [tidy(head)] if isinstance(head, str) else _names(head, context), out, "")


def _draft(article: Element, head: Element | None, names: list[str], out: Transcript, language: str) -> Draft:
    text, marks = finish(out)
    out.context.pages.end_article()
    headword, *variants = dict.fromkeys(filter(None, names)) or [_fallback_headword(article, text, marks)]
    draft = Draft(
        article.get(XML_ID) or article.get("id"),
        headword,
        text,
        marks,
        tuple(variant for variant in variants if not variant.startswith("-")) if variants else (),
        _language(article if head is None else head, article),
        language,
        out.volume,
        out.page,
        out.is_page_confirmed,
        out.signature,
        tuple(out.addresses),
        article.get(XML_ID),
    )
    if out.head is not None and text and text[0] in _PUNCTUATION:
        return _cut(draft, len(text) - len(text.lstrip(_PUNCTUATION)), len(text))
    return draft


def _without_editorial_forms(spellings: list[Element]) -> list[Element]:
    """Take the forms under which an editor has filed an entry out of its names and its text, unless it has no other."""
    editorial = [each for each in spellings if kind_of_spelling(each) in WORDS["editorial_forms"]]
    if len(editorial) == len(spellings):
        return spellings
    for spelling in editorial:
        spelling.tag = LEFT_OUT
    return [each for each in spellings if each not in editorial]


def _opening_label(element: Element) -> Element | None:
    child = opening_child(element)
    return child if child is None or name_of(child.tag) in ("label", "term") else _opening_label(child)


def _with_run_in(draft: Draft, within: int) -> Draft:
    """Mark the headword, if it opens the text."""
    start = draft.text.find(draft.headword, 0, within + len(draft.headword))
    end = start + len(draft.headword)
    if start < 0 or not draft.headword or draft.text[end : end + 1].isalnum():
        return draft
    others = [m for m in draft.marks if m.kind not in ("headword", "emphasis") or (m.start, m.end) != (start, end)]
    return draft._replace(marks=outer_first([Mark("headword", start, end), *others]))


def _cut(draft: Draft, start: int, end: int) -> Draft:
    marks = (
        Mark(kind, max(first, start) - start, min(last, end) - start, value)
        for kind, first, last, value in draft.marks
        if min(last, end) > max(first, start) or start <= first == last <= end
    )
    return draft._replace(text=draft.text[start:end], marks=tuple(marks))


def _opens_entry(head: Element, entry: Element) -> bool:
    """Tell whether the headword can be taken out without tearing a sentence."""
    while head is not entry:
        if any(map(str.isalpha, text_before(head))):
            return False
        head = head.getparent()
    return True


def _names(head: Element, context: FileContext) -> list[str]:
    """List a headword as printed, then as the editor reads it. Names that stand side by side are alternatives."""
    if not len(head):
        return [words_of(head, context)]
    inner = head
    while len(inner) == 1 and is_blank(loose_text(inner)):
        inner = inner[0]
    if len(inner) > 1 and is_blank(loose_text(inner)) and all(name_of(child.tag) == "name" for child in inner):
        return [words_of(child, context) for child in inner]
    return [words_of(head, context), words_of(head, context, edited=True)]


def _fallback_headword(article: Element, text: str, marks: tuple[Mark, ...]) -> str:
    """Find a headword for an article that has no element for one. An empty article gets an empty one."""
    for mark in marks:
        if mark.kind == "headword" or (mark.kind == "emphasis" and mark.start == 0):
            return text[mark.start : mark.end].replace("\n", " ")
        if mark.kind == "entry" and mark.value and mark.start == 0:
            return mark.value
    label = "" if name_of(article.tag) in ENTRIES else article.get("n", "")
    if key := tidy(article.get("key") or (label if label[:1].isalpha() else "")):
        return key
    return match[0].strip() if (match := _FIRST_WORDS.search(text)) else ""


def _language(element: Element, article: Element) -> str:
    """Find the innermost language that is declared on a headword or around it, up to its article."""
    while not (language := language_on(element)) and element is not article:
        if (element := element.getparent()) is None:
            break
    return language
