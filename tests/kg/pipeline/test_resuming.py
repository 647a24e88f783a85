"""Rebuilds use the cache and never go stale; whatever befalls a build, the old graph stays whole."""

import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

import kg
from align.kinds.model import BUNDLED as BUNDLED_KINDS
from kg.pipeline import reading, runner
from kg.pipeline.cache import KEPT_UNUSED, drop_unused, write_cached
from tests.encyclopedias import DEMO, DEMO_PAGES, exported, titles, write_edition, write_pages

pytestmark = pytest.mark.usefixtures("empty_cache")
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and limits")

ASH = [("Ash", "a tree of the olive family, with winged seeds and tough timber.")]
TREE = "The ash is a tree of the olive family, with winged seeds and tough timber."


@pytest.fixture
def work_done(monkeypatch):
    """The names of the stages that really ran, a name for each batch."""
    done, run, read = [], runner._run, reading.read_work
    monkeypatch.setattr(runner, "_run", lambda stage, *rest: done.append(stage.__name__) or run(stage, *rest))
    monkeypatch.setattr(reading, "read_work", lambda work: done.append(work.id) or read(work))
    return done


def start_build(*arguments, **options):
    command = [sys.executable, "-m", "kg", "build", *map(str, arguments)]
    return psutil.Popen(command, stderr=subprocess.PIPE, encoding="utf-8", **options)


def test_a_rebuild_after_a_correction_only_compares_the_articles_that_it_has_parted(tmp_path, work_done):
    kg.build(DEMO, tmp_path / "graph", wikipedia=DEMO_PAGES)
    work_done.clear()
    row = "article:Cyclopaedia-1809/london\tskos:closeMatch\twikipedia.en:London,_Ontario"
    (tmp_path / "graph" / "corrections.sssom.tsv").write_text(f"subject_id\tpredicate_id\tobject_id\n{row}\n", "utf-8")
    graph = kg.build(DEMO, tmp_path / "graph", wikipedia=DEMO_PAGES)
    assert (work_done, titles(graph)["Cyclopaedia-1809", "london"]) == (["compare_articles"], "London, Ontario")


def test_the_pairs_to_compare_are_not_sought_again_for_the_same_articles(tmp_path, monkeypatch):
    first = exported(kg.build(DEMO, tmp_path / "graph"), tmp_path / "first.ttl")
    monkeypatch.delattr("kg.pipeline.matching.propose")
    assert exported(kg.build(DEMO, tmp_path / "graph"), tmp_path / "again.ttl") == first


def test_a_further_edition_is_the_only_one_read_and_linked(tmp_path, work_done):
    kg.build(DEMO[:2], tmp_path / "graph", wikipedia=DEMO_PAGES)
    work_done.clear()
    kg.build(DEMO, tmp_path / "graph", wikipedia=DEMO_PAGES)
    stages, aligning = [name for name in work_done if name != "compare"], ["split_texts", "compare_articles"]
    assert stages == ["Cyclopaedia-1905", "understand_and_search", "kinds_of_divisions", "_link", *aligning]


@pytest.mark.parametrize("method", ["auto", "lesk"])
def test_editions_are_not_compared_again_for_a_model_that_the_matcher_does_not_use(tmp_path, work_done, method):
    kg.build(DEMO, tmp_path / "graph", method=method)
    work_done.clear()
    kg.build(DEMO, tmp_path / "graph", method=method, wikipedia=DEMO_PAGES, kinds=BUNDLED_KINDS)
    assert set(work_done) == {"kinds_of_divisions", "_link"}


def test_changed_pages_or_articles_never_give_the_old_result(tmp_path):
    def linked(articles, title):
        edition = write_edition(tmp_path / "A.xml", 1800, articles)
        pages = write_pages(tmp_path / "pages.jsonl", [(title, TREE)])
        return titles(kg.build(edition, tmp_path / "graph", wikipedia=pages))["A", "e1"]

    assert linked(ASH, "Ash") == "Ash"
    assert linked(ASH, "Ash (tree)") == "Ash (tree)"
    assert linked([("Oar", "a pole for rowing a boat.")], "Ash (tree)") is None


