import io
import sys
import time

import pytest

from ingest import progress


class Terminal(io.StringIO):
    def isatty(self):
        return True


def test_long_work_shows_its_time_on_a_terminal(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    monkeypatch.setattr(sys, "stderr", terminal := Terminal())
    deadline = time.monotonic() + 60
    with progress.working("Exporting"):
        while "Exporting: " not in terminal.getvalue() and time.monotonic() < deadline:
            time.sleep(0.01)
    assert "Exporting: " in terminal.getvalue()
    assert sys.stderr is terminal


@pytest.mark.parametrize(("stream", "quiet_seconds"), [(Terminal, 600), (io.StringIO, 0)])
def test_short_work_and_work_in_a_pipe_show_nothing(monkeypatch, stream, quiet_seconds):
    monkeypatch.setattr(progress, "QUIET_SECONDS", quiet_seconds)
    monkeypatch.setattr(sys, "stderr", errors := stream())
    with progress.working("Exporting"):
        time.sleep(0.05)
    assert errors.getvalue() == ""
