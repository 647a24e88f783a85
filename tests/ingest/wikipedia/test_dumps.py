import bz2
import gzip
import json
from collections import Counter

import pytest

from ingest.errors import InputError
from ingest.wikipedia.dumps.files import Dump
from ingest.wikipedia.records import Namesakes, Page, Redirect
from ingest.wikipedia.source import PageQuery
from tests.servers import entity

PAGE = '{"title": "Mühle", "text": "Ein Haus.", "qid": null, "aliases": []}\n'
CIRRUS = '{"index": {"_id": 1}}\n{"title": "Mühle", "namespace": 0}\n'


def records(file):
    return list(Dump.at(file).records("de"))


def named(source, name):
    return source.named([PageQuery((name,))], 30)[0]


def test_xml_gives_clean_leads_redirects_and_lists(dewiki):
    found = {record.title: record for record in records(dewiki)}
    lead = "Der Flotterbach, früher Vlotere, ist ein Wasserlauf bei Quendelheim."
    assert found["Flotterbach"] == Page("Flotterbach", lead, aliases=("Vlotere",))
    assert found["Leinenmarkt"] == Redirect("Leinenmarkt", "Quendelheim", to_section=True)
    assert found["Zwirbel"].listed == ("Zwirbel (Werkzeug)", "Ottilie Zwirbel", "Kasimir Zwirbel", "Drehling")
    assert found["Ottilie"] == Namesakes("Ottilie", ("Ottilie Zwirbel",))
    assert "Diskussion:Quendelheim" not in found


@pytest.mark.parametrize(
    "pack", [gzip.compress, bz2.compress, lambda xml: bz2.compress(xml[:999]) + bz2.compress(xml[999:])]
)
def test_compression_is_told_by_content(dewiki, tmp_path, pack):
    (file := tmp_path / "dump").write_bytes(pack(dewiki.read_bytes()))
    assert records(file) == records(dewiki)


def test_a_redirect_in_one_part_names_a_page_in_another(dewiki, tmp_path, offline):
    head, *pages = dewiki.read_text("utf-8").removesuffix("</mediawiki>\n").split("<page>")
    parts = [tmp_path / "first.xml", tmp_path / "second.xml"]
    for part, own in zip(parts, (pages[2:], pages[:2]), strict=True):
        part.write_text("<page>".join([head, *own]) + "</mediawiki>", "utf-8")
    assert [page.aliases for page in named(offline(*parts), "Quendelheim")] == [("Quendelheimb",)]


def test_cirrus_redirects_become_aliases_unless_they_lead_to_a_section(write_lines, offline):
    redirects = [{"namespace": 0, "title": "Quendelheimb"}, {"namespace": 0, "title": "Leinenmarkt"}]
    target = {"namespace": 0, "title": "Quendelheim", "fragment": "Markt"}
    documents = [
        {"title": "Leinenmarkt", "page_type": "redirect", "redirect_target": target},
        {"title": "Kaputt", "page_type": "redirect", "redirect_target": None},
        {"title": "Quendelheim", "opening_text": None, "text": "Eine Stadt.", "redirect": redirects}
        | {"wikibase_item": "Q901", "incoming_links": 7, "template": ["Vorlage:Begriffsklärungshinweis", "Modul:Dab"]},
        {"title": "Quendel", "template": ["Vorlage:Begriffsklärung"], "outgoing_link": ["Quendelheimb"]},
    ]
    source = offline(write_lines(line for document in documents for line in ({"index": {"_id": 1}}, document)))
    town = Page("Quendelheim", "Eine Stadt.", "Q901", ("Quendelheimb",), 7)
    assert [named(source, name) for name in ("Quendel", "Leinenmarkt", "Kaputt")] == [[town], [], []]


