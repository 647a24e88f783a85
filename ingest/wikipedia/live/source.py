"""Serves pages from a wiki and Wikidata: by disambiguation page, then by title, then by search."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, zip_longest

from ingest.text.spelling import variants
from ingest.wikipedia.entities import NON_SUBJECT_CLASSES
from ingest.wikipedia.keys import words
from ingest.wikipedia.leads import aliases_of, bold_names, clean_lead, disambiguation_title, lists_namesakes
from ingest.wikipedia.live.wiki import Wiki, WikiPage
from ingest.wikipedia.live.wikidata import Wikidata
from ingest.wikipedia.records import Entity, Item, Page
from ingest.wikipedia.source import PageQuery


class LiveSource:
    searches_quickly = False

    def __init__(self, wiki: Wiki, wikidata: Wikidata | None, language: str) -> None:
        self._wiki, self._wikidata, self._language = wiki, wikidata, language

    def named(self, queries: Sequence[PageQuery], limit: int) -> list[list[Page]]:
        titles = [self._titles(query) for query in queries]
        found = self._wiki.pages(chain(*titles))
        lists = self._lists(page.title for page in found.values() if _is_disambiguation(page))
        chosen = []
        for query, asked in zip(queries, titles, strict=True):
            reached = [found[title] for title in asked if title in found]
            lines = {title: line for page in reached for title, line in lists.get(page.title, {}).items()}
            direct = [page.title for page in reached if page.title not in lists]
            chosen.append(list(dict.fromkeys([*direct, *_rank_listed(query, lines)]))[:limit])
        return self._pages(chosen)

    def search(self, queries: Sequence[PageQuery], limit: int) -> list[list[Page]]:
        names = [query.names[0] if query.names else "" for query in queries]
        hits, labelled = self._wiki.search(filter(None, names)), self._labelled(filter(None, names))
        interleaved = (chain(*zip_longest(labelled.get(name, ()), hits.get(name, ()))) for name in names)
        return self._pages([list(dict.fromkeys(filter(None, titles)))[:limit] for titles in interleaved])

    def page_of(self, qid: str) -> Page | None:
        entity = self._entities([qid]).get(qid)
        [pages] = self._pages([[entity.title] if entity and entity.title else []])
        return pages[0] if pages else None

    def items(self, qids: Iterable[str]) -> dict[str, Item]:
        return self._wikidata.items(qids) if self._wikidata else {}

    def _titles(self, query: PageQuery) -> list[str]:
        names = [spelling for name in query.names for spelling in (name, *variants(name, self._language))]
        lists = filter(None, (disambiguation_title(name, self._language) for name in names))
        return [*names, *query.synonyms, *lists]

    def _lists(self, titles: Iterable[str]) -> dict[str, dict[str, str]]:
        """Read disambiguation pages, and the lists to which they leave the bearers of a surname."""
        lists = self._wiki.lists(titles)
        inner = self._wiki.lists(title for title in chain(*lists.values()) if lists_namesakes(title, ""))
        expanded: dict[str, dict[str, str]] = {title: {} for title in lists}
        for title, lines in lists.items():
            for listed, line in lines.items():
                expanded[title] |= inner.get(listed, {listed: line})
        return expanded

    def _labelled(self, names: Iterable[str]) -> dict[str, list[str]]:
        """Return for each name the titles of the items that have it as a label or an alias."""
        hits = self._wikidata.search(names) if self._wikidata else {}
        titles = {qid: entity.title for qid, entity in self._entities(chain(*hits.values())).items()}
        return {name: [title for qid in qids if (title := titles.get(qid))] for name, qids in hits.items()}

    def _entities(self, qids: Iterable[str]) -> dict[str, Entity]:
        return self._wikidata.entities(qids) if self._wikidata else {}

    def _pages(self, titles: list[list[str]]) -> list[list[Page]]:
        fetched = self._wiki.pages(chain(*titles))
        found = {title: page for title, page in fetched.items() if not _is_disambiguation(page)}
        entities = self._entities(page.qid for page in found.values() if page.qid)
        pages = {title: _page(page, entities.get(page.qid or "")) for title, page in found.items()}
        return [list(dict.fromkeys(filter(None, map(pages.get, wanted)))) for wanted in titles]


def _is_disambiguation(page: WikiPage) -> bool:
    return page.marked_as_list or lists_namesakes(page.title, clean_lead(page.extract or ""))


def _page(page: WikiPage, entity: Entity | None) -> Page | None:
    if entity and not NON_SUBJECT_CLASSES.isdisjoint(entity.item.classes):
        return None
    lead = clean_lead(page.extract or "")
    names = [*bold_names(page.title, page.bold), *page.redirects, *(entity.names if entity else ())]
    return Page(page.title, lead, entity.item.qid if entity else page.qid, aliases_of(page.title, lead, names))


def _rank_listed(query: PageQuery, lines: dict[str, str]) -> list[str]:
    """Rank a list's titles by the rare words that their lines share with the query. Only the first are fetched."""
    wanted = set(words(" ".join((*query.names, query.description))))
    shared = {title: wanted.intersection(words(line)) for title, line in lines.items()}
    counts = Counter(chain(*shared.values()))
    return sorted(shared, key=lambda title: -sum(1 / counts[word] for word in sorted(shared[title])))
