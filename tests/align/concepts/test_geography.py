"""Printed degrees become points east of Greenwich, or are left off with a reason."""

import pytest

from align.concepts.geography.locating import locate_places
from align.records import Concept
from ingest.articles import understand
from ingest.records import Edition, Entry, Target
from ingest.wikipedia.records import Item

FROM_FERRO = {
    "LYONS": "a city. Long. 22. 29. Lat. 45. 46.",
    "VIENNA": "a city. Long. 34. 2. Lat. 48. 13.",
    "DUBLIN": "a city. Long. 11. 20. Lat. 53. 21.",
}
FROM_LONDON = {
    "MADRID": "a city. W. Long. 3. 40. N. Lat. 40. 25.",
    "BERLIN": "a city. E. Long. 13. 26. N. Lat. 52. 32.",
    "TURIN": "a city. E. Long. 7. 45. N. Lat. 45. 5.",
}
VILLAGE = {"OAKTON": "a village. E. Long. 27. 40. N. Lat. 50. 0."}


def locate(*works, meridian=None, items=()):
    """Locate the places of works that map headwords to texts. Equal headwords are one concept, and an item's label."""
    editions = [Edition(f"work{number}", "", "en", meridian=meridian) for number in range(len(works))]
    articles = [
        article
        for edition, texts in zip(editions, works, strict=True)
        for article in understand([Entry(name, name, f"{name}, {text}") for name, text in texts.items()], edition)
    ]
    targets = {item.label: Target("", None, item.qid) for item in items}
    concepts = [
        Concept(name, tuple(each.divisions[0].key for each in articles if each.id == name), targets.get(name))
        for name in {article.id for article in articles}
    ]
    found = locate_places(editions, articles, concepts, {item.qid: item for item in items})
    last = editions[-1].id
    placements = {each.division.entry: each for each in found.placements if each.division.edition == last}
    return dict(found.reckonings).get(last), placements


def longitude(placement):
    return pytest.approx(placement.point.longitude, abs=0.05)


def test_known_cities_show_the_meridian_for_all_other_places():
    reckoning, placed = locate(FROM_FERRO | VILLAGE)
    assert (reckoning.name, reckoning.basis) == ("Ferro", "known places")
    assert "3 fit Ferro" in reckoning.reason
    assert longitude(placed["OAKTON"]) == 10


def test_paris_is_told_from_london():
    from_paris = {
        "MADRID": "a city. W. Long. 6. 2. N. Lat. 40. 25.",
        "BERLIN": "a city. E. Long. 11. 3. N. Lat. 52. 32.",
        "TURIN": "a city. E. Long. 5. 21. N. Lat. 45. 5.",
    }
    assert [locate(work)[0].name for work in (from_paris, FROM_LONDON)] == ["Paris", "Greenwich or London"]


def test_without_evidence_nothing_is_plotted():
    reckoning, placed = locate(VILLAGE | {"TURIN": FROM_LONDON["TURIN"]})
    assert (reckoning.meridians, reckoning.basis) == ((), "unknown")
    assert {(each.outcome, each.point) for each in placed.values()} == {("meridian unknown", None)}


def test_a_namesake_in_another_latitude_is_no_known_place():
    _, placed = locate(FROM_LONDON | {"BOSTON": "a town. E. Long. 0. 15. N. Lat. 53. 3."})
    assert longitude(placed["BOSTON"]) == 0.25


def test_an_edition_without_degrees_has_no_meridian():
    assert locate({"OAKTON": "a village of England."}) == (None, {})


@pytest.mark.parametrize(("meridian", "expected"), [("Paris", 30), ("Hierro", 10), (-20.0, 7.67), (0.0, 27.67)])
def test_the_manifest_names_the_meridian_or_gives_its_degrees(meridian, expected):
    reckoning, placed = locate(VILLAGE, meridian=meridian)
    assert (reckoning.basis, longitude(placed["OAKTON"])) == ("manifest", expected)


def test_a_work_may_declare_its_meridian():
    declaration = {"LONGITUDE": "a distance. In this work longitudes are reckoned from Ferro. The French use Paris."}
    reckoning, placed = locate(VILLAGE | declaration)
    assert (reckoning.name, reckoning.basis, longitude(placed["OAKTON"])) == ("Ferro", "text", 10)
    assert "“In this work longitudes are reckoned from Ferro”" in reckoning.reason
    assert locate(FROM_LONDON | declaration)[0].name == "Greenwich or London"


def test_what_others_reckon_from_is_no_declaration():
    assert locate(VILLAGE | {"FERRO": "an island, from which some have reckoned the longitude."})[0].basis == "unknown"


def test_a_meridian_that_one_article_names_holds_for_it_alone():
    _, placed = locate(VILLAGE | {"ELMTON": "a village. E. Long. 7. 40. from Paris. N. Lat. 50. 0."})
    assert (placed["ELMTON"].meridian.name, longitude(placed["ELMTON"])) == ("Paris", 10)
    assert placed["OAKTON"].outcome == "meridian unknown"


