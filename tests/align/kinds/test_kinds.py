import subprocess
import sys
from pathlib import Path
from statistics import fmean

import pytest

from align.kinds.classes import overruled
from align.kinds.model import kinds_of_divisions, load_kind_model
from align.kinds.training import KindExample, cross_validate, f1_by_kind
from ingest.articles import understand
from ingest.errors import InputError
from ingest.records import Edition, Entry
from ingest.wikipedia.records import Item, Page
from kg.training.kinds import read_examples

FIXTURES = Path(__file__).parent / "fixtures"
WORK, LABELS = FIXTURES / "kinds-work.xml", FIXTURES / "kinds-labels.tsv"


def kind_of(headword, text, language="en", model=None):
    (article,) = understand([Entry("1", headword, text)], Edition("work", "Work", language))
    return next(iter(kinds_of_divisions(article.divisions, model).values()))


@pytest.mark.parametrize(
    ("language", "headword", "text", "kind"),
    [
        ("de", "Hellwig, Clara", "Sängerin, geb. 1781 zu Gotha, Tochter eines Kantors, starb 1830.", "person"),
        ("de", "Wismar", "Hafenstadt in Mecklenburg, an der Ostsee, hat 10,000 Einwohner.", "location"),
        ("de", "Salbei", "eine Pflanze mit blauen Blumen, deren Blätter als Thee gebraucht werden.", "object"),
        ("de", "Wehleidigkeit", "heißt die Neigung des Gemüthes, jeden Schmerz zu übertreiben.", "abstract"),
        ("en", "MILDMAY", "Thomas, an eminent English divine, was born at York in 1612.", "person"),
        ("en", "YORK", "a city of England, seated on the river Ouse.", "location"),
        ("en", "SALVIA", "in botany, a genus of plants with a gaping corolla.", "object"),
        ("en", "ZEUGMA", "in rhetoric, a figure by which one verb serves two nouns.", "abstract"),
    ],
)
def test_the_bundled_model_knows_the_four_kinds(language, headword, text, kind):
    assert kind_of(headword, text, language) == kind


def test_namesakes_pages_differ_in_kind_and_one_without_a_lead_has_none():
    pages = [
        Page("Tom Selby", "Tom Selby (3 May 1901 – 9 June 1970) was an English footballer and politician."),
        Page("Selby", "Selby is a town in the county of North Yorkshire, on the River Ouse."),
        Page("Selby (album)", "Selby is the second studio album by a rock band, released in 2016."),
        Page("Selby (ship)"),
    ]
    assert load_kind_model().predict_pages(pages) == ["person", "location", "abstract", None]


@pytest.mark.parametrize(
    ("item", "kind"),
    [
        (None, "abstract"),
        (Item("Q1", classes=("Q5",)), "person"),
        (Item("Q1", classes=("Q16521",)), "object"),
        (Item("Q1", classes=("Q2",), superclasses=("Q178885",), gender="female"), "person"),
        (Item("Q1", classes=("Q2",), superclasses=("Q486972",), coordinates=(50.0, 6.0)), "location"),
        (Item("Q1", "market town", superclasses=("Q486972",)), "abstract"),
        (Item("Q1", "a battle", classes=("Q2",), coordinates=(50.0, 6.0)), "abstract"),
    ],
)
def test_an_items_classes_overrule_only_where_they_are_clear(item, kind):
    assert overruled("abstract", item) == kind


def test_predicting_does_not_import_sklearn():
    script = (
        "import sys; from align.kinds.model import load_kind_model\n"
        "load_kind_model().predict([['a']]); print('sklearn' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"


def test_a_model_of_format_1_still_predicts():
    model = FIXTURES / "kinds-format-1.json"
    assert kind_of("JUG", "an earthen vessel for milk.", model=model) == "object"
    assert kind_of("RYE", "a market town upon a hill.", model=model) == "location"


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        (b'{"format": 2}', "from a newer Encyclograph"),
        (b'{"format": 1}', "is not a model"),
        (b"\xff", "is not a model"),
    ],
)
def test_an_unusable_model_file_is_named(tmp_path, contents, cause):
    (file := tmp_path / "model.json").write_bytes(contents)
    with pytest.raises(InputError, match=rf"model\.json: .*{cause}"):
        load_kind_model(file)


def test_users_can_train_a_model_that_follows_their_own_labels(tmp_path, run_kg):
    labels, model = tmp_path / "labels.csv", tmp_path / "model.json"
    text = LABELS.read_text(encoding="utf-8").replace("\t", ";").replace("location", "Object")
    labels.write_text(text, encoding="utf-8-sig")
    assert ["object", "4"] in [
        line.split()[:2] for line in run_kg("train", "kinds", labels, WORK, "-o", model).stdout.splitlines()
    ]
    assert kind_of("RYE", "a market town upon a hill.", model=model) == "object"


def test_training_overwrites_nothing_but_a_model(tmp_path, run_kg):
    (file := tmp_path / "notes.json").write_bytes(b"[]")
    assert "it is not overwritten" in run_kg("train", "kinds", LABELS, WORK, "-o", file).stderr
    assert file.read_bytes() == b"[]"


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("kinds-work,e1,place", "line 2: the kind 'place' is none of"),
        ("kinds-work,e99,person", "line 2: no TEI file has the entry 'e99'"),
        ("Wikipedia:en,York,location", "line 2: no --wikipedia has the page 'York'"),
        ("kinds-work,e1,person\nkinds-work,e1,object", "line 3: 'e1' is object here, but person in line 2"),
        ("kinds-work,e1,person\nkinds-work,e2,person", "at least two kinds"),
    ],
)
def test_bad_labels_are_refused_by_line(tmp_path, rows, cause):
    (file := tmp_path / "labels.csv").write_text(f"edition,entry,kind\n{rows}\n", encoding="utf-8")
    with pytest.raises(InputError, match=cause):
        read_examples(file, [WORK], [])


def test_cross_validation_never_learns_from_the_same_headword():
    examples = [KindExample("ulm", ["town"], "location")] * 3 + [KindExample("kant", ["sage"], "person")] * 3
    assert cross_validate(examples) == ["person"] * 3 + ["location"] * 3


def test_macro_f1_on_the_labelled_articles_is_at_least_85(shared, tmp_path):
    lines = (Path(__file__).parents[3] / "benchmarks/labels/kinds.tsv").read_text(encoding="utf-8").splitlines(True)
    (file := tmp_path / "labels.tsv").write_text("".join(x for x in lines if "\tWikipedia:" not in x), encoding="utf-8")
    tei = [file for name in ("de", "en", "heiligen", "pauly") for file in shared.glob(f"sets/{name}/*.xml")]
    examples = list(read_examples(file, [*tei, shared / "tei/edda-1757"], []).values())
    assert fmean(f1_by_kind(examples, cross_validate(examples)).values()) >= 0.85
