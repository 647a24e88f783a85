import os
import subprocess
import sys
from pathlib import Path

import pytest

from ingest.storage.cache import cache_folder

SHARED = Path(__file__).resolve().parents[2] / "shared"


@pytest.fixture(scope="session")
def shared():
    """The folder of real data beside the checkout."""
    if not SHARED.is_dir():
        pytest.skip("the real data in ../shared is absent")
    return SHARED


@pytest.fixture(scope="session", autouse=True)
def cache(tmp_path_factory):
    """An empty cache for the run, except for the converted models, which are slow to make."""
    folder = tmp_path_factory.mktemp("cache")
    (folder / "models").symlink_to(cache_folder("models"), target_is_directory=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("KG_CACHE", str(folder))
        yield folder


@pytest.fixture(scope="session")
def run_kg(cache):
    """Run the command as a user would, and return the finished process."""

    def run(*arguments, env=None, **options):
        command = [sys.executable, "-m", "kg", *map(str, arguments)]
        environment = os.environ | {"COLUMNS": "160"} | (env or {})
        done = subprocess.run(command, capture_output=True, encoding="utf-8", env=environment, **options)
        assert "Traceback" not in done.stderr, done.stderr
        return done

    return run
