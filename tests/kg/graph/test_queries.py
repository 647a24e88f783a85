"""The named queries, on a world whose answers are known."""

import re
import shutil
from dataclasses import replace
from decimal import Decimal
from pathlib import Path

import pytest
import rdflib

import kg
from align.records import Candidate
from ingest.errors import InputError
from ingest.records import Statement, Target
from ingest.wikipedia.provenance import DumpFile, PageOrigin
from kg.graph.iris import BASE, page_iri
from kg.graph.queries.named import named_queries, named_query
from kg.graph.store.formats import ADDED_SINCE
from kg.graph.vocabulary import KG
from kg.graph.writer import write_graph

WIKIPEDIA = "https://en.wikipedia.org/wiki/"
DUMPS = (DumpFile("pages.jsonl", "", "2026-01-01"),)


def table(graph, name, columns, **arguments):
    return [tuple(row[column] for column in columns.split()) for row in graph.query(name, arguments)]


@pytest.mark.parametrize(
    ("name", "columns"),
    [
        ("editions", "edition title year language articles"),
        ("articles", "edition entry headword text"),
        ("links", "edition entry headword title qid confidence concept"),
        ("divisions", "edition entry number headword title qid confidence concept text"),
        ("senses", "word sense edition year status gloss concept"),
    ],
)
def test_the_fixed_queries_begin_with_their_fixed_columns(graph, name, columns):
    assert list(graph.query(name).columns[: len(columns.split())]) == columns.split()


def test_editions_come_in_time_order(graph):
    rows = table(graph, "editions", "edition year articles")
    assert rows == [("first", 1771, 5), ("second", 1810, 5), ("ladies", 1834, 4)]


def test_articles_keep_their_text_exactly(graph, contents):
    expected = {(article.edition, article.id, article.text) for article in contents.articles}
    assert set(table(graph, "articles", "edition entry text")) == expected


def test_links_has_one_row_an_article_by_its_main_division(graph):
    assert table(graph, "links", "entry title qid confidence concept", edition="1771") == [
        ("aar", "Aare", "Q1675", 0.95, f"{BASE}concept/Q1675"),
        ("alkahest", None, None, 0.99, f"{BASE}concept/first/alkahest.1"),
        ("amphitryon", "Amphitryon", None, 0.95, f"{BASE}concept/en:Amphitryon"),
        ("anchor", "Anchor", "Q168432", 0.95, f"{BASE}concept/Q168432"),
        ("york", "New York City", "Q60", 1.0, f"{BASE}concept/Q60"),
    ]


def test_divisions_cut_their_text_from_the_article(graph, contents):
    expected = {(*each.key, article.text_of(each)) for article in contents.articles for each in article.divisions}
    assert set(table(graph, "divisions", "edition entry number text")) == expected


def test_senses_are_found_by_an_old_spelling(graph):
    rows = table(graph, "senses", "gloss year status", word="Anker")
    assert [row[1:] for row in rows if "wall" in row[0]] == [(1810, "novel"), (1834, "unattested")]
    assert len(rows) == 8


def test_a_concept_tells_a_mention_from_an_absence(graph):
    assert table(graph, "concept", "year standing headword", concept="Amphitryon") == [
        (1771, "article", "AMPHITRYON"),
        (1810, "mentioned inside another article", "AMPHITHEATRE"),
        (1834, "not found", None),
    ]


def test_a_concept_beyond_the_files_end_is_outside_coverage(graph):
    assert table(graph, "concept", "standing", concept="Q60")[-1] == ("outside coverage",)


def test_a_merged_divisions_iri_still_leads_to_its_concept(graph):
    assert set(table(graph, "concept", "label", concept=f"{BASE}concept/ladies/anker.1")) == {("Anchor",)}


def test_coverage_counts_shared_and_lone_concepts(graph):
    assert table(graph, "coverage", "edition last concepts shared alone traced uncompared") == [
        ("first", "zebra", 6, 3, 3, 2, 0),
        ("second", "zebra", 6, 3, 3, 1, 0),
        ("ladies", "anchor", 4, 1, 3, 0, 0),
    ]


def test_overlap_leaves_out_what_the_other_edition_could_not_hold(graph):
    assert ("second", "ladies", 1, 3, 0.25) in table(graph, "overlap", "edition other shared absent share")


def test_a_unique_concept_has_one_row_with_its_strongest_trace(graph):
    assert table(graph, "unique", "label against standing traced", edition="first") == [
        ("ALKAHEST", "second", "not found", False),
        ("Amphitryon", "second", "mentioned inside another article", True),
        ("ANCHOR", "second", "same word, other concept", True),
    ]


def test_unique_concepts_name_the_editions_that_they_were_sought_in(graph):
    rows = table(graph, "unique", "label against standing", edition="second")
    assert [row for row in rows if row[0] == "ZEBRA"] == [("ZEBRA", "first", "not found")]
    assert "Aare" not in {row[0] for row in rows}


