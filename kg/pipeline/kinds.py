"""The second stage: each division gets its kind, which the matcher, the linker and the graph then share."""

from collections.abc import Iterable

from align.kinds.model import kinds_of_divisions
from align.records import Kind
from ingest.batching import batched
from ingest.records import DivisionKey
from kg.pipeline.methods import Method
from kg.pipeline.reading import ReadEdition
from kg.pipeline.runner import Runner

BATCH = 1000


def decide_kinds(editions: Iterable[ReadEdition], method: Method, runner: Runner) -> dict[DivisionKey, Kind]:
    # A batch keeps to one edition, so that a further edition leaves it as it is in the cache.
    by_edition = ([division for article in read.articles for division in article.divisions] for read in editions)
    batches = [batch for divisions in by_edition for batch in batched(divisions, BATCH)]
    results = runner.map(kinds_of_divisions, batches, method.kinds, version=method.kinds_version)
    # The results' keys are copies, which would double the memory that keys take.
    return {one.key: kinds[one.key] for batch, kinds in zip(batches, results, strict=True) for one in batch}
