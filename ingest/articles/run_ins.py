"""Places where a further article may begin inside an entry, each with points for the evidence that it does."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, tee

from rapidfuzz.distance import Prefix
from rapidfuzz.fuzz import ratio

from ingest.articles.coverage import sort_key
from ingest.articles.openings import Opening, opening_at
from ingest.languages import pattern
from ingest.records import Entry
from ingest.text.folding import bare_letters, words
from ingest.text.names import without_regnal_number

WORD = r"[^\W\d_][\w'’-]*+"
SENTENCE_START = re.compile(rf"[\n.!?…)\]»«”\"'’](?:(?<=\n)|(?<!\n) (?:[–—] )?)\*{{0,2}}({WORD})")
IN_CAPITALS_ANYWHERE = re.compile(r" ([A-ZÀ-ÖØ-ÞŒ]{4}[\w'’-]*+)")
NEXT_WORD = re.compile(rf" ({WORD})")
FIRST_WORD = re.compile(r"[^\s,-]*")
NO_HEADWORD = r"(?i:@function_word|@modifier|@article|@sentence_opener|@continues|@part_label|@see|@compare)$"
ENDS_HEADWORD = r"(?:@means|@defines|@relative|@or|@see)$"
INSIDE_HEADWORD = r"(?:@function_word|@article|@particle)$"
LEADS_TO_NAME = r"(?<![\w.])(?:@see|@compare|@before_name) \**$"
ABBREVIATION = re.compile(r"(?<![\w'’])[^\W\d_]{1,2}\. \**$")
LONG_ABBREVIATION = re.compile(r"(?:(?<![\w'’])[^\W\d_]{1,5}\.|[^.]) \**$")
"""A word in lower case begins a sentence only after a full stop that is surely one."""
ENDS_WITH_SENTENCE = re.compile(r"(?:\n|[.!?…]\W{0,2} (?:[–—] )?)\**$")
LEADS_ON = r"(?:[,;(]|(?<![\w'’])(?:@function_word|@modifier|@article|@or|@and|@capital[\w'’-]+)) $"
"""A word in capitals after this is part of the sentence."""
BRACKET = re.compile(r"[(\[][^()\[\]]*[)\]]")
NUMERAL = re.compile(r"C*L?X*(?:I[VX]|V?I*)")
RUNNING_HEAD_LETTERS = 3
END_OF_ALPHABET = "\U0010ffff"
LOOK_BACK = 20
MEMORY = 5000
"""A word counts as named before if it stands within so many characters."""
MAX_PREAMBLE = 100
MIN_DEFINITION_WORDS = 2
REPETITION_PENALTY = 3
MID_SENTENCE_PENALTY = 3
MAX_HEADWORD_WORDS = 4
MIN_LETTERS = 2
SOME_TEXT = re.compile(r"[^\W\d_]{3}")
"""A headword with no word after it is a catchword or a running head."""
SHARED_LETTERS = 2
"""Neighbours in the alphabet mostly share so many first letters."""
MIN_STEM = 6
MIN_STEM_IN_PROSE = 4
"""A word that shares so many first letters with the host is derived from it; fewer suffice if it is not set off."""
PERCENT_MISREAD = 85
"""A word that is so like the host's headword is that headword, misread."""
SINGLED_OUT = ("bold", "smallcaps")
UNSPLITTABLE = ("entry", "quotation", "note", "reference", "person", "place")


@dataclass(frozen=True, slots=True)
class PlacedEntry:
    """An entry with what its neighbours in the file say about its place."""

    entry: Entry
    before: str
    """The headword before this one."""
    after: tuple[str, ...]
    """The next two headwords, or fewer at the end of the work."""
    ends_on_its_page: bool


@dataclass(frozen=True, slots=True)
class RunIn:
    """A word in an entry's text that may be the headword of another article."""

    start: int
    end: int
    headword: str
    points: int
    is_kindred: bool
    """It is derived from the host's headword or named in the text before, as subentries of sound works are."""


