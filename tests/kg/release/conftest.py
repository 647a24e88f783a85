"""A project as a historian keeps it: a manifest, an edition in two volumes, one without ids, and some decisions."""

import gzip

import pytest

import kg
from tests.encyclopedias import write_edition, write_pages

BASE = "https://lexica.test/"
MANIFEST = """
[release]
title = "Städte | *und* <Flüsse>"
creators = ["Zeller, Ännchen", "Arbeitsstelle Lexika"]
license = "https://creativecommons.org/licenses/by-sa/4.0/"
version = 1.10

[[edition]]
id = "Früh"
files = "tei/Band *"
year = 1809
language = "de"

[[edition]]
files = "Spät.xml"
year = 1854
language = "de"
"""
COLOGNE = "eine große Stadt am Rhein mit einem Dom, Sitz eines Erzbischofs, mit 50,000 Einwohnern."
ZURICH = "eine Stadt in der Schweiz an der Limmat, am Ende eines Sees, mit Seidenfabriken."
LATE = f"""<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader/><text><body><!-- no ids -->
<entry><form><orth>Köln</orth></form><def>{COLOGNE}</def></entry>
<entry><form><orth>Quark #1</orth></form><def>ein weißer Käse aus saurer Milch.</def></entry>
<entry><form><orth>Zürich</orth></form><def>{ZURICH} Siehe Köln.</def></entry>
</body></text></TEI>"""
DECISIONS = (
    "subject_id\tpredicate_id\tpredicate_modifier\tobject_id\tauthor_label\tcomment\n"
    "article:Spät/Quark_1-1\tskos:closeMatch\t\twikipedia.de:Quark_(Käse)\tÄ. Zeller\t=see #2\n"
    "article:Früh/e2\tskos:closeMatch\t\tsssom:NoTermFound\tÄ. Zeller\t\n"
)


@pytest.fixture(scope="session")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    (folder / "tei").mkdir()
    (folder / "kg.toml").write_text(MANIFEST, encoding="utf-8")
    first = [("Köln", COLOGNE), ("Lunte", "ein glimmender Strick zum Abfeuern."), ("Mulde", "ein hölzerner Trog.")]
    write_edition(folder / "tei" / "Band 1.xml", 1809, first, "de")
    second = write_edition(folder / "second.xml", 1809, [("Zürich", ZURICH)], "de")
    (folder / "tei" / "Band 2.xml.gz").write_bytes(gzip.compress(second.read_bytes()))
    second.unlink()
    (folder / "Spät.xml").write_text(LATE, encoding="utf-8")
    pages = [
        ("Köln", f"Köln ist {COLOGNE}"),
        ("Zürich", f"Zürich ist {ZURICH}", "Q72"),
        ("Quark (Käse)", "Ein Frischkäse."),
    ]
    write_pages(folder / "dewiki-20240301.jsonl", pages)
    (folder / "mine.tsv").write_text(DECISIONS, encoding="utf-8")
    return folder


@pytest.fixture(scope="session")
def build(project):
    def run(output, **options):
        usual = {"wikipedia": project / "dewiki-20240301.jsonl", "corrections": project / "mine.tsv", "base": BASE}
        return kg.build(project / "kg.toml", output, **usual | options)

    return run


@pytest.fixture(scope="session")
def graph(build, tmp_path_factory):
    return build(tmp_path_factory.mktemp("released") / "graph")
