"""English namesakes, written for this test: the links, and the reasons that a reader is given for them."""

import numpy as np
import pytest

import kg
from align.encoders.word_vectors import load_word_vectors
from align.links.evidence import TOPIC_OF
from align.links.features import FEATURES
from align.links.reasons import Comparison, word_reasons
from align.links.subjects import PageSubject
from align.records import Evidence
from ingest.records import DivisionKey
from ingest.wikipedia.records import Page
from kg.graph.lookup.reasons import reasons_for
from tests.encyclopedias import write_edition, write_pages

PAGES = [
    ("Orvane", "Orvane is a country in western Africa, which lies on both sides of a great river."),
    ("Orvane River", "The Orvane is a river in western Africa, which rises in the mountains and flows into the ocean."),
    ("Halbury, New Jersey", "Halbury is a city in New Jersey, in the United States."),
    ("Vair", "The vair is a small squirrel of the northern forests, a mammal that is hunted for its pelt."),
    ("Vair (heraldry)", "In heraldry, vair is a tincture of a coat of arms, shown on the shield in blue and silver."),
    ("Alchemy", "Alchemy is an old branch of chemistry, which sought to transmute base metals into gold."),
    ("Waterfall", "A waterfall is a place in a river or stream where water falls over a steep cliff."),
]
ARTICLES = [
    ("ALCHYMY", "that part of chemistry which pretends to the transmutation of metals into gold."),
    ("CATADUPE", "a steep fall of water in a river, from a high rock; a waterfall."),
    ("HALBURY", "a sea-port town of Yorkshire in England, with a market on Saturdays."),
    ("ORVANE", "a large river of Africa, which rises in the mountains and falls into the ocean."),
    ("VAIR", "in Heraldry, a tincture of the shield, composed of blue and silver."),
]


@pytest.fixture(scope="module")
def graph(tmp_path_factory):
    folder = tmp_path_factory.mktemp("english")
    edition = write_edition(folder / "Old.xml", 1810, ARTICLES, "en")
    return kg.build(edition, folder / "graph", wikipedia=write_pages(folder / "pages.jsonl", PAGES))


def link_of(graph, entry):
    return graph.notes.link(DivisionKey("Old", entry, 1)).link


@pytest.mark.parametrize(
    ("entry", "title"), [("e1", "Alchemy"), ("e3", None), ("e4", "Orvane River"), ("e5", "Vair (heraldry)")]
)
def test_an_exact_title_is_right_only_if_the_sense_is(graph, entry, title):
    target = link_of(graph, entry).target
    assert (target and target.title) == title


def test_a_page_under_quite_another_name_is_found_by_its_meaning(graph):
    assert link_of(graph, "e2").candidates[0].target.title == "Waterfall"


def test_a_reason_against_has_the_values_of_both_sides(graph):
    against = [reason.sentence for reason in reasons_for(graph, link_of(graph, "e3")) if reason.weight < 0]
    assert "The article says Yorkshire and England; the page says New Jersey and United States." in against


def test_no_stored_evidence_points_against_its_own_name(graph):
    signs = {feature.name: feature.sign for feature in FEATURES}
    evidence = [one for number in range(1, 6) for one in link_of(graph, f"e{number}").evidence if one.feature in signs]
    assert len(evidence) >= 5
    assert all(one.weight * signs[one.feature] > 0 for one in evidence)


def test_every_feature_has_a_topic():
    assert {feature.name for feature in FEATURES} <= TOPIC_OF.keys()


def test_a_likeness_that_a_graph_of_format_1_counts_against_a_page_is_worded_as_a_difference():
    article = PageSubject(Page("Purim", "Purim is a feast kept in memory of Esther."), "en")
    page = PageSubject(Page("Yom Kippur", "Yom Kippur is the day of atonement."), "en")
    evidence = [Evidence("similar first words", -0.6), Evidence("name sounds alike", -0.4)]
    reasons = word_reasons(evidence, Comparison(article, page, (), 1810))
    assert [reason.sentence for reason in reasons] == [
        "The article is headed “Purim”; the page is called “Yom Kippur”.",
        "The article speaks of “feast”, “kept” and “memory”; the page of “atonement”.",
    ]


def test_word_vectors_bring_old_wording_near_the_modern_and_do_not_depend_on_the_batch():
    vectors = load_word_vectors("en-GB")
    texts = ["a distemper of the breast, with a cough", "a lung disease", "a sailing ship", "qqqq"]
    old, disease, ship, unknown = vectors.encode(texts)
    assert old @ disease > old @ ship + 0.2
    assert not np.any(unknown)
    assert vectors.defined_words(texts, 3) == [vectors.defined_words([text], 3)[0] for text in texts]
    assert vectors.defined_words(texts, 3)[-1] == ()
    assert load_word_vectors("fi") is None