def test_a_change_is_claimed_only_where_there_is_no_trace(graph):
    assert table(graph, "changes", "change label against standing", series="Cyclopaedia") == [
        ("appears", "Amphitheatre", "first", "not found"),
        ("appears", "ZEBRA", "first", "not found"),
        ("disappears", "ALKAHEST", "second", "not found"),
        ("unknown", "Amphitryon", "second", "mentioned inside another article"),
        ("unknown", "ANCHOR", "second", "same word, other concept"),
        ("unknown", "Anchor plate", "first", "same word, other concept"),
    ]


def test_changes_keep_to_the_years_and_to_the_coverage(graph):
    later = table(graph, "changes", "change label year against_year standing", since=1810)
    assert all(1834 in row for row in later)
    assert ("unknown", "ZEBRA", 1810, 1834, "outside coverage") in later
    assert table(graph, "changes", "label", until=1810) == table(graph, "changes", "label", series="Cyclopaedia")


@pytest.mark.parametrize("name", ["New York City", "new-yorck", "wd:Q60"])
def test_names_lead_from_today_to_then_and_back(graph, name):
    rows = table(graph, "names", "today year headword", concept=name)
    assert rows == [("New York City", 1771, "NEW-YORCK"), ("New York City", 1810, "NEW YORK")]


def test_gains_and_losses_are_quoted_and_name_the_other_edition(graph):
    assert table(graph, "sense-changes", "change edition against quotation", word="anchor")[:2] == [
        ("gained", "second", "first", "2. A tie in a wall, as: the anchor rusts."),
        ("lost", "second", "first", "2. A measure of brandy."),
    ]


def test_quotations_come_from_articles_and_from_tables(graph):
    assert set(table(graph, "quotations", "year source quotation", word="anchor")) == {
        (1810, "ANCHOR", "the anchor rusts"),
        (1850, "letter-3", "She is the anchor of the house."),
    }


def test_women_are_counted_without_a_link_and_beside_the_unknown(graph):
    assert table(graph, "women", "edition biographies women men unknown women_unlinked figures share caveat") == [
        ("first", 0, 0, 0, 0, 0, 1, None, "too few to tell"),
        ("second", 0, 0, 0, 0, 0, 0, None, "too few to tell"),
        ("ladies", 3, 1, 1, 1, 1, 0, None, "too few to tell"),
    ]


def test_a_stub_has_no_length(graph):
    rows = table(graph, "places", "label country latitude length", edition="second")
    assert rows == [("Aare", "Switzerland", 47.6057, 79), ("New York City", "United States", 40.7, None)]
    assert table(graph, "regions", "year country places full mean_length")[-1] == (1810, "United States", 1, 0, None)


def test_kinds_are_shares_of_what_is_no_stub(graph):
    rows = [row[1:] for row in table(graph, "kinds", "year kind divisions total share") if row[0] == 1810]
    assert rows == [("location", 1, 5, 0.2), ("object", 4, 5, 0.8)]


@pytest.mark.parametrize("name", ["Q4022", "River", "watercourse"])
def test_a_class_takes_in_those_below_it(graph, name):
    assert table(graph, "class", "year headword", **{"class": name}) == [(1771, "AAR"), (1810, "AAR")]


def test_classes_count_each_concept_once(graph):
    assert set(table(graph, "classes", "class concepts")) == {("river", 1), ("watercourse", 1), ("city", 1)}


def test_the_most_referred_to_is_the_most_central(graph):
    assert table(graph, "references", "entry target_entry") == [
        ("anchor", "aar"),
        ("anchor", "alkahest"),
        ("york", "aar"),
    ]
    assert table(graph, "central", "headword pagerank referred_to_by") == [("AAR", 1.6, 2), ("ALKAHEST", 1.0, 1)]


def test_a_reference_into_a_missing_volume_is_not_called_dead(graph):
    rows = table(graph, "dead-references", "reference standing")
    assert rows == [("America", "not found"), ("Ship", "outside coverage")]


def test_reuse_names_source_and_copy(graph):
    assert table(graph, "reuse", "earlier later copied articles mean_share") == [("first", "second", 1, 5, 0.7)]
    assert table(graph, "reuse", "later", share=0.8) == []
    assert table(graph, "copies", "edition headword source share") == [("second", "AAR", "first", 0.7)]


@pytest.mark.parametrize(
    ("origin", "standing", "confidence", "note"),
    [
        (PageOrigin("en", WIKIPEDIA, DUMPS, size=7_000_000), "no match", 0.99, ""),
        (PageOrigin("en", WIKIPEDIA), "no match", 0.99, ""),
        (PageOrigin("en", WIKIPEDIA, DUMPS, size=8000), "unknown", None, "The pages searched numbered 8,000"),
        (PageOrigin("en", "https://wiki.example/"), "unknown", None, "Nothing shows that all of Wikipedia"),
        (PageOrigin("de", WIKIPEDIA), "unknown", None, "Nothing shows that all of Wikipedia"),
    ],
)
def test_a_thing_is_forgotten_only_if_all_of_wikipedia_lacks_it(contents, tmp_path, origin, standing, confidence, note):
    write_graph(replace(contents, provenance=replace(contents.provenance, pages=(origin,))), tmp_path / "graph")
    graph = kg.open(tmp_path / "graph")
    rows = table(graph, "forgotten", "entry standing confidence", kind="person")
    assert rows == [(entry, standing, confidence) for entry in ("abel", "Adam 1", "Adam 2.")]
    assert graph.query("forgotten").note[: len(note) or None] == note


