"""Where an article on several things is split: by markup, numbers, a run-in headword or an announcement."""

import re
from typing import NamedTuple

from ingest.articles.headwords import Heading
from ingest.articles.numbering import NumberedItem, numbered_runs
from ingest.articles.preambles import Preamble, read_preamble
from ingest.languages import pattern
from ingest.records import Entry, Mark
from ingest.text.names import is_forename

MAX_ANNOUNCEMENT = 250
"""An article must say within this many characters that it treats several things."""
MIN_OWN_INTRODUCTION = 200
"""An introduction of this length, or on a family, before the first number, is a division of its own."""
ITEM_OPENING = 120
MAX_PHRASE = 40
MIN_DIVISION = 10
LEADS_TO_SENSES = r"(?:[^.;:]{0,60}\b(?:@means|@naming)(?: \w+){0,4}?)?\W*$"
BREAK = r"(?:\n|[.!?] ?[–—\x96] ?)"
ITEM_NUMBER = re.compile(r"\W*(?:\d{1,2}|[IVX]{1,4}|[a-z])(?:\.?\)|\. )")
ANOTHER_SENSE = (
    r"\*?,? (?:@subject_opener @subject_words,\*? )?@also_means\b"
    r"|\*?, (?:@indefinite|@definite @capital\w+, @indefinite) "
)
SUBENTRY = r"\*?,\*? (?:@article|@or|@same_as) |\*?,? @subject_opener \*?@subject_words[,.]|\*?\.\*? @see "
WORDS_BEFORE = rf"{BREAK}\*?((?:@capital[\w'’]*[ -](?:@particle |@definite )*){{0,2}}\*?)$"
WORDS_AFTER = rf"((?:[ -](?:@particle |@definite )*[\w'’]+){{0,2}}?)(?:{SUBENTRY})"


class Part(NamedTuple):
    """A stretch of an entry that becomes a division. It ends where the next begins."""

    start: int
    body: int
    """Its own text begins here, after any number."""
    headword: str = ""
    """This is empty unless the part has a headword of its own."""
    shared: Preamble | None = None
    """This stands before the first number, and so holds for all parts."""


WHOLE = Part(0, 0)


def divide(entry: Entry, heading: Heading, language: str) -> list[Part]:
    """Split an entry into its parts. The first starts at 0, so together they hold all its text."""
    nested = _outermost([mark for mark in entry.marks if mark.kind == "entry"], entry.text)
    own = entry.text[: nested[0].start] if nested else entry.text
    parts = (
        _by_markup(entry, own, heading, language)
        or _by_numbers(own, entry.headword, heading, language)
        or _by_announcement(own, heading, language)
        or _by_run_in_headword(own, heading, language)
    )
    subentries = [Part(mark.start, mark.start, mark.value) for mark in nested]
    if nested and len(read_preamble(own, entry.headword, heading, language).rest.split()) < 2:
        return [subentries[0]._replace(start=0), *subentries[1:]]
    return parts + subentries


def _outermost(marks: list[Mark], text: str) -> list[Mark]:
    kept: list[Mark] = []
    for mark in sorted(marks, key=lambda mark: (mark.start, -mark.end)):
        if text[mark.start : mark.end].strip() and (not kept or mark.start >= kept[-1].end):
            kept.append(mark)
    return kept


def _by_markup(entry: Entry, own: str, heading: Heading, language: str) -> list[Part]:
    senses = [mark for mark in entry.marks if mark.kind == "sense" and mark.start < len(own)]
    while len(outer := _outermost(senses, own)) == 1:
        senses.remove(outer[0])
    if not outer:
        return []
    items = []
    for sense in outer:
        number = ITEM_NUMBER.match(own, sense.start, sense.end)
        items.append(NumberedItem(sense.start, number.end() if number else sense.start, 0))
    return _parts(items, read_preamble(own[: items[0].start], entry.headword, heading, language), language)


