"""The benchmark of the interfaces leaves nothing out, and flags what grows too fast."""

import pytest

from benchmarks.interfaces import calls, commands
from benchmarks.interfaces.__main__ import OUTGROWS_GRAPH, OUTGROWS_OUTPUT, verdict
from benchmarks.interfaces.jobs import Timing


def test_every_command_and_method_has_its_arguments():
    assert set(commands.command_names()) == {*commands.USES, *commands.ELSEWHERE}
    assert set(calls.public_methods()) == set(calls.CALLS)


@pytest.mark.parametrize(
    ("large", "expected"),
    [
        (Timing(0.3, 1000), ""),
        (Timing(0.3, 100), OUTGROWS_OUTPUT),
        (Timing(2.5, 1000), OUTGROWS_GRAPH),
        (Timing(0.09, 100), ""),
    ],
)
def test_time_is_set_against_output(large, expected):
    assert verdict(Timing(0.025, 100), large) == expected
