"""Articles and concepts as a network, for networkx and Gephi."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, BinaryIO

from kg.graph.exports.selection import Selection
from kg.graph.exports.xml_text import xml_text

if TYPE_CHECKING:
    import networkx


def to_networkx(selection: Selection) -> "networkx.DiGraph":
    """Make the network. Only the relation `about` reaches concepts, so a network of another has none."""
    import networkx

    network = networkx.DiGraph()
    of_concepts = _of_concepts(selection) if selection.relation in (None, "about") else {}
    for node in selection.query("internal/nodes"):
        iri = node.pop("node")
        if node["type"] == "article" or iri in of_concepts:
            network.add_node(iri, **_attributes(node | of_concepts.get(iri, {})))
    for edge in selection.query("internal/edges"):
        if selection.relation in (None, edge["relation"]):
            network.add_edge(edge.pop("source"), edge.pop("target"), **_attributes(edge))
    return network


def write_graphml(selection: Selection, stream: BinaryIO) -> None:
    import networkx

    # Gephi takes a node's caption from the key whose id is `label`.
    networkx.write_graphml(to_networkx(selection), stream, named_key_ids=True)


def _of_concepts(selection: Selection) -> dict[str, dict[str, Any]]:
    """Give each concept the year of its first edition, and the kind and field that most of its divisions have."""
    divisions = defaultdict(list)
    for row in selection.query("internal/members"):
        divisions[row["concept"]].append(row)
    return {
        concept: {
            "year": min((row["year"] for row in rows if row["year"] is not None), default=None),
            "kind": _commonest(row["kind"] for row in rows),
            "field": _commonest(row["field"] for row in rows),
        }
        for concept, rows in divisions.items()
    }


def _commonest(values: Iterable[str | None]) -> str | None:
    counts = Counter(filter(None, values))
    return max(sorted(counts), key=counts.__getitem__, default=None)


def _attributes(row: dict[str, Any]) -> dict[str, Any]:
    """Leave out blanks and control characters, which GraphML cannot hold."""
    known = {name: value for name, value in row.items() if value is not None}
    return {name: xml_text(value) if isinstance(value, str) else value for name, value in known.items()}
