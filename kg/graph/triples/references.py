"""Cross-references: where each leads, and where it stands in the text."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from ingest.articles.coverage import covers
from ingest.records import Article, Reference
from ingest.text.folding import bare_letters
from kg.graph.contents import Contents
from kg.graph.iris import Iris
from kg.graph.triples.literals import A, properties, string
from kg.graph.vocabulary import DCTERMS, KG, RDFS


class ReferenceTriples:
    def __init__(self, iris: Iris, contents: Contents) -> None:
        self._iris = iris
        self._articles = contents.articles
        self._editions = {edition.id: edition for edition in contents.editions}

    def of(self, article: Article) -> Iterator[str]:
        """Yield the article's own triples on its references, and then a node for each that has a place in its text."""
        iri = self._iris.article(article.edition, article.id)
        outcomes = (self._outcome(reference, article) for reference in article.references)
        for outcome in dict.fromkeys(filter(None, outcomes)):
            yield f"<{iri}> {outcome} .\n"
        placed = [(reference, reference.span) for reference in article.references if reference.span]
        nodes = [f"<{iri}#reference-{number}>" for number in range(1, len(placed) + 1)]
        for node in nodes:
            yield f"<{iri}> <{KG}reference> {node} .\n"
        for node, (reference, (start, end)) in zip(nodes, placed, strict=True):
            yield f"{node} {A} <{KG}Reference> .\n"
            yield from properties(node, {f"{RDFS}label": reference.label, f"{KG}within": reference.within})
            yield from properties(node, {f"{KG}start": start, f"{KG}length": end - start})
            if reference.target:
                yield f"{node} <{KG}target> <{self._iris.article(article.edition, reference.target)}> .\n"

    def _outcome(self, reference: Reference, article: Article) -> str | None:
        """Give the predicate and object. A reference into an index, or to one of several homographs, is not dead."""
        if reference.target:
            return f"<{DCTERMS}references> <{self._iris.article(article.edition, reference.target)}>"
        if reference.within or (article.edition, bare_letters(reference.label)) in self._homographs:
            return None
        is_covered = covers(self._editions[article.edition], reference.label)
        return f"<{KG}{'deadReference' if is_covered else 'uncoveredReference'}> {string(reference.label)}"

    @cached_property
    def _homographs(self) -> set[tuple[str, str]]:
        """The names that several articles of an edition bear."""
        counts = Counter(
            (article.edition, name)
            for article in self._articles
            for name in {bare_letters(name) for division in article.divisions for name in division.names}
        )
        return {name for name, count in counts.items() if count > 1}
