"""A rebuild, which takes over cached results and the last store, gives what a build without either does."""

import random
import shutil

import pytest

import kg
from kg.graph import writer
from kg.graph.store.folder import CORRECTIONS, GRAPH, OXIGRAPH, STORE
from tests.encyclopedias import DEMO, DEMO_PAGES, files_and_triples

STEPS = 7
HEADER = "subject_id\tpredicate_id\tpredicate_modifier\tobject_id\n"


def random_decision(graph, chance):
    one, other = (f"article:{row['edition']}/{row['entry']}" for row in chance.sample(list(graph.query("links")), 2))
    rest = chance.choice(
        [
            "skos:closeMatch\t\tsssom:NoTermFound",
            "skos:closeMatch\t\twikipedia.en:London,_Ontario",
            f"skos:exactMatch\t\t{other}",
            f"skos:exactMatch\tNot\t{other}",
            "reading:kind\t\tfigure",
        ]
    )
    return f"{one}\t{rest}\n"


@pytest.mark.parametrize("seed", range(2))
def test_random_decisions_and_editions_give_the_graph_of_a_build_from_nothing(tmp_path, monkeypatch, seed):
    chance, folder, editions, rows = random.Random(seed), tmp_path / "graph", set(DEMO), []
    patched, patch_store = [], writer.patch_store
    monkeypatch.setattr(writer, "patch_store", lambda *given: patched.append(patch_store(*given)) or patched[-1])
    graph = kg.build(DEMO, folder, wikipedia=DEMO_PAGES)
    changes = ["decide"] * (STEPS - 3) + ["withdraw", "edition", "edition"]
    for step, change in enumerate(chance.sample(changes, STEPS)):
        if change == "edition":
            editions = set(DEMO) if len(editions) < len(DEMO) else editions - {chance.choice(DEMO)}
        elif change == "withdraw" and rows:
            rows.remove(chance.choice(rows))
        else:
            rows.append(random_decision(graph, chance))
        (folder / CORRECTIONS).write_text(HEADER + "".join(rows), "utf-8")
        # The names that earlier builds gave are part of a graph, so both builds start from the same folder.
        bare = shutil.copytree(folder, tmp_path / f"bare-{step}")
        graph = kg.build(sorted(editions), folder, wikipedia=DEMO_PAGES)
        with monkeypatch.context() as cold:
            cold.setattr("kg.pipeline.cache.read_cached", lambda key: None)
            cold.setattr("kg.pipeline.runner.read_cached", lambda key: None)
            cold.setattr(writer, "is_sealed", lambda store: False)
            kg.build(sorted(editions), bare, wikipedia=DEMO_PAGES)
        assert files_and_triples(folder) == files_and_triples(bare)
    assert patched.count(True) == STEPS - 1


def test_an_edition_that_is_left_out_leaves_no_file_of_the_old_store_behind(tmp_path):
    def files():
        return {file.read_bytes() for file in (GRAPH.current(tmp_path / "graph") / STORE / OXIGRAPH).glob("*.sst")}

    kg.build(DEMO[:2], tmp_path / "graph")
    before = files()
    kg.build(DEMO, tmp_path / "graph")
    assert files() & before
    kg.build(DEMO[1:], tmp_path / "graph")
    assert not files() & before
