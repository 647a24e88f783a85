import pytest

from ingest.errors import InputError
from ingest.tables.gold import read_gold
from ingest.tables.gold_statements import read_gold_statements

CLEAN = "edition\tentry\ttarget\nA\te1\tKöln\nA\te2\tNIL\nA\te3\t?\nA\te4\tNil\n"


def read(tmp_path, text, encoding="utf-8"):
    (file := tmp_path / "gold.tsv").write_bytes(text.encode(encoding))
    return [(row.division.entry, row.target) for row in read_gold(file)]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CLEAN, "utf-8"),
        (CLEAN, "utf-8-sig"),
        (CLEAN.replace("\n", "\r\n"), "utf-16"),
        (CLEAN.replace("\t", ";"), "cp1252"),
        (CLEAN.replace("\t", ", ").replace("ö", "o\u0308"), "utf-8"),
        ("My links\n\n" + CLEAN.replace("edition", "Edition").replace("\nA\te2", "\n\t\t\nA\te2"), "utf-8"),
    ],
)
def test_a_table_reads_alike_however_it_was_saved(tmp_path, text, encoding):
    assert read(tmp_path, text, encoding) == [("e1", "Köln"), ("e2", None), ("e4", "Nil")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no header line"),
        ("edition\tentry\nA\te1\n", "columns target"),
        (CLEAN + "A\te5\t\n", "line 6: the target is empty"),
        (CLEAN + "A\te1\tBonn\n", "line 6: gives another target than line 2"),
        (CLEAN + 'A\te5\t"Bonn\nA\te6\tUlm\n', "line 6: .*quotation marks"),
        ("edition,entry,target\nA,e1,London, Ontario\n", "line 2: has 4 cells"),
    ],
)
def test_a_faulty_table_is_refused_with_its_place(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, text)


def test_a_no_break_space_and_a_number_with_a_point_are_read_as_meant(tmp_path):
    (file := tmp_path / "gold.tsv").write_text("edition\tentry\tnumber\ttarget\nA\te1\t2.0\tNew\u00a0Ulm\n", "utf-8")
    assert [(row.division.number, row.target) for row in read_gold(file)] == [(2, "New Ulm")]


def stated(tmp_path, property, value):
    (file := tmp_path / "gold.tsv").write_text(
        f"edition\tentry\tproperty\tvalue\nA\te1\t{property}\t{value}\n", "utf-8"
    )
    return read_gold_statements(file)[0].value


@pytest.mark.parametrize(
    ("property", "typed", "value"),
    [("population", "12.345", 12345), ("latitude", "48,25", 48.25), ("died", "-44.0", -44)],
)
def test_a_stated_number_is_read_as_spreadsheets_write_it(tmp_path, property, typed, value):
    assert stated(tmp_path, property, typed) == value


@pytest.mark.parametrize(("property", "typed"), [("latitude", "NaN"), ("born", "1.749")])
def test_what_is_no_number_for_a_property_is_refused(tmp_path, property, typed):
    with pytest.raises(InputError, match=f"line 2: {property} is '{typed}'; write"):
        stated(tmp_path, property, typed)


def test_an_oversized_table_is_refused_unread(tmp_path, monkeypatch):
    monkeypatch.setattr("ingest.storage.files.MAX_BYTES", 10)
    with pytest.raises(InputError, match="the limit for tables"):
        read(tmp_path, CLEAN)
