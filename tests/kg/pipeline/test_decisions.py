"""Decisions from build to build: they are never lost, and never land on another text."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest

import kg
from align.concepts.rulings import in_force
from align.links.examples import Label
from ingest.errors import InputError
from ingest.tables.correction_log import read_corrections
from kg.cli.correct import command as correct
from kg.graph.lookup.articles import read_division
from kg.graph.lookup.decisions import Ledger
from kg.graph.store.folder import CORRECTIONS, GRAPH, MEMORY
from kg.graph.store.memory import Location, read_memory, write_memory
from kg.pipeline.deciding import rule_on_decisions
from kg.training.linker import read_labels, with_decisions
from tests.encyclopedias import DEMO, DEMO_PAGES, write_edition
from tests.servers import MadeUpWiki, entity, serving

FIXTURES = Path(__file__).parent / "fixtures"
HEADER = "subject_id,predicate_id,object_id\n"


def decided(graph):
    """Map the headword and first word of each division that a person has linked to its item."""
    links = (stored.link for stored in graph.notes.links() if stored.link.method == "person")
    return {read_division(graph, link.division).text.split(",")[0]: link.target and link.target.qid for link in links}


def by_person(graph):
    return {row["entry"]: row["qid"] for row in graph.query("decisions")}


def build_demo(folder, **options):
    return kg.build(DEMO[0], folder, wikipedia=DEMO_PAGES, **options)


@pytest.mark.parametrize("case", ["homograph-shift", "division-shift"])
@pytest.mark.parametrize("way", ["typed", "command"])
def test_a_decision_follows_its_text_when_a_mended_misprint_renumbers_it(tmp_path, caplog, case, way):
    before, after, file = (FIXTURES / case / name for name in ("before", "after", CORRECTIONS))
    graph = kg.build(before, tmp_path / "graph", corrections=file if way == "typed" else None)
    if way == "command":
        edition, entry, number = read_corrections(file)[0].subject.key
        correct(graph.folder, f"{edition}/{entry}", number, to="Q380009")
        graph = kg.build(before, graph.folder)
        graph.corrections.rename(tmp_path / "mine.tsv")
        shutil.rmtree(graph.folder)
    meant = decided(graph)
    kg.build(after, graph.folder, corrections=tmp_path / "mine.tsv" if way == "command" else None)
    assert "applied to the same text" in caplog.text
    assert decided(kg.build(after, graph.folder)) == meant
    assert list(meant.values()) == ["Q380009"]


def test_a_typed_row_that_is_edited_after_its_id_has_moved_is_reported(tmp_path, caplog):
    case = FIXTURES / "homograph-shift"
    file = Path(shutil.copyfile(case / CORRECTIONS, tmp_path / "mine.tsv"))
    for state in ("before", "after"):
        kg.build(case / state, tmp_path / "graph", corrections=file)
    file.write_bytes(file.read_bytes().replace(b"Q380009", b"Q1"))
    for _ in range(2):
        assert decided(kg.build(case / "after", tmp_path / "graph")) == {}
    assert "line 8: not applied" in caplog.text


def test_a_decision_whose_text_is_gone_is_reported_and_returns_with_it(tmp_path, caplog):
    john = ("Miller", "John, an English painter, born at York in 1701, and died in London in 1760.")
    james = ("Miller", "James, an English painter, born at York in 1731, and died in London in 1790.")
    kg.build(write_edition(tmp_path / "A.xml", 1800, [john, james]), folder := tmp_path / "graph")
    correct(folder, "A/e1", to="Q1")
    assert decided(kg.build(write_edition(tmp_path / "A.xml", 1800, [james]), folder)) == {}
    assert "not applied, since no single division of A fits Miller “John, an English" in caplog.text
    assert decided(kg.build(write_edition(tmp_path / "A.xml", 1800, [james, john]), folder)) == {"John": "Q1"}


@pytest.fixture
def project(tmp_path):
    (folder := tmp_path / "project").mkdir()
    (folder / "mine.csv").write_text(f"{HEADER}article:Cyclopaedia-1809/london,skos:closeMatch,Q1\n", "utf-8")
    kg.build(DEMO[0], folder / "graph", corrections=folder / "mine.csv")
    return folder


@pytest.mark.parametrize(
    ("action", "source", "written"),
    [
        (shutil.move, "", "mine.csv"),
        (shutil.copytree, "", "mine.csv"),
        (shutil.move, "graph", "../project/mine.csv"),
        (shutil.copytree, "graph", f"graph/{CORRECTIONS}"),
    ],
)
def test_the_named_file_is_followed_after_a_move_and_a_copy_never_writes_to_the_originals(
    project, action, source, written
):
    elsewhere, untouched = project.with_name("elsewhere"), (project / "mine.csv").read_bytes()
    action(project / source, elsewhere / source)
    for entry in ("berlin", "london"):
        correct(elsewhere / "graph", entry, to="Q2")
        assert by_person(kg.build(DEMO[0], elsewhere / "graph")) == {"london": "Q1", "berlin": "Q2", entry: "Q2"}
    assert [row.subject.key.entry for row in read_corrections(elsewhere / written)][-2:] == ["berlin", "london"]
    assert action is shutil.move or (project / "mine.csv").read_bytes() == untouched


def test_a_copy_of_a_graph_that_knows_only_the_full_path_does_not_write_there(project):
    (project / "graph" / MEMORY).unlink()
    copy = shutil.copytree(project, project.with_name("copy"))
    assert kg.open(project / "graph").corrections == project / "mine.csv"
    assert kg.open(copy / "graph").corrections == copy / "graph" / CORRECTIONS


def test_a_build_stops_if_the_remembered_file_is_gone(project):
    (project / "mine.csv").unlink()
    with pytest.raises(InputError, match=r"mine\.csv: this file of decisions is missing"):
        kg.build(DEMO[0], project / "graph")


def test_a_graph_without_its_stamp_is_built_again_with_its_decisions(project):
    GRAPH.stamp(project / "graph").unlink()
    assert by_person(kg.build(DEMO[0], project / "graph")) == {"london": "Q1"}


@pytest.mark.parametrize("name", [f"graph/{CORRECTIONS}", "mine.csv", "theirs.sssom.tsv", "theirs.csv"])
def test_no_export_replaces_a_file_that_holds_decisions(project, name):
    (project / name).write_text(held := f"{HEADER}article:Cyclopaedia-1809/cell,skos:closeMatch,Q3\n", "utf-16")
    with pytest.raises(InputError, match="corrections"):
        kg.open(project / "graph").export(project / name)
    assert (project / name).read_text("utf-16") == held


def test_an_export_is_replaced_only_while_it_is_untouched(tmp_path):
    correct(build_demo(tmp_path / "graph").folder, "london", no_match=True, comment="mine")
    graph, file = build_demo(tmp_path / "graph"), tmp_path / "links.sssom.tsv"
    for _ in range(2):
        graph.export(file)
    file.write_bytes(file.read_bytes().replace(b"wd:Q64", b"wd:Q84"))
    with pytest.raises(InputError, match="may hold a person's corrections"):
        graph.export(file)


@pytest.mark.parametrize("made_by", ["today", "format 1"])
def test_of_an_export_only_the_changed_row_counts_even_if_the_build_finds_other_links(tmp_path, made_by):
    file = tmp_path / "links.sssom.tsv"
    if made_by == "today":
        build_demo(tmp_path / "first").export(file)
    else:
        shutil.copyfile(FIXTURES / "export-format-1.sssom.tsv", file)
    file.write_bytes(file.read_bytes().replace(b"wd:Q64\t", b"wd:Q84\t"))
    assert by_person(build_demo(tmp_path / "graph", corrections=file)) == {"berlin": "Q84"}
    assert by_person(kg.build(DEMO[0], tmp_path / "graph")) == {"berlin": "Q84"}


@pytest.fixture(scope="module")
def linked(tmp_path_factory):
    return kg.build(DEMO, tmp_path_factory.mktemp("linked") / "graph", wikipedia=DEMO_PAGES).folder


@pytest.fixture
def folder(linked, tmp_path):
    return shutil.copytree(linked, tmp_path / "graph")


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("berlin", "Berlin"),
        ("Ethyl_alcohol", "Ethanol"),
        ("q64", "Berlin"),
        ("https://www.wikidata.org/wiki/Q64#P17", "Berlin"),
        ("https://en.m.wikipedia.org/wiki/Ethyl_alcohol", "Ethanol"),
        ("https://en.wikipedia.org/w/index.php?title=Berlin&oldid=5", "Berlin"),
    ],
)
def test_a_title_redirect_or_address_is_resolved_in_the_source(folder, text, title):
    correct(folder, "Cyclopaedia-1809/cell", to=text)
    assert [row.label for row in read_corrections(folder / CORRECTIONS)] == [title]


@pytest.mark.parametrize(
    ("text", "insist", "message"),
    [
        ("Berlinn", False, "did you mean 'Berlin'.*--insist"),
        ("Q999999", False, "have no 'Q999999'"),
        ("_", True, "is not the title of a page"),
        ("Music#History", True, "did you mean 'Music'"),
        ("https://example.org/Berlin", True, "is not the title of a page"),
    ],
)
def test_anything_else_is_refused(folder, text, insist, message):
    with pytest.raises(InputError, match=message):
        correct(folder, "Cyclopaedia-1809/cell", to=text, insist=insist)
    assert not (folder / CORRECTIONS).exists()


def test_a_live_source_is_asked_when_deciding_but_not_when_reading(tmp_path):
    town = entity("Q901", "Quendelheim", "Quendelheim")
    wiki = MadeUpWiki(
        {"Quendelheim": "Quendelheim ist eine Stadt."}, redirects={"Quendalia": "Quendelheim"}, entities=[town]
    )
    edition = write_edition(tmp_path / "A.xml", 1800, [("Anger", "ein Flecken.")], "de")
    with serving(wiki) as server:
        live = {"contact": "operator@example.org", "api": f"{server.url}/wiki", "wikidata_api": f"{server.url}/data"}
        graph = kg.build(edition, tmp_path / "graph", wikipedia="live", **live)
        with pytest.raises(InputError, match="have no 'Nirgendheim'"):
            correct(graph.folder, "Anger", to="Nirgendheim")
        correct(graph.folder, "Anger", to="Quendalia")
        asked = len(server.requests)
        (decision,) = Ledger(graph).read().in_force
        assert (decision.target, len(server.requests)) == (("de", "Quendelheim", "Q901"), asked)


def test_a_person_can_insist(folder, capsys):
    correct(folder, "Cyclopaedia-1809/cell", to="Berlinn", insist=True)
    assert "could not be checked" in capsys.readouterr().out
    assert read_corrections(folder / CORRECTIONS)[0].target.title == "Berlinn"


def test_without_its_source_a_graph_refuses_only_what_looks_like_a_slip(folder, capsys):
    write_memory(replace(read_memory(folder), indexes={"en": Location("gone", str(folder / "gone"))}), folder)
    with pytest.raises(InputError, match="did you mean 'Berlin'"):
        correct(folder, "Cyclopaedia-1809/cell", to="Berlinn")
    correct(folder, "Cyclopaedia-1809/cell", to="Prison cell")
    assert "Prison cell could not be checked" in capsys.readouterr().out


def test_the_command_says_which_keeps_the_link_undoes_and_lists(run_kg, folder, tmp_path):
    def run(*arguments, **environment):
        return run_kg("correct", folder, *arguments, env={"XDG_CONFIG_HOME": str(tmp_path), **environment}).stdout

    parted = run(
        "Cyclopaedia-1809/berlin", "--different-from", "Cyclopaedia-1854/berlin", "--keep", "other", KG_AUTHOR="Ada"
    )
    assert [line.rpartition("” ")[2] for line in parted.splitlines()[2:4]] == [
        "is now not linked.",
        "is now linked to Berlin.",
    ]
    assert "It overrules Ada" in run("Cyclopaedia-1854/berlin", "--no-match", LOGNAME="ben", KG_AUTHOR="")
    assert run("--undo", "--author", "Ada").count("Taken back") == 2
    listed = run("--list").splitlines()
    assert [line.split()[0] for line in listed] == ["withdrawn", "Ada", "withdrawn", "Ada", "holds", "ben"]


def test_training_learns_only_from_what_holds(folder):
    for author, options in (("Ada", {"to": "Q84"}), ("Ben", {"to": "Q64"}), ("Cy", {"no_match": True})):
        correct(folder, "Cyclopaedia-1809/berlin", author=author, **options)
    correct(folder, undo=True, author="Cy")
    rows, _ = read_labels(folder, None)
    assert list(
        with_decisions({}, in_force(rule_on_decisions(rows, Ledger(kg.open(folder)).placer, (), {}))).values()
    ) == [Label("Q64")]
