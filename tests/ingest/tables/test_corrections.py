import csv
import io
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from ingest.errors import InputError
from ingest.records import DivisionKey, Target
from ingest.tables import sssom
from ingest.tables.anchors import Anchor
from ingest.tables.correction_log import add_corrections, mark_withdrawn, read_corrections
from ingest.tables.corrections import Correction, DivisionRef
from ingest.tables.links import ExportedLink, write_links

FORMAT_1 = Path(__file__).parent / "fixtures" / "format-1.sssom.tsv"
HEADER = "subject_id\tpredicate_id\tpredicate_modifier\tobject_id\n"


def cite(entry, headword="", number=1, edition="1809"):
    return DivisionRef(DivisionKey(edition, entry, number), headword)


BERLIN = Correction(cite("berlin", "Berlin"), "right", Target("", None, "Q64"))
DECISIONS = [
    BERLIN,
    Correction(cite("berlin", "Berlin", 2), "wrong", Target("", None, "Q64")),
    Correction(cite("Cöln 1", "Cöln"), "right", Target("de", "Köln (Stadt)")),
    Correction(cite("heit", "-heit"), "no match"),
    Correction(cite("weingeist", "Weingeist"), "same as", other=cite("alkohol", "Alkohol", edition="1854")),
    Correction(cite("bach", "Bach"), "different from", other=cite("bach", "Bach", 2, "1854")),
]


@pytest.fixture
def file(tmp_path):
    return tmp_path / "decisions.sssom.tsv"


def add_correction(file, correction):
    return add_corrections(file, [correction], "Ada")[0]


def metadata(file):
    return yaml.safe_load("\n".join(line[1:] for line in file.read_text("utf-8").splitlines() if line[0] == "#"))


def table(file):
    return list(
        csv.DictReader((line for line in file.read_text("utf-8").splitlines() if line[0] != "#"), delimiter="\t")
    )


def test_a_file_of_the_first_format_opens():
    assert read_corrections(FORMAT_1) == DECISIONS


def test_a_newer_format_is_refused_and_left_alone(file):
    file.write_bytes(newer := FORMAT_1.read_bytes().replace(b"format=1", b"format=3"))
    with pytest.raises(InputError, match="newer Encyclograph"):
        add_correction(file, BERLIN)
    assert file.read_bytes() == newer


def test_every_kind_of_decision_is_written_as_sssom(file):
    for decision in DECISIONS:
        add_correction(file, decision)
    assert read_corrections(file) == DECISIONS
    assert metadata(file)["curie_map"].items() >= metadata(FORMAT_1)["curie_map"].items()
    assert metadata(file)["other"] == "encyclograph_format=2"
    assert all((row["subject_id"] + row["object_id"]).isascii() for row in table(file))
    assert {(row["author_label"], len(row["mapping_date"])) for row in table(file)} == {("Ada", 10)}


@pytest.mark.parametrize("block", ["kept", "lost"])
@pytest.mark.parametrize(
    ("encoding", "separator", "quoting"),
    [("utf-8-sig", ",", csv.QUOTE_MINIMAL), ("cp1252", ";", csv.QUOTE_MINIMAL), ("utf-16", "\t", csv.QUOTE_ALL)],
)
def test_decisions_survive_a_spreadsheet(file, block, encoding, separator, quoting):
    rows = [line.split("\t") for line in FORMAT_1.read_text("utf-8").splitlines() if block == "kept" or line[0] != "#"]
    saved = io.StringIO()
    csv.writer(saved, delimiter=separator, quoting=quoting).writerows(row + [""] * (9 - len(row)) for row in rows)
    file.write_bytes(saved.getvalue().encode(encoding))
    assert read_corrections(file) == DECISIONS

    add_correction(file, new := Correction(cite("ulm"), "no match"))
    assert read_corrections(file) == [*DECISIONS, new]
    assert (metadata(file)["mapping_set_id"] == metadata(FORMAT_1)["mapping_set_id"]) == (block == "kept")


def test_the_users_own_columns_and_notes_are_kept(file):
    file.write_text(
        "Checked in May\n# license: https://example.org/mine\nMy Notes\tsubject_id\tpredicate_id\tobject_id\t\n"
        "look again\tarticle:1809/ulm\tskos:exactMatch\tQ3012\tin the margin\n",
        "utf-8",
    )
    add_correction(file, DECISIONS[1])
    first, second = table(file)
    assert (first["My Notes"], first["object_id"], first[""]) == ("look again", "Q3012", "in the margin")
    assert second["predicate_modifier"] == "Not"
    assert (metadata(file)["license"], metadata(file)["comment"]) == ("https://example.org/mine", "Checked in May")


