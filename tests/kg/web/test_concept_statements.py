"""A concept's page sets its statements side by side."""

import shutil
from pathlib import Path

import pytest

from tests.kg.graph.test_statements_over_time import stated  # noqa: F401

BASIL = "/concept/first/e2.1"


@pytest.fixture(scope="module")
def reader(workbench, stated):  # noqa: F811
    with workbench(stated.folder) as reader:
        yield reader


def test_each_edition_has_its_value_and_a_quote_that_leads_into_its_article(reader):
    (row,) = reader.page(BASIL).xpath("//*[@id='statements']//tr[contains(th, 'Inhabitants')]")
    assert [value.text_content().strip() for value in row.xpath("td//*[@class='value']")] == ["12,000", "15,500"]
    assert row.xpath("string(td[2]//*[@class='instead'])") == "changed from 12,000 (1771)"
    assert reader.texts(row.xpath("td[2]//a[q]/@href")[0], "//mark") == ["15,500 inhabitants"]
    assert row.xpath("th/svg/@aria-label") == ["Inhabitants: 12,000 in 1771, 15,500 in 1823"]


def test_an_object_leads_to_its_concept_and_that_to_what_names_it(reader):
    river = reader.page(BASIL).xpath("//*[@id='statements']//a[.='Rhine']/@href")[0]
    (onward,) = reader.page(river).xpath("//a[contains(., 'Said to lie on it')]/@href")
    assert reader.texts(onward, "//table//a[contains(@href, '/article/')]") == ["BASIL", "BASIL"]


def test_a_graph_of_format_1_says_what_a_new_build_adds(workbench, tmp_path):
    folder = shutil.copytree(Path(__file__).parents[1] / "graph" / "format-1", tmp_path / "graph")
    with workbench(folder) as reader:
        caveats = reader.texts("/concept/Q168432", "//*[@class='caveat']")
    assert any("adds what each article states" in caveat for caveat in caveats)
