import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from ingest.batching import batched
from ingest.storage.cache import KeyValueCache

TEXTS = [f"text {number}" for number in range(600)]
VECTORS = [[float(number)] * 4 for number in range(600)]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("KG_CACHE", str(tmp_path))
    return tmp_path / "vectors"


def through(texts=TEXTS, identity="model"):
    """The vectors, and how many had to be computed."""
    computed = []

    def compute(missing):
        for batch in batched(missing, 256):
            computed.extend(batch)
            yield {text: np.full(4, int(text.split()[1]), np.float32).tobytes() for text in batch}

    found = KeyValueCache("vectors", identity, bytes).get_or_fetch(texts, compute)
    return [np.frombuffer(found[text], np.float32).tolist() for text in texts], len(computed)


def test_each_text_is_computed_once_for_each_identity(folder):
    assert through(TEXTS[:1] + TEXTS * 2) == (VECTORS[:1] + VECTORS * 2, 600)
    assert through() == (VECTORS, 0)
    assert through(identity="another") == (VECTORS, 600)


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: b"no database at all" * 100,
        lambda data: data[: len(data) // 2],
        lambda data: data[:4096] + bytes(len(data) - 4096),
        lambda data: data.replace(np.full(4, 77, np.float32).tobytes(), np.full(4, 78, np.float32).tobytes()),
    ],
    ids=["emptied", "overwritten", "truncated", "zeroed", "one vector altered"],
)
def test_a_damaged_cache_gives_right_vectors_and_heals(folder, damage):
    through()
    (file,) = folder.iterdir()
    file.write_bytes(damage(file.read_bytes()))
    vectors, computed = through()
    assert (vectors, computed > 0) == (VECTORS, True)
    assert through() == (VECTORS, 0)


def test_several_writers_at_once_lose_nothing(folder):
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(through, [TEXTS[start::4] for start in range(4)]))
    assert [vectors for vectors, _ in results] == [VECTORS[start::4] for start in range(4)]
    assert through() == (VECTORS, 0)


def test_a_writer_killed_in_mid_write_leaves_the_saved_vectors_whole(folder):
    through()
    (file,) = folder.iterdir()
    script = (
        "import sqlite3, sys; database = sqlite3.connect(sys.argv[1]); database.execute('PRAGMA cache_size = 1');"
        "database.execute('UPDATE entries SET content = zeroblob(999)'); print(flush=True); input()"
    )
    with subprocess.Popen(
        [sys.executable, "-c", script, file], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as writer:
        writer.stdout.readline()
        writer.kill()
    assert through() == (VECTORS, 0)


def test_a_cache_that_cannot_be_opened_is_done_without(folder):
    through()
    (file,) = folder.iterdir()
    file.unlink()
    file.mkdir()
    assert through() == (VECTORS, 600)
