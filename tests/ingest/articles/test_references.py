import pytest

from ingest.articles import understand
from ingest.articles.references import resolve
from ingest.records import Edition, Entry, Mark, Reference

OTHERS = [
    Entry("stub", "Cultur", "Cultur, s. Bildung."),
    Entry("culture", "Cultur", "Cultur, die Pflege des Geistes."),
    Entry("lion", "Löwe (Zoologie)", "ein Raubthier der Wüste."),
    Entry("kant", "Kant", "Kant, Immanuel, Philosoph, geb. 1724."),
]


def references(text, marks=(), language="de", others=OTHERS):
    articles = understand([Entry("source", "Quelle", text, marks), *others], Edition("work", "Work", language))
    return resolve(articles)[0].references


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ein Born der Wüste (s. Loewe).", [("Loewe", "lion")]),
        ("Die Tränke des Löwen (s. d.) bei Nacht.", [("Löwen", "lion")]),
        ("Die Tränke des Löwen (s. d. A.) bei Nacht.", [("Löwen", "lion")]),
        ("Der Anfang aller Dinge. Vgl. Kultur und Einhorn.", [("Kultur", "culture"), ("Einhorn", None)]),
        ("Ein Wort bei vielen, siehe auch Immanuel Kant.", [("Immanuel Kant", "kant")]),
        ("Ein Born der Wüste, s. Quelle.", [("Quelle", None)]),
        ("Ein Born. Vgl. Kant, Kritik (1781).", []),
        ("Von J. S. Bach. Er liegt 12° s. Br. (s. Tafel Brunnen).", []),
    ],
)
def test_references_in_prose_find_their_article_or_are_kept_without(text, expected):
    assert references(text) == tuple(Reference(*reference) for reference in expected)


@pytest.mark.parametrize(("claimed", "target"), [("kant", "kant"), ("", "lion"), ("gone", "lion")])
def test_a_marked_target_holds_if_it_exists_and_the_label_decides_otherwise(claimed, target):
    assert references("siehe Löwe.", (Mark("reference", 6, 10, claimed),)) == (Reference("Löwe", target),)


def test_an_index_leads_to_its_treatise():
    botany = [Entry("botany", "BOTANY", "the science of plants.")]
    assert references("See Botany Index.", language="en", others=botany) == (Reference("Botany Index", "botany"),)
