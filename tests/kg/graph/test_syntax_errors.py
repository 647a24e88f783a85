"""Where a query goes wrong, and which of its terms match nothing."""

import time

import pytest

from ingest.errors import InputError
from kg.graph.queries.named import named_queries
from kg.graph.queries.parsing import can_continue
from kg.graph.queries.syntax import QuerySyntaxError
from kg.graph.queries.terms import absent_terms, misspelt_terms
from kg.graph.queries.tokens import tokenize


def failure(graph, marked):
    """Run a query in which ⟦⟧ enclose the fault, check its place, and return the cause."""
    with pytest.raises(QuerySyntaxError) as raised:
        graph.query(marked.replace("⟦", "").replace("⟧", ""))
    assert raised.value.span == (marked.index("⟦"), marked.index("⟧") - 1)
    return str(raised.value)


@pytest.mark.parametrize(
    ("query", "hint"),
    [
        ("⟦SELCT⟧ * { ?a ?b ?c }", "did you mean SELECT?"),
        ("SELECT * { ?a ?b ?c ⟦optinal⟧ { ?a ?b ?d } }", "did you mean OPTIONAL?"),
        ("SELECT * { ?a ?b ?c FILTER (⟦CONTAIN⟧(?c, 'service')) }", "did you mean CONTAINS?"),
        ("SELECT * { ?a ?b ?c FILTER (?c ⟦==⟧ 1) }", "did you mean =?"),
        ("SELECT * { ?a ?b ?c FILTER (?c < 5 ⟦and⟧ ?c > 1) }", "did you mean &&?"),
        ("SELECT * { ?a ⟦headword⟧ ?c }", "did you mean kg:headword?"),
        ("SELECT * { ?a kg:text 'ä\U0001f993'\r\n  ⟦?d⟧ kg:year ?e }", "a dot is missing before it"),
        ("SELECT * { ?a kg:text ?c\n  ⟦kg:form⟧ ?e }", "a semicolon is missing before it"),
        ("SELECT * { ?a kg:text ?c ; ?a kg:form ⟦?e⟧ }", "so that should be a dot"),
        ("SELECT * { ?a kg:text ?c . kg:form ?e ⟦}⟧", "keeps the last one"),
        ("SELECT * { ?a kg:text ⟦}⟧", "a value or a variable is missing before it"),
        ("SELECT ?a⟦,⟧ ?b { ?a ?b ?c }", "leave it out"),
        ("SELECT * { ?a ?b ?c OPTIONAL ⟦?a⟧ ?b ?d }", "what follows OPTIONAL goes in curly brackets"),
        ("SELECT * {\n?a ?b ?c⟦⟧ # }", "a } is missing, and the { of line 1 is still open"),
        ("SELECT * {\n?a ?b ?c FILTER (STRLEN(?c) > 1 ⟦}⟧", "the ( of line 2 is still open"),
        ("SELECT * { ?a ?b ?c }⟦}⟧", "it closes no bracket"),
        ('SELECT * { ?a ?b ⟦"Aal }⟧\nLIMIT 1', "its quotation mark is not closed"),
        ('SELECT * { ?a ?b ⟦"""Aal }\nLIMIT 1⟧', "its quotation mark is not closed"),
        ("SELECT * { ?a ?b ⟦“⟧Aal” }", '"like this"'),
        ("SELECT * { ?a ?b ?c FILTER REGEX(?c, ⟦'\\d'⟧) }", "written twice"),
        ("SELECT * { ?a ?b ⟦<http://a/b⟧ }", "ends with >"),
        ("SELECT * { ?a ?b ⟦Paris⟧ }", "text goes in quotation marks"),
        ("SELECT * { ?a ⟦dct:title⟧ ?c }", "the prefix dct: is not declared; did you mean dcterms:title?"),
        ("SELECT * { ?a ?b ?c } ORDER ⟦?a⟧", "BY is missing after ORDER"),
        ("SELECT * { ?a ?b ?c } LIMIT 5 ⟦ORDER⟧ BY ?a", "LIMIT and OFFSET come last"),
        ("SELECT * { ?a ?b ?c FILTER ⟦?c⟧ > 1 }", "goes in round brackets"),
        ("SELECT * { BIND (CONCAT ⟦(⟧'a', 'b') AS ?concat) }", "no space between CONCAT and its bracket"),
        ("SELECT ⟦COUNT⟧(?a) { ?a ?b ?c }", "(COUNT(?x) AS ?n)"),
        ("⟦SELECT⟧ ?a (COUNT(?c) AS ?n) { ?a ?b ?c }", "neither in GROUP BY nor inside an aggregate"),
        ("PREFIX x: <a:> ASK { { ⟦SELECT⟧ * { ?a x:b ?c } GROUP BY ?a } }", "cannot take *"),
        ("SELECT * { ?a ?b ?c BIND (1 AS ⟦?c⟧) BIND (2 AS ?d) }", "BIND needs a new variable"),
        ("⟦SELCT⟧ ?a WHERE { ?a kg:text ?c . ?a kg:form ?d ?e }", "did you mean SELECT?"),
    ],
)
def test_an_error_has_its_place_and_a_hint_that_cures_it(graph, query, hint):
    assert failure(graph, query).endswith(hint)


