"""The one named query that SPARQL cannot answer alone."""

from itertools import groupby
from operator import itemgetter

from kg.graph.queries.results import Result
from kg.graph.values import Value

NAME = "central"
QUESTION = "Which articles are central by cross-reference?"
EDGES_QUERY = "references"


def rank(references: Result) -> Result:
    """Compute PageRank within each edition, scaled to a mean of 1 over the articles that refer or are referred to."""
    import networkx

    rows: list[tuple[Value, ...]] = []
    for edition, edges in groupby(references, itemgetter("edition")):
        network = networkx.DiGraph()
        headwords: dict[str, str] = {}
        for edge in edges:
            network.add_edge(edge["entry"], edge["target_entry"])
            headwords |= {edge["entry"]: edge["headword"], edge["target_entry"]: edge["target"]}
        ranks = networkx.pagerank(network, tol=1e-4 / len(network), max_iter=500)
        scores = {entry: round(score * len(network), 2) for entry, score in ranks.items() if network.in_degree(entry)}
        for entry in sorted(scores, key=lambda entry: (-scores[entry], entry)):
            rows.append((edition, entry, headwords[entry], scores[entry], network.in_degree(entry)))
    return Result(("edition", "entry", "headword", "pagerank", "referred_to_by"), rows)
