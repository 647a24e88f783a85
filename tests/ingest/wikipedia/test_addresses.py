import pytest

from ingest.errors import InputError
from ingest.wikipedia.addresses import address_of_api
from ingest.wikipedia.arguments import open_sources
from ingest.wikipedia.dumps.files import Dump

CONTACT = "operator@example.org"


@pytest.mark.parametrize(
    ("siteinfo", "address"),
    [
        ("<base>http://en.wikipedia.org/wiki/Main_Page</base>", "https://en.wikipedia.org/wiki/"),
        ("<dbname>dewiki</dbname><base>https://wiki.example/wiki/Start/Neu</base>", "https://wiki.example/wiki/"),
        ("<base>http://wiki.example:8080/w/index.php/Start</base>", "http://wiki.example:8080/w/index.php/"),
        ("<base>https://wiki.example/index.php?title=Start</base>", "https://wiki.example/index.php?title="),
        ("<base>https://wiki.example/lexikon/Start</base>", "https://wiki.example/lexikon/"),
        ("<base>https://wiki.example/</base>", ""),
        ("<base>javascript:alert(1)//wiki/Start</base>", ""),
        ("<dbname>dewikivoyage</dbname>", "https://de.wikivoyage.org/wiki/"),
        ("", None),
    ],
)
def test_an_xml_dump_gives_the_address_of_its_wiki(tmp_path, siteinfo, address):
    (file := tmp_path / "dump.xml").write_text(f"<mediawiki><siteinfo>{siteinfo}</siteinfo></mediawiki>", "utf-8")
    assert Dump.at(file).address == address


@pytest.mark.parametrize(
    ("wiki", "address"),
    [
        ("dewiki", "https://de.wikipedia.org/wiki/"),
        ("simplewiki", "https://simple.wikipedia.org/wiki/"),
        ("zh_min_nanwiki", "https://zh-min-nan.wikipedia.org/wiki/"),
        ("frwikisource", "https://fr.wikisource.org/wiki/"),
        ("stadtwiki", ""),
    ],
)
def test_a_cirrus_dump_gives_the_address_of_its_wiki(write_lines, wiki, address):
    assert Dump.at(write_lines([{"index": {"_id": 1}}, {"title": "A", "wiki": wiki}])).address == address


@pytest.mark.parametrize(
    ("api", "address"),
    [
        ("https://de.wikipedia.org/w/api.php", "https://de.wikipedia.org/wiki/"),
        ("https://reader:secret@wiki.example/w/api.php", "https://wiki.example/w/index.php?title="),
        ("https://de.wikipedia.org.example/api.php", "https://de.wikipedia.org.example/index.php?title="),
        ("https://wiki.example/proxy", ""),
    ],
)
def test_an_api_gives_the_address_of_its_wiki_without_a_password(api, address):
    assert address_of_api(api) == address


def test_articles_of_unknown_language_are_looked_up_in_the_wikipedia_that_is_named():
    assert open_sources(["de=live"], ["und"], CONTACT)["und"].api == "https://de.wikipedia.org/w/api.php"
    assert open_sources(["live"], ["und"], CONTACT) == {}
    with pytest.raises(InputError, match="no Wikipedia for an unknown language"):
        open_sources(["und=live"], ["und"], CONTACT)
