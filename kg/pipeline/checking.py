"""The stage within aligning that holds new and lost meanings against the usages of their words."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager
from functools import partial
from itertools import chain, groupby
from operator import attrgetter

from align.encoders.static import load_static
from align.history.disputes import Dispute
from align.history.verdicts import CheckedClaim, ClaimChecker, check_dispute, load_usage_model
from ingest.batching import batched
from kg.pipeline.methods import Method
from kg.pipeline.runner import Runner

BATCH = 200

OpenRunner = Callable[[], AbstractContextManager[Runner]]


def claim_checker(method: Method, open_runner: OpenRunner) -> ClaimChecker | None:
    """Give the check only to a build that has a sentence model anyway."""
    return partial(_check_all, method, open_runner) if method.model_version else None


def _check_all(method: Method, open_runner: OpenRunner, disputes: Iterable[Dispute]) -> Iterator[CheckedClaim]:
    # A batch keeps to one edition, so that a change in another may leave it as it is in the cache.
    batches = (batch for _, own in groupby(disputes, attrgetter("edition")) for batch in batched(own, BATCH))
    with open_runner() as runner:
        yield from chain.from_iterable(runner.map(_check, batches, method.model, version=method.model_version))


def _check(disputes: list[Dispute], model: str) -> list[CheckedClaim]:
    encoder = load_static(model)
    return [claim for dispute in disputes for claim in check_dispute(dispute, encoder, load_usage_model())]
