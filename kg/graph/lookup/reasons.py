"""Why a division has its link, in plain words."""

from align.links.reasons import Comparison, Reason, word_reasons
from align.links.subjects import DivisionSubject, PageSubject
from align.records import Link
from ingest.articles import understand_entry
from ingest.records import Entry
from ingest.text.folding import fold
from ingest.wikipedia.records import Page
from ingest.wikipedia.titles import bare_title
from kg.graph.lookup.articles import read_division
from kg.graph.store.graph import StoredGraph

READ_CHARACTERS = 2000


def reasons_for(graph: StoredGraph, link: Link) -> list[Reason]:
    """Word the evidence on the best candidate. Both texts are read again, so that the graph need keep no sentences."""
    if not link.evidence or not link.candidates or not (division := read_division(graph, link.division)):
        return []
    best, *rivals = (candidate.target for candidate in link.candidates)
    entry = Entry(
        link.division.entry, division.article.headword, division.text[:READ_CHARACTERS], language=best.language
    )
    article = DivisionSubject(understand_entry(entry, division.edition).divisions[0], best.language)
    page = PageSubject(Page(best.title or "", graph.notes.lead(best)), best.language)
    titles = filter(None, (rival.title for rival in rivals))
    names = set(map(fold, article.names))
    namesakes = tuple(title for title in titles if fold(bare_title(title)) in names)
    return word_reasons(link.evidence, Comparison(article, page, namesakes, division.edition.year))
