import pytest

import kg
from kg.graph.queries.limits import LIMITS, MAX_DEPTH

SHAPES = {
    "parentheses": (MAX_DEPTH - 2, lambda n: "ASK { FILTER(" + "(" * n + "true" + ")" * n + ") }"),
    "braces": (MAX_DEPTH, lambda n: "ASK " + "{" * n + "}" * n),
    "sum": (LIMITS["operators"] - 1, lambda n: "ASK { FILTER(" + "1 + " * n + "1) }"),
    "difference": (LIMITS["operators"] - 1, lambda n: "ASK { FILTER(9999" + "-1" * n + ") }"),
    "union": (LIMITS["operators"], lambda n: "ASK {" + "{} UNION " * n + "{} }"),
    "bindings": (LIMITS["clauses"], lambda n: "ASK {" + "".join(f"BIND(1 AS ?a{i}) " for i in range(n)) + "}"),
    "optionals": (LIMITS["clauses"], lambda n: "ASK {" + "OPTIONAL { ?a kg:year 1 } " * n + "}"),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_a_query_is_answered_up_to_the_limit_and_refused_past_it(graph, shape):
    size, query = SHAPES[shape]
    assert graph.query(query(size)).boolean is True
    with pytest.raises(kg.InputError, match="the limit of"):
        graph.query(query(size + 1))


def test_what_stands_in_strings_comments_and_lists_does_not_count(graph):
    values = " ".join(f'<http://a.example/{number}/(> "((+" -{number} kg:a-b' for number in range(4000))
    assert graph.query(f"ASK {{ # {'(' * 100}\n VALUES ?a {{\n{values}\n}} }}").boolean is True


def test_the_command_refuses_a_deep_query_in_one_line(folder, run_kg, tmp_path):
    (file := tmp_path / "deep.rq").write_text(SHAPES["parentheses"][1](20_000), encoding="utf-8")
    done = run_kg("query", folder, file)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "nested deeper than the limit of 64" in done.stderr
