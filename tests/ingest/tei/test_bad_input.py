import gzip
import threading
import time
import unicodedata
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from ingest.errors import InputError
from ingest.tei.inputs import find_works
from tests.ingest.tei.samples import NAMESPACE, XI, entries, entry, read, read_path, tei, write

ACCENTED = tei(entry("Ägypten", "<hi>Königreich</hi> am\nNil, <ref>Café</ref>.", "xml:id='Ägypten'") + entry("Öl"))


def declared(encoding):
    return f'<?xml version="1.0" encoding="{encoding}"?>\n{ACCENTED}'


@pytest.mark.parametrize(
    "content",
    [
        declared("UTF-16").encode("utf-16"),
        declared("UTF-16").encode("utf-16-be"),
        declared("UTF-8").encode("utf-16"),
        ACCENTED.encode("utf-16"),
        declared("ISO-8859-1").encode("latin-1"),
        declared("windows-1252").encode("cp1252"),
        declared("UTF-8").encode("utf-8-sig"),
        declared("ISO-8859-1").encode("utf-8-sig"),
        declared("UTF-8").replace("\n", "\r\n").encode(),
        unicodedata.normalize("NFD", ACCENTED).encode(),
        ACCENTED.replace("ö", "&ouml;").replace("é", "&eacute;").encode(),
    ],
    ids=lambda content: repr(content[:48]),
)
def test_however_a_file_is_saved_it_reads_the_same(tmp_path, content):
    (clean, expected), (reading, found) = read(tmp_path, ACCENTED), read(tmp_path, content)
    assert (reading.edition, found) == (clean.edition, expected)
    assert found[0].text == "Königreich am Nil, Café."


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "work.xml: is empty"),
        ("<!DOCTYPE html><html><p><b>Sign in</b> first</p></html>", "is a web page"),
        ("%PDF-1.4", "work.xml, line 1: is not XML"),
        ("<?xml version='1.0'?>", "no root element"),
        (tei("\n\n<p>a</q>"), "work.xml, line 3: is not well-formed XML: Opening and ending tag mismatch"),
        (tei(entries("Aal") + "\n<p>A & B</p>"), "work.xml, line 2: is not well-formed"),
        (tei(entries("Aal"))[:-20], "is not well-formed"),
        (tei(entries("Aal")) * 2, "is not well-formed"),
        (declared("UTF-8").encode("latin-1"), "not in the encoding that it declares"),
        (declared("no-such-code"), "no-such-code"),
        (tei("<p>Only prose.</p>"), "has no articles; looked for entry and entryFree elements"),
        (tei("<div>" * 5000 + "</div>" * 5000), "nested deeper than the limit of 256"),
        (tei(entry("Aal", "<hi>" * 5000 + "</hi>" * 5000)), "nested deeper than the limit of 256"),
    ],
    ids=lambda value: repr(value[-30:]),
)
def test_a_faulty_file_gets_one_line_with_place_and_cause(tmp_path, content, message):
    with pytest.raises(InputError, match=message) as raised:
        read(tmp_path, content)
    assert "\n" not in str(raised.value)


@pytest.mark.parametrize("nested", ["<div>{}</div>", "<x>{}</x>"])
def test_nesting_within_the_limit_is_read(tmp_path, nested):
    body = entry("Aal", "<sense>" * 100 + "tief" + "</sense>" * 100)
    for _ in range(100):
        body = nested.format(body)
    assert read(tmp_path, tei(body))[1][0].text == "tief"


@pytest.mark.parametrize(
    ("declarations", "use"),
    [
        ("<!ENTITY e0 'ha'>" + "".join(f"<!ENTITY e{n + 1} '{f'&e{n};' * 10}'>" for n in range(11)), "&e11;"),
        (f"<!ENTITY big '{'x' * 50_000}'>", "&big;" * 50_000),
        ("<!ENTITY a '&b;'><!ENTITY b '&a;'>", "&a;"),
    ],
    ids=["exponential", "quadratic", "circular"],
)
def test_entity_bombs_are_refused_quickly(tmp_path, declarations, use):
    start = time.process_time()
    with pytest.raises(InputError, match="entities expand past the limit"):
        read(tmp_path, f"<!DOCTYPE TEI [{declarations}]>" + tei(entry("Aal", use)))
    assert time.process_time() - start < 2


def test_entities_come_from_the_dtd_then_the_standard_and_are_else_reported(tmp_path):
    write(tmp_path / "dtd/own.dtd", "<!ENTITY % more SYSTEM 'more.ent'>%more;<!ENTITY % gone SYSTEM 'gone.ent'>%gone;")
    write(tmp_path / "dtd/more.ent", "<!ENTITY pound 'Pfund'>")
    write(tmp_path / "part.xml", entry("Abt", "&dagger; 1200"))
    doctype = "<!DOCTYPE TEI SYSTEM 'dtd/own.dtd' [<!ENTITY part SYSTEM 'part.xml'>]>"
    reading, found = read(
        tmp_path, doctype + tei(entry("Aal", "3 &pound; &mdash; &odd; &Agr;&ymacr; &amp;c.") + "&part;")
    )
    assert [each.text for each in found] == ["3 Pfund — [odd] Αȳ &c.", "† 1200"]
    assert [(skipped.reason, skipped.sample) for skipped in reading.skipped] == [("unknown entities", "&odd;")]


