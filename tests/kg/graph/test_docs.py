"""The manual's examples, and the shapes, on a real build of the bundled example."""

import contextlib
import doctest
import re
import shlex
import shutil
from pathlib import Path

import pyshacl
import pytest
from typer import Typer
from typer.testing import CliRunner

import kg
from kg.cli import correct, explain, query, show
from kg.graph.queries.named import query_names
from kg.resources import resource

DOCS = Path(__file__).parents[3] / "docs"
COOKBOOK = (DOCS / "queries.md").read_text(encoding="utf-8")
COMMANDS = re.findall(r"^    kg (.*)$", COOKBOOK, re.MULTILINE)


@pytest.fixture(scope="module")
def workshop(tmp_path_factory):
    """A folder in which the Python examples have run, and their outcome."""
    folder = tmp_path_factory.mktemp("workshop")
    shutil.copytree(resource("examples") / "demo", folder / "examples" / "demo")
    with contextlib.chdir(folder):
        return folder, doctest.testfile(str(DOCS / "python.md"), module_relative=False, encoding="utf-8")


def test_the_python_examples_print_what_the_page_shows(workshop):
    _, outcome = workshop
    assert outcome.attempted > 10
    assert outcome.failed == 0


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_of_the_cookbook_answers(workshop, command, monkeypatch):
    monkeypatch.chdir(workshop[0])
    name, *arguments = shlex.split(command)
    app = Typer()
    app.command()({"correct": correct, "explain": explain, "query": query, "show": show}[name].command)
    done = CliRunner().invoke(app, arguments, catch_exceptions=False)
    assert done.exit_code == 0
    assert done.stdout.strip()


def test_the_cookbook_has_every_named_query():
    assert {name for name in query_names() if not re.search(rf"demo-graph {name}\s|\| `{name}`", COOKBOOK)} == set()


@pytest.mark.filterwarnings("ignore::DeprecationWarning:rdflib")
def test_a_real_build_keeps_to_the_shapes(workshop):
    graph = kg.open(workshop[0] / "demo-graph").to_rdflib()
    conforms, _, report = pyshacl.validate(graph, shacl_graph=str(resource("ontologies") / "shapes.ttl"))
    assert conforms, report
