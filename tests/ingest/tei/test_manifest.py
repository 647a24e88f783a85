import pytest

from ingest.errors import InputError
from ingest.records import Edition
from ingest.tei.inputs import find_works
from tests.ingest.tei.samples import entries, header, read_path, tei, write

VOLUMES = '[[edition]]\nid = "meyers"\nfiles = ["tei/band*.xml"]\n'
ROWS = (
    "<pb n='4'/><table><row n='Aal'><cell>AAL</cell><cell>ein <hi>Fisch</hi></cell><cell>intern</cell></row>"
    "<row n='Abt'><cell>ABT</cell><cell>ein Mönch</cell></row></table>"
)


@pytest.fixture
def folder(tmp_path):
    for volume, year, word in [(2, 1902, "Aal"), (10, 1905, "Zug")]:
        head = header(f"<bibl><date>{year}</date></bibl>")
        write(tmp_path / f"tei/band{volume}.xml", tei(entries(word, "Bad"), head=head))
    write(tmp_path / "rows.xml", tei(ROWS))
    return tmp_path


def test_volumes_become_one_edition_in_their_order(folder):
    reading, found = read_path(write(folder / "kg.toml", VOLUMES))
    assert (reading.edition.id, reading.edition.year, reading.edition.last_year) == ("meyers", 1902, 1905)
    assert [(each.id, each.volume) for each in found] == [
        ("Aal-1", "2"),
        ("Bad-1", "2"),
        ("Zug-1", "10"),
        ("Bad-2", "10"),
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_manifest_overrules_the_headers(folder, encoding):
    before = find_works([write(folder / "kg.toml", VOLUMES)])[0].digest()
    settings = 'title = "Großes Lexikon"\nyear = 1900\nlanguage = "ger"\nseries = "Meyers"\n'
    file = write(folder / "kg.toml", (VOLUMES + settings).replace("\n", "\r\n").encode(encoding))
    assert read_path(file)[0].edition == Edition("meyers", "Großes Lexikon", "de", 1900, series="Meyers")
    assert find_works([file])[0].digest() != before


def test_a_folder_is_read_by_its_manifest_and_keeps_its_other_works(folder):
    write(folder / "kg.toml", VOLUMES)
    write(folder / "other.xml", tei(entries("Aal", "Abt")))
    assert [work.id for work in find_works([folder])] == ["meyers", "other"]


@pytest.mark.parametrize(("headword", "first"), [("tei:cell[1]", "AAL"), ("@n", "Aal"), ("substring(@n, 1, 2)", "Aa")])
def test_xpaths_read_what_no_rule_fits(folder, headword, first):
    xpaths = f'xpath = {{article = "//row", headword = "{headword}", text = "cell[2]"}}'
    reading, found = read_path(write(folder / "kg.toml", f'[[edition]]\nfiles = "rows.xml"\n{xpaths}'))
    assert (found[0].headword, found[0].page, [each.text for each in found]) == (first, "4", ["ein Fisch", "ein Mönch"])
    assert [skipped.reason for skipped in reading.skipped] == ["body text outside any article"]


@pytest.mark.parametrize(
    ("manifest", "message"),
    [
        ("[[edition]\n", "is not valid TOML.*line 1"),
        ("", "missing required field `edition`"),
        (VOLUMES + "yaer = 1900", "unknown field `yaer`"),
        (VOLUMES + 'year = "about 1900"', r"edition\[0\].year"),
        (VOLUMES + "year = 1900\nlast_year = 1800", "last_year needs a year"),
        (VOLUMES + 'language = "Klingonisch"', "no language tag"),
        (VOLUMES + 'coverage = ["Aa", "Bad"]', r"edition\[0\].coverage\[0\]"),
        (VOLUMES + 'coverage = [["Aa", "…"]]', "coverage needs two headwords"),
        (VOLUMES + 'coverage = [["Zug", "Bad"]]', "coverage runs backwards from 'Zug' to 'Bad'"),
        (VOLUMES + 'meridian = "Atlantis"', "no known meridian; write one of Greenwich, London"),
        (VOLUMES + "meridian = 200", r"edition\[0\].meridian"),
        ("format = 2\n" + VOLUMES, "from a newer Encyclograph"),
        (VOLUMES * 2, "two editions have the id"),
        (VOLUMES.replace("band", "tome"), "no file matches 'tei/tome"),
        ('[[edition]]\nfiles = "tei"', "needs an id"),
        (VOLUMES + 'xpath = {article = "//[", headword = "."}', "is no XPath"),
        (VOLUMES + 'xpath = {article = "//x:y", headword = "."}', "the XPath '//x:y' fails"),
        (VOLUMES + 'xpath = {article = "count(//entry)", headword = "."}', "must select elements"),
        (VOLUMES + 'xpath = {article = "//entry", headword = "head"}', "line 1: the XPath 'head' finds no headword"),
        (VOLUMES + 'xpath = {article = "//row", headword = "."}', "has no articles; looked for the XPath '//row'"),
    ],
)
def test_a_faulty_manifest_is_explained(folder, manifest, message):
    with pytest.raises(InputError, match=message):
        read_path(write(folder / "kg.toml", manifest))


def test_a_manifest_states_the_coverage(folder):
    before = find_works([write(folder / "kg.toml", VOLUMES)])[0].digest()
    file = write(folder / "kg.toml", VOLUMES + 'coverage = [["Aa", "Ärger"], ["Jahr", "Insel"]]')
    assert read_path(file)[0].edition.coverage == (("Aa", "Ärger"), ("Jahr", "Insel"))
    assert find_works([file])[0].digest() != before
