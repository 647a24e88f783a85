"""The second stage: which divisions of different editions are about the same thing, whatever Wikipedia says."""

from collections.abc import Sequence
from itertools import chain, groupby

from align.counterparts.matcher import compare
from align.counterparts.paper import DivisionsByPeriod, histories, merge_histories
from align.counterparts.passages import Proposal
from align.counterparts.proposals import propose
from align.records import Counterpart
from ingest.batching import batched
from ingest.progress import track
from ingest.records import Article, Edition
from kg.pipeline.methods import Method
from kg.pipeline.runner import Runner

BATCH = 1000


def match_editions(
    editions: Sequence[Edition], articles: Sequence[Article], method: Method, runner: Runner
) -> list[Counterpart]:
    if method.name == "auto":
        # A batch keeps to one pair of editions, so that a further edition leaves it as it is in the cache.
        by_editions = groupby(propose(editions, articles), _editions)
        batches = [batch for _, proposals in by_editions for batch in batched(proposals, BATCH)]
        results, total = runner.map(_compare, batches, method), len(batches)
    else:
        words = list(batched(histories(editions, articles), BATCH))
        results, total = runner.map(_merge, words, method), len(words)
    return list(chain.from_iterable(track(results, "Comparing editions", total)))


def _compare(proposals: list[Proposal], method: Method) -> list[Counterpart]:
    return compare(proposals)


def _merge(words: list[DivisionsByPeriod], method: Method) -> list[Counterpart]:
    return merge_histories(words, method.encoder())


def _editions(proposal: Proposal) -> tuple[str, str]:
    return proposal.earlier[0].division.key.edition, proposal.later[0].division.key.edition
