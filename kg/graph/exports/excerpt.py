"""A graph cut down to some editions and to its surer links, with no triple left pointing at what was cut."""

from collections.abc import Iterator
from dataclasses import dataclass

from pyoxigraph import NamedNode

from ingest.records import Target
from ingest.wikipedia.addresses import wikipedia_language
from kg.graph.iris import division_key, page_language, unsegment
from kg.graph.store.graph import StoredGraph
from kg.graph.triples.literals import A, decimal, string, tag
from kg.graph.vocabulary import DCTERMS, FRAC, KG, LEXICOG, ONTOLEX, RDF, SCHEMA, SKOS, VOID

WIKIPEDIA_LICENCE = "https://creativecommons.org/licenses/by-sa/4.0/"
OF_AN_EDITION = ("edition", "article", "division", "link", "statement")


@dataclass(frozen=True)
class Excerpt:
    """Iterating walks the graph from its roots, and yields what it reaches as N-Triples."""

    graph: StoredGraph
    editions: set[str]
    min_confidence: float
    leads: bool

    def __iter__(self) -> Iterator[str]:
        store, dataset = self.graph.store, self.graph.iris.dataset
        if self.min_confidence:
            yield f"<{dataset}> <{KG}minConfidence> {decimal(self.min_confidence)} .\n"
        words = store.subjects(f"{RDF}type", f"{ONTOLEX}LexicalEntry")
        pairs = store.subjects(f"{RDF}type", f"{KG}Counterpart")
        pending = [
            *filter(self._keeps_pair, pairs),
            *(word for word in words if any(map(self._keeps_sense, store.objects(word, f"{ONTOLEX}sense")))),
            dataset,
        ]
        seen = set(pending)
        while pending:
            subject = pending.pop()
            for line, predicate, value in sorted(self._triples_of(subject)):
                if value and predicate != f"{RDF}type" and value not in seen:
                    seen.add(value)
                    pending.append(value)
                yield line

    def _triples_of(self, subject: str) -> Iterator[tuple[str, str, str]]:
        """Yield each triple as its line, its predicate and, if the walk goes on from there, its object."""
        loses_concept = subject.startswith(f"{self.graph.iris.base}division/") and self._loses_concept(subject)
        for _, predicate, value, _ in self.graph.store.quads(subject, None, None):
            name, iri = predicate.value, value.value if isinstance(value, NamedNode) else ""
            if name == f"{VOID}triples" or (loses_concept and name in (f"{KG}concept", f"{LEXICOG}describes")):
                continue
            if not iri or self._keeps_triple(subject, name, iri):
                yield f"<{subject}> {predicate} {value} .\n", name, iri
            if self.leads and name == f"{SCHEMA}name":
                yield self._lead(subject, value.value), "", ""
        if loses_concept:
            yield self._own_concept(subject), "", ""

    def _keeps_triple(self, subject: str, predicate: str, iri: str) -> bool:
        if predicate == f"{KG}presentIn":
            divisions = filter(self._keeps_with_concept, self.graph.store.subjects(f"{KG}concept", subject))
            return iri in (self.graph.iris.edition(division_key(division).edition) for division in divisions)
        if predicate == f"{KG}object":
            return any(map(self._keeps_with_concept, self.graph.store.subjects(f"{KG}concept", iri)))
        if predicate == f"{ONTOLEX}sense":
            return self._keeps_sense(iri)
        if predicate == f"{FRAC}attestation":
            return self._keeps_attestation(iri)
        if predicate != f"{KG}runnerUp" and iri.startswith(f"{self.graph.iris.base}link/"):
            return self._in_editions(iri) and self._is_sure(iri)
        if predicate == f"{DCTERMS}replaces":
            return self._keeps_name(iri)
        return self._in_editions(iri)

    def _in_editions(self, iri: str) -> bool:
        """Tell whether a resource belongs to no edition, or to a chosen one."""
        kind, *path = iri.removeprefix(self.graph.iris.base).split("/")
        return kind not in OF_AN_EDITION or unsegment(path[0]) in self.editions

    def _keeps_with_concept(self, division: str) -> bool:
        return self._in_editions(division) and not self._loses_concept(division)

    def _keeps_name(self, iri: str) -> bool:
        """Tell whether another name still leads to its thing: it does not if it is that of a division left out."""
        key = self.graph.iris.named_after(iri)
        division = key and self.graph.iris.division(key)
        return (
            not division or not self.graph.store.objects(division, f"{RDF}type") or self._keeps_with_concept(division)
        )

    def _keeps_sense(self, sense: str) -> bool:
        if divisions := self.graph.store.subjects(f"{LEXICOG}describes", sense):
            return any(map(self._keeps_with_concept, divisions))
        return any(map(self._keeps_attestation, self.graph.store.objects(sense, f"{FRAC}attestation")))

    def _keeps_attestation(self, attestation: str) -> bool:
        return all(map(self._in_editions, self.graph.store.objects(attestation, f"{FRAC}locus")))

    def _keeps_pair(self, pair: str) -> bool:
        return all(self._in_editions(self.graph.store.value(pair, KG + side)) for side in ("earlier", "later"))

    def _is_sure(self, link: str) -> bool:
        return not self.min_confidence or self.graph.store.value(link, f"{KG}confidence") >= self.min_confidence

    def _loses_concept(self, division: str) -> bool:
        """Tell whether a division owes its concept to a link that is left out."""
        store = self.graph.store
        return bool(self.min_confidence) and any(
            not self._is_sure(link) and (store.objects(link, f"{KG}page") or store.objects(link, f"{KG}item"))
            for link in store.objects(division, f"{KG}link")
        )

    def _own_concept(self, division: str) -> str:
        key = division_key(division)
        concept = f"<{self.graph.iris.concept_after(key)}>"
        headword = self.graph.store.value(self.graph.iris.article(key.edition, key.entry), f"{KG}headword")
        return (
            f"<{division}> <{KG}concept> {concept} .\n"
            f"{concept} {A} <{ONTOLEX}LexicalConcept> .\n"
            f"{concept} <{SKOS}prefLabel> {string(headword)} .\n"
            f"{concept} <{KG}presentIn> <{self.graph.iris.edition(key.edition)}> .\n"
        )

    def _lead(self, page: str, title: str) -> str:
        language = page_language(page)
        if not (text := self.graph.notes.lead(Target(language, title))):
            return ""
        abstract = f"<{page}> <{SCHEMA}abstract> {string(text)}{tag(language)} .\n"
        if not wikipedia_language(page) and not wikipedia_language(self.graph.iris.wiki_address(language)):
            return abstract  # Another wiki's licence is not known.
        return f"{abstract}<{page}> <{DCTERMS}license> <{WIKIPEDIA_LICENCE}> .\n"
