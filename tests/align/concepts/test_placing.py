from itertools import pairwise

import pytest

from align.concepts.placing import ArticleOpenings, Placer
from ingest.records import Article, Division, DivisionKey

RIVER = "a river of Swisserland, which rises in the Alps and falls into the Rhine."
HUSBAND = "the husband of Alcmena, and king of Thebes, whose shape Jupiter took."
TOWN = "a town of France, in the department of the Lower Loire, {} miles from Nantes."


def edition(*articles):
    """Each article is an id, a headword, and the texts of its divisions."""
    made = []
    for entry, headword, *texts in articles:
        ends = [len("".join(texts[:count])) for count in range(len(texts) + 1)]
        spans = enumerate(pairwise(ends), 1)
        divisions = tuple(Division(DivisionKey("E", entry, number), *span, headword, (), "") for number, span in spans)
        made.append(Article("E", entry, headword, "en", "".join(texts), divisions))
    return Placer(ArticleOpenings(made), {"E": "en"})


def follow(before, after, entry="a", number=1):
    found = edition(*after).place(edition(*before).cite(DivisionKey("E", entry, number)))
    return None if isinstance(found, str) else found.key[1:]


@pytest.mark.parametrize(
    "after",
    [
        ("b", "AAR", RIVER),
        ("b", "Aar", f"AAR, {RIVER}"),
        ("b", "AARE", RIVER),
        ("b", "AAR", "a rlver of Swifferland, whieh rifes in the Alps, and falls into tbe Rhine."),
        ("b", "AAR", f"{RIVER} It is 180 miles long, and gold is found in its sands."),
    ],
)
def test_a_text_is_found_in_a_new_transcription_under_a_new_id(after):
    assert follow([("a", "AAR", RIVER)], [("a", "AAR", HUSBAND), after]) == ("b", 1)


def test_an_article_that_is_split_keeps_its_decision_on_its_first_part():
    after = [("a-2", "AMPHITRYON", HUSBAND), ("a", "AAR", RIVER)]
    assert follow([("a", "AAR", f"{RIVER} AMPHITRYON, {HUSBAND}")], after) == ("a", 1)


def test_a_stub_keeps_its_decision_when_a_long_article_is_split_off_from_it():
    before = [("a", "AAR", f"See Aare. AARE, {RIVER} {HUSBAND}")]
    recovered = ("b", "AARE", f"{RIVER} {HUSBAND}")
    assert follow(before, [("a", "AAR", "See Aare."), recovered]) == ("a", 1)
    assert follow([("a", "AAR", f"a weight. See Troy. AARE, {RIVER} {HUSBAND}")], [recovered]) is None


@pytest.mark.parametrize("text", [HUSBAND, f"AMPHITRYON, {HUSBAND}"])
def test_a_division_is_followed_into_an_article_of_its_own(text):
    before = [("a", "AAR", RIVER, f"AMPHITRYON, {HUSBAND}", "a weight.")]
    assert follow(before, [("a", "AAR", RIVER, "a weight."), ("b", "AMPHITRYON", text)], number=2) == ("b", 1)


def test_a_division_that_is_run_into_the_one_before_is_not_placed():
    assert follow([("a", "AAR", RIVER, HUSBAND)], [("a", "AAR", RIVER + HUSBAND)], number=2) is None


def test_namesakes_in_nearly_the_same_words_are_told_apart_and_never_stand_in_for_each_other():
    before = [("a", "Ancenis", TOWN.format(20)), ("b", "Ancenis", TOWN.format(35))]
    assert follow(before, [("a", "Ancenis", TOWN.format(35)), ("b", "Ancenis", TOWN.format(20))]) == ("b", 1)
    assert follow(before, [("a", "Ancenis", TOWN.format(35))]) is None


@pytest.mark.parametrize("text", ["See Botany Index.", "a genus of plants, belonging to the pentandria class."])
@pytest.mark.parametrize("neighbour", ["ABELLA", "ZINNIA"])
def test_a_formula_does_not_lead_to_the_neighbour_that_takes_over_the_id(text, neighbour):
    assert follow([("a", "ABELIA", text), ("b", neighbour, text)], [("a", neighbour, text)]) is None
