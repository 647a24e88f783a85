"""From the degrees that the editions print to points that count from Greenwich."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from align.concepts.geography.plotting import place_point
from align.concepts.geography.printed import HALF_TURN, PrintedPlace, printed_places
from align.concepts.geography.reckoning import by_known_places, find_reckoning
from align.concepts.geography.records import Geography, Placement, Point, Reckoning
from align.records import Concept
from ingest.records import Article, DivisionKey, Edition
from ingest.wikipedia.records import Item


def locate_places(
    editions: Sequence[Edition], articles: Sequence[Article], concepts: Sequence[Concept], items: Mapping[str, Item]
) -> Geography:
    """Find each edition's meridian, and place each division that prints degrees. Editions help each other out."""
    articles_of: defaultdict[str, list[Article]] = defaultdict(list)
    for article in articles:
        articles_of[article.edition].append(article)
    places, halves = printed_places(articles)
    concept_of = {key: concept for concept in concepts for key in concept.divisions if key in places}
    places_of: defaultdict[str, list[PrintedPlace]] = defaultdict(list)
    for key, place in places.items():
        places_of[key.edition].append(place.beside([_recorded(concept_of[key], items)]))

    printing = {key.edition for key in (*places, *halves)}
    editions = [edition for edition in editions if edition.id in printing]
    reckonings = {each.id: find_reckoning(each, places_of[each.id], articles_of[each.id]) for each in editions}
    alone = {key: one for id, own in reckonings.items() for key, one in _place_all(places_of[id], own).items()}

    placements = halves | alone
    for edition in editions:
        witnessed = [_witnessed(place, concept_of[place.division], alone) for place in places_of[edition.id]]
        if not reckonings[edition.id].meridians:
            reckonings[edition.id] = by_known_places(witnessed, "other editions") or reckonings[edition.id]
        # Another edition may be the one that errs, so it settles a doubt but overturns nothing.
        for key, placement in _place_all(witnessed, reckonings[edition.id]).items():
            if alone[key].outcome in ("meridian unknown", "side unknown"):
                placements[key] = placement
    return Geography(tuple(reckonings.items()), tuple(placements.values()))


def _recorded(concept: Concept, items: Mapping[str, Item]) -> Point | None:
    item = items.get(concept.target.qid or "") if concept.target else None
    return Point(*item.coordinates) if item and item.coordinates else None


def _witnessed(place: PrintedPlace, concept: Concept, placed: Mapping[DivisionKey, Placement]) -> PrintedPlace:
    others = (key for key in concept.divisions if key.edition != place.division.edition and key in placed)
    return place.beside(placed[key].point for key in others)


def _place_all(places: Sequence[PrintedPlace], reckoning: Reckoning) -> dict[DivisionKey, Placement]:
    """Place an edition's places. If most longitudes have no side, such a one counts east; if not, its side is lost."""
    sided = sum(place.longitude.has_side and place.longitude.degrees <= HALF_TURN for place in places)
    prints_sides = sided > len(places) / 2
    return {place.division: place_point(place, reckoning.meridians, prints_sides) for place in places}
