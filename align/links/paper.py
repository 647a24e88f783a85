"""The methods of Hagen, Jannidis and Witt: of the pages that bear the headword, always take the nearest."""

import re
from collections.abc import Sequence

import numpy as np

from align.arrays import Values
from align.encoders.protocol import Encoder
from align.records import Candidate, Evidence, Link
from ingest.records import Article, Target
from ingest.text.spelling import modernise, name_key
from ingest.wikipedia.records import Page
from ingest.wikipedia.titles import bare_title

CONTENT_WORD = re.compile(r"\w{4,}")
ENCODED_CHARACTERS = 1000


def link_nearest(
    articles: Sequence[Article], candidates: Sequence[Sequence[Page]], method: str, encoder: Encoder | None
) -> list[Link]:
    """Link by cosine or, without an encoder, by Lesk. The confidence is the page's share of all nearness."""
    links = []
    divisions = [(article, division) for article in articles for division in article.divisions]
    for (article, division), found in zip(divisions, candidates, strict=True):
        pages = _bearing(division.names, found, article.language)
        if not pages:
            links.append(Link(division.key, None, method, 1.0))
            continue
        nearness = np.ones(1) if len(pages) == 1 else _nearness(article.text_of(division), article, pages, encoder)
        weights = np.maximum(nearness, 1e-6)
        shares = (weights / weights.sum()).tolist()
        ranked = tuple(
            Candidate(Target(article.language, pages[place].title, pages[place].qid), round(shares[place], 3))
            for place in np.argsort(-nearness, kind="stable")
        )
        reason = "only page of that name" if len(pages) == 1 else "cosine" if encoder else "words in common"
        evidence = (Evidence(reason, round(float(nearness.max()), 3)),)
        links.append(Link(division.key, ranked[0].target, method, ranked[0].confidence, ranked, evidence))
    return links


def _bearing(names: Sequence[str], pages: Sequence[Page], language: str) -> list[Page]:
    """Find, as MediaWiki would, the pages with the name as their title, or else those it redirects to."""
    for name in names:
        wanted = name_key(name, language)
        titled = [page for page in pages if name_key(bare_title(page.title), language) == wanted]
        if bearers := titled or [page for page in pages if name.casefold() in map(str.casefold, page.aliases)]:
            return bearers
    return []


def _nearness(text: str, article: Article, pages: Sequence[Page], encoder: Encoder | None) -> Values:
    leads = [page.text or page.title for page in pages]
    if encoder:
        vectors = encoder.encode([modernise(text[:ENCODED_CHARACTERS], article.language), *leads])
        return np.asarray((vectors[1:] * vectors[0]).sum(axis=1), float)
    words = set(CONTENT_WORD.findall(modernise(text, article.language).lower()))
    return np.array([len(words.intersection(CONTENT_WORD.findall(lead.lower()))) for lead in leads], float)
