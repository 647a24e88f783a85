"""Finding the references in an entry, and telling them from citations of books."""

import re
from collections.abc import Iterable, Iterator

from ingest.articles.references.labels import Label, label_at, natural_order, place_in_treatises, read_labels
from ingest.languages import pattern
from ingest.records import Entry, Reference
from ingest.text.folding import bare_letters
from ingest.text.names import is_forename

IF_FOUND = ""
"""This target marks a label that may as well be part of a citation. It stays only if the edition has the article."""
POINTER = (
    r"(?<![\w'’-])(?:(?P<there>@see_there)(?= ?(?:[.,;:)\[\]\n]|$)| @and )"
    r"|(?:(?P<compare>@compare)|@see|(?P<under>@treated_under))(?:\.? |(?<=\.))|(?P<misread>@misread_see) "
    r"|(?P<index>@index)(?![\w-]))"
)
LOOK_BACK = 60
MAX_INITIALS = 2
OPENS_CLAUSE = r"(?:^|[.,;:!?)\]–—] ?|[(\[\n])$"
OPENS_SENTENCE = r"(?:(?<!\b@capital)[.)] |\), |[(\[\n])$"
CLOSED = r" ?(?:[.,;:()\[\]\n–—]|$)| (?:@and|@after_label|@relative)\b"
ENDS_THERE = r"(?:,? &c)?\.? ?(?:[)\]\n–—]|$|@see |@compare )"
CITES_BOOK = (
    r"[,:]? ?(?:[»„“\"]|\(?\[?\d{3,4}|\d++(?!\))|[IVXLivxl]+[.,]? \d|@citing)|, @capital\. "
    r"|\. (?:@capital[\w.]*+,? ){0,2}\d{4}|\. \d++(?![.)])"
)
"""Matches what follows an author or a title: a quoted title, a year, a page, or a place of printing and a year."""
ABBREVIATED = r"\.,? (?!@see |@compare )(?:(?!@capital{3})[^\W\d]+\. |(?!@capital)\w|[IVX]+\b)"
SURNAME = r"\. @capital(?:\.|[\w-]+,)"
OF_A_TITLE = r"['’]s |(?<!\w)(?!@particle )@function_word | @article_word$"
WORD_BEFORE = r"(?<![\w'’-])(?P<label>[^\W\d_][\w'’-]++)[»«\"“”*]?(?: \([^()]*\))?[.,;:]? ?[(\[]?$"
TREATISE_BEFORE = r"(?<!\w)@treatise $"


def find_references(entry: Entry, pointed: Iterable[str], language: str) -> tuple[Reference, ...]:
    """Find an entry's references, marked up or not, and add the labels that its stubs have `pointed` to.

    A target is still only what the markup claims, or `IF_FOUND`.
    """
    pointed = {bare_letters(label): label for label in pointed}
    references = list(_marked(entry, language))
    taken = {place for reference in references if reference.span for place in range(*reference.span)}
    for label, is_sure in _in_prose(entry, language):
        if taken.isdisjoint(places := range(label.start, label.end)):
            taken.update(places)
            is_sure = is_sure or bare_letters(natural_order(label.text, language)) in pointed
            references.append(_reference(label, None if is_sure else IF_FOUND))
    for reference in references if pointed else ():
        pointed.pop(bare_letters(natural_order(reference.label, language)), None)
    references += [Reference(label, span=_span_of(label, entry.text)) for label in pointed.values()]
    return tuple(sorted(references, key=lambda reference: reference.span or (0, 0)))


def _reference(label: Label, target: str | None) -> Reference:
    return Reference(label.text, target, (label.start, label.end), label.within)


def _span_of(label: str, text: str) -> tuple[int, int] | None:
    """Find a stub's label, which stands near its end."""
    start = text.lower().rfind(label.lower())
    return (start, start + len(label)) if start >= 0 and start + len(label) <= len(text) else None


def _marked(entry: Entry, language: str) -> Iterator[Reference]:
    reached = 0
    for mark in entry.marks:
        if mark.kind != "reference" or mark.start < reached:
            continue
        label: Label | None = label_at(entry.text, mark.start, mark.end, language)
        if pattern(r"\W*@see_there\W*", language).fullmatch(entry.text, mark.start, mark.end):
            label = _word_before(entry.text, mark.start, language)
        if label and label.text:
            reached = mark.end
            yield _reference(label, mark.value or None)


def _in_prose(entry: Entry, language: str) -> Iterator[tuple[Label, bool]]:
    """Yield each label that the wording points to, and whether it surely names an article."""
    text = entry.text
    small_capitals = {mark.start for mark in entry.marks if mark.value == "smallcaps"}
    reached = 0
    for pointer in pattern(POINTER, language).finditer(text):
        if pointer.start() < reached:
            continue
        if pointer["there"]:
            yield from _pointing_back(pointer, language)
        elif pointer["index"]:
            yield from _bare_index(pointer, language)
        elif _points(pointer, small_capitals, language):
            labels, end = read_labels(text, pointer.end(), language)
            accepted = _judged(pointer, labels, end, language)
            reached = max((label.end for label, _ in accepted), default=0)
            if any(label.within for label, _ in accepted):
                reached = end
            yield from accepted


