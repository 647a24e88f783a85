import pytest

import kg
from tests.encyclopedias import write_edition

DUMP = """<mediawiki xml:lang="en"><siteinfo><base>{}</base></siteinfo>
<page><title>Mill</title><ns>0</ns><revision><text>A mill grinds corn.</text></revision></page></mediawiki>"""


@pytest.mark.parametrize(
    ("main_page", "label", "url"),
    [
        ("https://en.wikipedia.org/wiki/Main_Page", "Wikipedia: Mill", "https://en.wikipedia.org/wiki/Mill"),
        ("https://wiki.example/wiki/Start", "wiki.example: Mill", "https://wiki.example/wiki/Mill"),
        ("", "Page: Mill", "/page/en/Mill"),
    ],
)
def test_a_concept_leads_to_its_own_wiki(workbench, tmp_path, main_page, label, url):
    (dump := tmp_path / "dump.xml").write_text(DUMP.format(main_page), "utf-8")
    edition = write_edition(tmp_path / "A.xml", 1800, [("Mill", "an engine for grinding corn.")])
    graph = kg.build(edition, tmp_path / "graph", wikipedia=dump, method="lesk")
    with workbench(graph.folder) as client:
        links = client.page("/concept/en:Mill").xpath("//a[@class='outward']")
        assert {(link.text, link.get("href")) for link in links} == {(label, url)}
        assert url.startswith("https") or client.get(url).status_code == 200
        [note] = client.texts("/questions/classes", "//p[@role='status']")
        assert "names no Wikidata item" in note
