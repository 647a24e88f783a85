import pickle
import shutil

import pytest

from ingest.errors import InputError
from ingest.wikipedia import collect, index, keys, lookup, parts
from ingest.wikipedia.arguments import open_sources
from ingest.wikipedia.dumps.files import find_dumps
from ingest.wikipedia.index import build_index, index_location
from ingest.wikipedia.records import Item, Page
from ingest.wikipedia.source import PageQuery
from ingest.wikipedia.store import INDEX, STORE, PageStore
from tests.servers import entity

LIVE = {"contact": "operator@example.org", "api": "http://127.0.0.1/{language}/api.php"}


def titles(location, name):
    return [page.title for page in location.open().named([PageQuery((name,))], 30)[0]]


@pytest.fixture
def pages(write_lines):
    return str(write_lines([{"title": "Mill"}]))


@pytest.fixture
def folder(dewiki, tmp_path):
    build_index(find_dumps([dewiki]), tmp_path / "index")
    return tmp_path / "index"


def test_an_index_of_format_1_opens(dewiki):
    source = index_location(dewiki.with_name("index-1"), "de").open()
    [[page]] = source.named([PageQuery(("Vlotere",))], 30)
    lead = "Der Flotterbach, früher Vlotere, ist ein Wasserlauf bei Quendelheim."
    assert page == Page("Flotterbach", lead, "Q901", ("Vlotere",))
    assert source.items(["Q901"]) == {"Q901": Item("Q901", "Flotterbach", ("Q902",), ("Q903",))}
    assert "Drehling" in {page.title for page in source.named([PageQuery(("Zwirbel",))], 30)[0]}


def test_new_key_rules_index_the_names_anew(folder, monkeypatch):
    before = index_location(folder, "de")
    for module in ("lookup", "offline"):
        monkeypatch.setattr(f"ingest.wikipedia.{module}.name_key", lambda name, _: name.replace(" ", "")[:4])
    monkeypatch.setattr(keys, "key_version", lambda _: "later")
    after = index_location(folder, "de")
    assert before.lookup.is_relative_to(folder) and after.identity != before.identity
    assert titles(after, "Drehorgel") == ["Drehling"]


