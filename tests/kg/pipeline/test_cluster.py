"""A real Dask scheduler and two worker processes, on loopback."""

import subprocess
import sys
import time

import psutil
import pytest

import kg
from tests.encyclopedias import exported, write_edition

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


@pytest.fixture
def idle_cluster():
    with distributed.LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address=None) as cluster:
        yield cluster


def test_a_scheduler_without_workers_is_reported_and_given_up(idle_cluster, empty_cache, tmp_path, monkeypatch, caplog):
    monkeypatch.setattr("kg.pipeline.cluster.MAX_IDLE_SECONDS", 1)
    edition = write_edition(tmp_path / "E.xml", 1800, [("Bank", "the side of a river.")])
    with pytest.raises(kg.InputError, match="had no workers for 1 seconds"):
        kg.build(edition, tmp_path / "graph", scheduler=idle_cluster.scheduler_address)
    assert "has no workers; waiting" in caplog.text


def test_a_lost_scheduler_is_reported_in_one_line(idle_cluster, empty_cache, tmp_path):
    edition = write_edition(tmp_path / "E.xml", 1800, [("Bank", "the side of a river.")])
    command = [sys.executable, "-m", "kg", "build", edition, "-o", tmp_path / "graph"]
    options = ["--scheduler", idle_cluster.scheduler_address]
    with subprocess.Popen([*command, *options], stderr=subprocess.PIPE, text=True) as build:
        assert "has no workers" in build.stderr.readline()
        idle_cluster.close()
        assert build.wait(120) == 1
        message = build.stderr.read()
    assert message == f"kg: the Dask scheduler at {options[1]} was lost; run the build again to go on\n"