def test_a_citation_has_volume_page_and_author(graph):
    rows = table(graph, "citation", "signature year volume page", article="second/ANCHOR")
    assert rows == [("J. R.", 1810, "2", "214")]


def test_evidence_has_the_weightiest_reasons_and_the_runners_up(graph):
    assert table(graph, "evidence", "role detail detail_confidence", article="anker") == [
        ("against", "dates", None),
        ("for", "name", None),
        ("for", "shared words", None),
        ("runner-up", "Anchor plate", 0.3),
        ("runner-up", "Anchor (band)", 0.1),
    ]


def test_a_persons_decisions_are_marked(graph):
    assert table(graph, "decisions", "edition entry qid") == [("first", "york", "Q60")]


@pytest.mark.parametrize(
    ("name", "arguments", "message"),
    [
        ("linsk", {}, "did you mean links?"),
        ("senses", {"word": "ancor"}, "did you mean ANCHOR"),
        ("class", {"class": "rivers"}, "did you mean river?"),
        ("concept", {}, "needs --set concept="),
        ("links", {"year": 1771}, "no parameter 'year'; it takes edition"),
        ("links", {"edition": "third"}, "it has first, second, ladies"),
        ("changes", {"since": "long ago"}, "since takes a number"),
        ("changes", {"until": "lately"}, "the editions are of 1771, 1810, 1834"),
        ("reuse", {"share": 90}, "share takes a number from 0 to 1, such as 0.9 or 90%, and not 90"),
        ("copies", {"share": -1}, "share takes a number from 0 to 1"),
        ("changes", {"series": "Brockhaus"}, "it has Cyclopaedia"),
        ("concept", {"concept": "Q1"}, "no concept Q1"),
    ],
)
def test_a_mistake_is_named_instead_of_giving_no_rows(graph, name, arguments, message):
    with pytest.raises(InputError, match=re.escape(message)):
        graph.query(name, arguments)


def test_a_graph_of_format_1_answers_every_query_but_for_what_it_never_held(tmp_path):
    old = kg.open(shutil.copytree(Path(__file__).parent / "format-1", tmp_path / "graph"))
    unanswered = {query.name for query in named_queries() if not old.query(query.sparql)}
    assert unanswered <= {"damage", "overruled", "revisions", *ADDED_SINCE}
    assert ("disappears", "ALKAHEST", "second") in table(old, "changes", "change label against")


@pytest.fixture(scope="module")
def in_rdflib(graph, tmp_path_factory):
    graph.export(file := tmp_path_factory.mktemp("export") / "graph.ttl")
    return rdflib.Graph().parse(file)


def plain(term):
    value = None if term is None else term.toPython()
    return float(value) if isinstance(value, Decimal) else value


@pytest.mark.parametrize("name", [query.name for query in named_queries() if query.name != "overruled"])
def test_each_query_gives_the_same_rows_in_rdflib(graph, in_rdflib, name):
    """`overruled` needs a person's decisions, and is tested with those."""
    query = named_query(name)
    rows = graph.query(query.sparql).rows
    assert query.question.endswith("?")
    assert rows
    assert [tuple(map(plain, row)) for row in in_rdflib.query(query.sparql)] == rows


def test_a_place_whose_text_defines_a_kind_of_thing_comes_last_with_a_caveat(graph, contents, tmp_path):
    river, *others = contents.articles
    division = replace(river.divisions[0], statements=(Statement("broader", "ligament", 0, 3, 0.9),))
    write_graph(replace(contents, articles=[replace(river, divisions=(division,)), *others]), tmp_path)

    def places(graph):
        return [(row["headword"], bool(row["caveat"])) for row in graph.query("places", edition="first")]

    assert places(graph) == [("AAR", False), ("NEW-YORCK", False)]
    assert places(kg.open(tmp_path)) == [("NEW-YORCK", False), ("AAR", True)]


@pytest.mark.parametrize("name", ["damage", "meanings"])
def test_only_a_graph_of_format_1_is_said_to_lack_rows(graph, tmp_path, name):
    old = kg.open(shutil.copytree(Path(__file__).with_name("format-1"), tmp_path / "old"))
    assert "earlier release" in old.query(name).note
    assert "earlier release" not in graph.query(name).note + named_query(name).caveat


def test_a_candidate_that_is_ruled_out_is_no_runner_up(contents, tmp_path):
    def runners_up(confidence):
        first, *others = contents.alignment.links
        link = replace(first, candidates=(Candidate(Target("en", "Long shot"), confidence),))
        write_graph(replace(contents, alignment=replace(contents.alignment, links=(link, *others))), tmp_path / "g")
        return kg.open(tmp_path / "g").store.subjects(f"{KG}page", page_iri("en", "Long shot"))

    assert (len(runners_up(0.001)), runners_up(0.0)) == (1, [])
