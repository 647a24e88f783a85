"""Full-text search, on a few editions whose every word is known."""

import csv
import io
import json
import os
import shutil
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from typer import Typer
from typer.testing import CliRunner

import kg
from kg.cli import search as search_command
from kg.graph.queries.fulltext.concordance import Concordance
from kg.graph.queries.fulltext.inflections import Lexeme
from kg.graph.queries.fulltext.misses import places_in_alphabet, why_no_lines
from kg.graph.queries.fulltext.narrowing import Narrowing
from kg.graph.search import find_words, search
from kg.graph.store import text_indexing
from kg.graph.store.folder import GRAPH, STORE, TEXT_INDEX
from kg.graph.store.text_index import POSTINGS, TOKEN, TextIndex
from kg.graph.store.texts import Part, Text
from kg.graph.writer import write_graph
from tests.encyclopedias import write_edition

EDITIONS = {
    ("Scanned", 1771, "en"): [
        ("ABASSI", "a coin of Perfia. It is moft ufed by thofe who fell flaves, and is alfo of the fame value there."),
        ("ALGIERS", "a town of Africa, where the flave-trade is antient, and fome mice fhew themfelves."),
        ("AMPHION", "a poet of Thebes. Thefe fongs fpread his fame abroad, at the fame time."),
    ],
    ("Typed", 1810, "en"): [
        ("Abassi", "a coin of the same value as a shilling, and of the same time. A ſlave costs ten."),
        ("Aloe", "in Botany, a plant of the same colour. Most slaves drink it; also a mouse.\nSee =Slavery."),
        ("Amphion", "a poet of great fame, whose songs spread his fame abroad. Some had his fame in trade."),
        ("Brahe", "Tycho, an astronomer, born in 1546. He kept no slave"),
        ("Trade", "is an ancient art, in which the king of Denmark and the kings of Denmark excel."),
    ],
    ("Lexikon", 1834, "de"): [
        ("Aegypten", "ein Land, das schon früh schön war. Seine Thiere waren Götter."),
        ("Affe", "ein Tier, das nach Kants Lehre kein Gott iſt und gern Ba\u0364ume erklettert."),
    ],
}


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    folder = tmp_path_factory.mktemp("library")
    files = [
        write_edition(folder / f"{name}.xml", year, articles, language)
        for (name, year, language), articles in EDITIONS.items()
    ]
    return kg.build(files, folder / "graph")


@pytest.fixture
def copy(library, tmp_path):
    return shutil.copytree(library.folder, tmp_path / "graph")


def matches(graph, text, **options):
    return [row["match"] for row in graph.search(text, **options)]


def run(*arguments):
    app = Typer()
    app.command()(search_command.command)
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).stdout


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("slave", ["flaves", "flave", "ſlave", "slaves", "slave"]),
        ("SLAVES", ["flaves", "flave", "ſlave", "slaves", "slave"]),
        ("flave", ["flaves", "flave", "ſlave", "slaves", "slave"]),
        ("mouse", ["mice", "mouse"]),
        ("ancient", ["antient", "ancient"]),
        ("antient", ["antient", "ancient"]),
        ("show", ["fhew"]),
        ("color", ["colour"]),
        ("Persia", ["Perfia"]),
        ("1546", ["1546"]),
        ("tier", ["Thiere", "Tier"]),
        ("Gott", ["Götter", "Gott"]),
        ("Baum", ["Ba\u0364ume"]),
        ("Kant", ["Kants"]),
        ("Ägypten", ["Aegypten"]),
        ("schon", ["schon"]),
        ("schön", ["schön"]),
    ],
)
def test_a_word_finds_its_inflections_old_spellings_and_misreadings(library, text, found):
    assert matches(library, text) == found


@pytest.mark.parametrize(
    ("language", "typed", "forms", "others"),
    [
        ("en", "leaf", ["leaves", "Leaves"], ["leave", "left"]),
        ("en", "write", ["writing", "wrote"], ["writer", "writs"]),
        ("en", "fix", ["fixed", "fixing"], ["fixture"]),
        ("en", "cut", ["cutting"], ["cute"]),
        ("en", "hop", ["hops"], ["hoped", "hopes"]),
        ("en", "bee", ["bees"], ["being", "been"]),
        ("en", "be", ["am", "been"], ["m"]),
        ("de", "Glied", ["Glieder"], ["gliedern"]),
        ("de", "Fichte", ["Fichtes"], []),
        ("de", "Sprache", ["Sprachen"], ["sprach", "sprechen"]),
        ("de", "Verstand", ["Verstandes"], ["verstanden"]),
        ("de", "seit", [], ["Seite", "Seiten"]),
    ],
)
def test_a_form_that_the_dictionary_gives_to_another_word_is_found_too(language, typed, forms, others):
    assert list(filter(Lexeme(typed, language).has_form, forms + others)) == forms


def test_an_exact_search_ignores_only_case_and_old_type(library):
    assert matches(library, "Slave", exact=True) == ["ſlave", "slave"]
    assert matches(library, "flave", exact=True) == ["flave"]


