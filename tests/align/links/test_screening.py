"""Which candidates the screen keeps, and what the linker makes of them, on pages written for this test."""

import pytest

from align.kinds.model import load_kind_model
from align.links.batch import CandidateBatch
from align.links.linker import link
from align.links.model import load_linker
from align.links.screening import screened
from ingest.articles import understand
from ingest.records import Edition, Entry
from ingest.wikipedia.records import Item, Page

RIVER = Page(
    "Orvane River", "The Orvane is a river in Africa, which rises in the mountains and flows to the sea.", "Q1"
)
BAND = Page("Orvane", "Orvane is a rock band that released its first album in 1994.", "Q2")
ATHLETE = Page("Tom Orvin (golfer)", "Tom Orvin (born 1980) is a professional golfer and television host.", "Q3")
FOREST = Page("Arvane Forest", "The Arvane Forest is a woodland in Africa, known for its birds.", "Q4")
WITHOUT_LEAD = Page("Urvan")


class UnusedEncoder:
    def encode(self, texts):
        raise AssertionError("English needs no sentence model")


@pytest.fixture
def fetched():
    return []


def batch_of(headword, text, pages, fetch_items):
    articles = understand([Entry("e1", headword, text)], Edition("Old", "Old", "en", 1810))
    kinds = {articles[0].divisions[0].key: "location"}
    return screened(CandidateBatch(articles, [pages], fetch_items, kinds, load_kind_model(), UnusedEncoder(), 1810))


@pytest.fixture
def batch(fetched):
    def fetch_items(qids):
        fetched.extend(qids)
        return {}

    text = "a large river of Africa, which rises in the mountains and falls into the ocean."
    return batch_of("ORVANE", text, [ATHLETE, BAND, FOREST, RIVER, WITHOUT_LEAD], fetch_items)


def test_it_keeps_the_likely_page_the_very_name_and_what_it_cannot_judge(batch):
    assert set(batch.pages) == {RIVER, BAND, WITHOUT_LEAD}


def test_the_others_stay_candidates_with_the_likelier_first(batch):
    [made] = link(batch, load_linker())
    assert made.target.title == RIVER.title
    assert [(target.title, odds) for target, odds in made.candidates[-2:]] == [(FOREST.title, 0), (ATHLETE.title, 0)]


def test_wikidata_is_asked_only_about_the_pages_that_are_kept(batch, fetched):
    link(batch, load_linker())
    assert fetched == ["Q1", "Q2"]


def test_a_country_is_linked_although_wikidata_dates_it_from_its_republic():
    page = Page("Valdria", "Valdria is a country in southern Europe, a peninsula bounded by the Alps.", "Q9")
    items = {"Q9": Item("Q9", born=1946, coordinates=(42.0, 12.0))}
    [made] = link(
        batch_of("VALDRIA", "a fine country of Europe, bounded by the Alps.", [page], lambda _: items), load_linker()
    )
    assert made.target and made.target.title == "Valdria"


def test_a_division_whose_candidates_are_all_ruled_out_has_no_match_and_a_reason():
    [made] = link(batch_of("ORVANE", "a large river of Africa.", [ATHLETE], dict), load_linker())
    assert (made.target, made.confidence) == (None, 1.0)
    assert [candidate.target.title for candidate in made.candidates] == [ATHLETE.title]
    assert [reason.feature for reason in made.evidence] == ["no page is near enough in name and wording"]
