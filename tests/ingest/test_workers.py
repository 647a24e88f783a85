from concurrent.futures import Future

from ingest.workers import QUEUED_PER_WORKER, in_order


class Slow(Future):
    """Finishes only when its result is waited for."""

    def __init__(self, number):
        super().__init__()
        self._number = number

    def result(self):
        return self._number


def test_results_keep_their_order_and_few_tasks_are_started_ahead():
    numbers = iter(range(100))
    results = in_order(map(Slow, numbers), workers=2)
    assert next(results) == 0
    assert next(numbers) == 2 * QUEUED_PER_WORKER + 1
    assert list(results) == [number for number in range(1, 100) if number != 2 * QUEUED_PER_WORKER + 1]
