"""The third stage: which divisions of different editions are about the same thing, whatever Wikipedia says."""

from collections.abc import Mapping, Sequence
from itertools import chain, groupby

from align.counterparts.matcher import compare
from align.counterparts.paper import DivisionsByPeriod, histories, merge_histories
from align.counterparts.passages import Proposal
from align.counterparts.proposals import propose
from align.records import Counterpart, Kind
from ingest.batching import batched
from ingest.progress import track
from ingest.records import Article, DivisionKey, Edition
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
        # A batch keeps to one pair of editions, so that a further edition leaves it as it is in the cache.
        by_editions = groupby(propose(editions, articles, kinds), _editions)
        batches = [batch for _, proposals in by_editions for batch in batched(proposals, BATCH)]
        results, total = runner.map(compare, batches), len(batches)
    else:
        words = list(batched(histories(editions, articles), BATCH))
        results, total = runner.map(_merge, words, method.name, method.model, version=method.model_version), len(words)
    return list(chain.from_iterable(track(results, "Comparing editions", total)))


def _merge(words: list[DivisionsByPeriod], method: MethodName, model: str) -> list[Counterpart]:
    return merge_histories(words, paper_encoder(method, model))


def _editions(proposal: Proposal) -> tuple[str, str]:
    return proposal.earlier[0].division.key.edition, proposal.later[0].division.key.edition
