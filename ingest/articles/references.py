"""Cross-references: finding them in a text, and the articles that they lead to."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from ingest.articles.headwords import read_heading
from ingest.languages import pattern
from ingest.records import Article, Entry, Reference
from ingest.text.folding import bare_letters, modern_type
from ingest.text.names import tidy_case

LABEL_WORD = r"(?!(?:@and|@function_word|@modifier)(?![\w-]))[^\W\d_][\w'’-]*+"
LABEL = rf"(?:@saint )?\*?(?!@no_article\b|@citing ){LABEL_WORD}(?: (?:@particle |@definite )*{LABEL_WORD}){{0,4}}\*?"
CAPITALISED = r"(?=\*?@capital)"
LIST = r"(?:@see_filler )*+(?P<labels>{0}(?:(?: ?[,;]| @and| ?, @and) {0}){{0,8}})(?= ?(?:[.,;:()\d\n]|$))"
POINTER = r"(?!(?:@see_there)\))(?:@see|@compare)\.? " + LIST.format(CAPITALISED + LABEL)
"""In running text, only capitals tell `see Astronomy` from `see stars`."""
ANY_POINTER = r"\W*(?i:@see|@compare)\.? " + LIST.format(LABEL)
MAX_OCR_NOISE = 20
MIN_INFLECTED = 5
MAX_LAST_WORD = 40
SEE_THERE = r"\((?:@see_there)\)|, @see_there"
NOISE = r"(?:\W|\d|\([^()]*\)|\[[^]]*\]|@no_article|\w{1,3}\b|@citing [^.]*|--.*)*+$"
"""Page numbers, labels, initials and specks of OCR may follow the pointer in a stub."""
LAST_WORD = re.compile(r"([^\W\d_][\w-]+)[»«\"“.,]? ?$")


def find_references(entry: Entry, pointed: Iterable[str], language: str) -> tuple[Reference, ...]:
    """Find an entry's references, marked up or not, and add the labels that its stubs have `pointed` to.

    A target is still only what the markup claims.
    """
    marks = [mark for mark in entry.marks if mark.kind == "reference"]
    found: dict[str, str | None] = {}
    for mark in marks:
        if label := _tidy(entry.text[mark.start : mark.end], language):
            found.setdefault(label, mark.value or None)
    for start, end, labels in _in_prose(entry.text, language):
        if not any(mark.start < end and start < mark.end for mark in marks):
            found |= {label: None for label in labels if label not in found}
    found |= {label: None for label in pointed if label.lower() not in map(str.lower, found)}
    return tuple(Reference(label, target) for label, target in found.items())


def pointer_labels(definition: str, language: str) -> tuple[str, ...] | None:
    """List the headwords named, if a definition is nothing but a pointer. A pointer to a page or plate names none."""
    start = len(definition) - len(definition.lstrip(" ,.;:(–—"))
    if not pattern(r"(?i:@see|@compare)(?!\w)", language).match(definition, start):
        return None
    labels: list[str] = []
    end = start
    while pointer := pattern(ANY_POINTER, language).match(definition, end):
        labels += _split(pointer["labels"], language)
        end = pointer.end()
    ends_in_noise = labels and len(definition) - end <= MAX_OCR_NOISE
    if not (ends_in_noise or pattern(f"(?i:@see)?{NOISE}", language).match(definition, end)):
        return None
    # In "See Loxia, Ornithology Index" the index only says where to look for Loxia.
    return tuple([label for label in labels if not pattern("@index$", language).search(label)] or labels)


def resolve(articles: Iterable[Article]) -> list[Article]:
    """Set the target of each reference in one whole edition's articles, or None where it leads nowhere."""
    articles = list(articles)
    finder = _TargetFinder(articles)
    return [finder.resolved(article) if article.references else article for article in articles]


class _TargetFinder:
    """An edition's articles by id, by name as printed and by name in any spelling."""

    def __init__(self, articles: list[Article]) -> None:
        self._ids = {article.id for article in articles}
        self._printed: dict[str, list[str]] = {}
        self._words: dict[str, list[str]] = {}
        for article in sorted(articles, key=lambda article: article.form != "full"):
            for name in {article.headword, *(name for division in article.divisions for name in division.names)}:
                self._printed.setdefault(bare_letters(name), []).append(article.id)
            self._words.setdefault(article.divisions[0].word, []).append(article.id)

    def resolved(self, article: Article) -> Article:
        references = (Reference(each.label, self._find(each, article)) for each in article.references)
        return replace(article, references=tuple(references))

    def _find(self, reference: Reference, source: Article) -> str | None:
        if reference.target in self._ids:
            return reference.target
        language = source.language
        label = pattern(" @index$", language).sub("", reference.label)
        cuts = (1, 2) if len(label) >= MIN_INFLECTED else ()
        stems = [label[:-cut] for cut in cuts if pattern("@ending", language).fullmatch(label[-cut:])]
        for name in (label, *stems):
            found = self._printed.get(bare_letters(name)) or self._words.get(read_heading(name, language).word, [])
            if target := next((id for id in found if id != source.id), None):
                return target
        return None


def _in_prose(text: str, language: str) -> Iterator[tuple[int, int, list[str]]]:
    for pointer in pattern(POINTER, language).finditer(text):
        start, end = pointer.span()
        before = text[max(0, start - 3) : start]
        follows_initial = pattern(r"(?<!\w)\w\. ?$", language).search(text, start - len(before), start)
        is_saint = pattern("@saint ", language).match(pointer[0]) and not before.endswith((". ", "(", "\n"))
        # A comparison that goes on with a title or year cites a book.
        ends_there = pattern(r" ?(?:\)|\.?$|\. ?[\n\]])", language).match(text, end)
        cites_book = pattern("@compare", language).match(pointer[0]) and not ends_there
        if not (before[-1:].isalnum() or follows_initial or is_saint or cites_book):
            yield *pointer.span("labels"), _split(pointer["labels"], language)
    for there in pattern(SEE_THERE, language).finditer(text):
        if word := LAST_WORD.search(text, max(0, there.start() - MAX_LAST_WORD), there.start()):
            yield word.start(), there.end(), [_tidy(word[1], language)]


def _split(labels: str, language: str) -> list[str]:
    return [_tidy(label, language) for label in pattern(r" ?[,;]? @and | ?[,;] ", language).split(labels)]


def _tidy(label: str, language: str) -> str:
    return tidy_case(pattern("^@saint ", language).sub("", modern_type(label)).strip(" \n*.,;:"), language)
