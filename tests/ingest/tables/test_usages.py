import pytest

from ingest.errors import InputError
from ingest.tables.usages import KnownSense, Usage, read_dated_usages, read_usage_table, write_usage_table

HEADER = "usage_id\tword\torth\tsense_id\tgloss\texample\tindices_target_token\tdate\tperiod\n"
ROWS = (
    "1\tmole\t\t\t\tThe moles dug.\t4:9\t1900\tnew\n"
    "2\tmole\t\tm1\tan animal\tA mole is blind.\t\t1700\told\n"
    "3\tmole\t\tm2\ta pier\t\t\t1700\told\n"
    '4\tmole\tMoale\t\t\t"A ""Moale"" spied."\t\t1950\tnew\n'
)


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8"):
        (file := tmp_path / "usages.tsv").write_text(text, encoding=encoding, newline="")
        return file

    return save


def test_a_word_has_its_old_senses_and_its_new_usages(saved):
    (word,) = read_usage_table(saved(HEADER + ROWS)).words
    assert word.senses == (KnownSense("m1", "an animal", (Usage("A mole is blind."),)), KnownSense("m2", "a pier"))
    assert word.usages == (Usage('A "Moale" spied.', (3, 8)), Usage("The moles dug.", (4, 9)))


def test_a_word_keeps_nothing_of_the_order_ids_and_answers_of_its_rows(saved):
    clean = read_usage_table(saved(HEADER + ROWS)).words
    answered = ROWS.replace("1\tmole\t\t\t", "9\tmole\t\tm1\tan animal").splitlines(keepends=True)
    assert read_usage_table(saved(HEADER + "".join(reversed(answered)))).words == clean


def test_a_spreadsheet_s_way_of_saving_gives_the_same_words(saved):
    clean = read_usage_table(saved(HEADER + ROWS)).words
    text = "Moles\n\n" + (HEADER.upper() + ROWS).replace("\t", ";").replace("4:9", "04:09:00").replace("new", "New ")
    assert read_usage_table(saved(text.replace("\n", "\r\n"), "utf-16")).words == clean


def test_the_output_is_the_input_row_for_row_with_the_senses_filled_in(saved, tmp_path):
    write_usage_table(read_usage_table(saved(HEADER + ROWS)), {"mole": ["spy", "m1"]}, tmp_path / "out.tsv")
    expected = ROWS.replace("1\tmole\t\t", "1\tmole\t\tm1").replace("Moale\t", "Moale\tspy")
    assert (tmp_path / "out.tsv").read_text(encoding="utf-8") == HEADER + expected


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("1900\tnew", "1900\tlate", "line 2: the period must be old or new, not 'late'"),
        ("\tnew", "\t", "line 2: the period must be old or new, not ''"),
        ("m1", "", "line 3: an old row needs a sense_id"),
        ("3\tmole", "3\t", "line 4: the word is missing"),
        ("4:9", "0.17", "line 2: indices_target_token must look like 10:18"),
        ("\tperiod", "\tepoch", "found no header line with the columns period"),
    ],
)
def test_a_bad_table_is_refused_with_the_place_and_cause(saved, old, new, message):
    with pytest.raises(InputError, match=message):
        read_usage_table(saved((HEADER + ROWS).replace(old, new)))


def test_a_table_without_new_examples_is_refused(saved):
    with pytest.raises(InputError, match="has no example whose period is new"):
        read_usage_table(saved(HEADER + "1\tmole\t\t\t\t\t\t1900\tnew\n"))


def test_offsets_that_miss_the_example_are_dropped(saved):
    assert read_usage_table(saved(HEADER + ROWS.replace("4:9", "40:45"))).words[0].usages[1].span is None


def test_a_table_for_the_graph_needs_only_words_and_examples(saved, caplog):
    usages = read_dated_usages(saved("word,example,date\nmole,A mole dug.,c. 1750\nmole,A mole spied.,\n"))
    assert [(usage.id, usage.year) for usage in usages] == [("usages.tsv:2", 1750), ("usages.tsv:3", None)]
    assert "1 usages have no year" in caplog.text


def senses_by_word(tmp_path, *rows):
    lines = [f"{word}\t{sense}\tan example\t{'old' if sense else 'new'}\n" for word, sense in rows]
    (file := tmp_path / "cases.tsv").write_text("word\tsense_id\texample\tperiod\n" + "".join(lines), encoding="utf-8")
    return {
        word.lemma: ([sense.id for sense in word.senses], len(word.usages)) for word in read_usage_table(file).words
    }


def test_rows_that_differ_only_in_the_case_of_their_word_are_on_one_word(tmp_path):
    assert senses_by_word(tmp_path, ("Cell", "room"), ("cell", ""), ("CELL", "")) == {"cell": (["room"], 2)}


def test_two_cases_that_each_have_both_periods_stay_two_words(tmp_path):
    found = senses_by_word(tmp_path, ("Essen", "meal"), ("Essen", ""), ("essen", "eat"), ("essen", ""))
    assert found == {"Essen": (["meal"], 1), "essen": (["eat"], 1)}
