"""The fourth stage: each division gets its link."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, groupby
from typing import Any

from align.encoders.static import load_static
from align.kinds.model import load_kind_model
from align.links.batch import CandidateBatch
from align.links.candidates import find_candidates
from align.links.linker import link
from align.links.model import load_linker
from align.links.paper import link_nearest
from align.links.screening import screened
from align.records import Candidate, Kind, Link
from ingest.progress import track
from ingest.records import Article, DivisionKey, Target
from ingest.wikipedia.source import PageSource, SourceLocation
from kg.pipeline.methods import Method, paper_encoder
from kg.pipeline.reading import ReadEdition
from kg.pipeline.runner import Runner

log = logging.getLogger(__name__)

BATCH = 500
LEADS_KEPT = 4

ArticleWithKinds = tuple[Article, dict[DivisionKey, Kind]]
LinksWithLeads = tuple[list[Link], dict[Target, str]]
"""The leads are those of each link's best few candidates."""


def link_editions(
    editions: Sequence[ReadEdition],
    kinds: Mapping[DivisionKey, Kind],
    sources: Mapping[str, SourceLocation],
    method: Method,
    runner: Runner,
) -> LinksWithLeads:
    """Link the articles in every language that has a source."""
    for language, source in sources.items():
        articles = (article for read in editions for article in read.articles if article.language == language)
        if notice := source.notice(sum(len(article.divisions) for article in articles)):
            log.warning("%s", notice)
    links: list[Link] = []
    leads: dict[Target, str] = {}
    # Pages and reasons recur, and as separate objects they would fill much of a large build's memory.
    shared = _SharedValues()
    for read in editions:
        linkable = (article for article in read.articles if article.language in sources)
        for language, batches in batches_by_word(linkable, kinds).items():
            source = sources[language]
            # The live API is asked by one process, and what is known of it is only what its own cache holds.
            where, version = (runner, "") if source.parallel else (Runner(), None)
            results = where.map(_link, batches, source, read.edition.year, method, version=version)
            for batch_links, batch_leads in track(results, f"Linking {read.edition.id}", len(batches)):
                links += (_interned(link, shared) for link in batch_links)
                leads |= {shared[target]: lead for target, lead in batch_leads.items()}
    return links, leads


def batches_by_word(
    articles: Iterable[Article], kinds: Mapping[DivisionKey, Kind]
) -> dict[str, list[list[ArticleWithKinds]]]:
    """Batch each language's articles. Those under one word stay together, since they compete for the same pages."""
    by_language: dict[str, list[list[ArticleWithKinds]]] = {}
    for (language, _), homographs in groupby(sorted(articles, key=_word), _word):
        batches = by_language.setdefault(language, [[]])
        if len(batches[-1]) >= BATCH:
            batches.append([])
        batches[-1] += ((article, {one.key: kinds[one.key] for one in article.divisions}) for article in homographs)
    return by_language


def with_candidates(
    batch: Sequence[ArticleWithKinds], source: PageSource, year: int | None, method: Method
) -> CandidateBatch:
    """Fetch all of a batch's candidates, and all else that the default linker looks at."""
    articles = [article for article, _ in batch]
    kinds = {key: kind for _, of_article in batch for key, kind in of_article.items()}
    candidates = find_candidates(articles, source)
    kind_model, encoder = load_kind_model(method.kinds), load_static(method.model)
    return CandidateBatch(articles, candidates, source.items, kinds, kind_model, encoder, year)


def _link(batch: list[ArticleWithKinds], source: SourceLocation, year: int | None, method: Method) -> LinksWithLeads:
    if method.name == "auto":
        rows = screened(with_candidates(batch, source.open(), year, method))
        links, pages = link(rows, load_linker(method.linker)), [*rows.pages, *chain.from_iterable(rows.ruled_out)]
    else:
        articles = [article for article, _ in batch]
        candidates = find_candidates(articles, source.open())
        links = link_nearest(articles, candidates, method.name, paper_encoder(method.name, method.model))
        pages = [page for found in candidates for page in found]
    texts = {page.title: page.text for page in pages}
    best = (target for link in links for target, _ in link.candidates[:LEADS_KEPT])
    return links, {target: texts[target.title] for target in best if target.title}


class _SharedValues(dict[Any, Any]):
    """Gives one and the same object for all values that are equal."""

    def __missing__(self, value: Any) -> Any:
        if isinstance(value, Candidate):
            value = Candidate(self[value.target], value.confidence)
        self[value] = value
        return value


def _interned(link: Link, shared: _SharedValues) -> Link:
    candidates, evidence = (tuple(map(shared.__getitem__, values)) for values in (link.candidates, link.evidence))
    return Link(link.division, shared[link.target], link.method, link.confidence, candidates, evidence)


def _word(article: Article) -> tuple[str, str]:
    return article.language, article.divisions[0].word
