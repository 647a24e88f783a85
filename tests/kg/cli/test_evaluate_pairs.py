import pytest

import kg
from kg.resources import resource

HEADER = "edition_a\tentry_a\tedition_b\tentry_b\tsame\n"


@pytest.fixture(scope="module")
def graph(tmp_path_factory):
    return kg.build(
        sorted((resource("examples") / "demo").glob("*.xml")), tmp_path_factory.mktemp("pairs") / "graph"
    ).folder


@pytest.fixture
def evaluate(graph, run_kg, tmp_path):
    def run(*rows):
        lines = [f"Cyclopaedia-1809\t{one}\tCyclopaedia-1854\t{other}\t{same}\n" for one, other, same in rows]
        (tmp_path / "pairs.tsv").write_text(HEADER + "".join(lines), "utf-8")
        return run_kg("evaluate", "pairs", graph, tmp_path / "pairs.tsv", "--wrong")

    return run


def test_only_answered_pairs_count_and_the_wrong_ones_are_listed(evaluate):
    done = evaluate(("berlin", "berlin", 1), ("london", "venus", 1), ("berlin", "london", 0), ("cell", "cell", "?"))
    rows = [line.split() for line in done.stdout.splitlines()]
    assert ["3", "2", "1", "1.000", "0.500", "0.667"] in rows
    assert ["3", "London", "Venus", "same"] in rows


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([("berlin", "ulm", 1)], "has no article 'ulm' in 'Cyclopaedia-1854'"),
        ([("berlin", "berlin", "maybe")], "line 2: same is 'maybe'"),
        ([("berlin", "berlin", 1), ("berlin", "berlin", 0)], "line 3: gives another answer than line 2"),
        ([], "has no row with an answer"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(evaluate, rows, cause):
    done = evaluate(*rows)
    assert done.returncode == 1
    assert cause in done.stderr
