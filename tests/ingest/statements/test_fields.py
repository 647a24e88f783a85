"""Subject labels of all languages meet in one scheme."""

from collections import Counter

import pytest

from ingest.articles import understand
from ingest.records import Edition, Entry
from ingest.statements.fields import FIELDS, LANGUAGES, classify, field_of_label
from ingest.tei.inputs import find_works
from ingest.tei.reader import read_work


def classified(text, language="en"):
    (article,) = understand([Entry("a", text.split(",")[0], text)], Edition("work", "A work", language))
    found = classify(article, article.divisions[0])
    return found and (found.field.name, found.quote, found.source)


@pytest.mark.parametrize(
    ("label", "language", "field"),
    [
        ("Botany", "en", "botany"),
        ("Bot.", "de", "botany"),
        ("Jurisp.", "fr", "law"),
        ("Jurisprud.", "fr", "law"),
        ("Scots Law", "en-GB", "law"),
        ("Tonkunst", "de", "music"),
        ("heraldry", "en", "heraldry"),
        ("Wappenkunde", "und", "heraldry"),
        ("Hist. nat. bot.", "fr", "botany"),
        ("Hist. eccl.", "fr", "church history"),
        ("Géog. anc.", "fr", "ancient geography"),
        ("Géog. anc. & mod.", "fr", "geography"),
        ("Comm. & Politiq.", "fr", "commerce"),
        ("natural philosophy", "en", "physics"),
        ("sea-language", "en", "seafaring"),
    ],
)
def test_a_label_leads_to_its_field(label, language, field):
    assert field_of_label(label, language).name == field


@pytest.mark.parametrize(
    ("label", "language"),
    [("Histoire de la", "fr"), ("Anatole", "fr"), ("Phil.", "de"), ("Her.", "en"), ("1999 film", "en"), ("", "en")],
)
def test_a_title_a_name_and_a_doubtful_abbreviation_lead_nowhere(label, language):
    assert field_of_label(label, language) is None


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_listed_label_leads_to_its_own_field_alone(language):
    labels = [(label, field) for field in FIELDS.values() for label in field.labels[language]]
    assert [label for label, field in labels if field_of_label(label, language) is not field] == []
    assert Counter(label for label, _ in labels).most_common(1)[0][1] == 1


def test_a_field_knows_the_broader_ones():
    assert FIELDS["ornithology"].lineage == ("ornithology", "zoology", "natural history")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("ALOE, in Botany, a genus of plants.", ("botany", "Botany", "label")),
        ("ALOE, a genus of plants. See Botany Index.", ("botany", "Botany Index", "index")),
        ("ALOE, in Natural History, a plant. See Botany Index.", ("botany", "Botany Index", "index")),
        ("ALOE, in Pharmacy, a bitter juice. See Botany Index.", ("pharmacy", "Pharmacy", "label")),
        ("ALOE, a plant. See Botany Index. Aloetic, in Pharmacy, a purge.", ("botany", "Botany Index", "index")),
        ("AFT, among sailors, the hinder part of a vessel.", ("seafaring", "sailors", "label")),
        ("ALOE, a plant that is known to botany.", None),
    ],
)
def test_a_division_is_classified_with_the_words_that_show_it(text, expected):
    assert classified(text) == expected


def test_a_class_in_the_markup_gives_the_field(tmp_path):
    entry = '<entry><form><orth>BAIL</orth></form><sense><usg type="dom">Jurisprud.</usg> contrat.</sense></entry>'
    file = tmp_path / "work.xml"
    file.write_text(f'<TEI xmlns="http://www.tei-c.org/ns/1.0" xml:lang="fr"><text><body>{entry}</body></text></TEI>')
    reading = read_work(*find_works([file]))
    (article,) = understand(reading.entries, reading.edition)
    assert article.divisions[0].marked_fields == ("Jurisprud.",)
    assert classify(article, article.divisions[0]).field.name == "law"
