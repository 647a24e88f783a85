"""Finds a word in its sentence, and cuts out the context window that the encoder reads."""

from rapidfuzz.distance import JaroWinkler

from align.encoders.protocol import Span
from ingest.languages import primary
from ingest.tables.usages import Usage
from ingest.text.folding import LETTERS
from ingest.text.spelling import modernise

MIN_JARO_WINKLER = 0.75
CONTEXT_RADIUS = 130
"""Text more than this many characters from the word says little of its sense, and costs as much to encode."""


def context_of(lemma: str, usage: Usage, language: str) -> Usage:
    """Cut out the word's context in modern spelling. If the word cannot be found, take the start of the text."""
    text, span = usage.text, usage.span or locate(lemma, usage.text, language)
    if not span:
        _, last = window(text, 0, 0, 2 * CONTEXT_RADIUS)
        return Usage(modernise(text[:last], language))
    start, end = span
    first, last = window(text, start, end, CONTEXT_RADIUS)
    before, word, after = (modernise(part, language) for part in (text[first:start], text[start:end], text[end:last]))
    return Usage(before + word + after, (len(before), len(before) + len(word)))


def window(text: str, start: int, end: int, radius: int) -> Span:
    """Widen a span by the whole words that lie within `radius` characters of it."""
    first, last = max(0, start - radius), min(len(text), end + radius)
    if first and (blank := text.find(" ", first, start)) >= 0:
        first = blank + 1
    if last < len(text) and (blank := text.rfind(" ", end, last)) >= 0:
        last = blank
    return first, last


def locate(lemma: str, text: str, language: str) -> Span | None:
    """Find the span that is spelt most like the lemma, or else an irregular form of it, as `went` is of `go`."""
    tokens, lemma = list(LETTERS.finditer(text)), lemma.casefold()
    length = max(1, len(LETTERS.findall(lemma)))
    spans = [(first.start(), last.end()) for first, last in zip(tokens, tokens[length - 1 :], strict=False)]
    similarity = {span: JaroWinkler.similarity(lemma, text[slice(*span)].casefold()) for span in spans}
    if max(similarity.values(), default=0) >= MIN_JARO_WINKLER:
        return max(spans, key=similarity.__getitem__)
    return next((span for span in spans if lemma_of(text[slice(*span)], language).casefold() == lemma), None)


def lemma_of(form: str, language: str) -> str:
    """Lemmatise a form, or leave it as it is in a language that the lemmatiser lacks."""
    from simplemma import lemmatize
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    return lemmatize(form, lang=primary(language)) if primary(language) in SUPPORTED_LANGUAGES else form