def test_a_meridian_that_most_articles_name_holds_for_the_rest():
    named = dict.fromkeys(("ASHTON", "ELMTON", "YEWTON"), "a village. E. Long. 7. 40. from Paris. N. Lat. 50. 0.")
    assert longitude(locate(VILLAGE | named)[1]["OAKTON"]) == 30


def test_the_regions_that_articles_name_show_the_meridian():
    towns = dict.fromkeys(("ASHTON", "ELMTON", "YEWTON"), "a town of Switzerland. Long. 25. 40. Lat. 47. 0.")
    reckoning, _ = locate(towns)
    assert (reckoning.name, reckoning.basis) == ("Ferro", "named regions")


def test_regions_that_fit_a_rarer_meridian_as_well_show_none():
    # From Madrid these lie in the middle of Spain, and from London on its eastern coast.
    towns = {f"{letter}ATON": "a town of Spain. W. Long. 0. 30. N. Lat. 39. 0." for letter in "BCDFGH"}
    towns |= {f"{letter}ETON": "a town of Spain. E. Long. 3. 30. N. Lat. 42. 0." for letter in "BCDFGH"}
    assert locate(towns)[0].basis == "unknown"


def test_a_westward_longitude_in_a_work_that_counts_eastwards_needs_evidence():
    _, placed = locate(FROM_FERRO | {"OAKTON": "a town. W. Long. 18. 20. N. Lat. 33. 0."})
    assert placed["OAKTON"].outcome == "meridian unknown"


def test_linked_items_and_other_editions_show_the_meridian():
    names = ("ASHTON", "ELMTON", "YEWTON")
    towns = dict.fromkeys(names, VILLAGE["OAKTON"])
    items = [Item(f"Q{number}", name, coordinates=(50.1, 10.1)) for number, name in enumerate(names)]
    assert locate(towns, items=items)[0].name == "Ferro"
    reckoning, placed = locate(
        FROM_LONDON | dict.fromkeys(names, "a village. E. Long. 10. N. Lat. 50."), towns | VILLAGE
    )
    assert (reckoning.name, reckoning.basis, longitude(placed["OAKTON"])) == ("Ferro", "other editions", 10)


def test_in_a_work_that_mixes_meridians_each_place_needs_its_own_evidence():
    swiss = {"ELMTON": "a town of Switzerland. E. Long. 25. 40. N. Lat. 47. 0."}
    reckoning, placed = locate(FROM_FERRO | FROM_LONDON | VILLAGE | swiss)
    assert reckoning.name == "Ferro and Greenwich or London"
    assert [longitude(placed[name]) for name in ("VIENNA", "BERLIN", "ELMTON")] == [16.37, 13.43, 8]
    assert placed["OAKTON"].outcome == "meridian unknown"


def test_a_longitude_round_the_globe_wraps_and_a_lost_south_is_supplied():
    _, placed = locate(FROM_FERRO | {"ELMTON": "a town of Chili. Long. 306. 40. Lat. 33. 0."})
    assert placed["ELMTON"].point == pytest.approx((-33, -71), abs=0.01)
    assert placed["ELMTON"].remark == "south supplied, to fit Chili"


def test_a_lost_side_is_supplied_only_where_something_shows_it():
    towns = {
        "ELMTON": "a town of Portugal. Long. 8. 0. N. Lat. 40. 0.",
        "OAKTON": "a town. Long. 8. 0. N. Lat. 40. 0.",
    }
    _, placed = locate(FROM_LONDON | towns)
    assert (longitude(placed["ELMTON"]), placed["ELMTON"].remark) == (-8, "west supplied, to fit Portugal")
    assert placed["OAKTON"].outcome == "side unknown"
    _, placed = locate(FROM_LONDON | {"OAKTON": "a town. W. Long. 8. 5. N. Lat. 40. 0."}, FROM_LONDON | towns)
    assert longitude(placed["OAKTON"]) == -8


@pytest.mark.parametrize(
    ("text", "outcome", "remark"),
    [
        ("a town of Portugal. E. Long. 8. 0. N. Lat. 40. 0.", "out of place", "outside Portugal"),
        ("a town of Europe, in Portugal. E. Long. 8. 0. N. Lat. 40. 0.", "out of place", "outside Portugal"),
        ("a town of Upper Hungary. E. Long. 2. 0. N. Lat. 48. 0.", "out of place", "outside Upper Hungary"),
        ("an island, subject to France. E. Long. 55. 0. S. Lat. 21. 0.", "plotted", ""),
        ("a town of Portugal. N. Lat. 40. 0.", "one value only", "only a latitude"),
    ],
)
def test_a_place_is_left_off_with_its_reason(text, outcome, remark):
    placement = locate(FROM_LONDON | {"ELMTON": text})[1]["ELMTON"]
    assert placement.outcome == outcome
    assert remark in placement.remark