@pytest.mark.parametrize("how", ["entity", "include"])
@pytest.mark.parametrize("address", ["../secret.txt", "..%2Fsecret.txt", "link.txt", "{secret}", "file://{secret}"])
def test_nothing_is_read_from_outside_the_inputs_folder(tmp_path, how, address):
    secret = write(tmp_path / "secret.txt", "SECRET")
    (tmp_path / "input").mkdir()
    (tmp_path / "input/link.txt").symlink_to(secret)
    address = address.format(secret=secret)
    use = "&x;" if how == "entity" else f"<xi:include href='{address}' parse='text'/>"
    with pytest.raises(InputError, match="the input's own folder"):
        read(tmp_path / "input", f"<!DOCTYPE TEI [<!ENTITY x SYSTEM '{address}'>]>" + tei(entry("Aal", use)))


def test_a_dtd_outside_the_folder_counts_as_absent(tmp_path):
    write(tmp_path / "outer.dtd", "<!ENTITY x 'SECRET'>")
    _, (found,) = read(tmp_path / "input", "<!DOCTYPE TEI SYSTEM '../outer.dtd'>" + tei(entry("Aal", "&x;")))
    assert found.text == "[x]"


def test_nothing_is_fetched(tmp_path):
    requests = []

    class Recorder(BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(self.path)
            self.send_error(404)

    with HTTPServer(("127.0.0.1", 0), Recorder) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/x"
        doctype = f"<!DOCTYPE TEI SYSTEM '{url}' [<!ENTITY % p SYSTEM '{url}'>%p;<!ENTITY x SYSTEM '{url}'>]>"
        assert read(tmp_path, doctype + tei(entries("Aal")))[1][0].headword == "Aal"
        for use in ("&x;", f"<xi:include href='{url}'/>"):
            with pytest.raises(InputError, match="is an address"):
                read(tmp_path, doctype + tei(entry("Aal", use)))
        server.shutdown()
    assert requests == []


def test_includes_are_followed_wherever_they_stand(tmp_path):
    write(
        tmp_path / "head.xml",
        f"<teiHeader {NAMESPACE}><sourceDesc><bibl><date>1799</date></bibl></sourceDesc></teiHeader>",
    )
    write(tmp_path / "a/all.xml", f"<div {XI}>" + entry("Aal", "<xi:include href='text' parse='text'/>") + "</div>")
    write(tmp_path / "a/text", "ein Fisch")
    write(tmp_path / "sense.xml", f"<xi:include {XI} href='paragraph.xml'/>")
    write(tmp_path / "paragraph.xml", "<p>ein Mönch</p>")
    body = (
        "<xi:include href='a/all.xml'/>"
        + entry("Abt", "<xi:include href='sense.xml'/> sagt man")
        + f"<xi:include href='gone.xml'><xi:fallback>{entry('Acker')}</xi:fallback></xi:include>"
    )
    reading, found = read(tmp_path, tei(body, head="<xi:include href='head.xml'/>"))
    assert reading.edition.year == 1799
    assert [each.text for each in found] == ["ein Fisch", "ein Mönch\nsagt man", "a thing."]


@pytest.mark.parametrize(
    ("include", "message"),
    [
        ("href='gone.xml'", "does not exist"),
        ("href='work.xml'", "leads back"),
        ("href='work.xml' xpointer='a'", "xpointer"),
    ],
)
def test_an_include_that_cannot_be_followed_is_an_error(tmp_path, include, message):
    with pytest.raises(InputError, match=f"work.xml, line 1: the include .*{message}"):
        read(tmp_path, tei(f"{entry('Aal')}<xi:include {include}/>"))


def test_includes_that_multiply_are_refused(tmp_path):
    write(tmp_path / "0.xml", entry("Aal"))
    for level in range(1, 7):
        write(tmp_path / f"{level}.xml", f"<div {XI}>" + f"<xi:include href='{level - 1}.xml'/>" * 50 + "</div>")
    with pytest.raises(InputError, match="repeats files past the limit"):
        read_path(tmp_path / "6.xml")


def test_archives_that_unpack_too_far_are_refused(tmp_path):
    content = tei("<p/>" * 3_000_000).encode()
    write(tmp_path / "bomb.xml.gz", gzip.compress(content))
    with zipfile.ZipFile(tmp_path / "bomb.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("work.xml", content)
    for name in ("bomb.xml.gz", "bomb.zip"):
        with pytest.raises(InputError, match="unpacks to more than the limit"):
            read_path(tmp_path / name)


def test_a_member_outside_its_archive_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "work.zip", "w") as archive:
        archive.writestr("../work.xml", tei(entries("Aal")))
    with pytest.raises(InputError, match="lies outside the archive"):
        find_works([tmp_path / "work.zip"])


@pytest.mark.parametrize("name", ["work.zip", "work.xml.gz"])
def test_a_download_that_broke_off_is_named(tmp_path, name):
    with pytest.raises(InputError, match=f"{name}: cannot be unpacked"):
        read_path(write(tmp_path / name, gzip.compress(ACCENTED.encode())[:-20]))
