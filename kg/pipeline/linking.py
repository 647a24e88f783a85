"""The second stage: each division gets its link."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from align.links.candidates import find_candidates
from align.links.paper import link_nearest
from align.records import Link, Target
from ingest.progress import track
from ingest.records import Article
from ingest.wikipedia.source import Address
from kg.pipeline.executors import InProcess
from kg.pipeline.methods import Method
from kg.pipeline.reading import ReadEdition
from kg.pipeline.runner import Runner

log = logging.getLogger(__name__)

BATCH = 1000
LEADS_KEPT = 4


@dataclass(frozen=True, slots=True)
class Settings:
    method: Method
    source: Address
    year: int | None


@dataclass(frozen=True, slots=True)
class Linked:
    links: list[Link]
    leads: list[tuple[Target, str]]


def link_editions(
    editions: Sequence[ReadEdition], sources: Mapping[str, Address], method: Method, runner: Runner
) -> tuple[list[Link], dict[Target, str]]:
    """The links, and the leads of their best few candidates."""
    links, leads = [], {}
    for language, source in sources.items():
        own = [(read.edition, [a for a in read.articles if a.language == language]) for read in editions]
        if notice := source.notice(sum(len(article.divisions) for _, articles in own for article in articles)):
            log.warning("%s", notice)
        for edition, articles in own:
            batches, settings = list(batches_by_word(articles)), Settings(method, source, edition.year)
            results = (runner if source.parallel else Runner(InProcess(), 1)).map(_link, batches, settings)
            for linked in track(results, f"Linking {edition.id}", len(batches)):
                links += linked.links
                leads.update(linked.leads)
    return links, leads


def batches_by_word(articles: Sequence[Article]) -> Iterator[list[Article]]:
    """Articles under one word stay together, since they compete for the same pages."""
    batch: list[Article] = []
    for _, homographs in groupby(sorted(articles, key=_word), _word):
        batch += homographs
        if len(batch) >= BATCH:
            yield batch
            batch = []
    if batch:
        yield batch


def _word(article: Article) -> str:
    return article.divisions[0].word


def _link(articles: list[Article], settings: Settings) -> Linked:
    method = settings.method
    candidates = find_candidates(articles, settings.source.open())
    links = link_nearest(articles, candidates, method.name.value, method.encoder())
    texts = {page.title: page.text for pages in candidates for page in pages}
    best = dict.fromkeys(rated.target for link in links for rated in link.candidates[:LEADS_KEPT])
    return Linked(links, [(target, texts[target.title]) for target in best if target.title])
