"""What Wikidata says of the linked items, their classes and their countries."""

from collections.abc import Iterator, Mapping

from ingest.wikipedia.records import Item
from kg.graph.iris import item_iri
from kg.graph.triples.literals import decimal, properties
from kg.graph.vocabulary import GEO, KG, RDFS, WDT


def items(by_qid: Mapping[str, Item]) -> Iterator[str]:
    for qid, item in sorted(by_qid.items()):
        node = f"<{item_iri(qid)}>"
        values = {
            f"{RDFS}label": item.label,
            f"{KG}born": item.born,
            f"{KG}died": item.died,
            f"{KG}gender": item.gender,
            f"{WDT}P227": item.gnd,
        }
        yield from properties(node, values)
        yield from (f"{node} <{WDT}P31> <{item_iri(each)}> .\n" for each in sorted(set(item.classes)))
        superclasses = set(item.superclasses) - set(item.classes)
        yield from (f"{node} <{KG}fallsUnder> <{item_iri(each)}> .\n" for each in sorted(superclasses))
        if item.country:
            yield f"{node} <{WDT}P17> <{item_iri(item.country)}> .\n"
        yield from (f"{node} <{WDT}P27> <{item_iri(each)}> .\n" for each in dict.fromkeys(item.citizenships))
        if item.coordinates:
            latitude, longitude = item.coordinates
            yield f"{node} <{GEO}lat> {decimal(latitude, 5)} .\n{node} <{GEO}long> {decimal(longitude, 5)} .\n"
