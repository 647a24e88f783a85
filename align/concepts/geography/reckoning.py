"""Finds the meridian from which an edition counts its longitudes."""

from collections import Counter
from collections.abc import Iterable, Sequence

from align.concepts.geography.printed import PrintedPlace
from align.concepts.geography.records import Basis, Point, Reckoning, wrapped
from ingest.records import Article, Edition
from ingest.text.meridians import MERIDIANS, Meridian, declared_meridians, find_meridian

GREENWICH_OR_LONDON = Meridian("Greenwich or London", 0.0)
"""They lie six minutes apart, which old positions are too rough to show."""
USUAL = (GREENWICH_OR_LONDON, *(MERIDIANS[name] for name in ("Paris", "Ferro", "Pulkovo", "Washington")))
"""Only these are inferred from positions. Rarer ones lie too close to each other."""
RIVALS = tuple(MERIDIANS.values())
AGREEMENT = 1.5
"""A known place speaks for the nearest meridian that puts it within so many degrees of its position."""
MIN_PLACES = 3
MIN_SECOND_SHARE = 0.25
"""A second meridian is in use if this share of the known places speaks for it."""
MIN_NEIGHBOUR_SHARE = 0.35
"""The errors of places that count from Paris reach over to London, so a neighbour needs more."""
MIN_IN_REGIONS = 0.75
MIN_LEAD = 0.05
"""A meridian must put so many more of the places in their regions than any other, however rare."""
UNKNOWN_REASON = "no sentence names it, and too few known places agree on one; set `meridian` in a kg.toml"


def find_reckoning(edition: Edition, places: Sequence[PrintedPlace], articles: Iterable[Article]) -> Reckoning:
    """Follow the manifest, or else the edition's words unless its places contradict them, or else its places."""
    if edition.meridian is not None and (meridian := find_meridian(edition.meridian)):
        return Reckoning((meridian,), "manifest", "the manifest names it")
    measured = by_known_places(places, "known places") or _by_regions(places)
    stated = _by_declaration(articles) or _by_habit(places)
    if stated and (not measured or _agree(stated, measured)):
        return stated
    return measured or Reckoning((), "unknown", UNKNOWN_REASON)


def _agree(stated: Reckoning, measured: Reckoning) -> bool:
    return all(abs(stated.meridians[0].offset - each.offset) <= AGREEMENT for each in measured.meridians)


def _by_declaration(articles: Iterable[Article]) -> Reckoning | None:
    reasons: dict[Meridian, str] = {}
    for article in articles:
        for meridian, sentence in declared_meridians(article.text):
            reasons.setdefault(meridian, f"the article {article.headword} says: “{sentence}”")
    return Reckoning(tuple(reasons), "text", *reasons.values()) if len(reasons) == 1 else None


def _by_habit(places: Sequence[PrintedPlace]) -> Reckoning | None:
    """Take the meridian that most longitudes name. One that only a few name is likely to be the exception."""
    named = Counter(find_meridian(place.meridian) for place in places if place.meridian)
    for meridian, count in named.most_common(1):
        if meridian and count >= MIN_PLACES and count > len(places) / 2:
            return Reckoning((meridian,), "text", f"{count:,} of its {len(places):,} longitudes name it")
    return None


def by_known_places(places: Sequence[PrintedPlace], basis: Basis) -> Reckoning | None:
    """Take the meridians that bring most places near their known positions, leaving out those that name their own."""
    votes = Counter(_vote(place, place.known) for place in places if place.known and not place.meridian)
    ranked = [(meridian, count) for meridian, count in votes.most_common() if meridian and count >= MIN_PLACES]
    counts = {each: count for each, count in ranked if count >= _share_needed(each, ranked[0][0]) * votes.total()}
    if sum(counts.values()) <= votes.total() / 2:
        return None
    shares = " and ".join(f"{count:,} fit {meridian.name}" for meridian, count in counts.items())
    return Reckoning(tuple(counts), basis, f"of {votes.total():,} places whose position is known, {shares}")


def _share_needed(meridian: Meridian, leader: Meridian) -> float:
    is_neighbour = abs(meridian.offset - leader.offset) < 2 * AGREEMENT
    return MIN_NEIGHBOUR_SHARE if is_neighbour else MIN_SECOND_SHARE


def _vote(place: PrintedPlace, known: Point) -> Meridian | None:
    errors = {meridian: abs(wrapped(place.longitude.degrees + meridian.offset - known.longitude)) for meridian in USUAL}
    nearest = min(USUAL, key=errors.__getitem__)
    return nearest if errors[nearest] <= AGREEMENT else None


def _by_regions(places: Sequence[PrintedPlace]) -> Reckoning | None:
    """Take the meridian that puts most places in the regions that their articles name, if no other comes near."""
    checked = [place for place in places if place.regions and not place.meridian]
    counts = {meridian: sum(_is_in_region(place, meridian) for place in checked) for meridian in USUAL + RIVALS}
    meridian = max(USUAL, key=counts.__getitem__)
    count = counts[meridian]
    rival = max(counts[other] for other in counts if abs(other.offset - meridian.offset) > AGREEMENT)
    if count < MIN_IN_REGIONS * len(checked) or count - rival < max(MIN_PLACES, MIN_LEAD * len(checked)):
        return None
    reason = f"it puts {count:,} of {len(checked):,} places in the regions that their articles name"
    return Reckoning((meridian,), "named regions", reason)


def _is_in_region(place: PrintedPlace, meridian: Meridian) -> bool:
    longitude = wrapped(place.longitude.degrees + meridian.offset)
    points = [Point(latitude, longitude) for latitude in place.latitude.readings()]
    return any(map(place.may_lie_at, points))