def test_a_cirrus_documents_wikitext_gives_bold_names_and_what_a_list_really_lists(write_lines):
    documents = [
        {"title": "Quendelheim", "text": "Eine Stadt.", "source_text": "Die Stadt '''Kuntilia''' ist alt."},
        {"title": "Quendel", "category": ["Begriffsklärung"], "outgoing_link": ["Quendelheim", "Stadt"]}
        | {"source_text": "* [[Quendelheim]], eine [[Stadt]]"},
    ]
    found = records(write_lines(line for document in documents for line in ({"index": {"_id": 1}}, document)))
    assert found == [Page("Quendelheim", "Eine Stadt.", aliases=("Kuntilia",)), Namesakes("Quendel", ("Quendelheim",))]


def test_wikidata_gives_pages_their_items_names_and_facts(dewiki, write_lines, offline):
    entities = [
        entity("Q901", "Flotterbach", "Flotterbach", ["Flutarbah"], P31=["Q902"], P17=["Q183"], P227=["4000000-0"]),
        entity("Q902", "Bach", P279=["Q903"]),
        entity("Q903", "Fließgewässer", P279=["Q904", "Q902"]),
        entity("Q905", "Zwirbel", "Zwirbel (Begriffsklärung)", P31=["Q4167410"]),
    ]
    source = offline(write_lines(entities, "wikidata.json"), dewiki)
    assert [(page.title, page.qid) for page in named(source, "Flutarbah")] == [("Flotterbach", "Q901")]
    item = source.items(["Q901"])["Q901"]
    assert (item.classes, item.country, item.gnd) == (("Q902",), "Q183", "4000000-0")
    assert {"Q903", "Q904"} <= set(item.superclasses)
    assert "Q905" not in {page.qid for page in named(source, "Zwirbel")}


@pytest.mark.parametrize(
    "content", [PAGE.encode("utf-8-sig"), PAGE.encode("utf-16"), f"\n{PAGE}\n".replace("\n", "\r\n").encode()]
)
def test_pages_are_read_as_editors_save_them(tmp_path, content):
    (file := tmp_path / "pages.jsonl").write_bytes(content)
    assert records(file) == [Page("Mühle", "Ein Haus.")]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"<TEI/>", "unknown kind"),
        (PAGE.encode("cp1252"), "not in UTF-8"),
        (f'{PAGE}{{"text": "Ohne Titel"}}'.encode(), "line 2: .*`title`"),
        (b'{"title": "A", "qid": "42"}', r"line 1: .*\$\.qid"),
        (f"{PAGE}{PAGE[:30]}".encode(), "line 2: .*truncated"),
        (bz2.compress(PAGE.encode())[:-9], "ends too early"),
        (gzip.compress(PAGE.encode())[:-9], "ends too early"),
        (bz2.compress(PAGE.encode())[:10] + b"\0" + bz2.compress(PAGE.encode())[11:], "damaged"),
        (gzip.compress(PAGE.encode())[:12] + bytes(range(99)), "damaged"),
        (b"<mediawiki>\n<page><title>A", "line 2: is cut short"),
        (CIRRUS.encode()[:-9], "line 2: is no whole CirrusSearch document"),
        (f"{CIRRUS}{CIRRUS[:22]}".encode(), "line 3: ends too early"),
        (f"[\n{json.dumps(entity('Q1', 'A'))},\n".encode(), "ends too early"),
        (f"[\n{json.dumps(entity('Q1', 'A'))[:50]}".encode(), "line 2: is no whole Wikidata entity"),
    ],
)
def test_a_wrong_or_truncated_file_is_named_with_its_cause(tmp_path, content, cause):
    (file := tmp_path / "dump").write_bytes(content)
    with pytest.raises(InputError, match=f"dump.*{cause}"):
        records(file)


