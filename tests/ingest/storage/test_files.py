import errno
import gzip
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import PureWindowsPath

import pytest

from ingest.errors import InputError
from ingest.storage.files import atomic_write, connect_read_only, read_text, sqlite_uri, write_tsv
from ingest.tables.usages import read_usage_table

GERMAN = "word\texample\nMühle\tDie Mühle am Fluß mahlt für die Bürger – „größtenteils“ Roggen.\n"
RUSSIAN = "word\tperiod\texample\nмышь\tnew\tПод полом всю ночь скреблась мышь.\n"


@pytest.fixture
def saved(tmp_path):
    def save(content):
        (file := tmp_path / "table.tsv").write_bytes(content)
        return file

    return save


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_is_read_as_editors_save_it_without_its_byte_order_mark(saved, encoding):
    assert read_text(saved(GERMAN.encode(encoding))) == GERMAN


def test_a_usage_table_in_windows_1251_is_read_as_cyrillic(saved):
    [word] = read_usage_table(saved(RUSSIAN.encode("cp1251"))).words
    assert (word.lemma, word.usages[0].text) == ("мышь", "Под полом всю ночь скреблась мышь.")


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_first_umlaut_may_come_after_megabytes_of_ascii(saved, encoding):
    text = "mill\tThe mill grinds the corn.\n" * 100_000 + GERMAN
    assert read_text(saved(text.encode(encoding))).endswith(GERMAN)


def test_an_empty_file_is_an_empty_text(saved):
    assert read_text(saved(b"")) == ""


@pytest.mark.parametrize("content", [bytes(range(256)) * 4, gzip.compress(GERMAN.encode(), mtime=0)])
def test_a_binary_file_is_refused(saved, content):
    with pytest.raises(InputError, match=r"table\.tsv: is not a text file"):
        read_text(saved(content))


def test_a_cell_with_a_tab_is_quoted(tmp_path):
    write_tsv(file := tmp_path / "out.tsv", [["word", "example"], ["Mühle", "a\tb"]])
    assert file.read_bytes() == 'word\texample\nMühle\t"a\tb"\n'.encode()


def test_a_read_only_connection_reads_but_does_not_write(tmp_path):
    file = tmp_path / "100% #1.sqlite"
    with closing(sqlite3.connect(file)) as database:
        database.executescript("CREATE TABLE numbers (number); INSERT INTO numbers VALUES (7)")
    with closing(connect_read_only(file)) as database:
        assert database.execute("SELECT number FROM numbers").fetchall() == [(7,)]
        with pytest.raises(sqlite3.OperationalError, match="readonly"):
            database.execute("DELETE FROM numbers")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has files without a name")
def test_a_killed_writer_leaves_the_old_file_and_no_other(tmp_path):
    (file := tmp_path / "graph.ttl").write_text("old", encoding="utf-8")
    script = (
        "import pathlib, sys; from ingest.storage.files import atomic_write\n"
        "with atomic_write(pathlib.Path(sys.argv[1])) as draft: draft.write_text('new'); print(flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script, file], **pipes) as writer:
        assert writer.stdout.readline() == b"\n"
        writer.kill()
    assert (list(tmp_path.iterdir()), file.read_text(encoding="utf-8")) == ([file], "old")


def test_a_full_disk_is_reported_with_the_file_that_was_to_be_written(tmp_path):
    with pytest.raises(OSError, match="No space left") as raised, atomic_write(tmp_path / "graph.ttl"):
        raise OSError(errno.ENOSPC, "No space left on device")
    assert raised.value.filename == str(tmp_path / "graph.ttl")


def test_a_network_drives_address_is_one_that_sqlite_takes(tmp_path):
    with closing(sqlite3.connect(file := tmp_path / "Köln #1?.sqlite")) as database:
        database.execute("PRAGMA user_version = 7")
    # Read as a Windows path, this names a server and a share. Linux takes the two slashes for one.
    on_server = PureWindowsPath(f"/{file}")
    with closing(sqlite3.connect(f"{sqlite_uri(on_server)}?immutable=1", uri=True)) as database:
        assert database.execute("PRAGMA user_version").fetchone() == (7,)
    assert sqlite_uri(PureWindowsPath(r"\\nas\lexica\a b")) == "file:////nas/lexica/a%20b"
    assert sqlite_uri(PureWindowsPath(r"C:\lexica\a")) == "file:///C:/lexica/a"
