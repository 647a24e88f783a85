import json
import os
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

import kg
from ingest.errors import InputError
from kg.graph.search import search
from kg.graph.store import loader, notes
from kg.graph.store.folder import GRAPH, NAMES, NOTES, REGISTER, SEAL, STORE, TRIPLES, seal_of
from kg.graph.store.names import names_in_records, names_in_store
from kg.graph.triples import dataset
from kg.graph.writer import write_graph


@pytest.fixture
def copy(folder, tmp_path):
    """The files of a graph that a test may damage."""
    return GRAPH.current(shutil.copytree(folder, tmp_path / "graph"))


def answers(graph):
    return graph.query("divisions").rows, search(graph, "a")


def garble(files):
    for file in files:
        data = file.read_bytes()
        file.write_bytes(bytes(byte ^ 0x55 for byte in data[:200]) + data[200:])


DAMAGES = {
    "missing": shutil.rmtree,
    "a file lost": lambda store: next(store.rglob("*.sst")).unlink(),
    "a file cut short": lambda store: os.truncate(next(store.rglob("*.sst")), 100),
    "unreadable": lambda store: next(store.rglob("CURRENT")).write_bytes(b"?"),
    "garbled inside": lambda store: garble(store.rglob("*.sst")),
    "garbled names": lambda store: garble(store.glob("*.sqlite")),
}


@pytest.mark.parametrize("damage", DAMAGES)
def test_a_damaged_store_is_made_again(graph, copy, damage):
    DAMAGES[damage](copy / STORE)
    assert answers(kg.open(copy.parent)) == answers(graph)


def test_a_store_with_a_seal_of_release_0_1_is_made_again(graph, copy):
    store = copy / STORE
    with closing(sqlite3.connect(store / NAMES)) as database, database:
        database.execute("UPDATE names SET key = 'ø' || key")
    (store / SEAL).write_text(seal_of(store), encoding="utf-8")
    assert search(kg.open(copy.parent), "a") == []

    without_version = json.loads(seal_of(store))["sizes"]
    (store / SEAL).write_text(json.dumps(without_version), encoding="utf-8")
    assert answers(kg.open(copy.parent)) == answers(graph)


def test_a_store_of_another_version_is_made_again(graph, copy, monkeypatch):
    monkeypatch.setattr("kg.graph.store.folder.STORE_VERSION", 99)
    assert answers(kg.open(copy.parent)) == answers(graph)
    assert json.loads((copy / STORE / SEAL).read_bytes())["version"] == 99


def test_a_read_only_folder_gets_its_store_in_the_cache(graph, copy, cache, monkeypatch):
    shutil.rmtree(copy / STORE)
    # Permissions would not stop a test that runs as root.
    monkeypatch.setattr(os, "access", lambda path, mode: False)
    assert answers(kg.open(copy.parent)) == answers(graph)
    assert sorted(file.name for file in copy.iterdir()) == [TRIPLES, NOTES, REGISTER]
    assert list((cache / "stores").glob("*/seal.json"))


def test_reading_changes_no_file(copy):
    before = {file: file.stat().st_mtime_ns for file in copy.parent.rglob("*")}
    graph = kg.open(copy.parent)
    assert answers(graph)[0] and graph.notes.queue
    assert {file: file.stat().st_mtime_ns for file in copy.parent.rglob("*")} == before


@pytest.mark.parametrize("damage", [Path.unlink, lambda stamp: stamp.write_bytes(b"{")])
def test_a_graph_whose_stamp_is_lost_or_damaged_is_built_again(graph, contents, copy, damage):
    (mine := copy.parent / "generation-1 notes.txt").write_bytes(b"mine")
    damage(GRAPH.stamp(copy.parent))
    with pytest.raises(InputError, match="keeps your own files"):
        kg.open(copy.parent)
    write_graph(contents, copy.parent)
    assert (answers(kg.open(copy.parent)), mine.read_bytes()) == (answers(graph), b"mine")


@pytest.mark.parametrize("size", [0, 1000])
def test_damaged_triples_are_named(copy, size):
    shutil.rmtree(copy / STORE)
    os.truncate(copy / TRIPLES, size)
    with pytest.raises(InputError, match=r"graph\.nt\.gz: is missing or damaged"):
        kg.open(copy.parent)


def test_without_its_notes_a_graph_still_answers_and_exports(graph, copy, tmp_path):
    (copy / NOTES).unlink()
    bare = kg.open(copy.parent)
    bare.export(tmp_path / "links.sssom.tsv")
    assert answers(bare) == answers(graph)
    with pytest.raises(InputError, match="is missing, and with it the links' evidence"):
        list(bare.notes.links())


def test_a_graph_of_format_1_opens(tmp_path):
    graph = kg.open(shutil.copytree(Path(__file__).parent / "format-1", tmp_path / "graph"))
    assert graph.query("links").rows[0][:6] == ("first", "aar", "AAR", "Aare", "Q1675", 0.95)
    assert [row["status"] for row in graph.query("senses", word="Anker")].count("novel") == 1
    assert len(graph.notes.link(graph.notes.queue[0]).link.candidates) == 4


def test_a_failed_write_leaves_the_old_graph(graph, contents, copy):
    broken = replace(contents, articles=[*contents.articles[:-1], replace(contents.articles[-1], language="no tag")])
    with pytest.raises(InputError, match="not a language tag"):
        write_graph(broken, copy.parent)
    assert answers(kg.open(copy.parent)) == answers(graph)


def test_a_full_disk_is_an_os_error_that_names_the_folder(graph, contents, copy, monkeypatch):
    # SQLite reports a database that may not grow as it does a full disk.
    monkeypatch.setattr(notes, "_TABLES", f"PRAGMA max_page_count = 2;{notes._TABLES}")
    with pytest.raises(OSError, match=r"disk is full.*graph"):
        write_graph(contents, copy.parent)
    assert answers(kg.open(copy.parent)) == answers(graph)


def test_an_open_graph_outlives_a_rebuild_and_knows_of_it(graph, contents, copy):
    old = kg.open(copy.parent)
    write_graph(replace(contents, base="https://example.org/lexica/"), copy.parent)
    assert not old.is_current
    with pytest.raises(InputError, match="open it anew"):
        old.to_rdflib()
    assert answers(old) == answers(graph)
    assert old.notes.queue == graph.notes.queue
    assert kg.open(copy.parent).query("links").rows[0][6] == "https://example.org/lexica/concept/Q1675"


def test_many_chunks_give_the_same_graph(graph, contents, tmp_path, monkeypatch):
    monkeypatch.setattr(loader, "FIRST_CHUNK_BYTES", 2_000)
    monkeypatch.setattr(dataset, "BATCH_SIZE", 20)
    write_graph(contents, tmp_path / "graph")
    assert answers(kg.open(tmp_path / "graph")) == answers(graph)


@pytest.mark.parametrize("base", ["lexica/", "https://example.org/a b/", "https://example.org/lexica"])
def test_an_unusable_base_is_refused_before_anything_is_written(contents, tmp_path, base):
    with pytest.raises(InputError, match="the base"):
        write_graph(replace(contents, base=base), tmp_path / "graph")
    assert not (tmp_path / "graph").exists()


def test_records_and_store_give_the_same_names(graph, contents):
    assert set(names_in_records(contents)) == graph.store.read(lambda indexes: set(names_in_store(indexes.triples)))
