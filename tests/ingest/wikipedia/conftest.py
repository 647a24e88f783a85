import json
from pathlib import Path

import pytest

from ingest.wikipedia.arguments import open_sources


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    """Ports recur, so one test's replies must not be there for the next."""
    monkeypatch.setenv("KG_CACHE", str(tmp_path / "cache"))


@pytest.fixture(scope="session")
def dewiki():
    return Path(__file__).parent / "fixtures" / "dewiki.xml"


@pytest.fixture
def write_lines(tmp_path):
    def write(records, name="pages.jsonl"):
        (file := tmp_path / name).write_text("".join(f"{json.dumps(record)}\n" for record in records), "utf-8")
        return file

    return write


@pytest.fixture
def offline():
    return lambda *files, language="de": open_sources([str(file) for file in files], [language])[language].open()
