"""The wheel, installed outside the checkout. Its dependencies are this environment's, to spare gigabytes."""

import re
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest
import requests

CHECKOUT = Path(__file__).resolve().parents[2]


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


def test_a_real_set_builds(run, shared):
    files = shared / "sets" / "de"
    run("build", *files.glob("*.xml"), "--wikipedia", files / "pages.jsonl", "-o", "de")
    assert len(run("query", "de", "links", "--format", "csv").splitlines()) == 1 + 2316
