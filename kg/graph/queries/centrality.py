"""The one named query that SPARQL cannot answer alone."""

from itertools import groupby
from operator import itemgetter

from kg.graph.queries.results import Result
from kg.graph.values import Value

NAME = "central"
QUESTION = "Which articles are central by cross-reference?"
SOURCE = "references"
"""The query whose rows are ranked."""


def rank(references: Result) -> Result:
    """PageRank within each edition, scaled so that its mean over the articles that refer or are referred to is 1."""
    import networkx

    rows: list[tuple[Value, ...]] = []
    for edition, edges in groupby(references, itemgetter("edition")):
        network = networkx.DiGraph()
        headwords: dict[str, str] = {}
        for edge in edges:
            network.add_edge(edge["entry"], edge["target_entry"])
            headwords |= {edge["entry"]: edge["headword"], edge["target_entry"]: edge["target"]}
        ranks = networkx.pagerank(network, tol=1e-4 / len(network), max_iter=500)
        ranked = sorted((-round(score * len(network), 2), entry) for entry, score in ranks.items())
        rows += [
            (edition, entry, headwords[entry], -score, network.in_degree(entry))
            for score, entry in ranked
            if network.in_degree(entry)
        ]
    return Result(("edition", "entry", "headword", "pagerank", "referred_to_by"), rows)
