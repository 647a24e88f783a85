"""An article's elements parted into its headword and its text."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ingest.records import Mark
from ingest.tei.document import Element
from ingest.tei.markup import Setting, Transcript, words_of
from ingest.tei.text import PARAGRAPH, tidy
from ingest.tei.vocabulary import ENTRIES, XML_ID, XML_LANG, child_named, name_of, type_of
from ingest.tei.walk import indexed

_SPELLINGS = ("orth", "term")
_NO_HEADWORDS = ("inflected", "infl", "paradigm", "collocation", "collocations", "compound", "derivative", "scheme")
_FIRST_WORDS = re.compile(r"\W*(?:[^\s,.;:(]+ ?){1,6}")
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


def draft_entry(entry: Element, setting: Setting, language: str) -> Draft:
    spellings = list(_spellings(entry))
    if not spellings:
        return draft_division(entry, setting, language)
    head = spellings[0]
    transcript = Transcript(setting, head if _opens(head, entry) else None)
    transcript.add_content(entry)
    return _draft(entry, head, [name for orth in spellings for name in _names(orth, setting)], transcript, language)


def draft_division(division: Element, setting: Setting, language: str) -> Draft:
    """Also for an entry without a form."""
    head = next((child for child in division if name_of(child.tag) in ("head", "label")), None)
    transcript = Transcript(setting, head)
    transcript.add_content(division)
    names = [*([] if head is None else _names(head, setting)), indexed(division, "head")]
    draft = _draft(division, head, names, transcript, language)
    if (author := indexed(division, "author")) and author not in ("unsigned", "unknown") and not draft.signature:
        return _cut(draft, 0, len(_SIGN_OF_AUTHOR.sub("", draft.text)))._replace(signature=author)
    return draft


def draft_run(blocks: list[Element], head: Element, setting: Setting, language: str) -> Draft:
    """Blocks that follow each other. A label or a head is left out of the text; an opening in bold stays in it."""
    run_in = name_of(head.tag) not in ("label", "head")
    transcript = Transcript(setting, None if run_in else head)
    for block in blocks:
        if block is not head:
            transcript.add(block)
    owner = blocks[1] if head is blocks[0] and len(blocks) > 1 and not head.get(XML_ID) else blocks[0]
    draft = _draft(owner, head, _names(head, setting), transcript, language)
    if run_in and (start := draft.text.find(draft.headword)) >= 0:
        mark = Mark("headword", start, start + len(draft.headword))
        return draft._replace(marks=(mark, *(other for other in draft.marks if other[1:3] != mark[1:3])))
    return draft


def draft_selection(article: Element, head: Element | str, body: list[Element], setting: Setting) -> Draft:
    """What a manifest's XPaths have picked. The headword may be an attribute's value."""
    element = None if isinstance(head, str) else head
    transcript = Transcript(setting, element)
    for block in body:
        transcript.part(PARAGRAPH)
        transcript.add_content(block)
    names = [tidy(head)] if isinstance(head, str) else _names(head, setting)
    return _draft(article, element, names, transcript, "")


def _draft(article: Element, head: Element | None, names: list[str], transcript: Transcript, language: str) -> Draft:
    text, marks = transcript.finish()
    headword, *variants = dict.fromkeys(filter(None, names)) or [_stand_in(article, text, marks)]
    draft = Draft(
        article.get(XML_ID) or article.get("id"),
        headword,
        text,
        marks,
        tuple(variants),
        _language(article if head is None else head, article),
        language,
        transcript.setting.volume,
        transcript.page,
        transcript.signature,
    )
    if transcript.head is not None and text[:1] in ",.:;":
        # What parted the headword from the text.
        return _cut(draft, len(text) - len(text.lstrip(",.:; \n")), len(text))
    return draft


def _cut(draft: Draft, start: int, end: int) -> Draft:
    marks = (
        mark._replace(start=max(mark.start, start) - start, end=min(mark.end, end) - start)
        for mark in draft.marks
        if mark.end > start and mark.start < end
    )
    return draft._replace(text=draft.text[start:end], marks=tuple(marks))


def _spellings(holder: Element) -> Iterator[Element]:
    """The elements that spell an entry's own headword. Those in its senses and etymology are other words."""
    found = False
    for child in holder:
        name = name_of(child.tag)
        if name == "orth" or (name == "term" and name_of(holder.tag) == "form"):
            found = True
            yield child
        elif name == "dictscrap":
            yield from _spellings(child)
        elif name == "form" and not (found and type_of(child) in _NO_HEADWORDS):
            inner = list(_spellings(child))
            if inner or name_of(holder.tag) != "form":
                yield from inner or ([] if found and child_named(child, "pron") is not None else [child])
                found = True


def _opens(head: Element, entry: Element) -> bool:
    """Whether the headword can be taken out without tearing a sentence."""
    while head is not entry:
        parent, previous = head.getparent(), head.getprevious()
        if (before := parent.text if previous is None else previous.tail) and any(map(str.isalpha, before)):
            return False
        head = parent
    return True


def _names(head: Element, setting: Setting) -> list[str]:
    """A headword as printed, then as the editor reads it. Names side by side with nothing between are alternatives."""
    if not len(head):
        return [tidy(head.text or "")]
    inner = head
    while len(inner) == 1 and _has_only_children(inner):
        inner = inner[0]
    if len(inner) > 1 and _has_only_children(inner) and all(name_of(child.tag) == "name" for child in inner):
        return [words_of(child, setting) for child in inner]
    return [words_of(head, setting), words_of(head, setting, edited=True)]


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
    return match[0].strip().replace("\n", " ") if (match := _FIRST_WORDS.match(text)) else ""


def _language(element: Element, article: Element) -> str:
    while element is not None:
        if language := element.get(XML_LANG) or element.get("lang"):
            return str(language)
        element = None if element is article else element.getparent()
    return ""
