import gc
import gzip
import pickle
import shutil

import msgspec
import pytest
from lxml import etree

from ingest.errors import InputError
from ingest.tei.inputs import find_works
from ingest.tei.reader import read_work
from ingest.tei.work import Work
from kg.pipeline.runner import without_cycle_collection
from tests.ingest.tei.samples import entries, entry, header, read_path, tei, write


def contents(*paths):
    return {work.id: [found.headword for found in read_work(work).entries] for work in find_works(paths)}


@pytest.fixture
def download(tmp_path):
    folder = tmp_path / "download"
    write(folder / "whole.xml", tei(entries("Aal", "Abt")))
    write(folder / "packed.xml.gz", gzip.compress(tei(entries("Bad", "Bär")).encode()))
    write(folder / "parted/main.tei", tei("<xi:include href='letters/c.xml'/>"))
    write(folder / "parted/letters/c.xml", tei(entries("Chor", "Cid")))
    for number, word in [(1, "Dach"), (2, "Dom"), (10, "Dorf")]:
        write(folder / f"single/D/{number}.xml", tei(entry(word), head=header(title=word)))
    write(folder / "single/E/1.xml", tei(entry("Ei"), head=header(title="Ei")))
    write(folder / "README.md", "Read me.")
    write(folder / "feed.xml", "<feed><entry>News</entry></feed>")
    write(folder / "schema.xml", tei("<p>No articles here.</p>"))
    write(folder / "__MACOSX/._whole.xml", b"\0\5\26")
    return folder


EDITIONS = {
    "whole": ["Aal", "Abt"],
    "packed": ["Bad", "Bär"],
    "main": ["Chor", "Cid"],
    "single": ["Dach", "Dom", "Dorf", "Ei"],
}


def test_a_download_gives_its_works_and_nothing_else(download, caplog):
    assert contents(download) == EDITIONS
    assert "schema.xml is left out" in caplog.text


def test_an_archive_reads_like_its_folder(download, tmp_path):
    assert contents(shutil.make_archive(tmp_path / "all", "zip", download)) == EDITIONS
    assert contents(shutil.make_archive(tmp_path / "loose", "zip", download / "single")) == {
        "loose": EDITIONS["single"]
    }


def test_a_folder_of_articles_is_not_titled_after_one(download):
    assert read_path(download / "single")[0].edition.title == "single"


def test_a_part_or_a_file_named_twice_is_no_further_edition(download):
    main = download / "parted/main.tei"
    assert contents(download / "parted/letters/c.xml", main, download / "single/../parted/main.tei") == {
        "main": ["Chor", "Cid"]
    }


def test_excerpts_of_different_works_stay_apart(tmp_path):
    for year in (1800, 1900):
        write(tmp_path / f"{year}.xml", tei(entry("Aal"), head=header(f"<bibl><date>{year}</date></bibl>", title=year)))
    assert list(contents(tmp_path)) == ["1800", "1900"]


def test_files_too_short_to_show_a_dialect_show_it_together(tmp_path):
    for word in ("Aal", "Abt", "Acker"):
        write(tmp_path / f"lexikon/{word}.xml", tei(f"<head>{word}</head><p>Text.</p>"))
    assert contents(tmp_path) == {"lexikon": ["Aal", "Abt", "Acker"]}


def test_many_one_article_files_named_one_by_one_get_a_hint(tmp_path, caplog):
    assert len(find_works([write(tmp_path / f"{number}.xml", tei(entry("Aal"))) for number in range(30)])) == 30
    assert "name their folder" in caplog.text


def test_numbered_files_carry_the_page_on(tmp_path):
    for number, body in [(9, f"<pb n='5'/>{entry('Aal')}"), (10, entry("Abt")), (12, entry("Acht"))]:
        write(tmp_path / f"band2-{number}.xml", tei(body))
    assert [(found.volume, found.page) for found in read_path(tmp_path)[1]] == [("2", "5"), ("2", "5"), ("2", None)]


def test_two_editions_with_one_id_are_an_error(download):
    with pytest.raises(InputError, match="two editions have the id 'whole'"):
        find_works([download / "whole.xml", write(download / "other/whole.xml", tei(entries("Aal")))])


@pytest.mark.parametrize(("name", "message"), [("gone.xml", "gone.xml does not exist"), (".", "holds no TEI file")])
def test_a_place_without_tei_is_an_error(tmp_path, name, message):
    with pytest.raises(InputError, match=message):
        find_works([tmp_path / name])


def test_a_work_can_be_sent_to_another_process(download):
    for work in find_works([download]):
        assert pickle.loads(pickle.dumps(work)) == work == msgspec.json.decode(msgspec.json.encode(work), type=Work)


def test_the_digest_follows_what_is_read_and_not_where_it_lies(download, tmp_path):
    def digest(folder):
        return find_works([folder / "main.tei"])[0].digest()

    copy = shutil.copytree(download / "parted", tmp_path / "copy")
    assert digest(copy) == digest(download / "parted")
    write(copy / "letters/c.xml", tei(entries("Chor", "Cis")))
    assert digest(copy) != digest(download / "parted")


def test_the_digest_covers_entity_files(tmp_path):
    main = write(tmp_path / "main.xml", "<!DOCTYPE TEI [<!ENTITY a SYSTEM 'a.ent'>]>" + tei("&a;"))
    digests = set()
    for word in ("Aal", "Abt"):
        write(tmp_path / "a.ent", entry(word))
        digests.add(find_works([main])[0].digest())
    assert len(digests) == 2


def test_real_folders_and_sets_give_their_editions(shared):
    found = contents(shared / "tei/edda-1757", shared / "tei/freedict", shared / "sets/de", shared / "sets/en")
    assert [len(headwords) for headwords in found.values()] == [196, 152, 499, 1817, 1785, 2358, 2340]


@pytest.mark.parametrize("articles", [1, 3000])
def test_one_run_names_all_malformed_files(tmp_path, articles):
    for number in range(6):
        write(tmp_path / f"{number}.xml", tei(entry("Aal") * articles + ("\n<p>" if number in (1, 4, 5) else "")))
    with pytest.raises(InputError) as raised:
        contents(tmp_path)
    heading, *faults = str(raised.value).splitlines()
    assert heading == "3 files cannot be read:"
    assert [fault.partition(": is not well-formed")[0].strip() for fault in faults] == [
        f"{tmp_path}/{number}.xml, line 2" for number in (1, 4, 5)
    ]


def test_files_that_are_read_are_freed_while_cycle_collection_is_off(tmp_path):
    for number in range(600):
        write(tmp_path / f"{number}.xml", tei(entry(f"Wort{number}")))
    gc.collect()
    with without_cycle_collection():
        assert len(contents(tmp_path)[tmp_path.name]) == 600
        assert sum(isinstance(each, etree.XMLPullParser) for each in gc.get_objects()) < 600
