"""Where an article on several things is split: by markup, numbers, a run-in headword or an announcement."""

import re
from typing import NamedTuple

from ingest.articles.headwords import Heading
from ingest.articles.numbering import NumberedItem, numbered_runs
from ingest.articles.preambles import PREAMBLE_WINDOW, PUNCTUATION, Preamble, read_preamble
from ingest.languages import pattern
from ingest.records import Entry, Mark
from ingest.statements.facts import is_about_person
from ingest.statements.words import is_a, look_up
from ingest.text.folding import words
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
ITEM_NUMBER = re.compile(r"\W*(?:\d{1,4}|[IVXLC]{1,8}|[a-z])(?:\.?\)|\. )")
BEFORE_VERB = r"\*?,? (?:@subject_opener @subject_words,\*? )?"
ANOTHER_SENSE = rf"{BEFORE_VERB}@also_means\b|\*?, (?:@indefinite|@another|@definite @capital\w+, @indefinite) "
IS_ALSO = rf"{BEFORE_VERB}@also_is\b"
"""This gives another sense of a common noun, but of a person or a place it mostly says one more thing."""
A_PLACE = r"\W*(?:[\w'’-]+ ){0,3}?(?i:@place)\b"
ANOTHER_PLACE = rf"{A_PLACE}[^,.;:]{{0,70}}?\b@capital"
LABELLED = r"\*?,? (?:@grammar,? )?\((?:@subject|@label)\.?\)"
AFTER_RUN_IN_HEAD = (
    r"(?:, ?(?!(?:@relative|@continues|@aside)\b)\w|[:.] \w| [(\[]| [IVX]+\.?,| (?:@or|@and) @capital[\w-]+,)"
)
"""A sentence that merely begins with the headword goes on with a verb instead."""
HEAD_LOOKS = ("bold", "smallcaps")
SUBENTRY = r"\*?,\*? (?:@article|@or|@same_as) |\*?,? @subject_opener \*?@subject_words[,.]|\*?\.\*? @see "
WORDS_BEFORE = rf"{BREAK}\*?((?:@capital[\w'’]*[ -](?:@particle |@definite )*){{0,2}}\*?)$"
WORDS_AFTER = rf"((?:[ -](?:@particle |@definite )*[\w'’]+){{0,2}}?)(?:{SUBENTRY})"
SENTENCE = r"(?i:@function_word|@modifier|@article) |\w['’]|.* (?:@means|@naming|@relative)\b"
"""A phrase around the headword that begins with a small or elided word, or holds a verb, is no head."""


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
        or _by_run_in_headword(entry, own, heading, language)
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
        if _narrow_one_gloss(text, items, heading, language):
            continue
        is_near = items[0].start < 2 * MAX_ANNOUNCEMENT
        leads_to_senses = is_near and pattern(LEADS_TO_SENSES, language).fullmatch(lead.rest.lstrip(" ,."))
        is_announced = leads_to_senses or (is_near and pattern(r"\b@several", language).search(lead.rest))
        if is_announced or sum(_names_a_namesake(text, item, heading, language) for item in items) > len(items) / 2:
            return _parts(items, lead, language)
    return []


def _narrow_one_gloss(text: str, items: list[NumberedItem], heading: Heading, language: str) -> bool:
    """Tell whether all items open with a word by which the lead has explained the headword: `1. free from ...`.

    A noun for places or persons does not count, since namesakes are often each a town or a king.
    """
    openings = {text[item.body : item.body + MAX_PHRASE].partition(" ")[0] for item in items}
    if len(openings) > 1:
        return False
    (word,) = openings
    is_gloss = word.islower() and word != heading.head.lower() and word in words(text[: items[0].start])
    return is_gloss and not is_a("@function_word|@article", word, language) and not look_up(word, language).role


def _names_a_namesake(text: str, item: NumberedItem, heading: Heading, language: str) -> bool:
    """Tell whether an item opens with a forename or the headword, as the bearers of one name do."""
    opening = text[item.body : item.body + ITEM_OPENING]
    first = opening.partition(" ")[0].rstrip(",")
    if first.lower() in (heading.head.lower(), f"{heading.head[:1].lower()}."):
        return True
    return is_forename(first, language) and bool(pattern(r"\b@born |@died ", language).search(opening))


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
        names_it = word in sentence[1].lower() and pattern(r"\b(?:@naming|@also_means|@also_is)\b", language).search(
            sentence[1]
        )
        if names_it or pattern(r"(?i:@secondly)\b", language).match(sentence[1]):
            parts.append(Part(sentence.end(), sentence.end()))
    return parts if len(parts) > 1 else []