def test_fame_is_found_as_same_only_where_it_is_misread(library):
    misread = [(row["edition"], row["right"][:6]) for row in library.search("same") if row["match"] == "fame"]
    assert misread == [("Scanned", " value"), ("Scanned", " time.")]
    assert Concordance(library, "same", Narrowing()).passed_over() == {"fame": 4}


def test_a_word_that_is_printed_as_typed_is_found_with_its_likely_reading(library):
    assert [row["reading"] for row in library.search("fame")] == ["same", None, "same", None, None, None]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ('"slave trade"', ["flave-trade"]),
        ("slave-trade", ["flave-trade"]),
        ("„king of Denmark“", ["king of Denmark", "kings of Denmark"]),
        ('"the same time', ["the fame time", "the same time"]),
        ('"his same"', []),
        ('"trade slave"', []),
        ('"Brahe, Tycho"', ["Brahe Tycho"]),
        ("slave trade", ["flave", "trade"]),
        ('Amphion "great fame"', ["Amphion", "great fame"]),
    ],
)
def test_phrases_keep_their_order_and_several_terms_share_an_article(library, text, found):
    assert matches(library, text) == found


@pytest.mark.parametrize(
    ("text", "exact", "found"),
    [
        ("slav*", False, ["flaves", "flave", "ſlave", "slaves", "Slavery", "slave"]),
        ("Slave*", True, ["ſlave", "slaves", "Slavery", "slave"]),
        ("tier*", False, ["Thiere", "Tier"]),
        ('"kin* of Den*"', False, ["king of Denmark", "kings of Denmark"]),
        ("* 1546", False, ["1546"]),
    ],
)
def test_a_star_stands_for_the_end_of_a_word(library, text, exact, found):
    assert matches(library, text, exact=exact) == found


@pytest.mark.parametrize(
    ("text", "cause"),
    [("sl*", "at least 3 letters"), ("*ave", "end of a word"), ("sl*ve", "end of a word"), ("king OR poet", "OR")],
)
def test_a_wildcard_or_operator_that_would_be_misunderstood_is_refused(library, text, cause):
    with pytest.raises(kg.InputError, match=cause):
        library.search(text)


def test_a_form_that_a_phrase_has_twice_is_counted_once_a_line(library):
    forms = Concordance(library, '"Denmark and the king of Denmark"', Narrowing()).forms()
    assert {form.label: count for form, count in forms.items()} == dict.fromkeys(
        ["denmark", "and", "the", "kings", "of"], 1
    )


def test_a_line_quotes_and_cites_its_article(library):
    (line,) = library.search("shilling")
    assert list(line)[:7] == ["edition", "entry", "headword", "left", "match", "right", "citation"]
    assert (line["edition"], line["entry"], line["citation"]) == ("Typed", "e1", "Typed (1810), s.v. “Abassi”.")
    text = EDITIONS["Typed", 1810, "en"][0][1]
    assert line["left"] + line["match"] + line["right"] == f"Abassi {text}"
    assert text[line["start"] : line["end"]] == "shilling"


def test_a_headword_that_the_text_repeats_is_found_once(graph):
    assert [(row["start"], row["end"]) for row in graph.search("alkahest")] == [(0, 8)]


def test_lines_are_narrowed_by_edition_kind_field_and_form(library):
    assert matches(library, "slave", edition=1771) == ["flaves", "flave"]
    assert [row["headword"] for row in library.search("slave", kind="person")] == ["Brahe"]
    assert [row["headword"] for row in library.search("slave", field="Botanik")] == ["Aloe"]
    assert matches(library, "slave", form="flaves (slaves)") == ["flaves"]
    assert matches(library, "slave", limit=1) == ["flaves"]


def test_a_line_belongs_to_the_division_that_it_stands_in(graph):
    lines = graph.search("a", edition="first", exact=True)
    assert [(row["number"], row["kind"]) for row in lines if row["entry"] == "anchor"] == [
        (1, "object"),
        (2, "abstract"),
    ]


def test_frequencies_go_by_the_size_of_each_edition(library):
    words = [sum(len(TOKEN.findall(" ".join(article))) for article in articles) for articles in EDITIONS.values()]
    assert library.search("slave", frequencies=True).rows == [
        ("Scanned", 1771, 2, words[0], round(2e6 / words[0], 1)),
        ("Typed", 1810, 3, words[1], round(3e6 / words[1], 1)),
        ("Lexikon", 1834, 0, words[2], 0),
    ]


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ('" … "', {}, "no word or number"),
        ("\udcff", {}, "no word or number"),
        ("a " * 33, {}, "at most 32 words"),
        ("a", {"edition": "1999"}, "no edition '1999'; it has Scanned"),
        ("a", {"kind": "river"}, "no kind 'river'"),
        ("a", {"field": "knitting"}, "no field 'knitting'; the graph has .*botany"),
        ("a", {"limit": -1}, "cannot be negative"),
    ],
)
def test_a_search_that_cannot_be_answered_is_refused(library, text, options, message):
    with pytest.raises(kg.InputError, match=message):
        library.search(text, **options)


