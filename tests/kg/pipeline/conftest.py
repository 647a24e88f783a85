import random

import pytest
from wordfreq import top_n_list

import kg
from tests.encyclopedias import exported, write_edition, write_pages


@pytest.fixture
def empty_cache(tmp_path, cache, monkeypatch):
    (folder := tmp_path / "cache").mkdir()
    (folder / "models").symlink_to(cache / "models", target_is_directory=True)
    monkeypatch.setenv("KG_CACHE", str(folder))
    return folder


@pytest.fixture(scope="session")
def large(tmp_path_factory):
    """The arguments of a build that is large enough for workers, and its graph as Turtle."""
    folder, chance = tmp_path_factory.mktemp("large"), random.Random(0)
    words = [word for word in top_n_list("en", 9000)[3000:] if word.isalpha()]
    subjects = {word.title(): chance.choices(words, k=30) for word in sorted(words[:2200])}

    def told(subject):
        return " ".join(word for word in subject if chance.random() < 0.8) + "."

    editions = [
        write_edition(folder / f"E{year}.xml", year, [(name, told(subject)) for name, subject in subjects.items()])
        for year in (1800, 1900)
    ]
    pages = write_pages(folder / "pages.jsonl", [(name, told(subject)) for name, subject in subjects.items()][::2])
    graph = kg.build(editions, folder / "graph", wikipedia=pages)
    return [*editions, "--wikipedia", pages], exported(graph, folder / "graph.ttl")