def _by_numbers(text: str, headword: str, heading: Heading, language: str) -> list[Part]:
    for items in numbered_runs(text, language):
        lead = read_preamble(text[: items[0].start], headword, heading, language)
        is_near = items[0].start < 2 * MAX_ANNOUNCEMENT
        leads_to_senses = is_near and pattern(LEADS_TO_SENSES, language).fullmatch(lead.rest.lstrip(" ,."))
        is_announced = leads_to_senses or (is_near and pattern(r"\b@several", language).search(lead.rest))
        if is_announced or sum(_names_a_namesake(text, item, heading, language) for item in items) > len(items) / 2:
            return _parts(items, lead, language)
    return []


def _names_a_namesake(text: str, item: NumberedItem, heading: Heading, language: str) -> bool:
    """Tell whether an item opens with a forename or the headword, as the bearers of one name do."""
    words = text[item.body : item.body + ITEM_OPENING]
    first = words.partition(" ")[0].rstrip(",")
    if first.lower() in (heading.head.lower(), f"{heading.head[:1].lower()}."):
        return True
    return is_forename(first, language) and bool(pattern(r"\b@born |@died ", language).search(words))


def _parts(items: list[NumberedItem], lead: Preamble, language: str) -> list[Part]:
    parts = [Part(item.start, item.body, shared=lead) for item in items]
    has_subject = len(lead.rest) > MIN_OWN_INTRODUCTION or pattern(r"\b@family\b", language).search(lead.rest)
    if has_subject and not pattern(r"\b@several", language).search(lead.rest):
        return [WHOLE, *parts]
    return [parts[0]._replace(start=0), *parts[1:]]


def _by_announcement(text: str, heading: Heading, language: str) -> list[Part]:
    """Split an article that says `The word has two meanings.` at each sentence that names the word anew."""
    announced = pattern(r"@several_meanings[^.:]{0,30}[.:] ", language).search(text, 0, MAX_ANNOUNCEMENT)
    if not announced:
        return []
    parts, word = [Part(0, announced.end())], heading.head.lower()
    for sentence in pattern(rf"(?:{BREAK}|[.;] )(?=([^.;\n]{{20,80}}))", language).finditer(text, announced.end()):
        names_it = word in sentence[1].lower() and pattern(r"\b(?:@naming|@also_means)\b", language).search(sentence[1])
        if names_it or pattern(r"(?i:@secondly)\b", language).match(sentence[1]):
            parts.append(Part(sentence.end(), sentence.end()))
    return parts if len(parts) > 1 else []


def _by_run_in_headword(text: str, heading: Heading, language: str) -> list[Part]:
    parts, word = [WHOLE], heading.head.lower()
    # Lower-casing must keep every offset, which it would not for this one letter.
    lowered = text.replace("İ", "I").lower()
    position = len(word)
    while word and (start := lowered.find(word, position)) > 0:
        position = start + len(word)
        part = _run_in(text, start, position, language)
        if part and part.start - parts[-1].start > len(word) + MIN_DIVISION:
            parts.append(part)
    return parts


def _run_in(text: str, start: int, end: int, language: str) -> Part | None:
    """Find the part that begins with the headword at this place, or with a phrase around it, if one does."""
    reach = max(0, start - MAX_PHRASE)
    if text[start].isupper() and pattern(rf"(?:{BREAK}|[^\W\d]{{3}}\. )\*?$", language).search(text, reach, start):
        if pattern(ANOTHER_SENSE, language).match(text, end):
            return Part(start, start)
        namesake = pattern(r"(?:, | \()(@capital\w+)[^.]{0,120}?\b@born", language).match(text, end)
        if namesake and is_forename(namesake[1], language) and text[start - 2 : start] != ". ":
            return Part(start, start)
    before = pattern(WORDS_BEFORE, language).search(text, reach, start)
    after = pattern(WORDS_AFTER, language).match(text, end)
    if not (before and after and text[before.start(1)].isupper()):
        return None
    phrase = text[before.start(1) : after.end(1)].replace("*", "")
    if pattern(r"(?i:@function_word|@modifier|@article) |.* (?:@means|@relative)\b", language).match(phrase):
        return None
    return Part(before.start(1), before.start(1), phrase if before[1] or after[1] else "")
