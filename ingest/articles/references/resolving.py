"""Leading an edition's references to its articles."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from ingest.articles.references.finding import IF_FOUND
from ingest.articles.references.headword_index import HeadwordIndex
from ingest.articles.references.homographs import Mention, choose
from ingest.articles.references.labels import INDEX, label_at
from ingest.languages import pattern
from ingest.records import Article, Reference

IN_A_LIST = r"(?: ?[,;])?(?: @and)? (?:@see_filler )*"
POINTS_BACK = r"[»«\"“”*]?(?: \([^()]*\))?[.,;:]? ?[(\[]?@see_there"
WORDS_BEFORE = re.compile(r"(?<![\w'’-])(?:[^\W\d_][\w'’-]*+ ){1,4}$")
WORD_START = re.compile(r"(?<![\w'’-])\w")
LOOK_BACK = 80
FILING_WORD = re.compile(r"\b[^\W\da-zß-ÿ]{3,}\b")
"""In `Azimuth COMPASS`, the capitals show under which word the article is filed."""


def resolve(articles: Iterable[Article]) -> list[Article]:
    """Set the target of each reference in one whole edition's articles, or None where it leads nowhere.

    Only the edition's headwords show whether some wordings are references, so these may be dropped or joined.
    """
    articles = list(articles)
    if not any(article.references for article in articles):
        return articles
    resolver = _Resolver(articles)
    return [resolver.resolved(article) if article.references else article for article in articles]


class _Resolver:
    def __init__(self, articles: list[Article]) -> None:
        self._articles = {article.id: article for article in articles}
        self._index = HeadwordIndex(articles)

    def resolved(self, source: Article) -> Article:
        references = [each for listed in _lists(source) for each in self._resolved_list(listed, source)]
        return replace(source, references=tuple(references))

    def _resolved_list(self, listed: list[Reference], source: Article) -> list[Reference]:
        """Resolve the labels of one pointer. Doubtful ones stay if the list as a whole names articles."""
        listed = list(self._joined(listed, source))
        readings = [self._read(reference, source) for reference in listed]
        is_of_articles = self._names_articles(readings)
        kept = []
        for claimed, (reference, candidates) in zip(listed, readings, strict=True):
            is_headword = bool(candidates) or (reference.label.istitle() and " " not in reference.label)
            if claimed.target != IF_FOUND or (is_of_articles and is_headword):
                target = choose(candidates, Mention(reference, source))
                kept.append(replace(reference, target=target.id if target else None))
        return kept

    def _names_articles(self, readings: list[tuple[Reference, list[Article]]]) -> bool:
        """Tell a list of headwords, some of which the edition may lack, from an author and a title."""
        if all(candidates for _, candidates in readings):
            return True
        if first := readings[0][1]:
            return not any(each.divisions[0].facts.born or each.divisions[0].facts.died for each in first)
        return any(self._index.has(reference.label) for reference, _ in readings[1:])

    def _joined(self, listed: list[Reference], source: Article) -> Iterator[Reference]:
        """Join two labels that together are one headword: `Kleist, Heinrich von`, `Glauben und Wissen`."""
        previous, *others = listed
        for reference in others:
            is_settled = previous.target or previous.within or reference.target or reference.within
            if previous.span and reference.span and not is_settled:
                whole = _spanning(previous, previous.span[0], reference.span[1], source)
                if self._index.has(whole.label):
                    previous = whole
                    continue
            yield previous
            previous = reference
        yield previous

    def _read(self, reference: Reference, source: Article) -> tuple[Reference, list[Article]]:
        """Find the articles that a reference may mean, and the stretch of the text that names them."""
        claimed = self._articles.get(reference.target or "")
        if claimed and not _is_initial(claimed.headword, reference.label):
            return reference, [claimed]
        if reference.within:
            is_supplement = pattern("@supplement", source.language).fullmatch(reference.within)
            treatise = pattern(INDEX, source.language).sub("", reference.within)
            return reference, [] if is_supplement or not treatise else self._index.find(treatise, source)
        before = _words_before(reference, source)
        for phrase in (_spanning(reference, start, reference.span[1], source) for start in before if reference.span):
            if candidates := self._index.find_phrase(phrase.label, source):
                return phrase, candidates
        for reading, name in _readings(reference, before, source):
            if candidates := self._index.find(name, source):
                return reading, candidates
        return reference, []


def _lists(source: Article) -> Iterator[list[Reference]]:
    """Group the references that stand in one list."""
    listed: list[Reference] = []
    separator = pattern(IN_A_LIST, source.language)
    for reference in source.references:
        before, span = listed[-1].span if listed else None, reference.span
        if listed and not (before and span and separator.fullmatch(source.text, before[1], span[0])):
            yield listed
            listed = []
        listed.append(reference)
    yield listed


def _words_before(reference: Reference, source: Article) -> list[int]:
    """List where else the label may begin, since `q. v.` shows only where it ends."""
    if not reference.span or not pattern(POINTS_BACK, source.language).match(source.text, reference.span[1]):
        return []
    start = reference.span[0]
    before = WORDS_BEFORE.search(source.text, max(0, start - LOOK_BACK), start)
    return [word.start() for word in WORD_START.finditer(source.text, *before.span())] if before else []


def _readings(reference: Reference, starts: list[int], source: Article) -> Iterator[tuple[Reference, str]]:
    """Yield the ways to read a reference, likeliest first, each with the name to look up."""
    start, end = reference.span or (0, 0)
    text = source.text
    yield reference, reference.label
    if reference.target:
        yield reference, reference.target
    if starts and reference.label.islower() and text[starts[-1]].isupper():
        # A German verb may stand between the noun and its pointer.
        noun = _spanning(reference, starts[-1], start - 1, source)
        yield noun, noun.label
    if " " in reference.label and pattern(POINTS_BACK, source.language).match(text, end):
        # Markup may have taken in words before the headword.
        last_word = _spanning(reference, max(start, text.rfind(" ", start, end) + 1), end, source)
        yield last_word, last_word.label
    if " " in reference.label and len(in_capitals := FILING_WORD.findall(text, start, end)) == 1:
        yield reference, in_capitals[0]


def _is_initial(headword: str, label: str) -> bool:
    """Tell whether markup has led a word to the article on its first letter, as links made by a program may."""
    return len(headword) == 1 and label.isalpha() and len(label) > 1 and label.upper().startswith(headword.upper())


def _spanning(reference: Reference, start: int, end: int, source: Article) -> Reference:
    return replace(reference, label=label_at(source.text, start, end, source.language).text, span=(start, end))
