"""The links as TEI `standOff`: an annotation for each linked division, which points at its entry in the files."""

from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any, BinaryIO

from lxml import etree
from lxml.builder import ElementMaker

from ingest.errors import InputError
from ingest.records import DivisionKey, Edition
from kg.graph.exports.selection import Selection
from kg.graph.exports.xml_text import xml_text
from kg.graph.iris import item_iri
from kg.graph.provenance import Provenance
from kg.graph.vocabulary import SCHEMA

TEI = "http://www.tei-c.org/ns/1.0"
XML_ID = "{http://www.w3.org/XML/1998/namespace}id"
MARK = " The links of an Encyclograph graph. A new export may replace this file. "
QUOTED_CHARACTERS = 80

# The root alone declares the namespace, which these elements are then in.
E = ElementMaker(typemap={str: lambda element, text: setattr(element, "text", xml_text(text))})


def write(selection: Selection, stream: BinaryIO) -> None:
    provenance = selection.provenance("where its entries stand in your files")
    links = [row for row in selection.query("internal/mappings") if row["page"] or row["qid"]]
    if not links:
        raise InputError("there are no links to write: nothing that is selected is linked to a page or an item")
    by_edition = {edition: list(rows) for edition, rows in groupby(links, itemgetter("edition"))}
    editions = [selection.graph.editions[name] for name in selection.edition_ids if name in by_edition]
    with etree.xmlfile(stream, encoding="utf-8") as file:
        file.write_declaration()
        file.write(etree.Comment(MARK), pretty_print=True)
        with file.element(f"{{{TEI}}}TEI", nsmap={None: TEI}):
            file.write("\n", _header(provenance, editions), pretty_print=True)
            with file.element(f"{{{TEI}}}standOff"):
                for number, edition in enumerate(editions, 1):
                    _write_edition(file, selection, number, by_edition[edition.id])
    stream.write(b"\n")


def is_export(file: Path) -> bool:
    """Tell an earlier export from a user's own TEI."""
    with file.open("rb") as stream:
        return MARK.encode() in stream.read(2 * len(MARK))


def _header(provenance: Provenance, editions: list[Edition]) -> Any:
    release = provenance.release
    title = E.titleStmt(
        E.title(f"Links of {release.title or 'an Encyclograph graph'}"),
        *map(E.author, release.creators),
        E.respStmt({XML_ID: "program"}, E.resp("Proposed by"), E.name(f"Encyclograph {provenance.program_version}")),
        E.respStmt({XML_ID: "person"}, E.resp("Decided by"), E.name("a person, in the corrections file")),
    )
    version = [E.editionStmt(E.edition(release.version))] if release.version else []
    publication = [E.p("No licence is stated.")]
    if release.license:
        publication = [E.authority("; ".join(release.creators)), E.availability(E.licence(target=release.license))]
    sources = [_source(number, edition, provenance) for number, edition in enumerate(editions, 1)]
    pages = [E.bibl(E.note(f"Looked up in {origin}."), type="pages") for origin in provenance.pages]
    return E.teiHeader(E.fileDesc(title, *version, E.publicationStmt(*publication), E.sourceDesc(*sources, *pages)))


def _source(number: int, edition: Edition, provenance: Provenance) -> Any:
    files = (
        E.bibl(E.idno(file.name, type="file"), E.idno(file.sha256, type="SHA-256"))
        for file in provenance.files.get(edition.id, ())
    )
    date = [E.date(str(edition.year))] if edition.year else []
    return E.bibl(
        {XML_ID: f"edition-{number}"}, E.title(edition.title), *date, E.idno(edition.id, type="edition"), *files
    )


def _write_edition(file: Any, selection: Selection, number: int, rows: list[dict[str, Any]]) -> None:
    pointers = selection.graph.notes.pointers(rows[0]["edition"])
    file.write("\n")
    with file.element(f"{{{TEI}}}listAnnotation", source=f"#edition-{number}"):
        file.write("\n")
        for place, row in enumerate(rows, 1):
            # An article that was recovered from inside another has no entry of its own.
            attributes = {XML_ID: f"link-{number}-{place}", "target": pointers[row["host"] or row["entry"]]}
            file.write(E.annotation(attributes | _judgement(selection, row), *_body(selection, row)), pretty_print=True)


def _judgement(selection: Selection, row: dict[str, Any]) -> dict[str, str]:
    key = DivisionKey(row["edition"], row["entry"], row["number"])
    return {
        "n": str(key.number),
        "corresp": selection.graph.iris.division(key),
        "motivation": "identifying",
        "resp": "#person" if row["method"] == "person" and not row["via"] else "#program",
        "cert": f"{row['confidence']:g}",
    }


def _body(selection: Selection, row: dict[str, Any]) -> list[Any]:
    parts = [E.note(row["headword"], type="headword"), E.note(_opening(row["text"]), type="opening")]
    if row["host"]:
        parts.append(E.note("The link is that of an article which the entry has run into its text.", type="recovered"))
    if page := row["page"]:
        address = selection.graph.store.value(page, f"{SCHEMA}url") if selection.graph.iris.other_wikis else None
        parts.append(E.ref(row["title"], type="page", target=address or page))
    if row["qid"]:
        parts.append(E.ptr(type="item", target=item_iri(row["qid"])))
    return [*parts, E.ptr(type="concept", target=row["concept"])]


def _opening(text: str) -> str:
    words = " ".join(text.split())
    return words if len(words) <= QUOTED_CHARACTERS else f"{words[:QUOTED_CHARACTERS].rsplit(' ', 1)[0]} …"