def _by_run_in_headword(entry: Entry, text: str, heading: Heading, language: str) -> list[Part]:
    parts, word = [WHOLE], heading.head.lower()
    # Lower-casing must keep every offset, which it would not for this one letter.
    lowered = text.replace("İ", "I").lower()
    set_off = {mark.start for mark in entry.marks if mark.kind == "emphasis" and mark.value in HEAD_LOOKS}
    position = len(word)
    while word and (start := lowered.find(word, position)) > 0:
        position = start + len(word)
        so_far = text[parts[-1].start : min(start, parts[-1].start + PREAMBLE_WINDOW)]
        if _is_run_in_head(text, start, position, start in set_off, language):
            part: Part | None = Part(start, start)
        elif (predicate := _added_predicate(text, start, position, language)) is not None:
            is_same = _is_same_individual(so_far, predicate, entry.headword, heading, language)
            part = None if is_same else Part(start, start)
        else:
            part = _run_in(text, start, position, language)
        is_apart = part and part.start - parts[-1].start > len(word) + MIN_DIVISION
        if part and is_apart and not _is_bare_head(so_far, entry.headword, heading, language):
            parts.append(part)
    return parts


def _is_bare_head(text: str, headword: str, heading: Heading, language: str) -> bool:
    """Tell whether the text is only a head on a line of its own, which belongs to the paragraph below it."""
    return text.endswith("\n") and not read_preamble(text, headword, heading, language).rest.strip(PUNCTUATION)


def _is_run_in_head(text: str, start: int, end: int, is_set_off: bool, language: str) -> bool:
    """Tell whether the headword opens a paragraph as a head: in type of its own, or with a subject label."""
    if text[start - 1] != "\n":
        return False
    if pattern(LABELLED, language).match(text, end):
        return True
    is_in_capitals = end - start > 1 and text[start:end].isupper()
    return (is_set_off or is_in_capitals) and bool(pattern(AFTER_RUN_IN_HEAD, language).match(text, end))


def _opens_sentence(text: str, start: int, language: str) -> bool:
    sentence_end = pattern(rf"(?:{BREAK}|[^\W\d]{{3}}\. )\*?$", language)
    return text[start].isupper() and bool(sentence_end.search(text, max(0, start - MAX_PHRASE), start))


def _added_predicate(text: str, start: int, end: int, language: str) -> str | None:
    """Find what follows `X is also a`, if that opens a sentence here and does not speak of the word itself."""
    is_also = pattern(IS_ALSO, language).match(text, end)
    if not is_also or pattern(ANOTHER_SENSE, language).match(text, end) or not _opens_sentence(text, start, language):
        return None
    return text[is_also.end() : is_also.end() + ITEM_OPENING]


def _is_same_individual(so_far: str, predicate: str, headword: str, heading: Heading, language: str) -> bool:
    """Tell whether the text so far is on a person or a place, and the predicate brings in no other place."""
    if pattern(ANOTHER_PLACE, language).match(predicate):
        return False
    preamble = read_preamble(so_far, headword, heading, language)
    if heading.has_forenames or preamble.forenames or pattern(A_PLACE, language).match(preamble.rest):
        return True
    # An office or a trade is a term of some field, as in "BAILIFF, in Law, an officer".
    return not preamble.subjects and is_about_person(preamble.kept + preamble.rest, language)


def _run_in(text: str, start: int, end: int, language: str) -> Part | None:
    """Find the part that begins with the headword at this place, or with a phrase around it, if one does."""
    reach = max(0, start - MAX_PHRASE)
    if _opens_sentence(text, start, language):
        if pattern(ANOTHER_SENSE, language).match(text, end):
            return Part(start, start)
        namesake = pattern(r"(?:, | \()(@capital\w+)[^.]{0,120}?\b@born", language).match(text, end)
        if namesake and is_forename(namesake[1], language) and text[start - 2 : start] != ". ":
            return Part(start, start)
    before = pattern(WORDS_BEFORE, language).search(text, reach, start)
    after = pattern(WORDS_AFTER, language).match(text, end) if before else None
    if not (before and after and text[before.start(1)].isupper()):
        return None
    phrase = text[before.start(1) : after.end(1)].replace("*", "")
    if pattern(SENTENCE, language).match(phrase):
        return None
    return Part(before.start(1), before.start(1), phrase if before[1] or after[1] else "")