def test_taking_back_marks_the_row_and_keeps_all_its_cells(file):
    file.write_text(
        "subject_id,predicate_id,object_id,comment,Shelf\narticle:1809/ulm,skos:closeMatch,Q3012,sure,B 4\n"
    )
    mark_withdrawn(file, [read_corrections(file)[0].id], "Ben")
    assert read_corrections(file)[0].withdrawn.startswith("Ben, 20")
    mark_withdrawn(file, [read_corrections(file)[0].id], None)
    assert [(row["comment"], row["Shelf"], row["withdrawn"]) for row in table(file)] == [("sure", "B 4", "")]


def test_a_new_decision_is_the_latest_even_if_a_colleagues_clock_is_ahead(file):
    file.write_text(
        "subject_id,predicate_id,object_id,decided_at\narticle:1809/ulm,skos:closeMatch,Q1,2999-01-01T00:00Z\n"
    )
    assert add_correction(file, BERLIN).time > read_corrections(file)[0].time


def test_an_anchor_is_void_once_another_id_is_typed_beside_it(file):
    add_correction(
        file, anchored := replace(BERLIN, subject=BERLIN.subject._replace(anchor=Anchor("=a city [sic]", 61)))
    )
    assert read_corrections(file) == [anchored]
    file.write_text(file.read_text("utf-8").replace("1809/berlin", "1809/berlin/2"), "utf-8")
    assert read_corrections(file)[0].subject.anchor is None


def test_decisions_made_at_once_are_all_kept(file):
    decisions = [Correction(cite(f"entry-{number}"), "no match") for number in range(12)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda decision: add_correction(file, decision), decisions))
    assert set(read_corrections(file)) == set(decisions)


def test_a_failed_write_leaves_the_file_whole(file, monkeypatch):
    def full_disk(descriptor):
        raise OSError("no space left")

    file.write_bytes(FORMAT_1.read_bytes())
    monkeypatch.setattr("os.fsync", full_disk)
    with pytest.raises(OSError, match="no space"):
        add_correction(file, BERLIN)
    assert file.read_bytes() == FORMAT_1.read_bytes()


def test_text_never_becomes_a_formula(file):
    add_correction(file, Correction(cite("sum", "=SUM(A1)"), "no match", comment="@here"))
    add_correction(file, BERLIN)
    assert (table(file)[0]["subject_label"], table(file)[0]["comment"]) == ("'=SUM(A1)", "'@here")
    assert (read_corrections(file)[0].subject.headword, read_corrections(file)[0].comment) == ("=SUM(A1)", "@here")


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("berlin\tskos:closeMatch\t\twd:Q64", "subject_id is 'berlin'"),
        ("article:1809/berlin\tskos:broadMatch\t\twd:Q64", "predicate_id is 'skos:broadMatch'"),
        ("article:1809/berlin\tskos:closeMatch\tmaybe\twd:Q64", "Not or empty"),
        ("article:1809/berlin\tskos:closeMatch\t\tBerlin", "object_id is 'Berlin'"),
        ("article:1809/berlin\tskos:closeMatch\tNot\tsssom:NoTermFound", "empty beside sssom:NoTermFound"),
    ],
)
def test_a_row_that_cannot_be_understood_is_named(file, row, cause):
    file.write_text(HEADER + row, "utf-8")
    with pytest.raises(InputError, match=f"line 2: .*{cause}"):
        read_corrections(file)


def test_an_address_from_the_browser_names_a_target():
    assert sssom.parse_target("https://de.wikipedia.org/wiki/K%C3%B6ln_(Stadt)") == Target("de", "Köln (Stadt)")
    assert sssom.parse_target("https://www.wikidata.org/wiki/Q64") == Target("", None, "Q64")


@given(st.text(min_size=1), st.text(min_size=1), st.integers(1, 999))
def test_any_id_survives_as_a_curie(edition, entry, number):
    key = DivisionKey(edition, entry, number)
    assert sssom.parse_division(sssom.division_curie(key)) == key


def test_exported_links_tell_a_persons_from_the_programs(file):
    links = [(replace(BERLIN, exported=True), 0.9), (Correction(cite("heit"), "no match"), 1.0)]
    write_links(file, [ExportedLink(*link, "en") for link in links], {}, {})
    assert [(row["object_id"], row["confidence"]) for row in table(file)] == [
        ("wd:Q64", "0.900"),
        ("sssom:NoTermFound", "1.000"),
    ]
    assert [row.exported for row in read_corrections(file)] == [True, False]
    file.write_text(file.read_text("utf-8").replace("wd:Q64", "wd:Q65"), "utf-8")
    assert [row.exported for row in read_corrections(file)] == [False, False]
