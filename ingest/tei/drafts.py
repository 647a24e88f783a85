"""An article's elements parted into its headword and its text."""

import re
from typing import NamedTuple

from ingest.records import Mark
from ingest.tei.context import FileContext
from ingest.tei.document import Element
from ingest.tei.markup import add, add_content, finish, words_of
from ingest.tei.text import PARAGRAPH, tidy
from ingest.tei.transcript import Transcript
from ingest.tei.vocabulary import ENTRIES, XML_ID, first_words, indexed, language_on, name_of, spellings_of, text_before

AFTER_HEADWORD = ",.:; \n"
"""What parts a headword from its text."""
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
    """As declared on the headword or the article."""
    outer_language: str
    """As declared on what surrounds the article."""
    volume: str | None
    page: str | None
    signature: str | None


def draft_entry(entry: Element, context: FileContext, language: str) -> Draft:
    spellings = spellings_of(entry)
    if not spellings:
        return draft_division(entry, context, language)
    head = spellings[0]
    out = Transcript(context, head if _opens(head, entry) else None)
    add_content(out, entry)
    return _draft(entry, head, [name for orth in spellings for name in _names(orth, context)], out, language)


def draft_division(division: Element, context: FileContext, language: str) -> Draft:
    """Also for an entry without a form."""
    head = next((child for child in division if name_of(child.tag) in ("head", "label")), None)
    out = Transcript(context, head)
    add_content(out, division)
    if head is None:
        head = _opening_label(division)
    names = [*([] if head is None else _names(head, context)), indexed(division, "head")]
    draft = _draft(division, head, names, out, language)
    if head is not None:
        draft = _with_run_in(draft, within=0)
    if (author := indexed(division, "author")) and author not in ("unsigned", "unknown") and not draft.signature:
        return _cut(draft, 0, len(_SIGN_OF_AUTHOR.sub("", draft.text)))._replace(signature=author)
    return draft


def draft_run(blocks: list[Element], head: Element, context: FileContext, language: str) -> Draft:
    """Blocks that follow each other. A label or a head is left out of the text; an opening in bold stays in it."""
    is_run_in = name_of(head.tag) not in ("label", "head")
    out = Transcript(context, None if is_run_in else head)
    for block in blocks:
        if block is not head:
            add(out, block)
    owner = blocks[1] if head is blocks[0] and len(blocks) > 1 and not head.get(XML_ID) else blocks[0]
    draft = _draft(owner, head, _names(head, context), out, language)
    # A star or a dagger may stand before it.
    return _with_run_in(draft, within=4) if is_run_in else draft


def draft_selection(article: Element, head: Element | str, body: list[Element], context: FileContext) -> Draft:
    """What a manifest's XPaths have picked. The headword may be an attribute's value."""
    element = None if isinstance(head, str) else head
    out = Transcript(context, element)
    for block in body:
        out.part(PARAGRAPH)
        add_content(out, block)
    return _draft(article, element, [tidy(head)] if isinstance(head, str) else _names(head, context), out, "")


def _draft(article: Element, head: Element | None, names: list[str], out: Transcript, language: str) -> Draft:
    text, marks = finish(out)
    headword, *variants = dict.fromkeys(filter(None, names)) or [_stand_in(article, text, marks)]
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
        out.signature,
    )
    if out.head is not None and text and text[0] in AFTER_HEADWORD:
        return _cut(draft, len(text) - len(text.lstrip(AFTER_HEADWORD)), len(text))
    return draft


def _opening_label(element: Element) -> Element | None:
    while (element := first_words(element)) is not None:
        if name_of(element.tag) in ("label", "term"):
            break
    return element


def _with_run_in(draft: Draft, within: int) -> Draft:
    """Mark the headword, if it opens the text."""
    start = draft.text.find(draft.headword, 0, within + len(draft.headword))
    if start < 0 or not draft.headword or draft.text[start + len(draft.headword) :][:1].isalnum():
        return draft
    mark = Mark("headword", start, start + len(draft.headword))
    others = [other for other in draft.marks if other[:3] not in (mark[:3], ("emphasis", *mark[1:3]))]
    return draft._replace(marks=tuple(sorted([mark, *others], key=lambda mark: (mark.start, -mark.end))))


def _cut(draft: Draft, start: int, end: int) -> Draft:
    marks = (
        Mark(kind, max(first, start) - start, min(last, end) - start, value)
        for kind, first, last, value in draft.marks
        if min(last, end) > max(first, start) or start <= first == last <= end
    )
    return draft._replace(text=draft.text[start:end], marks=tuple(marks))


def _opens(head: Element, entry: Element) -> bool:
    """Whether the headword can be taken out without tearing a sentence."""
    while head is not entry:
        if (before := text_before(head).strip()) and any(map(str.isalpha, before)):
            return False
        head = head.getparent()
    return True


def _names(head: Element, context: FileContext) -> list[str]:
    """A headword as printed, then as the editor reads it. Names side by side with nothing between are alternatives."""
    if not len(head):
        return [words_of(head, context)]
    inner = head
    while len(inner) == 1 and _has_only_children(inner):
        inner = inner[0]
    if len(inner) > 1 and _has_only_children(inner) and all(name_of(child.tag) == "name" for child in inner):
        return [words_of(child, context) for child in inner]
    return [words_of(head, context), words_of(head, context, edited=True)]


def _has_only_children(element: Element) -> bool:
    return not "".join([element.text or "", *(child.tail or "" for child in element)]).strip()


def _stand_in(article: Element, text: str, marks: tuple[Mark, ...]) -> str:
    """The headword of an article that has no element for one. Empty if the article is."""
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
    while element is not None:
        if language := language_on(element):
            return language
        element = None if element is article else element.getparent()
    return ""
