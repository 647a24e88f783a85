"""The kind of thing that a Wikidata item is."""

from align.records import Kind
from ingest.wikipedia.records import Item

CLASSES: dict[Kind, dict[str, str]] = {
    "person": {
        "Q5": "human",
        "Q95074": "fictional character",
        "Q178885": "deity",
        "Q4271324": "mythical character",
        "Q20643955": "human biblical figure",
        "Q21070568": "human whose existence is disputed",
        "Q22988604": "mythological Greek character",
    },
    "location": {
        "Q515": "city",
        "Q6256": "country",
        "Q56061": "administrative territorial entity",
        "Q82794": "region",
        "Q486972": "human settlement",
        "Q618123": "geographical feature",
        "Q2221906": "geographic location",
        "Q3024240": "historical country",
    },
    "object": {
        "Q6999": "astronomical object",
        "Q8928": "constellation",
        "Q11173": "chemical compound",
        "Q11344": "chemical element",
        "Q16521": "taxon",
        "Q12089225": "mineral species",
        "Q113145171": "type of chemical entity",
    },
    "abstract": {
        "Q12136": "disease",
        "Q28640": "profession",
        "Q34770": "language",
        "Q41710": "ethnic group",
        "Q47574": "unit of measurement",
        "Q215380": "musical group",
        "Q4164871": "position",
        "Q7725634": "literary work",
        "Q11862829": "academic discipline",
    },
}


def overruled(predicted: Kind, item: Item | None) -> Kind:
    """Prefer the kind that a linked item's classes say, if they say one."""
    if item is None:
        return predicted
    for kind, classes in CLASSES.items():
        if not classes.keys().isdisjoint(item.classes):
            return kind
    # The class "market town" lies below "human settlement" too, but only a town has coordinates.
    individual: dict[Kind, object] = {"person": item.gender, "location": item.coordinates}
    for kind, sign in individual.items():
        if sign and not CLASSES[kind].keys().isdisjoint(item.superclasses):
            return kind
    return predicted
