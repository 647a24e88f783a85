"""Says what it means that a search finds nothing: the files may lack the word, or the place of its article."""

from collections.abc import Iterator

from ingest.articles.coverage import covers, sort_key
from ingest.records import Edition
from kg.graph.iris import division_key
from kg.graph.lookup.articles import read_article
from kg.graph.queries.fulltext.concordance import Concordance
from kg.graph.queries.fulltext.terms import WILDCARD
from kg.graph.search import spelt
from kg.graph.vocabulary import LEXICOG, ONTOLEX


def why_no_lines(concordance: Concordance) -> str:
    if elsewhere := concordance.without_narrowing:
        return f"Nothing is found within these limits. Lines without them: {elsewhere:,}."
    if not concordance.absent:
        return "Each of these stands in the files, but no article has them all."
    absent = " or ".join(f"“{' '.join(term)}”" for term in concordance.absent)
    forms = "in just this spelling" if concordance.exact else "in any form that is known"
    return f"No text in the files has {absent}, {forms}."


def places_in_alphabet(concordance: Concordance) -> Iterator[tuple[Edition, str]]:
    """Say for each edition whether its files have an article on the sought word, or the place where one would stand."""
    sought = concordance.absent or concordance.terms
    word = " ".join(sought[0])
    if len(sought) > 1 or WILDCARD in word or not sort_key(word)[:1].isalpha():
        return
    graph = concordance.graph
    # The article on `anchors` is ANCHOR.
    forms = [spelling.printed for spelling in concordance.forms()] if len(sought[0]) == 1 else []
    names = (name for form in (*forms, word) for name in spelt(graph, form))
    senses = (sense for name in names for sense in graph.store.objects(name.word, f"{ONTOLEX}sense"))
    divisions = (division_key(iri) for sense in senses for iri in graph.store.subjects(f"{LEXICOG}describes", sense))
    entries = {division.edition: division.entry for division in divisions}
    for edition in graph.editions.values():
        if concordance.narrowing.edition in ("", edition.id):
            article = read_article(graph, edition.id, entries[edition.id]) if edition.id in entries else None
            yield edition, f"See its article “{article.headword}”." if article else _place_in(edition, word)


def _place_in(edition: Edition, word: str) -> str:
    if not edition.coverage:
        return "It is unknown which part of the alphabet the files hold."
    if covers(edition, word):
        return "Its article is absent from the files, though they cover its place in the alphabet."
    key = sort_key(word)
    before = [last for _, last in edition.coverage if last < key]
    after = [first for first, _ in edition.coverage if first > key]
    if before and after:
        extent = f"have a gap between “{before[-1]}” and “{after[0]}”"
    else:
        extent = f"end at “{before[-1]}”" if before else f"begin at “{after[0]}”"
    return f"Its article would lie outside the files, which {extent}. The printed work may have one."
