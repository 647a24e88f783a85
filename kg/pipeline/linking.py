"""The third stage: each division gets its kind and its link."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from align.encoders.static import load_static
from align.kinds.model import kinds_of_divisions
from align.links.batch import CandidateBatch, LinkingContext
from align.links.candidates import find_candidates
from align.links.linker import link
from align.links.model import load_linker
from align.links.paper import link_nearest
from align.records import Candidate, Kind, Link
from ingest.progress import track
from ingest.records import Article, DivisionKey, Target
from ingest.wikipedia.records import Page
from ingest.wikipedia.source import PageSource, SourceLocation
from kg.pipeline.executors import InProcess
from kg.pipeline.methods import Method
from kg.pipeline.reading import ReadEdition
from kg.pipeline.runner import Runner

log = logging.getLogger(__name__)

BATCH = 1000
LEADS_KEPT = 4


@dataclass(slots=True)
class Linked:
    kinds: list[tuple[DivisionKey, Kind]] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    leads: list[tuple[Target, str]] = field(default_factory=list)
    """Of each link's best few candidates."""


@dataclass(frozen=True, slots=True)
class _Settings:
    method: Method
    source: SourceLocation | None
    year: int | None


class _Known(dict[Any, Any]):
    """Gives the first of all equal values."""

    def __missing__(self, value: object) -> object:
        self[value] = value
        return value


def link_editions(
    editions: Sequence[ReadEdition], sources: Mapping[str, SourceLocation], method: Method, runner: Runner
) -> Linked:
    """Articles in a language that has no source get only their kinds."""
    for language, address in sources.items():
        own = (article for read in editions for article in read.articles if article.language == language)
        if notice := address.notice(sum(len(article.divisions) for article in own)):
            log.warning("%s", notice)
    whole, known = Linked(), _Known()
    for read in editions:
        for language, batches in batches_by_word(read.articles).items():
            source = sources.get(language)
            # The live API is asked by one process, and what is known of it is only what its own cache holds.
            is_live = bool(source and not source.parallel)
            where = Runner(InProcess(), 1) if is_live else runner
            results = where.map(_link, batches, _Settings(method, source, read.edition.year), cached=not is_live)
            for part in track(results, f"Linking {read.edition.id}", len(batches)):
                whole.kinds += part.kinds
                whole.links += (_sharing(link, known) for link in part.links)
                whole.leads += part.leads
    return whole


def batches_by_word(articles: Sequence[Article]) -> dict[str, list[list[Article]]]:
    """For each language. Articles under one word stay together, since they compete for the same pages."""
    batches: dict[str, list[list[Article]]] = {}
    for (language, _), homographs in groupby(sorted(articles, key=_word), _word):
        own = batches.setdefault(language, [[]])
        if len(own[-1]) >= BATCH:
            own.append([])
        own[-1] += homographs
    return batches


def lay_out(articles: Sequence[Article], source: PageSource, year: int | None, method: Method) -> CandidateBatch:
    """A batch with its candidates, and with all else that the default linker looks at."""
    candidates = find_candidates(articles, source)
    items = source.items(sorted({page.qid for pages in candidates for page in pages if page.qid}))
    kinds = kinds_of_divisions(articles, method.kinds)
    return CandidateBatch(articles, candidates, LinkingContext(year, load_static(method.model), kinds, items))


def _sharing(link: Link, known: _Known) -> Link:
    """Pages and reasons recur, and as separate objects they would fill much of a large build's memory."""
    candidates = tuple([Candidate(known[target], confidence) for target, confidence in link.candidates])
    evidence = tuple([known[reason] for reason in link.evidence])
    return Link(link.division, known[link.target], link.method, link.confidence, candidates, evidence)


def _word(article: Article) -> tuple[str, str]:
    return article.language, article.divisions[0].word


def _link(articles: list[Article], settings: _Settings) -> Linked:
    method, source = settings.method, settings.source and settings.source.open()
    if source and method.name == "auto":
        choices = lay_out(articles, source, settings.year, method)
        links = link(choices, load_linker(method.linker))
        return Linked(list(choices.background.kinds.items()), links, list(_leads(links, choices.pages)))
    linked = Linked(list(kinds_of_divisions(articles, method.kinds).items()))
    if source:
        candidates = find_candidates(articles, source)
        linked.links += link_nearest(articles, candidates, method.name, method.encoder())
        linked.leads += _leads(linked.links, [page for pages in candidates for page in pages])
    return linked


def _leads(links: Sequence[Link], pages: Sequence[Page]) -> Iterator[tuple[Target, str]]:
    texts = {page.title: page.text for page in pages}
    best = dict.fromkeys(rated.target for link in links for rated in link.candidates[:LEADS_KEPT])
    return ((target, texts[target.title]) for target in best if target.title)
