import hashlib
import re
import zipfile
from urllib.parse import unquote

import pytest
from lxml import etree

from ingest.errors import InputError
from ingest.tei.inputs import find_release, find_works
from ingest.tei.locations import checksums_of
from ingest.tei.reader import read_work

NAMES = [f"A{first}{second}" for first in "bcdfghjklmnp" for second in "aeiouy"] * 2
XINCLUDE = '<include xmlns="http://www.w3.org/2001/XInclude" href="part.xml"/>'


def tei(body):
    return f'<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader/><text><body>{body}</body></text></TEI>'


def entry(name, attributes=""):
    return f"<entry {attributes}><form><orth>{name}</orth></form><def>a thing {'of note ' * 40}.</def></entry>"


def pointers(path):
    (work,) = find_works([path])
    reading = read_work(work)
    return [(each.headword, reading.pointers[each.id]) for each in reading.entries]


@pytest.mark.parametrize(
    "article",
    [entry, lambda name: f"<p><hi rend='bold'>{name}</hi>, a thing of note.</p>" + "<p>And more of it.</p>" * 70],
    ids=["entries", "runs"],
)
def test_an_entry_without_an_id_is_found_by_counting_even_after_its_forerunners_were_thrown_away(tmp_path, article):
    (file := tmp_path / "work.xml").write_text(
        tei("<!-- A --><pb/>".join(map(article, sorted(NAMES)))), encoding="utf-8"
    )
    tree, found = etree.parse(file), pointers(file)
    assert len(found) == len(NAMES)
    paths = [re.fullmatch(r"work\.xml#xpath\((.*)\)", unquote(pointer)) for _, pointer in found]
    assert len({path[1] for path in paths}) == len(NAMES)
    assert [tree.xpath(f"string({path[1]})")[:3] for path in paths] == sorted(NAMES)


def test_pointers_and_checksums_name_the_included_file_in_its_archive(tmp_path):
    twins = entry("Bad", 'xml:id="a"') + entry("Bei", 'xml:id="a"')
    part = f'<div xmlns="http://www.tei-c.org/ns/1.0">{twins}</div>'
    with zipfile.ZipFile(file := tmp_path / "all.zip", "w") as archive:
        archive.writestr("tei/work.xml", tei(entry("Aal", 'xml:id="a"') + XINCLUDE))
        archive.writestr("tei/part.xml", part)
    assert [pointer for _, pointer in pointers(file)] == [
        "tei/work.xml#a",
        "tei/part.xml#a",
        "tei/part.xml#xpath(/*/*%5B2%5D)",
    ]
    whole, included = checksums_of(*find_works([file]))
    assert (whole.name, included.name) == ("all.zip/tei/work.xml", "all.zip/tei/part.xml")
    assert included.sha256 == hashlib.sha256(part.encode()).hexdigest()


def test_the_outermost_release_counts_and_two_side_by_side_are_refused(tmp_path):
    for folder, title in (("a", "One"), ("b", "Other")):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "kg.toml").write_text(f'[release]\ntitle = "{title}"', encoding="utf-8")
    with pytest.raises(InputError, match="each have a"):
        find_release([tmp_path])
    (tmp_path / "kg.toml").write_text('[release]\ncreators = "Zeller, Anna"\nversion = 2026-05-01', encoding="utf-8")
    assert find_release([tmp_path]).citation == "Zeller, Anna. Version 2026-05-01."


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('license = "CC BY 4.0"', "'CC BY 4.0' is no IRI"),
        ('license = "https://x.test/a> <b"', "is no IRI"),
        ('licence = "https://x.test/"', r"unknown field `licence`.*\[release\] may have title, creators, license"),
        ("creators = [1]", r"release.creators\[0\]"),
        ('creators = ["A", "A"]', "names 'A' twice"),
        ('title = "two\\nlines"', "is not one line"),
    ],
)
def test_a_faulty_release_is_explained(tmp_path, line, message):
    (file := tmp_path / "kg.toml").write_text(f"[release]\n{line}", encoding="utf-8")
    with pytest.raises(InputError, match=f"kg.toml: .*{message}"):
        find_release([file])