def test_a_damaged_cache_is_made_again(tmp_path, empty_cache):
    first = exported(kg.build(DEMO, tmp_path / "graph", wikipedia=DEMO_PAGES), tmp_path / "first.ttl")
    for number, file in enumerate((empty_cache / "stages").iterdir()):
        file.write_bytes(file.read_bytes().replace(b"e", b"o") if number % 2 else b"")
    assert exported(kg.build(DEMO, tmp_path / "graph", wikipedia=DEMO_PAGES), tmp_path / "again.ttl") == first


def make_old(folder):
    long_ago = time.time() - KEPT_UNUSED.total_seconds() - 60
    for file in folder.iterdir():
        os.utime(file, (long_ago, long_ago))


def test_a_build_drops_only_results_that_have_long_been_unused(tmp_path, empty_cache, work_done):
    stages, old, recent = empty_cache / "stages", "0" * 64, "1" * 64
    kg.build(DEMO, tmp_path / "graph")
    write_cached(old, b"of another release")
    (stages / "notes.txt").write_text("not the program's", "utf-8")
    make_old(stages)
    write_cached(recent, b"of another project")
    work_done.clear()
    for _ in range(2):
        kg.build(DEMO, tmp_path / "graph")
    assert work_done == []
    assert [(stages / name).exists() for name in (old, recent, "notes.txt")] == [False, True, True]


def test_a_build_whose_results_another_drops_meanwhile_gives_the_same_graph(tmp_path, empty_cache, monkeypatch):
    first = exported(kg.build(DEMO, tmp_path / "graph"), tmp_path / "first.ttl")
    read = runner.read_cached

    def read_after_another_build(key):
        make_old(empty_cache / "stages")
        drop_unused()
        return read(key)

    monkeypatch.setattr(runner, "read_cached", read_after_another_build)
    assert exported(kg.build(DEMO, tmp_path / "graph"), tmp_path / "again.ttl") == first


def test_two_builds_at_once_give_the_graph_of_one(tmp_path):
    builds = [start_build(*DEMO, "--wikipedia", DEMO_PAGES, "-o", tmp_path / "both") for _ in range(2)]
    assert [(build.communicate()[1], build.returncode)[1] for build in builds] == [0, 0]
    alone = kg.build(DEMO, tmp_path / "alone", wikipedia=DEMO_PAGES)
    assert exported(kg.open(tmp_path / "both"), tmp_path / "both.ttl") == exported(alone, tmp_path / "alone.ttl")


@posix
@pytest.mark.parametrize(
    ("blow", "sign"), [("SIGKILL", "stages/*"), ("SIGKILL", "../graph/*-2"), ("SIGINT", "stages/*")]
)
def test_a_killed_build_leaves_the_old_graph_and_goes_on_to_the_same_bytes(tmp_path, empty_cache, large, blow, sign):
    arguments, expected = large
    old = exported(kg.build(DEMO[0], tmp_path / "graph"), tmp_path / "old.ttl")
    before = set(empty_cache.glob(sign))
    build = start_build(*arguments, "-o", tmp_path / "graph", start_new_session=True)
    while build.poll() is None and set(empty_cache.glob(sign)) <= before:
        time.sleep(0.002)
    # A terminal interrupts the workers too, whereas a killed build leaves them to notice.
    (os.killpg if blow == "SIGINT" else os.kill)(build.pid, getattr(signal, blow))
    messages = build.communicate(timeout=30)[1]
    assert blow == "SIGKILL" or "Traceback" not in messages
    assert exported(kg.open(tmp_path / "graph"), tmp_path / "still.ttl") == old

    start_build(*arguments, "-o", tmp_path / "graph").communicate()
    assert exported(kg.open(tmp_path / "graph"), tmp_path / "new.ttl") == expected


@posix
def test_a_full_disk_gives_one_line_and_leaves_the_old_graph(tmp_path, large, run_kg):
    import resource

    old = exported(kg.build(DEMO[0], tmp_path / "graph"), tmp_path / "old.ttl")
    done = run_kg(
        "build",
        *large[0],
        "-o",
        tmp_path / "graph",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (200_000,) * 2),
    )
    assert done.returncode == 1
    assert "too large" in done.stderr.splitlines()[-1]
    assert exported(kg.open(tmp_path / "graph"), tmp_path / "still.ttl") == old


def test_a_graph_whose_files_are_all_damaged_can_be_built_again(tmp_path):
    for file in kg.build(DEMO[0], tmp_path / "graph").generation.rglob("*"):
        if file.is_file():
            file.write_bytes(b"damaged")
    assert len(kg.build(DEMO, tmp_path / "graph").editions) == 3
