import pytest

import kg

TEI = """<TEI xmlns="http://www.tei-c.org/ns/1.0" xml:lang="en"><text><body>
<entry xml:id="ulm"><form><orth>ULM</orth></form><def>a city of Germany, seated on the river Danube.
E. Long. 10. 12. N. Lat. 48. 25.</def></entry>
<entry xml:id="ray"><form><orth>RAY</orth></form><def>John, a botanist, was born in 1628. He died in 1705.</def></entry>
<entry xml:id="hebe"><form><orth>HEBE</orth></form><def>in Mythology, the goddess of youth.</def></entry>
<entry xml:id="oar"><form><orth>OAR</orth></form><def>a long pole used in rowing.</def></entry>
</body></text></TEI>"""


@pytest.fixture(scope="module")
def graph(tmp_path_factory):
    folder = tmp_path_factory.mktemp("statements")
    (folder / "Work-1800.xml").write_text(TEI, "utf-8")
    return kg.build([folder / "Work-1800.xml"], folder / "graph")


@pytest.fixture
def evaluate(graph, run_kg, tmp_path):
    def run(*rows):
        lines = ["edition\tentry\tproperty\tvalue", *("\t".join(["Work-1800", *row.split(" ", 2)]) for row in rows)]
        (tmp_path / "gold.tsv").write_text("\n".join(lines), "utf-8")
        return run_kg("evaluate", "statements", graph.folder, tmp_path / "gold.tsv", "--wrong")

    return run


def test_the_query_gives_each_statement_with_its_passage(graph):
    rows = graph.query("statements", article="ULM")
    assert {(row["property"], row["value"], row["quote"], row["object"]) for row in rows} == {
        ("kind", "place", "a city", None),
        ("type", "city", "a city", None),
        ("located_in", "Germany", "a city of Germany", None),
        ("on_water", "Danube", "on the river Danube", None),
        ("longitude", 10.2, "E. Long. 10. 12.", None),
        ("latitude", 48.4167, "N. Lat. 48. 25.", None),
    }


def test_the_query_keeps_to_one_property(graph):
    assert [(row["entry"], row["value"]) for row in graph.query("statements", property="died")] == [("ray", 1705)]


def test_a_statement_names_wikidatas_property_without_asserting_it(graph):
    assert graph.query("SELECT ?year { ?statement kg:wikidataProperty wdt:P569 ; kg:value ?year }").rows == [(1628,)]
    assert not graph.query("SELECT * { ?subject wdt:P569 ?year }").rows


def test_only_a_real_life_is_a_biography(graph):
    columns = ("gender", "biography", "field", "born", "died")
    rows = {row["entry"]: tuple(row[column] for column in columns) for row in graph.query("divisions")}
    assert rows["ray"] == ("male", True, None, 1628, 1705)
    assert rows["hebe"] == ("female", None, "mythology", None, None)


def test_statements_kinds_and_genders_are_scored_apart(evaluate):
    done = evaluate(
        *("ulm kind place", "ulm type City", "ulm located_in Swabia", "ulm on_water Danube"),
        *("ulm longitude 10.22", "ulm latitude 48.42", "ulm population 15000", "oar kind other"),
        *("hebe kind person", "hebe gender female", "hebe type goddess", "hebe field Mythology"),
    )
    rows = [line.split() for line in done.stdout.splitlines()]
    assert ["statements", "8", "7", "6", "0.857", "0.750", "0.800"] in rows
    assert ["person", "1", "0", "0", "-", "0.000", "0.000"] in rows
    assert ["gender", "1", "1", "1", "1.000", "1.000", "1.000"] in rows
    assert ["Work-1800", "ulm", "located_in", "Germany", "wrong"] in rows
    assert ["Work-1800", "ulm", "population", "15000", "missing"] in rows


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (["bonn kind place"], "has no article 'bonn' in 'Work-1800'"),
        (["ulm size 3"], "line 2: there is no property 'size'"),
        (["ulm kind town"], "line 2: the kind is 'town'"),
        (["ulm population many"], "line 2: population is 'many'"),
        ([], "has no rows"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(evaluate, rows, cause):
    done = evaluate(*rows)
    assert done.returncode == 1
    assert cause in done.stderr
