"""A word's glosses, examples and usages as the encoder reads them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from align.encoders.protocol import SpanEncoder, Vectors, unit
from align.senses.merging import Labels
from align.senses.targets import focus
from ingest.batching import sample_evenly
from ingest.tables.usages import KnownSense, Usage, Word

MAX_EXAMPLES = 24
"""Of one sense. More hardly change what it is known by."""
MAX_GLOSS = 200
"""Characters."""


@dataclass(frozen=True, slots=True)
class Reading:
    """The contexts are the word's usages, followed by the examples of its old senses."""

    senses: tuple[KnownSense, ...]
    lemma: Vectors
    glosses: Vectors
    contexts: list[Usage]
    """Cut down to the word's surroundings."""
    sentences: Vectors
    targets: Vectors
    """Of the word itself, where it stands."""
    owners: Labels
    """The sense of each example."""

    @property
    def count(self) -> int:
        """Of usages."""
        return len(self.contexts) - len(self.owners)

    def part(self, usages: Sequence[int], with_senses: bool = True) -> "Reading":
        """As if the word had only these usages."""
        senses, examples = (len(self.senses), len(self.owners)) if with_senses else (0, 0)
        rows = [*usages, *range(self.count, self.count + examples)]
        contexts = [self.contexts[row] for row in rows], self.sentences[rows], self.targets[rows]
        return Reading(self.senses[:senses], self.lemma, self.glosses[:senses], *contexts, self.owners[:examples])


@dataclass(frozen=True, slots=True)
class Centres:
    """What all vectors of a kind have in common. Left in, it would make every gloss like every other."""

    gloss: list[float]
    sentence: list[float]
    target: list[float]

    @classmethod
    def of(cls, readings: Sequence[Reading]) -> "Centres":
        """Each word counts once, however many usages it has."""
        kinds = (
            [own.glosses.mean(axis=0) if own.senses else own.lemma for own in readings],
            [own.sentences.mean(axis=0) for own in readings],
            [own.targets.mean(axis=0) for own in readings],
        )
        return cls(*(np.mean(rows, axis=0, dtype=float).round(5).tolist() for rows in kinds))

    def remove_from(self, reading: Reading) -> Reading:
        return replace(
            reading,
            lemma=unit(reading.lemma - np.array(self.gloss)),
            glosses=unit(reading.glosses - np.array(self.gloss)),
            sentences=unit(reading.sentences - np.array(self.sentence)),
            targets=unit(reading.targets - np.array(self.target)),
        )


def read_word(word: Word, encoder: SpanEncoder, language: str) -> Reading:
    examples = [sample_evenly(sense.examples, MAX_EXAMPLES) for sense in word.senses]
    contexts = [focus(word.lemma, usage, language) for usages in (word.usages, *examples) for usage in usages]
    spans = [context.span or (0, len(context.text)) for context in contexts]
    sentences, targets = encoder.encode_spans([context.text for context in contexts], spans)
    definitions = encoder.encode([word.lemma, *(sense.gloss[:MAX_GLOSS] or word.lemma for sense in word.senses)])
    owners = np.array([sense for sense, own in enumerate(examples) for _ in own], dtype=np.intp)
    return Reading(word.senses, definitions[0], definitions[1:], contexts, sentences, targets, owners)
