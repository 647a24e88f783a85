"""A new generation takes over the last one's store, and answers as if it had been loaded anew."""

import gzip
import shutil
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import kg
from ingest.batching import batched
from kg.graph import writer
from kg.graph.store import patching, text_indexing
from kg.graph.store.folder import GRAPH, OXIGRAPH, STORE, TEXT_INDEX, TRIPLES
from kg.graph.store.patching import find_difference
from kg.graph.store.text_index import STREAM
from kg.graph.writer import write_graph
from tests.encyclopedias import files_and_triples

LINES = st.lists(st.sampled_from([b"a\n", b"b\n", b"ab\n", b"ba\n", b"c\n", b"d\n", b"e\n"]))


@pytest.fixture
def copy(folder, tmp_path):
    return shutil.copytree(folder, tmp_path / "graph")


@pytest.fixture
def made_anew(monkeypatch):
    """The parts of the store that were not taken over."""
    parts, load, index = [], writer.loading, text_indexing.write_text_index
    monkeypatch.setattr(writer, "loading", lambda *given: parts.append("triples") or load(*given))
    monkeypatch.setattr(text_indexing, "write_text_index", lambda *given: parts.append("texts") or index(*given))
    return parts


def less_sure(contents, confidence=0.51):
    first, *others = contents.alignment.links
    links = (replace(first, confidence=confidence), *others)
    return replace(contents, alignment=replace(contents.alignment, links=links))


def assert_rebuilt_as_anew(contents, folder):
    """Write the contents over the graph, and over a copy of it that has no store to take over."""
    bare = shutil.copytree(folder, folder.with_name("bare"), ignore=shutil.ignore_patterns(STORE))
    write_graph(contents, bare)
    write_graph(contents, folder)
    assert files_and_triples(folder) == files_and_triples(bare)


@given(LINES, LINES, st.integers(1, 4), st.integers(1, 4), st.integers(0, 8))
def test_the_difference_is_exact_however_the_lines_are_ordered_and_cut(earlier, later, old_size, new_size, lookahead):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(patching, "LOOKAHEAD_BYTES", lookahead)
        found = find_difference(map(b"".join, batched(earlier, old_size)), map(b"".join, batched(later, new_size)))
    old, new = (Counter(map(bytes.strip, lines)) for lines in (earlier, later))
    assert (set(found.removed), set(found.added), found.lines) == (set(old - new), set(new - old), len(later))


def test_a_changed_link_leaves_the_store_and_the_text_index_to_be_taken_over(contents, copy, made_anew):
    write_graph(less_sure(contents), copy)
    assert made_anew == []
    assert 0.51 in [row["confidence"] for row in kg.open(copy).query("links")]


def test_an_open_graph_keeps_its_answers_while_its_store_is_taken_over(graph, contents, copy):
    old = kg.open(copy)
    for confidence in (0.51, 0.52):
        write_graph(less_sure(contents, confidence), copy)
    assert old.query("links").rows == graph.query("links").rows != kg.open(copy).query("links").rows


def test_a_changed_text_is_indexed_anew(contents, copy, made_anew):
    first, *others = contents.articles
    write_graph(replace(contents, articles=[replace(first, text=f"{first.text} Zugabe"), *others]), copy)
    assert made_anew == ["texts"]


def test_too_many_changes_are_loaded_anew(contents, copy, made_anew, monkeypatch):
    monkeypatch.setattr(patching, "MAX_CHANGES", 1)
    monkeypatch.setattr("kg.graph.triples.dataset.BATCH_SIZE", 20)
    assert_rebuilt_as_anew(less_sure(contents), copy)
    assert made_anew.count("triples") == 2


def test_a_triple_that_stood_twice_is_not_lost_with_one_of_its_lines(contents, copy):
    file = GRAPH.current(copy) / TRIPLES
    lines = gzip.decompress(file.read_bytes()).splitlines(keepends=True)
    file.write_bytes(gzip.compress(b"".join([*lines, lines[0]])))
    assert_rebuilt_as_anew(contents, copy)


def overwrite(file, start):
    with file.open("r+b") as stream:
        stream.seek(start)
        stream.write(b"damage" * 20)


DAMAGES = {
    "triples": lambda generation: overwrite(generation / TRIPLES, 2000),
    "no triples": lambda generation: (generation / TRIPLES).unlink(),
    "store": lambda generation: [overwrite(file, 0) for file in (generation / STORE / OXIGRAPH).glob("*.sst")],
    "text index": lambda generation: overwrite(generation / STORE / TEXT_INDEX / STREAM, 40),
}


@pytest.mark.parametrize("damage", DAMAGES)
def test_damage_is_not_taken_over(contents, copy, damage):
    DAMAGES[damage](GRAPH.current(copy))
    assert_rebuilt_as_anew(less_sure(contents), copy)
