"""`kg build`, `kg evaluate links`, `kg train linker` and `kg cache`, as a user runs them."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import kg
from ingest.records import DivisionKey
from tests.encyclopedias import DEMO, DEMO_PAGES, titles, write_edition

FORMAT_1 = Path(__file__).with_name("linker-format-1.json")


@pytest.fixture(scope="module")
def graph(tmp_path_factory):
    return kg.build(DEMO, tmp_path_factory.mktemp("graph"), wikipedia=DEMO_PAGES)


def gold(file, *rows):
    file.write_text("edition\tentry\ttarget\n" + "".join(f"Cyclopaedia-1809\t{row}\n" for row in rows), "utf-8")
    return file


def test_help_loads_no_model_code():
    script = "import sys, kg.cli; kg.cli.application(); print({'numpy', 'torch', 'onnxruntime'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "set()\n"


@pytest.mark.parametrize(
    ("text", "message"), [(None, "does not exist"), ("", "empty"), ("<TEI>\n<text><entry></TEI>", "line 2")]
)
def test_a_bad_file_gives_one_line_and_leaves_the_graph(run_kg, graph, tmp_path, text, message):
    if text is not None:
        (tmp_path / "bad.xml").write_text(text, encoding="utf-8")
    done = run_kg("build", tmp_path / "bad.xml", "-o", graph.folder)
    (line,) = done.stderr.splitlines()
    assert (done.returncode, "bad.xml" in line, message in line) == (1, True, True)
    assert len(kg.open(graph.folder).editions) == 3


def test_a_build_needs_no_utf8_locale(run_kg, tmp_path):
    edition = write_edition(tmp_path / "A.xml", 1800, [("Äther", "die Himmelsluft.")], "de")
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert run_kg("build", edition, "-o", tmp_path / "graph", env=ascii_only).returncode == 0
    assert "Äther" in run_kg("query", tmp_path / "graph", "articles", env=ascii_only).stdout


def test_a_closed_pipe_ends_a_command_quietly(graph):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "kg", "query", graph.folder, "articles", "--format", "csv"]
    assert subprocess.run(command, stdout=writer, stderr=subprocess.PIPE).stderr == b""
    os.close(writer)


def test_evaluation_scores_the_links_and_lists_the_wrong_ones(run_kg, graph, tmp_path):
    table = gold(tmp_path / "gold.tsv", "berlin\tQ64", "london\tLondon, Ontario", "sand-box\tNIL", "venus\t?")
    lines = [line.split() for line in run_kg("evaluate", "links", graph.folder, table, "--wrong").stdout.splitlines()]
    assert lines[1] == ["all", "3", "2", "2", "1", "0.500", "0.500", "0.500"]
    assert lines[-1][:4] == ["3", "london", "London", "London"]


def test_evaluation_names_a_row_that_the_graph_lacks(run_kg, graph, tmp_path):
    done = run_kg("evaluate", "links", graph.folder, gold(tmp_path / "gold.tsv", "paris\tParis"))
    assert "gold.tsv, line 2" in done.stderr


def test_refitting_moves_the_linker_towards_the_decisions(run_kg, graph, tmp_path):
    def doubt(graph):
        return graph.notes.link(DivisionKey("Cyclopaedia-1809", "sand-box", 1)).link.candidates[0].confidence

    table, model = gold(tmp_path / "gold.tsv", "sand-box\tSandbox (computing)"), tmp_path / "linker.json"
    assert run_kg("train", "linker", *DEMO, "--wikipedia", DEMO_PAGES, "--gold", table, "-o", model).returncode == 0
    refitted = kg.build(DEMO, tmp_path / "graph", wikipedia=DEMO_PAGES, linker=model)
    assert doubt(refitted) > doubt(graph) + 0.05
    assert titles(refitted)["Cyclopaedia-1809", "berlin"] == "Berlin"


def test_a_linker_of_format_1_opens_and_a_newer_one_is_refused(tmp_path):
    linked = titles(kg.build(DEMO[0], tmp_path / "graph", wikipedia=DEMO_PAGES, linker=FORMAT_1))
    assert (linked["Cyclopaedia-1809", "london"], linked["Cyclopaedia-1809", "sand-box"]) == ("London", None)
    (newer := tmp_path / "newer.json").write_text(json.dumps({"format": 3}), encoding="utf-8")
    with pytest.raises(kg.InputError, match="from a newer Encyclograph"):
        kg.build(DEMO[0], tmp_path / "graph", linker=newer)


def test_clearing_the_cache_spares_what_is_not_its_own(run_kg, tmp_path):
    def left():
        return {str(file.relative_to(tmp_path)) for file in tmp_path.rglob("*") if file.is_file()}

    stage, model = f"stages/{'a' * 64}", f"models/MiniLM-{'b' * 12}/{'c' * 12}/model.onnx"
    users = {"thesis/file", "models/thesis/file", "models/thesis-202401311200/file", "stages/notes.txt"}
    for name in (stage, model, *users):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(b"x" * 2000)
    assert "2.0 kB" in run_kg("cache", env={"KG_CACHE": str(tmp_path)}).stdout
    run_kg("cache", "--clear", "stages", env={"KG_CACHE": str(tmp_path)})
    assert left() == {model, *users}
    run_kg("cache", "--clear", env={"KG_CACHE": str(tmp_path)})
    assert left() == users