def test_several_threads_unpack_every_block_and_stream_of_a_file_and_notice_its_faults(tmp_path):
    lines = [json.dumps({"title": f"Mill {number}", "text": str(7**number % 10**300)}) for number in range(2000)]
    packed = b"".join(bz2.compress("\n".join([*half, ""]).encode(), 1) for half in (lines[:1500], lines[1500:]))
    dump = Dump(file := tmp_path / "dump", "pages", None)
    file.write_bytes(packed)
    assert [line.strip() for _, line in dump.documents(None, threads=3)] == lines
    middle = len(packed) // 2
    for content, cause in [
        (packed[:middle], "ends too early"),
        (packed[:-9], "ends too early"),
        (packed[:middle] + bytes(9) + packed[middle + 9 :], "is damaged"),
    ]:
        file.write_bytes(content)
        with pytest.raises(InputError, match=cause):
            list(dump.documents(None, threads=3))


@pytest.mark.parametrize(
    ("name", "language", "counts"),
    [
        ("dewiki-20170701-sample.xml", "de", {"Page": 18, "Redirect": 16, "Namesakes": 2}),
        ("enwiki-2016-pages-articles-sample.xml.bz2", "en", {"Page": 98, "Redirect": 99, "Namesakes": 8}),
        ("frwiki_content-20261018-excerpt.ndjson", "fr", {"Page": 6}),
        ("wikidata-entities-excerpt.json.gz", None, {"Entity": 49}),
    ],
)
def test_real_dumps_are_read_whole_and_without_markup(shared, name, language, counts):
    found = records(file := shared / "wikimedia" / name)
    assert (Dump.at(file).language, Counter(type(record).__name__ for record in found)) == (language, counts)
    leads = " ".join(record.text for record in found if isinstance(record, Page))
    assert [mark for mark in ("{{", "}}", "[[", "]]", "<ref", "'''", "ébauche") if mark in leads] == []


def items_in(write_lines, offline, *documents):
    file = write_lines([line for document in documents for line in ({"index": {"_id": 1}}, document)])
    return offline(file).items(["Q1", "Q2"])


@pytest.mark.parametrize(
    ("categories", "life"),
    [
        (["Malerin", "Frau", "Geboren 1741", "Gestorben 1807"], (1741, 1807, "female")),
        (["Mann", "Geboren 100 v. Chr.", "Gestorben 44 v. Chr."], (-100, -44, "male")),
        (["1750 births", "1848 deaths", "18th-century German women scientists"], (1750, 1848, "female")),
        (["Naissance en mars 1685", "Décès en 1750"], (1685, 1750, None)),
        (["Geboren 1785", "Geboren 1786", "Gestorben 1863", "Frau", "Mann"], (None, 1863, None)),
    ],
)
def test_a_cirrus_documents_categories_give_dates_and_gender(write_lines, offline, categories, life):
    item = items_in(write_lines, offline, {"title": "Quendel", "wikibase_item": "Q1", "category": categories})["Q1"]
    assert (item.born, item.died, item.gender) == life


def test_only_a_cirrus_documents_own_position_on_earth_counts(write_lines, offline):
    def place(qid, *points):
        coordinates = [{"coord": {"lat": lat, "lon": 8.5}, "primary": own, "globe": on} for lat, own, on in points]
        return {"title": f"Ort {qid}", "wikibase_item": qid, "coordinates": coordinates}

    town, crater = place("Q1", (1, False, "earth"), (50.25, True, "earth")), place("Q2", (2, True, "moon"))
    items = items_in(write_lines, offline, town, crater)
    assert {qid: item.coordinates for qid, item in items.items()} == {"Q1": (50.25, 8.5)}


def test_a_cirrus_document_without_a_title_is_left_out_with_a_warning(write_lines, offline, caplog):
    items = items_in(
        write_lines, offline, {"namespace": 0}, {"title": "Q", "wikibase_item": "Q1", "category": ["Frau"]}
    )
    assert list(items) == ["Q1"]
    assert "line 2: left out, since the document has no title" in caplog.text


def test_a_redirect_without_a_title_costs_its_page_nothing(write_lines):
    document = {"title": "Mühle", "text": "Ein Haus.", "redirect": [{"title": None}, {}, {"title": "Muehle"}]}
    found = records(write_lines([{"index": {"_id": 1}}, document]))
    assert found == [Page("Mühle", "Ein Haus."), Redirect("Muehle", "Mühle")]
