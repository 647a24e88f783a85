import pytest

from ingest.errors import InputError
from ingest.tables.correction_log import add_corrections, read_corrections

HEADER = "subject_id;predicate_id;predicate_modifier;object_id;passage\n"
ROWS = {
    "reading:located_in;;Lower Loire;in the Lower Loire": ("states", "Lower Loire"),
    "reading:located_in;Not;value:Lower%20Loire;": ("does not state", "Lower Loire"),
    "reading:born;;-44;44 B. C.": ("states", -44),
    "reading:population;;12,345;": ("states", 12345),
    "reading:population;;1.200.000;": ("states", 1200000),
    "reading:latitude;;48,5;": ("states", 48.5),
    "reading:kind;;Location;": ("states", "place"),
    "reading:gender;;none;": ("states", None),
    "reading:gender;;sssom:NoTermFound;": ("states", None),
    "reading:means;;article:E/styria/2;in [[Stiria]]": ("means", "Stiria"),
    "reading:means;;sssom:NoTermFound;=Stiria": ("means", "=Stiria"),
    "reading:refers_to;;article:E/wool;See [[Wool]].": ("refers to", None),
    "reading:has;Not;reading:reference;Nature": ("no reference", None),
    "reading:has;;reading:article;BROOM": ("article", None),
    "reading:has;Not;reading:article;BROOM": ("no article", None),
    "reading:has;;reading:division;Also a fish": ("division", None),
    "reading:has;Not;reading:division;Also a fish": ("no division", None),
    "reading:used_in;;article:F/violin;": ("used in", "F"),
    "reading:used_in;Not;F;": ("not used in", "F"),
}


def typed(tmp_path, *rows):
    (file := tmp_path / "typed.csv").write_text(HEADER + "".join(f"article:E/a;{row}\n" for row in rows), "utf-8")
    return read_corrections(file)


def test_typed_rows_are_understood(tmp_path):
    assert [(row.decision, row.overruling.value) for row in typed(tmp_path, *ROWS)] == list(ROWS.values())


def test_rows_are_read_back_as_they_were_saved_and_each_claims_something_else(tmp_path):
    rows = typed(tmp_path, *ROWS)
    add_corrections(file := tmp_path / "log.sssom.tsv", rows, "Ada")
    assert read_corrections(file) == rows
    assert len({row.claim for row in rows}) == len(set(rows))
    assert "#   reading: 'urn:encyclograph:reading:'" in file.read_text("utf-8")


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("reading:colour;;red;", "predicate_id is 'reading:colour'; it should be reading:means"),
        ("reading:population;;12,34;", "a whole number"),
        ("reading:latitude;;nan;", "decimal degrees, from -90 to 90"),
        ("reading:kind;;animal;", "one of person, figure, place, object, abstract"),
        ("reading:born;;sssom:NoTermFound;", "to reject one, write Not"),
        ("reading:has;;reading:article;", "passage is ''"),
        ("reading:has;;reading:reference;Wool", "with Not, reading:reference"),
        ("reading:means;;wd:Q64;Berlin", "article:EDITION/ENTRY or sssom:NoTermFound"),
        ("reading:refers_to;Not;article:E/b;Wool", "empty beside reading:refers_to"),
        ("reading:used_in;;F;", "the article:EDITION/ENTRY that uses the meaning"),
        ("reading:used_in;Not;article:F/violin;", "with Not, an edition"),
    ],
)
def test_a_row_that_cannot_be_understood_says_what_its_cell_should_hold(tmp_path, row, cause):
    with pytest.raises(InputError, match="line 2") as refusal:
        typed(tmp_path, row)
    assert cause in str(refusal.value)
