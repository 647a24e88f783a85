"""Small TEI files, and the shortest way to read them."""

from ingest.tei.inputs import find_works
from ingest.tei.reader import read_work

NAMESPACE = 'xmlns="http://www.tei-c.org/ns/1.0"'
XI = 'xmlns:xi="http://www.w3.org/2001/XInclude"'


def header(source="<bibl><date>1850</date></bibl>", *, title="A Lexicon", published="", more=""):
    return (
        f"<teiHeader><fileDesc><titleStmt><title>{title}</title></titleStmt>"
        f"<publicationStmt>{published}</publicationStmt><sourceDesc>{source}</sourceDesc></fileDesc>{more}</teiHeader>"
    )


def tei(body, *, head=None, front="", back="", root=""):
    text = f"<text><front>{front}</front><body>{body}</body><back>{back}</back></text>"
    return f"<TEI {NAMESPACE} {XI} {root}>{header() if head is None else head}{text}</TEI>"


def entry(headword, text="a thing.", attributes=""):
    return f"<entry {attributes}><form><orth>{headword}</orth></form><sense><def>{text}</def></sense></entry>"


def entries(*headwords):
    return "".join(map(entry, headwords))


def write(file, content):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(content if isinstance(content, bytes) else content.encode())
    return file


def read_path(path):
    """The reading of the one work there, and its entries."""
    (work,) = find_works([path])
    reading = read_work(work)
    return reading, list(reading.entries)


def read(folder, content):
    return read_path(write(folder / "work.xml", content))


def marked(entry):
    return [(mark.kind, entry.text[mark.start : mark.end], mark.value) for mark in entry.marks]
