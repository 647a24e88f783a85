"""Encodes a word's glosses, examples and usages as vectors."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from align.encoders.protocol import SpanEncoder, Vectors, l2_normalise
from align.senses.contexts import context_of
from align.senses.merging import Labels
from ingest.batching import sample_evenly
from ingest.tables.usages import KnownSense, Usage, Word

MAX_EXAMPLES_PER_SENSE = 24
"""More examples hardly change what a sense is known by."""
MAX_GLOSS_CHARACTERS = 200


@dataclass(frozen=True, slots=True)
class EncodedWord:
    """Holds a word's vectors. Its contexts are its usages, followed by the examples of its old senses."""

    senses: tuple[KnownSense, ...]
    lemma: Vectors
    glosses: Vectors
    contexts: list[Usage]
    sentences: Vectors
    tokens: Vectors
    """Each context has a vector of its sentence, and here one of the word in that sentence."""
    example_senses: Labels

    @property
    def n_usages(self) -> int:
        return len(self.contexts) - len(self.example_senses)

    @property
    def usages(self) -> list[Usage]:
        return self.contexts[: self.n_usages]

    def with_usages(self, usage_rows: Sequence[int]) -> "EncodedWord":
        rows = [*usage_rows, *range(self.n_usages, len(self.contexts))]
        contexts = [self.contexts[row] for row in rows]
        return replace(self, contexts=contexts, sentences=self.sentences[rows], tokens=self.tokens[rows])

    def without_senses(self) -> "EncodedWord":
        sentences, tokens = self.sentences[: self.n_usages], self.tokens[: self.n_usages]
        return EncodedWord((), self.lemma, self.glosses[:0], self.usages, sentences, tokens, self.example_senses[:0])


@dataclass(frozen=True, slots=True)
class MeanVectors:
    """Centres each kind of vector on its mean. Left in, the mean would make every gloss like every other."""

    gloss: list[float]
    sentence: list[float]
    target: list[float]
    """Model files have this name for the mean of the `tokens`."""

    @classmethod
    def of(cls, words: Sequence[EncodedWord]) -> "MeanVectors":
        """Average over words, so that each counts once, however many usages it has."""
        glosses = [word.glosses.mean(axis=0) if word.senses else word.lemma for word in words]
        sentences = [word.sentences.mean(axis=0) for word in words]
        tokens = [word.tokens.mean(axis=0) for word in words]
        return cls(*(np.mean(rows, axis=0, dtype=float).round(5).tolist() for rows in (glosses, sentences, tokens)))

    def subtract_from(self, word: EncodedWord) -> EncodedWord:
        return replace(
            word,
            lemma=l2_normalise(word.lemma - np.array(self.gloss)),
            glosses=l2_normalise(word.glosses - np.array(self.gloss)),
            sentences=l2_normalise(word.sentences - np.array(self.sentence)),
            tokens=l2_normalise(word.tokens - np.array(self.target)),
        )


def encode_word(word: Word, encoder: SpanEncoder, language: str) -> EncodedWord:
    examples = [sample_evenly(sense.examples, MAX_EXAMPLES_PER_SENSE) for sense in word.senses]
    example_senses = np.repeat(np.arange(len(examples)), [len(usages) for usages in examples])
    contexts = [context_of(word.lemma, usage, language) for usages in (word.usages, *examples) for usage in usages]
    spans = [context.span or (0, len(context.text)) for context in contexts]
    sentences, tokens = encoder.encode_spans([context.text for context in contexts], spans)
    glosses = [sense.gloss[:MAX_GLOSS_CHARACTERS] or word.lemma for sense in word.senses]
    vectors = encoder.encode([word.lemma, *glosses])
    return EncodedWord(word.senses, vectors[0], vectors[1:], contexts, sentences, tokens, example_senses)
