import csv
import io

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
