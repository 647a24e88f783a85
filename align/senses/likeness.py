"""In what ways a usage is like another context of its word, and like a gloss. Each matrix has a row for each usage."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from align.encoders.protocol import Vectors, unit
from align.senses.reading import Reading
from ingest.tables.usages import Usage
from ingest.text.folding import LETTERS

Features = dict[str, Vectors]

SENTENCE_SHARE = 0.7
"""How much of a word's vector is merely its sentence's."""
MID_SENTENCE = re.compile(r"\w[^\w.!?]?\s$")


class Place(NamedTuple):
    """A context's words in lower case."""

    before: list[str]
    form: str
    after: list[str]
    is_name: bool


def likeness(reading: Reading) -> tuple[Features, Features]:
    """To each context, and to each gloss."""
    count, targets, sentences, glosses = reading.count, reading.targets, reading.sentences, reading.glosses
    places = [_place(context) for context in reading.contexts]
    surroundings = [" ".join(place.before + place.after) for place in places]
    wording = _shared_letters([*surroundings, *(sense.gloss for sense in reading.senses)], count)
    beyond_lemma = _apart_from(targets, reading.lemma)
    beyond_sentence = unit(targets - SENTENCE_SHARE * sentences)
    # The fewer the contexts, the less their mean says of the word.
    peculiar = unit(targets - targets.sum(axis=0) / (len(targets) + 2))
    to_contexts = {
        "sentence": sentences[:count] @ sentences.T,
        "word": targets[:count] @ targets.T,
        "word beyond its lemma": beyond_lemma[:count] @ beyond_lemma.T,
        "word beyond its sentence": beyond_sentence[:count] @ beyond_sentence.T,
        "word beyond its other uses": peculiar[:count] @ peculiar.T,
        "wording": wording[:, : len(places)],
        "neighbours": _shared_letters([" ".join(place.before[-2:] + place.after[:2]) for place in places], count),
        "inflection": _shared_letters([place.form for place in places], count, (2, 3)),
        "word before": _same(["".join(place.before[-1:])[:5] for place in places], count),
        "word after": _same(["".join(place.after[:1])[:5] for place in places], count),
        "capital": _same([str(place.is_name) for place in places], count),
    }
    to_glosses = {
        "sentence": sentences[:count] @ glosses.T,
        "word beyond its lemma": beyond_lemma[:count] @ _apart_from(glosses, reading.lemma).T,
        "word beyond its sentence": beyond_sentence[:count] @ glosses.T,
        "word beyond its other uses": peculiar[:count] @ glosses.T,
        "wording": wording[:, len(places) :],
    }
    return to_contexts, to_glosses


def is_name(context: Usage) -> bool:
    """Whether the word has a capital that no start of a sentence accounts for."""
    start = context.span[0] if context.span else 0
    return context.text[start : start + 1].isupper() and bool(MID_SENTENCE.search(context.text, 0, start))


def _place(context: Usage) -> Place:
    text, (start, end) = context.text, context.span or (0, 0)
    before, form, after = (LETTERS.findall(part.lower()) for part in (text[:start], text[start:end], text[end:]))
    return Place(before, "".join(form), after, is_name(context))


def _apart_from(vectors: Vectors, direction: Vectors) -> Vectors:
    return unit(vectors - np.outer(vectors @ direction, direction))


def _shared_letters(texts: Sequence[str], count: int, lengths: tuple[int, int] = (3, 5)) -> Vectors:
    """The cosine of character n-grams, which sees through inflection and spelling in any language."""
    if not any(map(str.strip, texts)):
        return np.zeros((count, len(texts)), np.float32)
    rows = TfidfVectorizer(analyzer="char_wb", ngram_range=lengths, sublinear_tf=True).fit_transform(texts)
    return np.asarray((rows[:count] @ rows.T).toarray(), np.float32)


def _same(values: Sequence[str], count: int) -> Vectors:
    column = np.array(values)
    return np.asarray((column[:count, None] == column) & (column != ""), np.float32)
