"""Small encyclopedias and Wikipedias on disk, for tests of whole builds."""

import json
from xml.sax.saxutils import escape

import pyoxigraph

from kg.graph.store.folder import GRAPH, OXIGRAPH, SEAL, STORE
from kg.resources import resource

DEMO = sorted((resource("examples") / "demo").glob("*.xml"))
DEMO_PAGES = resource("examples") / "demo" / "pages.jsonl"


def write_edition(file, year, articles, language="en"):
    """`articles` are pairs of headword and text; their ids are `e1`, `e2` and so on."""
    entries = "".join(
        f'<entry xml:id="e{number}"><form><orth>{escape(headword)}</orth></form>'
        f"<sense><def>{escape(text)}</def></sense></entry>\n"
        for number, (headword, text) in enumerate(articles, 1)
    )
    date = f"<date>{year}</date>" if year else ""
    file.write_text(
        f'<TEI xmlns="http://www.tei-c.org/ns/1.0" xml:lang="{language}"><teiHeader><fileDesc><titleStmt>'
        f"<title>{file.stem}</title></titleStmt><sourceDesc><bibl>{date}</bibl></sourceDesc></fileDesc></teiHeader>"
        f"<text><body>\n{entries}</body></text></TEI>",
        encoding="utf-8",
    )
    return file


def write_pages(file, pages):
    """Each page is a title and a text, and perhaps an item's id."""
    lines = (json.dumps({"title": title, "text": text, "qid": next(iter(qid), None)}) for title, text, *qid in pages)
    file.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return file


def titles(graph):
    return {(row["edition"], row["entry"]): row["title"] or None for row in graph.query("links")}


def exported(graph, file):
    graph.export(file)
    return file.read_bytes()


def files_and_triples(folder):
    """Read all that a graph holds: the triples in its store, and the bytes of its other files."""
    generation = GRAPH.current(folder)
    store = pyoxigraph.Store.read_only(str(generation / STORE / OXIGRAPH))
    files = (file for file in generation.rglob("*") if file.is_file() and file.parent.name != OXIGRAPH)
    contents = {file.relative_to(generation): file.read_bytes() for file in files if file != generation / STORE / SEAL}
    return contents, list(map(str, store))
