"""Articles and concepts as a network, for networkx and Gephi."""

import re
from typing import TYPE_CHECKING, Any, BinaryIO

from kg.graph.exports.selection import Selection

if TYPE_CHECKING:
    import networkx

_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def to_networkx(selection: Selection) -> "networkx.DiGraph":
    import networkx

    network = networkx.DiGraph()
    for node in selection.query("internal/nodes"):
        network.add_node(node.pop("node"), **_attributes(node))
    for edge in selection.query("internal/edges"):
        network.add_edge(edge.pop("source"), edge.pop("target"), **_attributes(edge))
    return network


def write_graphml(selection: Selection, stream: BinaryIO) -> None:
    import networkx

    # Gephi takes a node's caption from the key whose id is `label`.
    networkx.write_graphml(to_networkx(selection), stream, named_key_ids=True)


def _attributes(row: dict[str, Any]) -> dict[str, Any]:
    """Leave out blanks and control characters, which GraphML cannot hold."""
    known = {name: value for name, value in row.items() if value is not None}
    return {name: _NOT_IN_XML.sub(" ", value) if isinstance(value, str) else value for name, value in known.items()}