def test_a_miss_tells_absence_from_the_end_of_the_files(graph):
    concordance = Concordance(graph, "camel", Narrowing())
    assert why_no_lines(concordance) == "No text in the files has “camel”, in any form that is known."
    first, _, ladies = (sentence for _, sentence in places_in_alphabet(concordance))
    assert "absent from the files" in first
    assert "outside the files, which end at “anchor”" in ladies


def test_a_miss_does_not_call_an_article_absent_that_has_another_headword(graph):
    sentences = [sentence for _, sentence in places_in_alphabet(Concordance(graph, "Aare", Narrowing(), exact=True))]
    assert sentences[:2] == ["See its article “AAR”."] * 2


def test_a_miss_names_the_narrowing_or_the_combination_that_causes_it(library):
    assert why_no_lines(Concordance(library, "slave", Narrowing("Lexikon"))).endswith("without them: 5.")
    assert "no article has them all" in why_no_lines(Concordance(library, "Denmark Thebes", Narrowing()))


def test_a_name_is_found_with_its_surname_first(library, graph):
    for typed in ("Brahe, Tycho", "Brahe (Tycho)", "Brahe, Ty"):
        assert [hit.word for hit in search(library, typed)] == find_words(library, "Brahe")
    assert find_words(library, "Brahe, Tycho") == find_words(library, "Brahe")
    with pytest.raises(kg.InputError):
        find_words(graph, "Anchor, Tycho")


def test_the_command_gives_the_same_lines_in_each_format(library, monkeypatch):
    monkeypatch.setattr("kg.graph.queries.fulltext.concordance.BATCH_LINES", 2)
    lines = list(library.search("slave"))
    assert json.loads(run(library.folder, "slave", "--format", "json")) == lines
    rows = csv.DictReader(io.StringIO(run(library.folder, "slave", "--format", "csv")))
    assert [row["left"] for row in rows] == [line["left"] for line in lines]
    header, *table = run(library.folder, "slave", "--edition", "Scanned").splitlines()
    assert [row[header.index("match") :].split()[0] for row in table] == ["flaves", "flave"]


def test_a_spreadsheet_takes_no_context_for_a_formula(library):
    (row,) = csv.DictReader(io.StringIO(run(library.folder, "flave", "--exact", "--format", "csv")))
    assert row["right"].startswith("'-trade")


@pytest.mark.parametrize("damage", [shutil.rmtree, lambda index: os.truncate(index / POSTINGS, 8)])
def test_an_index_that_is_lost_is_made_again_from_the_stored_texts(library, copy, damage):
    lines = library.search("a").rows
    damage(GRAPH.current(copy) / STORE / TEXT_INDEX)
    assert kg.open(copy).search("a").rows == lines


def test_a_read_only_graph_gets_its_index_in_the_cache(library, copy, cache, monkeypatch):
    shutil.rmtree(index := GRAPH.current(copy) / STORE / TEXT_INDEX, ignore_errors=True)
    monkeypatch.setattr(os, "access", lambda path, mode: False)
    assert matches(kg.open(copy), "mouse") == ["mice", "mouse"]
    assert not index.exists() and list((cache / "stores").glob(f"*/{TEXT_INDEX}"))


def test_a_graph_of_format_1_is_searched_but_not_by_field(tmp_path):
    graph = kg.open(shutil.copytree(Path(__file__).parent / "format-1", tmp_path / "graph"))
    assert [row["entry"] for row in graph.search("ships")] == ["anchor", "anchor", "anker"]
    with pytest.raises(kg.InputError, match="build it again"):
        graph.search("ship", field="botany")


def test_a_graph_that_was_replaced_before_its_first_search_says_so(contents, copy):
    old = kg.open(copy)
    write_graph(contents, copy)
    with pytest.raises(kg.InputError, match="open it anew"):
        old.search("slave")


def test_long_articles_and_many_blocks_give_the_same_lines(library, copy, monkeypatch):
    monkeypatch.setattr(text_indexing, "PASSAGE_CHARACTERS", 5)
    monkeypatch.setattr(text_indexing, "BLOCK_WORDS", 16)
    shutil.rmtree(GRAPH.current(copy) / STORE / TEXT_INDEX, ignore_errors=True)
    for text in ("a", '"of the same"', "slave trade"):
        assert kg.open(copy).search(text).rows == library.search(text).rows


@settings(max_examples=40, deadline=None)
@given(st.text("ab_ 1.é»\u0364\u00ad\u00a0ſ\n", max_size=30))
def test_the_stream_has_just_the_words_that_lines_are_read_by(tmp_path_factory, text):
    folder = tmp_path_factory.mktemp("index") / "text"
    text_indexing.write_text_index([Text("e", "1", "", "de", text, [Part(0, 1, "", "")])], ["e"], folder)
    index = TextIndex(folder)
    printed = dict(index.longer_forms("de", "", len(text)))
    assert [printed[number] for number in index.stream[1:-1]] == TOKEN.findall(text)
