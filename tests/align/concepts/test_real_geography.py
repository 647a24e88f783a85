"""Meridians and fields of real encyclopedias."""

from collections import Counter
from functools import cache

import pytest

from align.concepts.geography.printed import printed_places
from benchmarks.pair_data import works
from benchmarks.places import RECOUNTED, measure, outcome
from ingest.statements.fields import classify
from ingest.text.meridians import MERIDIANS

pytestmark = pytest.mark.usefixtures("shared")


@cache
def britannica():
    return works("en")[1]


@pytest.mark.parametrize("edition", ["Britannica-1771", "Britannica-1810", "Britannica-1823"])
def test_britannica_counts_from_london(edition):
    places, _ = printed_places([article for article in britannica() if article.edition == edition])
    assert len(places) > 200
    assert outcome(list(places.values()), MERIDIANS["London"]) == "right"


def test_no_other_meridian_is_taken_for_greenwich():
    places, _ = printed_places([article for article in britannica() if article.edition == "Britannica-1771"])
    assert set(measure(list(places.values()), MERIDIANS["London"], RECOUNTED["rare"], 20)) == {"unknown"}


def test_botany_does_not_collapse_when_its_label_gives_way_to_an_index():
    found = ((article.edition, classify(article, each)) for article in britannica() for each in article.divisions)
    counts = Counter(edition for edition, each in found if each and each.field.name == "botany")
    assert len(counts) == 3
    assert all(120 <= count <= 170 for count in counts.values())
