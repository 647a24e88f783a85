"""Where a graph is published, and what the address tells of the store."""

from dataclasses import dataclass, replace
from urllib.parse import parse_qs, urljoin, urlsplit

from pyoxigraph import NamedNode

from ingest.errors import InputError


@dataclass(frozen=True, slots=True)
class Dialect:
    update: str = "update"
    """This is the SPARQL Update endpoint, relative to the graph store. Oxigraph and Fuseki have it here."""
    has_default_graph: bool = True
    """If not, a query without FROM reads all named graphs together."""
    wants_digest: bool = False


DIALECTS = {
    "/sparql-graph-crud-auth": Dialect("sparql-auth", has_default_graph=False, wants_digest=True),  # Virtuoso
    "/sparql-graph-crud": Dialect("sparql", has_default_graph=False, wants_digest=True),
    "/rdf-graphs/service": Dialect("../statements", has_default_graph=False),  # GraphDB and RDF4J
}
"""Stores are known by how their graph store's address ends."""


@dataclass(frozen=True, slots=True)
class Destination:
    store: str
    update: str
    graph: str | None
    """None is the default graph."""
    dialect: Dialect

    @classmethod
    def at(cls, url: str, update: str | None = None, graph: str | None = None) -> "Destination":
        """Read the user's URLs."""
        try:
            for address in map(urlsplit, filter(None, [url, update])):
                if address.username:
                    raise InputError("give credentials in KG_STORE_USER and KG_STORE_PASSWORD, not in the address")
                if address.scheme not in ("http", "https") or not address.hostname:
                    raise InputError(f"{address.geturl()} is not an address such as http://localhost:7878/store")
            store, _, options = url.partition("?")
            parameters = parse_qs(options)
            graph = graph or (parameters.get("graph") or parameters.get("graph-uri") or [""])[0]
            path = store.rstrip("/")
            dialect = next((dialect for ending, dialect in DIALECTS.items() if path.endswith(ending)), Dialect())
            return cls(
                store, update or urljoin(path, dialect.update), NamedNode(graph).value if graph else None, dialect
            )
        except ValueError as error:
            raise InputError(f"the store's address or the graph's name is not an IRI ({error})") from error

    def named_if_need_be(self, name: str) -> "Destination":
        """Give the graph a name, if it has none and the store has no default graph of its own."""
        return self if self.graph or self.dialect.has_default_graph else replace(self, graph=name)
