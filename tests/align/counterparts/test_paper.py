import numpy as np

from align.counterparts.paper import histories, merge_histories
from tests.align.works import article, editions_of

ARTICLES = [
    article("1905/cell", "the living unit of plants, with a nucleus"),
    article("1854/cell", "a narrow room for a monk or a prisoner"),
    article("1854/cell.2", "a minute living unit of plants and animals"),
    article("1809/cell", "the room where a monk sleeps"),
    article("1809/ulm"),
]


class Compass:
    """Texts on rooms point one way, and all others at an angle to that."""

    def encode(self, texts):
        return np.array([[1, 0] if "room" in text else [0.6, 0.8] for text in texts], dtype=np.float32)


def merged(encoder, threshold=None):
    pairs = merge_histories(histories(editions_of(ARTICLES), ARTICLES), encoder, threshold)
    return [
        (f"{pair.earlier.edition}/{pair.earlier.entry}", f"{pair.later.edition}/{pair.later.entry}") for pair in pairs
    ]


def test_a_novel_sense_joins_the_inventory_for_later_editions():
    assert merged(None, 0.1) == merged(Compass(), 0.9) == [("1809/cell", "1854/cell"), ("1854/cell.2", "1905/cell")]


def test_below_the_threshold_nothing_is_merged():
    assert merged(None, 0.99) == []
