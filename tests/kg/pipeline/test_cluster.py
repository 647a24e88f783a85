"""A real Dask scheduler and two worker processes, on loopback."""

import subprocess
import sys
import time

import psutil
import pytest

import kg
from tests.encyclopedias import exported

distributed = pytest.importorskip("distributed")


def test_a_cluster_gives_the_local_graph_even_if_a_worker_is_killed_midway(large, empty_cache, tmp_path):
    arguments, expected = large
    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with distributed.LocalCluster(**options) as cluster, distributed.Client(cluster) as client:
        pids = client.run(lambda: psutil.Process().pid)
        command = [sys.executable, "-m", "kg", "build", *arguments, "-o", tmp_path / "graph"]
        build = subprocess.Popen([*command, "--scheduler", cluster.scheduler_address])
        busy = None
        while not busy and build.poll() is None:
            time.sleep(0.01)
            busy = next((worker for worker, tasks in client.processing().items() if tasks), None)
        psutil.Process(pids[busy]).kill()
        assert build.wait(120) == 0
    assert exported(kg.open(tmp_path / "graph"), tmp_path / "graph.ttl") == expected
