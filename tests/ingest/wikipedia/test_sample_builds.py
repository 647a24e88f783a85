import csv
import gzip
import io
import json

import kg
from tests.encyclopedias import write_edition
from tests.servers import Reply, serving

TEI = """<TEI xmlns="http://www.tei-c.org/ns/1.0"><text xml:lang="{}"><body>{}</body></text></TEI>"""
ENTRY = """<entry><form type="lemma"><term>{}</term></form><sense><def>{}</def></sense></entry>"""
WORKS = {
    "de": {"Richter, Franz Ferdinand": "schlesischer Maler, geb. 1693 zu Breslau.", "Bier": "ein gegohrenes Getränk."},
    "en": {"ALABAMA": "a state in the south of the United States, between Georgia and the Mississippi."},
    "fr": {"Ventaja, Joseph": "boxeur français, né en 1930 à Casablanca."},
}


def test_a_build_links_articles_through_each_sample_dump(shared, run_kg, tmp_path):
    for language, articles in WORKS.items():
        entries = "".join(ENTRY.format(*article) for article in articles.items())
        (tmp_path / f"{language}.xml").write_text(TEI.format(language, entries), "utf-8")
    dumps = [file for pattern in ("??wiki*", "wikidata-*") for file in (shared / "wikimedia").glob(pattern)]
    sources = [f"--wikipedia={dump}" for dump in dumps]
    built = run_kg("build", *tmp_path.glob("*.xml"), "-o", tmp_path / "graph", "--method", "lesk", *sources)
    assert built.returncode == 0, built.stderr
    rows = csv.DictReader(io.StringIO(run_kg("query", tmp_path / "graph", "links", "--format", "csv").stdout))
    links = {row["title"]: row["qid"] for row in rows}
    assert links == {"Franz Ferdinand Richter": "", "Bier": "Q44", "Alabama": "", "Joseph Ventaja": "Q3185733"}


def test_a_lagging_wikidata_with_small_replies_gives_the_facts_of_its_dump(shared, write_lines, tmp_path):
    """The entities and the error are real. The CirrusSearch documents are constructed from the entities' sitelinks."""
    dump = shared / "wikimedia" / "wikidata-entities-excerpt.json.gz"
    entities = {entity["id"]: entity for entity in json.loads(gzip.decompress(dump.read_bytes()))}
    lagging = (shared / "wikimedia" / "api" / "error-maxlag.json").read_bytes()
    titles = {qid: entity["sitelinks"]["dewiki"]["title"] for qid, entity in entities.items()}
    documents = ({"title": title, "wikibase_item": qid, "wiki": "dewiki"} for qid, title in titles.items())
    cirrus = write_lines(line for document in documents for line in ({"index": {}}, document))
    edition = write_edition(tmp_path / "A.xml", 1900, [(title, "Ein Wort.") for title in titles.values()], "de")

    def wikidata(request):
        if "maxlag" in request.parameters:
            return Reply(lagging)
        fitting = request.parameters["ids"].split("|")[:20]
        return Reply({"entities": {qid: entities.get(qid, {"id": qid, "missing": ""}) for qid in fitting}})

    def facts(name, **options):
        graph = kg.build(edition, tmp_path / name, method="lesk", **options)
        return set(graph.query("SELECT DISTINCT ?item ?p ?o { [] skos:closeMatch ?item . ?item ?p ?o }").rows)

    with serving(wikidata) as server:
        fetched = facts("fetched", wikipedia=cirrus, contact="operator@example.org", wikidata_api=server.url)
    assert fetched == facts("dumped", wikipedia=[cirrus, dump])
    of_washington = {(p.rpartition("/")[2], o) for item, p, o in fetched if item.endswith("/Q23")}
    assert {("ontology#born", 1732), ("P27", "http://www.wikidata.org/entity/Q30")} <= of_washington
    assert "P17" not in dict(of_washington)
