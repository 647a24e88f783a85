"""The third stage: which divisions of different editions are about the same thing, whatever Wikipedia says."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, groupby

from align.counterparts.matcher import compare
from align.counterparts.paper import DivisionsByPeriod, histories, merge_histories
from align.counterparts.passages import Proposal
from align.counterparts.proposals import propose
from align.records import Counterpart, Kind
from ingest.batching import batched
from ingest.progress import track
from ingest.records import Article, DivisionKey, Edition
from ingest.storage.cache import records_digest
from kg.pipeline.cache import cache_key, cached
from kg.pipeline.methods import Method, MethodName, paper_encoder
from kg.pipeline.runner import Runner

BATCH = 1000


def match_editions(
    editions: Sequence[Edition],
    articles: Sequence[Article],
    kinds: Mapping[DivisionKey, Kind],
    method: Method,
    runner: Runner,
) -> list[Counterpart]:
    if method.name == "auto":
        # Finding the pairs to compare is one process's work, so the result of the whole stage is kept too.
        inputs = records_digest(chain(editions, articles, kinds.items()))
        key = cache_key(b"counterparts", inputs.encode())
        found = cached(key, list[Counterpart], lambda: _compare_all(propose(editions, articles, kinds), runner))
        return _sharing_keys(found, kinds)
    words = list(batched(histories(editions, articles), BATCH))
    return _gathered(runner.map(_merge, words, method.name, method.model, version=method.model_version), len(words))


def _compare_all(proposals: Iterable[Proposal], runner: Runner) -> list[Counterpart]:
    # A batch keeps to one pair of editions, so that a further edition leaves it as it is in the cache.
    batches = [batch for _, of_pair in groupby(proposals, _editions) for batch in batched(of_pair, BATCH)]
    return _gathered(runner.map(compare, batches), len(batches))


def _gathered(results: Iterable[list[Counterpart]], batches: int) -> list[Counterpart]:
    return list(chain.from_iterable(track(results, "Comparing editions", batches)))


def _sharing_keys(pairs: Iterable[Counterpart], keys: Iterable[DivisionKey]) -> list[Counterpart]:
    """Put these keys in the place of their copies, which are most of a pair's memory."""
    shared = {key: key for key in keys}
    return [Counterpart(shared[pair.earlier], shared[pair.later], pair.confidence, pair.reuse) for pair in pairs]


def _merge(words: list[DivisionsByPeriod], method: MethodName, model: str) -> list[Counterpart]:
    return merge_histories(words, paper_encoder(method, model))


def _editions(proposal: Proposal) -> tuple[str, str]:
    return proposal.earlier[0].division.key.edition, proposal.later[0].division.key.edition
