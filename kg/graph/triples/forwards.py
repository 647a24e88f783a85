"""The other names of words, senses and concepts, by which earlier builds' IRIs still lead to them."""

from collections.abc import Iterator

from kg.graph.register.naming import Naming
from kg.graph.triples.literals import properties
from kg.graph.vocabulary import DCTERMS, KG


def forwards(naming: Naming) -> Iterator[str]:
    iris = naming.iris
    for base in naming.register.former_bases:
        yield from properties(f"<{iris.dataset}>", {f"{KG}formerBase": base})
    for key, suffix in iris.suffixes.items():
        yield from properties(f"<{iris.division(key)}>", {f"{KG}nameSuffix": suffix})
    for thing, name in sorted((thing, name) for name, thing in naming.forwards.items()):
        yield f"<{iris.base}{thing}> <{DCTERMS}replaces> <{iris.base}{name}> .\n"
