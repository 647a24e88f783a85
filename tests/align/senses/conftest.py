from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from align.encoders.protocol import l2_normalise
from align.senses.encoding import MeanVectors
from align.senses.model import load_model

DATA = Path(__file__).with_name("data")
TOPICS = (("Nagetier", "Katze", "Kater", "Käse", "Korn"), ("Computer", "Klick", "Tastatur"))


class TopicEncoder:
    """One axis for what all texts share, and one for each topic."""

    def encode(self, texts):
        rows = [[0.5, *(any(word in text for word in target) for target in TOPICS)] for text in texts]
        return l2_normalise(np.array(rows, np.float32))

    def encode_spans(self, texts, spans):
        return self.encode(texts), self.encode(texts)


@pytest.fixture(scope="session")
def encoder():
    return TopicEncoder()


@pytest.fixture(scope="session")
def model():
    """The shipped weights, on the made-up encoder's vectors."""
    return replace(load_model(), centres=MeanVectors(*[[0.3, 0.0, 0.0]] * 3))


@pytest.fixture(scope="session")
def german():
    """A small model-written table, with senses that live on, vanish and are novel."""
    return DATA / "german.tsv"


@pytest.fixture(scope="session")
def weights():
    """A model of format 1 for MiniLM. Never fit it again: it stands for the files that users keep."""
    return DATA / "weights-format-1.json"