@dataclass(frozen=True, slots=True)
class _Window:
    """The stretch of the alphabet in which an article that follows an entry would stand, as sort keys."""

    lowest: str
    own: str
    following: str
    highest: str

    @classmethod
    def around(cls, placed: PlacedEntry) -> "_Window":
        own = _first_word_key(placed.entry.headword)
        after = [sort_key(headword) for headword in placed.after] or [END_OF_ALPHABET]
        return cls(min(own, _first_word_key(placed.before) or own), own, after[0], max(after))

    def points(self, key: str, first_word: str) -> int | None:
        """Give points for a headword's place in the alphabet, or None if it cannot belong here.

        Works file phrases letter by letter or word by word, so either key may fit. They also put neighbours in the
        wrong order now and then, so a near miss still counts.
        """
        shared = max(Prefix.similarity(key, self.own), Prefix.similarity(key, self.following))
        if self.own <= key <= self.following or self.own <= first_word <= self.following:
            return 2 if shared >= SHARED_LETTERS else 1
        if shared > SHARED_LETTERS or (shared == SHARED_LETTERS and self.lowest <= key <= self.highest):
            return 1
        return 0 if shared == SHARED_LETTERS else None


def with_neighbours(entries: Iterable[Entry]) -> Iterator[PlacedEntry]:
    """Place each entry of a stream among its neighbours."""
    own, ahead, further = tee(chain(entries, [None, None]), 3)
    next(ahead), next(further), next(further)
    before = ""
    for entry, following, second in zip(own, ahead, further, strict=False):
        assert entry
        after = tuple(each.headword for each in (following, second) if each)
        is_on_one_page = following and (following.volume, following.page) == (entry.volume, entry.page)
        yield PlacedEntry(entry, before, after, bool(is_on_one_page))
        before = entry.headword


def find_run_ins(placed: PlacedEntry, language: str) -> list[RunIn]:
    """List the words that stand where an article could begin, and would be near this one in the alphabet."""
    entry = placed.entry
    initials = {bare_letters(headword[:1]) for headword in (entry.headword, *placed.after[:1])}
    first, last = min(initials), max(initials) if placed.after else "z"
    starts = chain(SENTENCE_START.finditer(entry.text), IN_CAPITALS_ANYWHERE.finditer(entry.text))
    spans = {word.span(1) for word in starts if first <= _initial(word[1][0]) <= last}
    if not spans:
        return []
    window = _Window.around(placed)
    found: list[RunIn] = []
    for start, end in sorted(spans):
        is_inside_last = found and start < found[-1].end
        if not is_inside_last and (run_in := _run_in(entry, window, start, end, language)):
            found.append(run_in)
    return [run_in for run_in in found if run_in.points > 0]


def differ_only_in_ending(word: str, other: str, language: str) -> bool:
    """Tell whether two sort keys are one word, with or without an ending."""
    shorter, longer = sorted((word, other), key=len)
    return longer.startswith(shorter) and bool(pattern("@inflection?", language).fullmatch(longer, len(shorter)))


def _initial(letter: str) -> str:
    return letter.lower() if letter.isascii() else bare_letters(letter)[:1]


def _run_in(entry: Entry, window: _Window, start: int, word_end: int, language: str) -> RunIn | None:
    text, word = entry.text, entry.text[start:word_end]
    letters = bare_letters(word)
    if window.points(letters, letters) is None or not _may_begin_article(entry, start, word, language):
        return None
    end, opening = _headword_end(text, start, word_end, language)
    headword = text[start:end]
    key, own_word = sort_key(headword), _first_word_key(headword)
    order = window.points(key, own_word)
    if order is None or key == sort_key(entry.headword) or not SOME_TEXT.search(text, end):
        return None
    is_running_head = len(key) <= RUNNING_HEAD_LETTERS and word.isupper() and opening < Opening.FIRM
    if is_running_head or (word.islower() and opening < Opening.PLAIN):
        return None

    is_named_before = word.lower() in text[max(0, start - MEMORY) : start].lower()
    host_word = window.own
    stem = Prefix.similarity(host_word, own_word)
    form = _form_points(entry, start, word)
    is_derived = stem >= min(len(host_word), len(own_word), MIN_STEM if form > 0 else MIN_STEM_IN_PROSE)
    points = order + opening + form
    if _repeats(headword, entry.headword, language):
        points -= REPETITION_PENALTY
    if is_named_before and not word.isupper():
        points -= 1
    if is_named_before and ratio(key, host_word) >= PERCENT_MISREAD:
        points -= 1
    return RunIn(start, end, headword, points, is_named_before or is_derived)


