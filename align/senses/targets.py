"""The word in its sentence: where it stands, and the stretch around it that the encoder reads."""

from rapidfuzz.distance import JaroWinkler

from align.encoders.protocol import Span
from ingest.languages import primary
from ingest.tables.usages import Usage
from ingest.text.folding import LETTERS
from ingest.text.spelling import modernise

MIN_LIKENESS = 0.75
REACH = 130
"""Characters on each side of the word. What lies further off says little of its sense, and costs as much."""


def focus(lemma: str, usage: Usage, language: str) -> Usage:
    """The word's surroundings in modern spelling. If the word cannot be found, the start of the text stands for it."""
    text, span = usage.text, usage.span or locate(lemma, usage.text, language)
    if not span:
        return Usage(modernise(text[: bounds(text, 0, 0, 2 * REACH)[1]], language))
    start, end = span
    first, last = bounds(text, start, end, REACH)
    before, word, after = (modernise(part, language) for part in (text[first:start], text[start:end], text[end:last]))
    return Usage(before + word + after, (len(before), len(before) + len(word)))


def bounds(text: str, start: int, end: int, reach: int) -> Span:
    """The stretch of whole words within reach of a span."""
    first, last = max(0, start - reach), min(len(text), end + reach)
    if first and (blank := text.find(" ", first, start)) >= 0:
        first = blank + 1
    if last < len(text) and (blank := text.rfind(" ", end, last)) >= 0:
        last = blank
    return first, last


def locate(lemma: str, text: str, language: str) -> Span | None:
    """The stretch that looks most like the lemma, or else an irregular form of it, as `went` is of `go`."""
    tokens, lemma = list(LETTERS.finditer(text)), lemma.casefold()
    length = max(1, len(LETTERS.findall(lemma)))
    spans = [(first.start(), last.end()) for first, last in zip(tokens, tokens[length - 1 :], strict=False)]
    likeness = {span: JaroWinkler.similarity(lemma, text[slice(*span)].casefold()) for span in spans}
    if max(likeness.values(), default=0) >= MIN_LIKENESS:
        return max(spans, key=likeness.__getitem__)
    return next((span for span in spans if lemma_of(text[slice(*span)], language).casefold() == lemma), None)


def lemma_of(form: str, language: str) -> str:
    """The form itself in a language that the lemmatiser lacks."""
    from simplemma import lemmatize
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    return lemmatize(form, lang=primary(language)) if primary(language) in SUPPORTED_LANGUAGES else form
