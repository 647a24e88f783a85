"""An article's links, with what was weighed for them."""

from collections.abc import Iterator

from align.records import Link
from ingest.records import Target
from kg.graph.lookup.articles import DivisionView, find_articles, read_division
from kg.graph.store.graph import StoredGraph
from kg.terminal.text import bold, dim, one_line, paragraph

MAX_CANDIDATES = 6
BAR_WIDTH = 12


def explain(graph: StoredGraph, name: str, everything: bool = False) -> Iterator[str]:
    for article in find_articles(graph, name):
        yield f"{bold(one_line(article.headword))}  {dim(one_line(f'{article.edition.id}/{article.id}'))}"
        yield paragraph(f"Cite as: {article.citation}")
        for key in article.divisions:
            if division := read_division(graph, key):
                yield from _division(graph, division, everything)
        yield ""


def name_target(target: Target | None) -> str:
    if not target:
        return "No page or item"
    names = {"Wikipedia": target.title, "Wikidata": target.qid}
    return one_line(", ".join(f"{source}: {name}" for source, name in names.items() if name))


def _division(graph: StoredGraph, division: DivisionView, everything: bool) -> Iterator[str]:
    # Wording a reason needs the linker and the article parser, which `kg show` should not wait for.
    from kg.graph.lookup.reasons import reasons_for

    yield f"\n  {bold(f'Division {division.key.number}')}  {dim(division.kind or '')}".rstrip()
    yield paragraph(division.text, 4, lines=2)
    if not (stored := graph.notes.link(division.key)):
        yield "  Not looked up: the graph was built without a Wikipedia in its language."
        return
    link = stored.link
    yield f"  → {bold(name_target(link.target) if link.target else 'No match')}"
    yield f"    {_verdict(link)}"
    if link.candidates:
        yield from _candidates(graph, link, len(link.candidates) if everything else MAX_CANDIDATES)
    elif link.method != "person" and not link.target:
        yield "    No page goes by any of its names."
    if reasons := reasons_for(graph, link):
        yield "  Evidence for (+) and against (-) the best candidate"
        heaviest = max(abs(reason.weight) for reason in reasons)
        for sentence, weight in reasons:
            bar = ("█" if weight > 0 else "░") * max(round(BAR_WIDTH * abs(weight) / heaviest), 1)
            yield f"   {weight:+6.2f}  {bar:<{BAR_WIDTH}}  {one_line(sentence)}"


def _verdict(link: Link) -> str:
    if link.method == "person":
        return "Decided by a person."
    if link.via:
        edition, entry, number = link.via
        return one_line(f"Confidence {link.confidence:.2f}. It follows {edition}/{entry}, division {number}.")
    rival = max((each.confidence for each in link.candidates if each.target != link.target), default=None)
    if rival is None:
        margin = ", with no rival" if link.target else ""
    else:
        margin = f"; margin {link.confidence - rival:.2f} over the {'runner-up' if link.target else 'best candidate'}"
    return f"Confidence {link.confidence:.2f} by the method {link.method}{margin}."


def _candidates(graph: StoredGraph, link: Link, limit: int) -> Iterator[str]:
    yield "  Candidates"
    for target, confidence in link.candidates[:limit]:
        name = one_line(" ".join(filter(None, [target.title, target.qid and f"({target.qid})"])))
        yield f"   {'✓' if target == link.target else ' '} {confidence:.2f}  {name}"
        if lead := graph.notes.lead(target):
            yield dim(paragraph(lead, 11, lines=1))
    if more := len(link.candidates[limit:]):
        yield dim(f"     and {more} more, which --all shows")
