"""How often an edition's meridian is found from its places alone, and how often a wrong one is taken.

The Encyclopédie counts from Ferro and Britannica from London. Samples of their places are recounted from other
meridians, with all their misprints, as small editions that say nothing of it.
"""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from align.concepts.geography.printed import Angle, PrintedPlace, printed_places
from align.concepts.geography.reckoning import find_reckoning
from align.concepts.geography.records import wrapped
from benchmarks.pair_data import works
from ingest.records import Edition
from ingest.text.meridians import MERIDIANS, Meridian

WORKS = {"coordinates": "Ferro", "britannica": "London"}
SIZES = (5, 20, 100, 500)
SAMPLES = 50
SAME_MERIDIAN = 1.1
"""London is Greenwich, and Teneriffe is Ferro, to within so many degrees."""
RECOUNTED = {"usual": ("Greenwich", "Paris", "Ferro"), "rare": ("Amsterdam", "Berlin", "Cadiz", "Madrid", "Rome")}


def recount(place: PrintedPlace, old: Meridian, new: Meridian) -> PrintedPlace:
    degrees = wrapped(place.longitude.degrees + old.offset - new.offset)
    return replace(place, longitude=Angle(degrees, has_side=True))


def outcome(places: Sequence[PrintedPlace], truth: Meridian) -> str:
    found = find_reckoning(Edition("sample", "", "und"), places, []).meridians
    if not found:
        return "unknown"
    wrong = [each for each in found if abs(each.offset - truth.offset) > SAME_MERIDIAN]
    if any(each.offset == 0 for each in wrong):
        return "wrongly Greenwich"
    return "wrong" if wrong else "right"


def measure(places: Sequence[PrintedPlace], own: Meridian, names: Sequence[str], size: int) -> Counter[str]:
    chance = random.Random(0)
    unnamed = [place for place in places if not place.meridian]
    trials = [(chance.sample(unnamed, size), MERIDIANS[name]) for name in names for _ in range(SAMPLES)]
    return Counter(outcome([recount(place, own, new) for place in sample], new) for sample, new in trials)


def main() -> None:
    for name, own in WORKS.items():
        places, _ = printed_places(works(name)[1])
        for group, names in RECOUNTED.items():
            for size in SIZES:
                counts = measure(list(places.values()), MERIDIANS[own], names, size)
                print(f"{name:12} {group:6} {size:4} places  {dict(sorted(counts.items()))}")


if __name__ == "__main__":
    main()