def _pointing_back(pointer: re.Match[str], language: str) -> Iterator[tuple[Label, bool]]:
    """Read `Löwe (s. d.)`, and the further labels of `(s. d. und Tiger)`."""
    text = pointer.string
    if label := _word_before(text, pointer.start(), language):
        yield label, label.text[0].isupper()
    if conjunction := pattern(" @and ", language).match(text, pointer.end()):
        yield from ((label, False) for label in read_labels(text, conjunction.end(), language)[0])


def _word_before(text: str, end: int, language: str) -> Label | None:
    word = pattern(WORD_BEFORE, language).search(text, max(0, end - LOOK_BACK), end)
    if not word or pattern("@function_word|@article|@modifier", language).fullmatch(word["label"]):
        return None
    if pattern("@means", language).fullmatch(word["label"]):
        before = pattern(r"(?<![\w-])(@capital[\w-]++) $", language).search(text, max(0, end - LOOK_BACK), word.start())
        return label_at(text, *before.span(1), language) if before else None
    return label_at(text, *word.span("label"), language)


def _bare_index(pointer: re.Match[str], language: str) -> Iterator[tuple[Label, bool]]:
    """Read `Botany Index`, which is a reference whatever OCR has made of the word before it."""
    start, end = pointer.span()
    if treatise := pattern(TREATISE_BEFORE, language).search(pointer.string, max(0, start - LOOK_BACK), start):
        index = label_at(pointer.string, treatise.start(), end, language)
        yield from ((label, True) for label in place_in_treatises([index], language))


def _points(pointer: re.Match[str], small_capitals: set[int], language: str) -> bool:
    """Tell whether the word is a pointer here, and not a verb, an initial or a saint's title."""
    text = pointer.string
    if pointer["under"]:
        names_article = pattern(r"(?:@article_word |@capital{3}|@treatise\b)", language).match(text, pointer.end())
        return bool(names_article) or pointer.end() in small_capitals
    if (
        pointer[0].endswith(". ")
        and pointer[0].islower()
        and not pattern("(?:@see|@compare) ", language).match(pointer[0])
    ):
        return False  # The full stop is not the word's own, and ends a sentence: `a bishop's see. The`.
    if pointer["misread"]:
        return _follows(pointer, OPENS_CLAUSE, language)
    if pattern(r"@capital\. ?", language).fullmatch(pointer[0]):
        opens_text = pointer.start() == 0 and not pattern("@saint ", language).match(text)
        return opens_text or _follows(pointer, OPENS_SENTENCE, language)
    return not _follows(pointer, r"(?<!\w)@before_verb $", language)


def _judged(pointer: re.Match[str], labels: list[Label], end: int, language: str) -> list[tuple[Label, bool]]:
    """Keep a pointer's labels unless they cite a book, and tell of each whether it surely names an article."""

    def goes_on_with(template: str) -> bool:
        return bool(pattern(template, language).match(pointer.string, end))

    may_be_verb = "." not in pointer[0] and not _follows(pointer, OPENS_CLAUSE, language)
    if not labels or (may_be_verb and labels[0].text[0].islower()):
        return []
    placed = place_in_treatises(labels, language)
    if any(label.within for label in placed):
        return [(label, bool(label.within) or _looks_like_headword(label, language)) for label in placed]
    last = labels[-1].text
    is_list = len(labels) > 1
    names_section = end > labels[-1].end + 1
    if not (is_list or pointer["compare"]) and goes_on_with(r",? @page_of_work"):
        return [(label, False) for label in placed]
    if goes_on_with(CITES_BOOK) and not names_section:
        return []
    is_closed = names_section or goes_on_with(CLOSED)
    is_abbreviated = not names_section and goes_on_with(ABBREVIATED)
    if pointer["compare"] and (not is_closed or (is_list and is_abbreviated)):
        return []
    is_initial = goes_on_with(SURNAME) and (len(last) <= MAX_INITIALS or is_forename(f"{last}.", language))
    may_be_title = " " in labels[0].text or any(not label.joint for label in labels[1:])
    may_cite = pointer["compare"] and (may_be_title or not goes_on_with(ENDS_THERE))
    is_sure = not (pointer["misread"] or is_abbreviated or is_initial or may_cite)
    is_sure = is_sure and _looks_like_headword(labels[0], language)
    complete = placed if is_closed else placed[:-1]
    return [(label, is_sure and _looks_like_headword(label, language)) for label in complete]


def _follows(pointer: re.Match[str], template: str, language: str) -> bool:
    start = pointer.start()
    return bool(pattern(template, language).search(pointer.string, max(0, start - LOOK_BACK), start))


def _looks_like_headword(label: Label, language: str) -> bool:
    """Tell a name or noun from common words, and from an author's book."""
    head = label.text.partition(", ")[0]
    has_capital = head[0].isupper() or (head.count(" ") == 1 and head.partition(" ")[2][0].isupper())
    return has_capital and not pattern(OF_A_TITLE, language).search(head)
