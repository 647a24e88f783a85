import pytest

from ingest.errors import InputError
from ingest.records import DivisionKey, Reference, Target
from kg.graph import iris
from kg.graph.iris import BASE
from kg.graph.lookup.articles import find_articles, read_division
from kg.graph.lookup.concepts import read_concept
from kg.graph.lookup.words import read_word
from kg.graph.search import find_words, search, suggest


def test_editions_come_back_as_they_went_in(graph, contents):
    assert list(graph.editions.values()) == list(contents.editions)


def test_links_come_back_with_all_their_candidates(graph, contents):
    assert [decision.link for decision in graph.notes.links()] == list(contents.alignment.links)
    decision = graph.notes.link(DivisionKey("ladies", "anker", 1))
    assert (decision.headword, decision.kind) == ("Anker", "object")
    assert graph.notes.lead(Target("en", "Anchor (band)")) == "Anchor is a band."


def test_the_most_doubtful_link_comes_first_and_a_persons_never(graph):
    assert [graph.notes.link(key).headword for key in graph.notes.queue] == ["Anker", "NEW YORK"]
    assert [key.entry for key in graph.notes.queue] == ["anker", "york"]


def test_search_goes_by_the_beginning_of_any_name(graph):
    assert [hit.name for hit in search(graph, "am")] == ["AMPHITHEATRE", "AMPHITRYON"]
    assert [hit.word for hit in search(graph, "Ank")] == [f"{BASE}word/en/anchor"]
    assert [hit.name for hit in search(graph, "clara")] == ["Clara Abel"]
    assert search(graph, "%") == search(graph, " ") == search(graph, "\udcff") == []


@pytest.mark.parametrize("slip", ["alkahst", "lakahest", "elkahest"])
def test_a_slip_anywhere_in_a_word_gets_a_suggestion(graph, slip, monkeypatch):
    monkeypatch.setattr("kg.graph.search.NEIGHBOURS", 1)
    assert suggest(graph, slip) == ["ALKAHEST"]


def test_a_word_has_its_senses_oldest_first(graph, contents):
    word = read_word(graph, find_words(graph, "ANKER")[0])
    assert word.spellings == ("ANCHOR", "Anker")
    assert [(sense.first_year, sense.last_year) for sense in word.senses] == [
        *((1771, 1834), (1771, 1771), (1810, 1810), (1850, 1850))
    ]
    assert word.senses[2].statuses == {"second": "novel", "ladies": "unattested"}
    assert word.senses[3].quotations == contents.alignment.senses[-1].quotations


def test_a_concept_has_its_item_and_its_counterparts(graph, contents):
    concept = read_concept(graph, f"{BASE}concept/second/aar.1")
    assert concept.target == Target("en", "Aare", "Q1675")
    assert concept.counterparts == contents.alignment.counterparts
    assert [presence.standing for presence in concept.presences] == ["article", "article", "not found"]


def test_a_concept_has_its_items_dates(graph):
    concept = read_concept(graph, f"{BASE}concept/Q60")
    assert (concept.born, concept.died) == (1624, None)


def test_what_is_not_there_is_none(graph):
    assert read_concept(graph, f"{BASE}concept/Q1") is None
    assert read_concept(graph, f"{BASE}concept/no such <iri>") is None
    assert read_word(graph, f"{BASE}word/en/eel") is None
    assert read_division(graph, DivisionKey("first", "aar", 2)) is None


@pytest.mark.parametrize(
    ("name", "found"),
    [
        ("york", ["first/york", "second/york"]),
        ("second/york", ["second/york"]),
        ("Anker", ["ladies/anker"]),
        ("ladies/ANCHOR", ["ladies/anker"]),
        ("Adam", ["ladies/Adam 1", "ladies/Adam 2."]),
        (f"{BASE}article/ladies/Adam%201", ["ladies/Adam 1"]),
    ],
)
def test_an_article_is_named_by_id_headword_or_iri(graph, name, found):
    assert [f"{article.edition.id}/{article.id}" for article in find_articles(graph, name)] == found


def test_an_article_that_an_edition_lacks_is_an_error(graph):
    with pytest.raises(InputError, match="ladies has no article 'zebra'"):
        find_articles(graph, "ladies/zebra")


def test_an_article_has_its_citation_and_references(graph):
    first, second = find_articles(graph, "anchor")
    assert first.references == (Reference("AAR", "aar"), Reference("ALKAHEST", "alkahest"))
    assert second.citation == "J. R., A Cyclopædia, enlarged (1810–1812), vol. 2, p. 214, s.v. “ANCHOR”."


def test_a_pages_iri_is_the_one_that_mediawiki_writes():
    assert iris.page_iri("de", "Äther (Physik), A/B?") == "https://de.wikipedia.org/wiki/%C3%84ther_(Physik),_A/B%3F"
