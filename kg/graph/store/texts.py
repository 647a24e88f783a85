"""The articles' texts as the full-text index takes them: from a build's records, or from a stored graph."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from ingest.statements.fields import classify
from kg.graph.contents import Contents
from kg.graph.iris import article_key, division_key
from kg.graph.store.triples import TripleStore
from kg.graph.vocabulary import KG, LEXICOG, SKOS


class Part(NamedTuple):
    """A division. An unknown kind or field is empty."""

    start: int
    number: int
    kind: str
    field: str


class Text(NamedTuple):
    edition: str
    entry: str
    headword: str
    language: str
    text: str
    parts: list[Part]


def texts_in_records(contents: Contents) -> Iterator[Text]:
    for article in contents.articles:
        parts = []
        for division in article.divisions:
            kind, subject = contents.kinds.get(division.key), classify(article, division)
            parts.append(Part(division.start, division.key.number, kind or "", subject.field.name if subject else ""))
        yield Text(article.edition, article.id, article.headword, article.language, article.text, parts)


def texts_in_store(store: TripleStore) -> Iterator[Text]:
    def values(term: str) -> dict[str, Any]:
        return {quad.subject.value: quad.object for quad in store.quads(None, KG + term, None)}

    headwords, starts, kinds, fields = map(values, ("headword", "start", "kind", "subjectField"))
    names = {field: store.value(field.value, f"{SKOS}notation") for field in set(fields.values())}
    parts = defaultdict(list)
    for iri in store.objects(None, f"{LEXICOG}subComponent"):
        key = division_key(iri)
        kind = kinds[iri].value if iri in kinds else ""
        field = names[fields[iri]] if iri in fields else ""
        parts[key.edition, key.entry].append(Part(int(starts[iri].value), key.number, kind, field))
    for iri, text in values("text").items():
        edition, entry = article_key(iri)
        yield Text(edition, entry, headwords[iri].value, text.language, text.value, parts[edition, entry])
