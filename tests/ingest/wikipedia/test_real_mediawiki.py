import csv
import io

import pytest

from ingest.wikipedia.dumps.files import Dump
from ingest.wikipedia.live.client import Client, new_session
from ingest.wikipedia.live.location import live_location
from ingest.wikipedia.live.wiki import Wiki
from ingest.wikipedia.records import Page
from ingest.wikipedia.source import PageQuery
from tests.conftest import SHARED
from tests.mediawiki import german_mediawiki

CONTACT = "operator@example.org"
SAMPLE = SHARED / "wikimedia" / "dewiki-20170701-sample.xml"


@pytest.fixture(scope="module")
def api(tmp_path_factory, dewiki):
    dumps = [dewiki, SAMPLE] if SAMPLE.exists() else [dewiki]
    with german_mediawiki(tmp_path_factory.mktemp("mediawiki"), dumps) as url:
        yield url


@pytest.fixture
def live(api):
    return live_location("de", CONTACT, api, None).open()


def titles(source, *names):
    return [{page.title for page in pages} for pages in source.named([PageQuery((name,)) for name in names], 30)]


def test_live_and_offline_give_the_same_pages(live, offline, dewiki):
    queries = [PageQuery((name,)) for name in ("Zwirbel", "Quendelheimb", "Ottilie", "Leinenmarkt", "Nirgendwo")]
    from_api, from_dump = (list(map(set, source.named(queries, 30))) for source in (live, offline(dewiki)))
    assert from_api == from_dump
    assert list(map(len, from_api)) == [4, 1, 1, 0, 0]


def test_titles_are_normalised_and_those_that_cannot_exist_find_nothing(live):
    found = titles(live, "quendelheim", "Kasimir_Zwirbel", "a|b", "x" * 300, "Diskussion:Quendelheim", "%41", "w:de:X")
    assert found == [{"Quendelheim"}, {"Kasimir Zwirbel"}, set(), set(), set(), set(), set()]


def test_search_finds_a_name_that_only_a_lead_gives(live):
    [[page]] = live.search([PageQuery(("Vlotere",))], 30)
    assert (page.title, page.aliases) == ("Flotterbach", ("Vlotere",))


def test_every_page_gets_its_lead_when_a_batch_needs_continuing(api, dewiki, shared):
    records = [record for dump in (dewiki, SAMPLE) for record in Dump.at(dump).records("de")]
    wanted = [record.title for record in records if isinstance(record, Page) and record.text]
    found = Wiki(Client(api, new_session(CONTACT))).pages(wanted)
    assert len(wanted) > 20
    assert [title for title, page in found.items() if page.extract] == wanted


def test_real_disambiguation_pages_and_sections_are_no_candidates(live, shared):
    assert titles(live, "Galopin", "Umschreibung", "Turbojet", "Konrad Adam") == [set(), set(), set(), {"Konrad Adam"}]


def test_a_build_links_alike_through_the_api_and_the_dump(api, dewiki, run_kg, tmp_path):
    work = dewiki.with_name("Probe-1840.xml")
    links = []
    for number, source in enumerate([(dewiki,), ("live", "--contact", CONTACT, "--api", api)]):
        built = run_kg("build", work, "-o", tmp_path / str(number), "--method", "lesk", "--wikipedia", *source)
        assert built.returncode == 0, built.stderr
        rows = csv.DictReader(io.StringIO(run_kg("query", tmp_path / str(number), "links", "--format", "csv").stdout))
        links.append({row["entry"]: row["title"] for row in rows})
    assert links == 2 * [
        {"town": "Quendelheim", "painter": "Ottilie Zwirbel", "tool": "Zwirbel (Werkzeug)", "none": ""}
    ]
