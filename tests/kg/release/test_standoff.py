import gzip
import re
import shutil
from urllib.parse import unquote

import pytest
from lxml import etree

import kg
from ingest.errors import InputError
from tests.peers import needs_peers, tei_schema


@pytest.fixture(scope="module")
def links(graph, tmp_path_factory):
    graph.export(file := tmp_path_factory.mktemp("standoff") / "links.tei.xml")
    return etree.parse(file)


def pointed_at(folder, pointer):
    name, fragment = map(unquote, pointer.split("#"))
    packed = folder / f"{name}.gz"
    root = etree.fromstring(gzip.decompress(packed.read_bytes()) if packed.exists() else (folder / name).read_bytes())
    path = re.fullmatch(r"xpath\((.*)\)", fragment)
    (element,) = root.xpath(path[1]) if path else root.xpath("id($name)", name=fragment)
    return element


def test_each_annotation_points_at_its_entry_with_or_without_an_id(links, project):
    found = [
        (pointed_at(project, each.get("target")).findtext(".//{*}orth"), each.findtext("{*}ref"), each.get("resp"))
        for each in links.iter("{*}annotation")
    ]
    cologne, zurich = ("Köln", "Köln", "#program"), ("Zürich", "Zürich", "#program")
    assert sorted(found) == [cologne, cologne, ("Quark #1", "Quark (Käse)", "#person"), zurich, zurich]
    assert [each.get("target") for each in links.iterfind(".//{*}ptr[@type='item']")] == [
        "http://www.wikidata.org/entity/Q72"
    ] * 2


@needs_peers
def test_the_links_are_valid_tei_p5(links):
    etree.RelaxNG(etree.parse(tei_schema())).assertValid(links)


def test_the_links_may_lie_among_the_sources(graph, project, tmp_path):
    folder = shutil.copytree(project, tmp_path / "project")
    graph.export(folder / "tei" / "Band links.tei.xml")
    graph.export(folder / "links.tei.xml")
    again = kg.build(folder, tmp_path / "graph")
    assert again.query("articles").rows == graph.query("articles").rows
    with pytest.raises(InputError, match="no links to write"):
        again.export(tmp_path / "links.tei.xml")