@pytest.mark.parametrize(
    "query",
    [
        "SELECT * { ?a kg:text\n  ?d ⟦kg:year⟧ ?e }",
        "SELECT * { ?a kg:text ?c, ?d ⟦kg:year⟧ ?e }",
        "SELECT * { ?a kg:text ?c ⟦?d⟧ }",
        "SELECT * { ?a ?b ?c FILTER (?c ⟦LIKE⟧ 'a%') }",
        "SELECT * { ?a ?b ?c } ⟦SELCT⟧ ?a",
    ],
)
def test_there_is_no_hint_where_the_cure_is_in_doubt(graph, query):
    assert failure(graph, query).endswith("cannot stand here")


def test_no_token_of_a_sound_query_is_taken_for_a_fault():
    for query in named_queries():
        assert all(can_continue(query.sparql[: token.end]) for token in tokenize(query.sparql)), query.name


@pytest.mark.parametrize("filling", ["?a ?b 1 . ", "a", "a-", "1.", "'", "<", "a:b."])
def test_the_fault_in_a_long_query_is_found_quickly(graph, filling):
    started = time.process_time()
    with pytest.raises(InputError):
        graph.query("SELECT * { " + filling * (100_000 // len(filling)) + " ? }")
    assert time.process_time() - started < 10


def test_the_command_prints_the_place_and_the_hint(folder, run_kg):
    assert run_kg("query", folder, "SELECT * {\n  ?a ?b ?c } LIMT 5").stderr == (
        "kg: syntax error at line 2, column 14, near '?a ?b ?c } LIMT 5': "
        "'LIMT' cannot stand here; did you mean LIMIT?\n"
    )


@pytest.mark.parametrize(
    ("term", "ending"),
    [
        ("kg:hedword", "no term kg:hedword; did you mean kg:headword?"),
        ("<https://encyclograph.example/ontology#Text>", "did you mean kg:text?"),
        ("mine:prefLabel", "did you mean skos:prefLabel?"),
        ("rdfs:lable", "did you mean rdfs:label?"),
        ("kg:Article", "did you mean lexicog:Entry?"),
        ("kg:zzz", "no term kg:zzz"),
    ],
)
def test_a_misspelt_term_gets_a_suggestion(graph, term, ending):
    (warning,) = misspelt_terms(graph, f"PREFIX mine: <https://encyclograph.example/ontology#> ASK {{ ?a {term} ?c }}")
    assert warning.endswith(ending)


@pytest.mark.parametrize(
    "query",
    [
        "ASK { ?a kg:text 'kg:hedword' ; wdt:P19 wd:Q1 ; void:triples ?n } # kg:hedword",
        "PREFIX kg: <urn:other:> ASK { ?a kg:hedword ?c }",
        "CONSTRUCT { ?a kg:title ?c } WHERE { ?a kg:headword ?c }",
        *(query.sparql for query in named_queries()),
    ],
)
def test_a_sound_query_gets_no_suggestion(graph, query):
    assert misspelt_terms(graph, query) == []


def test_a_term_that_only_this_graph_lacks_is_told_from_a_misspelt_one(graph):
    assert absent_terms(graph, "ASK { ?a kg:gap ?b ; kg:year ?c ; kg:yaer ?d }") == ["kg:gap"]
