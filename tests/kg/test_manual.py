"""The manual against the product: its links lead somewhere, and its commands, options and counts are real."""

import doctest
import re
from pathlib import Path

import pytest
from typer.main import get_command

import kg
from kg.cli import application
from kg.graph.queries.named import query_names

ROOT = Path(__file__).parents[2]
PAGES = [
    *ROOT.glob("*.md"),
    *ROOT.glob("docs/*.md"),
    *ROOT.glob("examples/*/README.md"),
    ROOT / "benchmarks" / "README.md",
]
each_page = pytest.mark.parametrize("page", sorted(PAGES), ids=lambda page: page.relative_to(ROOT).as_posix())


def text_of(page):
    return page.read_text(encoding="utf-8")


def anchors(page):
    headings = re.findall(r"^#+ (.*)$", text_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def targets(page):
    """Yield the file and the anchor of each link or picture that stays within the project."""
    for address in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"\s]+)', text_of(page)):
        path, _, anchor = address.partition("#")
        yield (page.parent / path).resolve() if path else page, anchor


def command_lines(page):
    """List the words after each `kg`, in a block or between backticks."""
    return [line.split() for line in re.findall(r"(?:^ {4}|`)kg ([a-z][^`\n]*)", text_of(page), re.MULTILINE)]


@pytest.fixture(scope="module")
def options():
    """The options of each command. A group has those of all its members."""

    def options_of(command):
        members = getattr(command, "commands", {}).values()
        own = {name for parameter in command.params for name in parameter.opts}
        return own.union({"--help"}, *map(options_of, members))

    return {name: options_of(command) for name, command in get_command(application()).commands.items()}


@each_page
def test_each_link_leads_to_a_file_and_a_heading(page):
    broken = [(file, name) for file, name in targets(page) if not file.exists() or (name and name not in anchors(file))]
    assert broken == []


def test_the_readme_leads_to_every_page():
    assert set(ROOT.glob("docs/*.md")) - {file for file, _ in targets(ROOT / "README.md")} == set()


@each_page
def test_each_command_exists_and_has_the_options_that_it_is_given(page, options):
    for name, *words in command_lines(page):
        assert {word for word in words if re.fullmatch(r"--[a-z-]+", word)} <= options[name], name


@each_page
def test_each_question_exists(page):
    asked = {words[2] for words in command_lines(page) if words[0] == "query" and len(words) > 2}
    assert {name for name in asked if re.fullmatch(r"[a-z][a-z-]+", name)} <= set(query_names())


def test_the_example_of_reading_a_statement_prints_what_the_page_shows():
    outcome = doctest.testfile(str(ROOT / "docs" / "statements.md"), module_relative=False, encoding="utf-8")
    assert outcome == (0, 2)


def test_the_tutorial_shows_the_lives_that_a_build_counts(shared, tmp_path):
    graph = kg.build([shared / "sets" / "de" / "DamenConvLex-1834.xml"], tmp_path / "graph")
    [row] = graph.query("women")
    counts = " +".join(str(row[column]) for column in ("biographies", "women", "men", "unknown"))
    assert re.search(rf"^DamenConvLex-1834 +1834 +{counts} ", text_of(ROOT / "docs" / "tutorial.md"), re.MULTILINE)
