from pathlib import Path

import pytest

from ingest.errors import InputError
from ingest.tables.reading import read_table

FIXTURES = Path(__file__).parent / "fixtures"


def notes(tmp_path, text):
    (file := tmp_path / "table.txt").write_text(text, encoding="utf-8")
    return [(row.line, row["note"]) for row in read_table(file, ("word", "sense")).rows]


def test_two_stray_quotation_marks_swallow_no_rows():
    rows = read_table(FIXTURES / "stray-quote.sssom.tsv", ("subject_id", "object_id")).rows
    assert [row["comment"] for row in rows[7:]] == ['"as in the text', "ok", '5 ft 3"']


def test_a_cell_between_tabs_may_open_with_a_quotation_mark():
    rows = read_table(FIXTURES / "quoted-speech.tsv", ("word", "example")).rows
    assert (rows[1]["example"], rows[1]["period"]) == ('"The bank was steep," he said.', "new")


def test_a_quotation_mark_that_is_never_closed_is_text(tmp_path):
    assert notes(tmp_path, 'word\tsense\tnote\na\t1\t"so\nb\t2\tthus\n') == [(2, '"so'), (3, "thus")]


@pytest.mark.parametrize("separator", "\t,;")
def test_a_quoted_cell_may_span_lines(tmp_path, separator):
    text = 'word|sense|note\na|1|"one,\ntwo, ""three""; four, five"\nb|2|six\n'.replace("|", separator)
    assert notes(tmp_path, text) == [(2, 'one,\ntwo, "three"; four, five'), (4, "six")]


def test_among_commas_stray_quotation_marks_are_refused(tmp_path):
    with pytest.raises(InputError, match=r"line 2: .*quotation marks"):
        notes(tmp_path, 'word,sense,note\na,1,"so\nb,2,5 ft 3"\n')
