"""The files, pages and models that a graph was made from, in PROV."""

from collections.abc import Iterator

from ingest.storage.checksums import Checksum
from ingest.wikipedia.provenance import PageOrigin
from kg.graph.iris import Iris
from kg.graph.provenance import Provenance
from kg.graph.triples.literals import A, properties
from kg.graph.vocabulary import DCTERMS, KG, PROV, RDFS, SCHEMA, VOID, XSD


def provenance(iris: Iris, record: Provenance) -> Iterator[str]:
    dataset, build, release = f"<{iris.dataset}>", f"<{iris.build}>", record.release
    for creator in dict.fromkeys(release.creators):
        yield from properties(dataset, {f"{DCTERMS}creator": creator})
    citation = release.title and release.citation
    yield from properties(dataset, {f"{SCHEMA}version": release.version, f"{DCTERMS}bibliographicCitation": citation})
    if release.license:
        yield f"{dataset} <{DCTERMS}license> <{release.license}> .\n"
    for edition, files in record.files.items():
        yield from _files(iris.edition(edition), files)
    if record.usage_tables:
        yield f"{build} <{PROV}used> <{iris.usages}> .\n<{iris.usages}> {A} <{PROV}Collection> .\n"
        yield from _files(iris.usages, record.usage_tables)
    for origin in record.pages:
        yield f"{build} <{PROV}used> <{iris.pages(origin.language)}> .\n"
        yield from _pages(iris.pages(origin.language), origin)
    for number, model in enumerate(record.models, 1):
        node = f"<{iris.base}model/{number}>"
        yield f"{build} <{PROV}used> {node} .\n{node} {A} <{KG}Model> .\n"
        values = {f"{KG}role": model.role, f"{RDFS}label": model.name, f"{SCHEMA}version": model.revision}
        yield from properties(node, values)


def _files(whole: str, files: tuple[Checksum, ...]) -> Iterator[str]:
    nodes = {_file(whole, number): file for number, file in enumerate(files, 1)}
    yield from (f"<{whole}> <{PROV}wasDerivedFrom> {node} .\n" for node in nodes)
    for node, file in nodes.items():
        yield f"{node} {A} <{KG}SourceFile> .\n"
        yield from properties(node, {f"{RDFS}label": file.name, f"{SCHEMA}sha256": file.sha256})


def _file(whole: str, number: int) -> str:
    return f"<{whole}/file{number}>"


def _pages(iri: str, origin: PageOrigin) -> Iterator[str]:
    values = {f"{RDFS}label": str(origin), f"{DCTERMS}language": origin.language, f"{KG}address": origin.address}
    yield f"<{iri}> {A} <{KG}PageSource> .\n"
    yield from properties(f"<{iri}>", values | {f"{VOID}entities": origin.size})
    if origin.days:
        yield f'<{iri}> <{DCTERMS}date> "{origin.days[-1]}"^^<{XSD}date> .\n'
    yield from _files(iri, tuple(Checksum(file.name, file.sha256) for file in origin.files))
    for number, file in enumerate(origin.files, 1):
        term, day = ("issued", file.issued) if file.issued else ("modified", file.saved)
        yield f'{_file(iri, number)} <{DCTERMS}{term}> "{day}"^^<{XSD}date> .\n'
