import logging

import pytest

import kg
from align.links.evaluation import score_links
from kg.pipeline import linking, reading
from kg.training.outcomes import outcomes_of
from tests.encyclopedias import DEMO, DEMO_PAGES, exported, titles, write_edition, write_pages


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    return kg.build(DEMO, tmp_path_factory.mktemp("demo"), wikipedia=DEMO_PAGES)


def concepts(graph, *articles):
    concept_of = {f"{row['edition'][-4:]}/{row['entry']}": row["concept"] for row in graph.query("links")}
    return {concept_of[article] for article in articles}


def test_a_respelled_name_and_an_archaic_synonym_reach_their_pages(demo):
    linked = titles(demo)
    assert linked["Cyclopaedia-1809", "musick"] == "Music"
    assert linked["Cyclopaedia-1809", "spirit-of-wine"] == linked["Cyclopaedia-1854", "spirit-of-wine"] == "Ethanol"


def test_namesakes_get_different_concepts(demo):
    assert len(concepts(demo, "1809/washington", "1854/washington", "1905/washington")) == 2
    herschels = {row["title"] for row in demo.query("divisions") if row["headword"] == "Herschel"}
    assert herschels == {"William Herschel", "Caroline Herschel"}


def test_a_thing_that_the_pages_lack_has_one_concept_and_no_link(demo):
    assert titles(demo)["Cyclopaedia-1809", "sand-box"] is None
    assert len(concepts(demo, "1809/sand-box", "1854/sand-box")) == 1


def test_a_word_gains_and_loses_senses(demo):
    statuses = sorted((row["year"], row["status"]) for row in demo.query("senses") if row["word"] == "Cell")
    assert statuses == [
        (1809, "old"),
        (1854, "novel"),
        (1854, "old"),
        (1905, "novel"),
        (1905, "old"),
        (1905, "unattested"),
    ]


def test_neither_the_order_of_files_nor_the_size_of_batches_changes_a_byte(demo, empty_cache, tmp_path, monkeypatch):
    monkeypatch.setattr(linking, "BATCH", 1)
    monkeypatch.setattr(reading, "BATCH", 2)
    again = kg.build(DEMO[::-1], tmp_path / "graph", wikipedia=DEMO_PAGES)
    assert exported(again, tmp_path / "again.ttl") == exported(demo, tmp_path / "first.ttl")


@pytest.mark.parametrize("method", ["lesk", "sbert"])
def test_the_papers_methods_always_take_the_nearest_namesake(tmp_path, method):
    articles = [
        ("Crane", "a wading bird with long legs."),
        ("Crane", "a machine for lifting weights."),
        ("Bat", "a club."),
    ]
    pages = [
        ("Crane (bird)", "A crane is a large bird with long legs."),
        ("Crane (machine)", "A crane is a machine for lifting loads."),
        ("Bat", "Bats are flying mammals."),
    ]
    edition, wikipedia = write_edition(tmp_path / "A.xml", 1800, articles), write_pages(tmp_path / "p.jsonl", pages)
    graph = kg.build(edition, tmp_path / "graph", wikipedia=wikipedia, method=method)
    assert titles(graph) == {("A", "e1"): "Crane (bird)", ("A", "e2"): "Crane (machine)", ("A", "e3"): "Bat"}


def test_the_summary_says_what_is_missing(tmp_path, caplog):
    caplog.set_level(logging.INFO)
    kg.build(write_edition(tmp_path / "Undated.xml", None, [("Ash", "a tree.")]), tmp_path / "graph")
    assert "aligned with each other alone" in caplog.text
    assert "The year of Undated is unknown" in caplog.text


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"method": "best"}, "there is no method 'best'"),
        ({"method": "tsdae"}, "needs --model DIR"),
        ({"base": "no iri"}, "is not an IRI"),
        ({"wikipedia": "absent.jsonl"}, "absent.jsonl does not exist"),
        ({"linker": DEMO_PAGES}, "is not a model that `kg train linker` wrote"),
    ],
)
def test_a_wrong_option_stops_the_build_and_writes_nothing(tmp_path, options, message):
    with pytest.raises(kg.InputError, match=message):
        kg.build(DEMO, tmp_path / "graph", **options)
    assert not (tmp_path / "graph").exists()


@pytest.mark.parametrize("named", ["wd:Q153", "wikipedia.en:Ethanol", "wikipedia.en:Ethyl_alcohol"])
def test_a_correction_to_a_page_that_nothing_else_found_gets_its_title_and_item(tmp_path, named):
    edition, file = write_edition(tmp_path / "A.xml", 1800, [("Aqua vitae", "a cordial.")]), tmp_path / "mine.tsv"
    file.write_text(f"subject_id\tpredicate_id\tobject_id\narticle:A/e1\tskos:closeMatch\t{named}\n", "utf-8")
    (row,) = kg.build(edition, tmp_path / "graph", wikipedia=DEMO_PAGES, corrections=file).query("links")
    assert (row["title"], row["qid"], row["confidence"]) == ("Ethanol", "Q153", 1)


def test_control_codes_from_a_windows_conversion_become_their_daggers_and_dashes(tmp_path):
    edition = write_edition(tmp_path / "A.xml", 1900, [("Cuvier", "Forscher (\x86 1832) \x96 in Paris.")], "de")
    assert [row["text"] for row in kg.build(edition, tmp_path / "graph").query("articles")] == [
        "Forscher († 1832) – in Paris."
    ]


def test_the_folders_corrections_hold_beside_a_named_file_which_is_remembered(tmp_path, caplog):
    def write(file, *rows):
        lines = (f"article:Cyclopaedia-1809/{entry},skos:closeMatch,{target}\n" for entry, target in rows)
        file.write_text("subject_id,predicate_id,object_id\n" + "".join(lines), encoding="utf-8")
        return file

    def qids(**options):
        graph = kg.build(DEMO[0], tmp_path / "graph", **options)
        return [row["qid"] for row in graph.query("links") if row["entry"] in ("berlin", "london")]

    assert qids() == [None, None]
    write(tmp_path / "graph" / "corrections.sssom.tsv", ("berlin", "wd:Q64"), ("london", "wd:Q1"))
    assert qids(corrections=write(tmp_path / "mine.csv", ("london", "wd:Q84"))) == ["Q64", "Q84"]
    assert qids() == ["Q64", "Q84"]
    assert qids(corrections=tmp_path / "graph" / "corrections.sssom.tsv") == ["Q64", "Q1"]
    assert "no longer follows" in caplog.text


@pytest.mark.parametrize(
    ("name", "method", "least"),
    [("de", "lesk", 0.80), ("en", "lesk", 0.57), ("de", "auto", 0.80), ("en", "auto", 0.75)],
)
def test_real_encyclopedias_link_at_least_as_well_as_by_the_papers_recipe(shared, tmp_path, name, method, least):
    """The default's weights have seen these rows, so for it this only guards against decay."""
    files = shared / "sets" / name
    kg.build(sorted(files.glob("*.xml")), tmp_path, wikipedia=files / "pages.jsonl", method=method)
    assert score_links(outcomes_of(tmp_path, files / "gold.tsv")).f1 >= least
