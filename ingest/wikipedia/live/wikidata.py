"""Asks Wikidata for items by id, and by label or alias."""

from collections.abc import Iterable

from ingest.wikipedia.entities import read_entity, site_id, with_superclasses
from ingest.wikipedia.live.client import Client, batches
from ingest.wikipedia.records import Entity, Item

_SEARCH_HITS = 3
_MAX_NAME = 250


class Wikidata:
    def __init__(self, client: Client, language: str) -> None:
        self._client, self._language = client, language

    def entities(self, qids: Iterable[str]) -> dict[str, Entity]:
        """Return entities by the id that was asked for. One that was merged into another has that one's id inside."""
        cache = self._client.cache(f"entities in {self._language}", list[Entity])
        found = cache.get_or_fetch(qids, lambda unknown: map(self._fetch, batches(unknown)))
        return {qid: entity for qid, entities in found.items() for entity in entities}

    def items(self, qids: Iterable[str]) -> dict[str, Item]:
        """Return items with all classes above them."""
        return with_superclasses(qids, lambda ids: {qid: e.item for qid, e in self.entities(sorted(ids)).items()})

    def search(self, names: Iterable[str]) -> dict[str, list[str]]:
        cache = self._client.cache(f"searches in {self._language}", list[str])
        return cache.get_or_fetch(names, lambda unknown: ({name: self._search(name)} for name in unknown))

    def _fetch(self, qids: list[str]) -> dict[str, list[Entity]]:
        entities = self._client.ask(
            "entities",
            action="wbgetentities",
            ids="|".join(qids),
            props="labels|aliases|descriptions|claims|sitelinks",
            languages=f"{self._language}|mul|en",
            sitefilter=site_id(self._language),
        )["entities"]
        present = {qid: entity for qid, entity in entities.items() if "missing" not in entity}
        answered = [qid for qid in qids if qid in entities]
        if not answered:
            raise self._client.failure(f"the reply says nothing of {qids[0]}")
        found = {qid: [read_entity(present[qid], self._language)] if qid in present else [] for qid in answered}
        # A reply that would be too large leaves entities out, with only a warning.
        left_out = [qid for qid in qids if qid not in entities]
        return found | self._fetch(left_out) if left_out else found

    def _search(self, name: str) -> list[str]:
        reply = self._client.ask(
            "search", action="wbsearchentities", search=name[:_MAX_NAME], language=self._language, limit=_SEARCH_HITS
        )
        return [hit["id"] for hit in reply["search"]]
