"""Counts the requests for each article, for the two German works against a made-up wiki on loopback.

Of their headwords, 40% get a page, 10% a disambiguation page with ten entries, and half nothing.
The baseline asks once for each title, each search and each item.
"""

import os
import random
import tempfile
from collections import Counter

import requests

from align.links.candidates import find_candidates
from benchmarks.candidates import SETS
from ingest.articles import understand
from ingest.batching import batched
from ingest.tei.inputs import find_works
from ingest.tei.reader import read_work
from ingest.wikipedia.live.client import Client
from ingest.wikipedia.live.source import LiveSource
from ingest.wikipedia.live.wiki import Wiki
from ingest.wikipedia.live.wikidata import Wikidata
from tests.servers import MadeUpWiki, entity, serving

BATCH_SIZE = 500
DISAMBIGUATION_SHARE, PAGE_SHARE = 0.1, 0.4


def made_up_wiki(names: list[str]) -> MadeUpWiki:
    rng, titles, lists = random.Random(0), [], {}
    for name in names:
        draw = rng.random()
        if draw < DISAMBIGUATION_SHARE:
            listed = [f"{name} ({number})" for number in range(10)]
            titles += listed
            lists[name] = "\n".join(f"* [[{title}]]" for title in listed)
        elif draw < DISAMBIGUATION_SHARE + PAGE_SHARE:
            titles.append(name)
    entities = [entity(f"Q{1000 + n}", title, title, P31=[f"Q{1 + n % 200}"]) for n, title in enumerate(titles)]
    return MadeUpWiki(
        {title: f"{title} ist ein Ding, über das viel zu sagen wäre." for title in titles}, lists, {}, entities
    )


def main() -> None:
    readings = map(read_work, find_works(sorted((SETS / "de").glob("*.xml"))))
    articles = [article for reading in readings for article in understand(list(reading.entries), reading.edition)]
    divisions = [division for article in articles for division in article.divisions]
    wiki = made_up_wiki(sorted({name for division in divisions for name in division.names[:1]}))
    with tempfile.TemporaryDirectory() as cache, serving(wiki) as server:
        os.environ["KG_CACHE"] = cache
        client = Client(server.url, requests.Session())  # Without the rate limit, which would only make this slow.
        source = LiveSource(Wiki(client), Wikidata(client, "de"), "de")
        for run in ("first run", "second run"):
            server.requests.clear()
            for batch in batched(articles, BATCH_SIZE):
                found = find_candidates(batch, source)
                source.items(pages[0].qid for pages in found if pages and pages[0].qid)
            asked = [request.parameters for request in server.requests]
            kinds = Counter(query.get("list") or query["action"] for query in asked)
            new = [query for query in asked if "excontinue" not in query]
            unbatched = sum((query.get("titles") or query.get("ids", "")).count("|") + 1 for query in new)
            print(
                f"{run}: {len(asked) / len(articles):.2f} requests an article, {len(asked) / len(divisions):.2f} a "
                f"division, against {unbatched / len(articles):.2f} unbatched; {len(articles)} articles; {dict(kinds)}"
            )


if __name__ == "__main__":
    main()
