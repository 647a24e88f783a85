"""The wheel, installed outside the checkout. Its dependencies are this environment's, to spare gigabytes."""

import ast
import re
import subprocess
import sys
import sysconfig
import tomllib
import venv
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
import requests

CHECKOUT = Path(__file__).resolve().parents[2]
PACKAGES = ("ingest", "align", "kg")


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The path of its `kg`."""
    folder = tmp_path_factory.mktemp("installed")
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=CHECKOUT, check=True)
    venv.create(folder / "env")
    paths = sysconfig.get_paths("venv", {"base": str(folder / "env"), "platbase": str(folder / "env")})
    python = Path(paths["scripts"]) / Path(sys.executable).name
    wheel = next(folder.glob("*.whl"))
    subprocess.run([sys.executable, "-m", "pip", "--python", python, "install", "-q", "--no-deps", wheel], check=True)
    # A folder named in a .pth file is searched, but its own .pth files, one of which names the checkout, are not.
    Path(paths["purelib"], "dependencies.pth").write_text(sysconfig.get_path("purelib"), encoding="utf-8")
    return Path(paths["scripts"]) / "kg"


@pytest.fixture(scope="module")
def run(installed):
    def run(*arguments):
        done = subprocess.run([installed, *arguments], cwd=installed.parents[2], capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


@pytest.fixture(scope="module")
def demo(run):
    return run("demo", "-o", "graph")


def test_the_demo_and_the_named_queries_work(run, demo):
    assert "Monastic cell" in demo
    assert "Cyclopaedia-1809,berlin,Berlin,Berlin,Q64," in run("query", "graph", "links", "--format", "csv")


def test_the_workbench_has_its_templates_and_styles(installed, demo):
    command = [installed, "serve", "graph", "--port", "0"]
    with subprocess.Popen(command, cwd=installed.parents[2], stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            address = server.stdout.readline().strip()
            page = requests.get(address, timeout=30).text
            style = re.search(r'href="/([^"]+\.css[^"]*)"', page)[1]
            assert "Example Cyclopaedia" in page
            assert "font-family" in requests.get(address + style, timeout=30).text
        finally:
            server.terminate()


def test_an_export_is_written_and_the_vocabulary_is_packaged(installed, run, demo):
    run("export", "graph", "-o", "graph.ttl")
    assert 'kg:headword "Berlin"' in (installed.parents[2] / "graph.ttl").read_text(encoding="utf-8")
    packaged = {file.name for file in installed.parents[1].glob("**/kg/ontologies/*")}
    assert packaged == {file.name for file in (CHECKOUT / "ontologies").iterdir()}


def test_every_library_that_is_imported_is_declared():
    """The other tests cannot show this, since they see all that this environment has."""
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    extras = (each for extra, listed in project["optional-dependencies"].items() if extra != "dev" for each in listed)
    declared = {normalised(re.match(r"[\w.-]+", each)[0]) for each in (*project["dependencies"], *extras)}
    imported = {name for package in PACKAGES for file in (CHECKOUT / package).rglob("*.py") for name in imports(file)}
    libraries = imported - {*PACKAGES, *sys.stdlib_module_names, "_typeshed"}
    distributions = packages_distributions()
    assert "pyoxigraph" in libraries
    assert {name for name in libraries if declared.isdisjoint(map(normalised, distributions.get(name, ())))} == set()


def imports(file):
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module.partition(".")[0]


def normalised(distribution):
    return distribution.lower().replace("_", "-")


def test_a_real_set_builds(run, shared):
    files = shared / "sets" / "de"
    run("build", *files.glob("*.xml"), "--wikipedia", files / "pages.jsonl", "-o", "de")
    assert len(run("query", "de", "links", "--format", "csv").splitlines()) == 1 + 2316