def _may_begin_article(entry: Entry, start: int, word: str, language: str) -> bool:
    """Rule out small words, names inside a sentence or a mark, and whatever precedes the host's own definition."""
    if len(word) < MIN_LETTERS or (pattern(NO_HEADWORD, language).match(word) and not word.isupper()):
        return False
    if NUMERAL.fullmatch(word):
        return False
    lead = _lead(entry, start)
    if pattern(LEADS_TO_NAME, language).search(lead) or pattern(LEADS_ON, language).search(lead):
        return False
    if lead.rfind("(") > lead.rfind(")") and not lead.endswith("\n"):
        return False
    if start < MAX_PREAMBLE:
        definition = BRACKET.sub("", entry.text[:start].removeprefix(entry.headword))
        if len(words(definition)) < MIN_DEFINITION_WORDS:
            return False
    return not any(mark.kind in UNSPLITTABLE and mark.start <= start < mark.end for mark in entry.marks)


def _lead(entry: Entry, start: int) -> str:
    return entry.text[max(0, start - LOOK_BACK) : start]


def _repeats(headword: str, host: str, language: str) -> bool:
    """Tell whether this is the host's headword again, inflected or with a ruler's number."""
    key = sort_key(headword if headword.isupper() else without_regnal_number(headword))
    return any(differ_only_in_ending(key, own, language) for own in (_first_word_key(host), sort_key(host)))


def _headword_end(text: str, start: int, end: int, language: str) -> tuple[int, Opening]:
    """Take in further words until an article's opening follows. Without one, only words in capitals are taken in."""
    in_capitals = end
    alone = opening_at(text, end, language)
    if alone:
        return end, alone
    for _ in range(MAX_HEADWORD_WORDS - 1):
        word = NEXT_WORD.match(text, end)
        if not word or pattern(ENDS_HEADWORD, language).match(word[1]):
            break
        if in_capitals == end and text[start : word.end()].isupper():
            in_capitals = word.end()
        end = word.end()
        if pattern(INSIDE_HEADWORD, language).match(word[1]):
            continue
        opening = opening_at(text, end, language)
        if opening and (in_capitals == end or word[1].istitle()):
            return end, opening
        if opening == Opening.FIRM and not NEXT_WORD.match(text, end):
            return end, Opening.PLAIN
        if opening == Opening.PLAIN and text[end] == "," and not text[start:in_capitals].isupper():
            return end, Opening.NONE
    return in_capitals, Opening.NONE


def _form_points(entry: Entry, start: int, word: str) -> int:
    """Give points for the look of the word, and for what it follows."""
    is_marked = any(
        mark.start == start and (mark.kind == "headword" or mark.value in SINGLED_OUT) for mark in entry.marks
    )
    is_in_capitals = len(word) > MIN_LETTERS and word[:3].isupper()
    look = 2 if is_marked or is_in_capitals else 0
    lead = _lead(entry, start)
    if lead.rstrip("*").endswith("\n"):
        introduces_quotation = lead.endswith(":\n")
        return look - 1 if introduces_quotation else look + 1
    if not ENDS_WITH_SENTENCE.search(lead):
        return look - MID_SENTENCE_PENALTY
    abbreviation = LONG_ABBREVIATION if word.islower() else ABBREVIATION
    return look - bool(abbreviation.search(lead))


def _first_word_key(headword: str) -> str:
    word = FIRST_WORD.match(headword)
    return bare_letters(word[0]) if word else ""