def test_an_interrupted_run_leaves_the_old_index_whole(folder, pages, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(index.lookup, "write_lookup", interrupt)
        build_index(find_dumps([folder.parent / pages]), folder, "de")
    assert titles(index_location(folder, "de"), "Drehling")[0] == "Drehling"


@pytest.mark.parametrize("part", ["meta.json", "*.term"])
def test_a_damaged_lookup_is_made_anew(folder, part):
    file = next(index_location(folder, "de").lookup.glob(part))
    # A thread of tantivy's may still have the file mapped, and to cut it short in place would be a bus error there.
    file.unlink()
    file.touch()
    assert titles(index_location(folder, "de"), "Drehling") == ["Drehling"]


def test_a_damaged_index_says_so(folder):
    (INDEX.current(folder) / STORE).write_bytes(b"no database" * 99)
    with pytest.raises(InputError, match="is damaged"):
        index_location(folder, "de")


def test_the_command_takes_a_folder_of_dumps_and_refuses_to_overwrite_other_things(run_kg, dewiki, tmp_path):
    (dumps := tmp_path / "dumps").mkdir()
    shutil.copy(dewiki, dumps)
    (dumps / "SHA256SUMS").write_text("0", "utf-8")
    assert run_kg("index", dumps, "-o", tmp_path / "index").stdout.startswith("Indexed 6 pages")
    assert "is not an Encyclograph index" in run_kg("index", dewiki, "-o", dumps).stderr


def test_a_file_is_indexed_once_by_its_content(pages, write_lines):
    first = open_sources([pages], ["en"])["en"]
    assert open_sources([str(write_lines([{"title": "Mill"}], "copy.jsonl"))], ["en"])["en"] == first
    changed = open_sources([str(write_lines([{"title": "Weir"}]))], ["en"])["en"]
    assert changed.identity != first.identity
    assert titles(pickle.loads(pickle.dumps(changed)), "Weir") == ["Weir"]


def test_a_file_without_a_language_takes_the_one_that_is_left(pages, folder):
    sources = open_sources([pages, str(folder)], ["de", "de-AT", "en", "und"])
    assert {tag: titles(source, "Mill") for tag, source in sources.items()} == {
        "de": [],
        "de-AT": [],
        "en": ["Mill"],
    }


def test_live_serves_the_languages_that_nothing_else_does(pages):
    sources = open_sources(["live", f"en={pages}"], ["de", "en", "und"], **LIVE)
    assert {language: location.parallel for language, location in sources.items()} == {"de": False, "en": True}


def test_a_wikidata_dump_alone_gives_pages(write_lines):
    dump = write_lines([entity("Q901", "Quendelheim", "Quendelheim (Stadt)", ["Quendalia"])])
    assert titles(open_sources([str(dump)], ["de"])["de"], "Quendalia") == ["Quendelheim (Stadt)"]


def test_a_language_without_a_source_is_named_in_a_warning(folder, caplog):
    assert list(open_sources([str(folder)], ["de", "fi"])) == ["de"]
    assert "No Wikipedia was given for fi" in caplog.text


def test_ambiguous_and_wrong_arguments_say_what_to_do(pages, folder):
    with pytest.raises(InputError, match="could be for de or en; say which, as in de="):
        open_sources([pages], ["de", "en"])
    with pytest.raises(InputError, match="are both for de"):
        open_sources([f"de={pages}", str(folder)], ["de"])
    with pytest.raises(InputError, match="alive does not exist"):
        open_sources(["alive"], ["de"])


@pytest.mark.parametrize("part", [STORE, "*.term", "encyclograph-index.json"])
def test_a_damaged_index_in_the_cache_is_made_again(dewiki, part):
    dumps = find_dumps([dewiki])
    damaged = next(index.cached_index(dumps, "de").rglob(part))
    whole = damaged.read_bytes()
    damaged.write_bytes(whole[: len(whole) // 2].ljust(len(whole), b"\0"))
    assert titles(index_location(index.cached_index(dumps, "de"), "de"), "Drehling") == ["Drehling"]
    assert not damaged.exists() or damaged.read_bytes()[len(whole) // 2 :].strip(b"\0")


def test_without_a_language_the_names_are_filed_for_that_of_the_pages_and_it_serves_any(write_lines, tmp_path):
    lead = "A mill is a building in which grain is ground into flour by the force of wind or water."
    build_index(find_dumps([write_lines([{"title": "Mill", "text": lead}])]), folder := tmp_path / "index")
    english, german = (open_sources([str(folder)], [language])[language] for language in ("en", "de"))
    assert english.lookup.is_relative_to(folder)
    assert titles(english, "Mill") == titles(german, "Mill") == ["Mill"]


@pytest.mark.parametrize("side_by_side", [True, False])
def test_workers_make_the_same_index_and_report_what_they_leave_out(
    dewiki, write_lines, tmp_path, monkeypatch, caplog, side_by_side
):
    documents = [{"title": "Drehling"}, {}, {"title": "Wehr", "wikibase_item": "Q901"}, {}]
    cirrus = write_lines((line for document in documents for line in ({"index": {}}, document)), "cirrus.json")
    wikidata = write_lines([entity("Q901", "Wehr", aliases=["Stauwerk"])], "wikidata.json")
    dumps = find_dumps([wikidata, dewiki, cirrus])
    build_index(dumps, tmp_path / "alone")
    caplog.clear()
    monkeypatch.setattr(collect, "_SMALL_BYTES", 0)
    monkeypatch.setattr(collect, "_PAGES_AT_ONCE", 1)
    monkeypatch.setattr(collect, "_are_evenly_large", lambda *_: side_by_side)
    monkeypatch.setattr(parts, "_DOCUMENTS_AT_ONCE", 1)
    build_index(dumps, tmp_path / "together")
    alone, together = (PageStore(INDEX.current(tmp_path / name)) for name in ("alone", "together"))
    assert (alone.identity, list(alone)) == (together.identity, list(together))
    assert together.page_of("Q901").aliases == ("Stauwerk",)
    assert "cirrus.json, line 4: left out, since the document has no title (2 such documents in all)" in caplog.text
    assert "cirrus.json: 1 pages repeat the title" in caplog.text
    assert [file.name for file in INDEX.current(tmp_path / "together").glob("*.sqlite")] == [STORE]

    cirrus.write_text('{"index": {}}\n{"title": "Weh', "utf-8")
    with pytest.raises(InputError, match=r"cirrus\.json, line 2: is no whole CirrusSearch document"):
        build_index(dumps, tmp_path / "together")
    assert titles(index_location(tmp_path / "together", "de"), "Stauwerk") == ["Wehr"]


def test_workers_file_each_page_under_its_names_and_latitude_in_order(write_lines, tmp_path, monkeypatch):
    position = [{"coord": {"lat": 50.25, "lon": 8.5}, "primary": True}]
    documents = [{"title": f"Au ({river})"} for river in ("Inn", "Iller", "Isar", "Sieg")]
    documents.append({"title": "Wehr", "wikibase_item": "Q901", "coordinates": position})
    cirrus = write_lines(line for document in documents for line in ({"index": {}}, document))
    monkeypatch.setattr(lookup, "_FEW_PAGES", 0)
    monkeypatch.setattr(lookup, "_PAGES_AT_ONCE", 2)
    build_index(find_dumps([cirrus]), tmp_path / "index", "de")
    filed = lookup.Lookup(index_location(tmp_path / "index", "de").lookup)
    assert filed.numbers(filed.all_under(("whole", "au"), 9)) == [1, 2, 3, 4]
    assert filed.numbers(filed.all_under(lookup.latitude_term(50.9), 9)) == [5]
