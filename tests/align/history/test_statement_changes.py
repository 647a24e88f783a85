"""Which differences between two editions' statements are changes."""

import pytest

from align.history.statements.changes import find_statement_changes
from align.records import Concept
from ingest.articles import understand
from ingest.records import Edition, Entry


def changes(*texts, others=()):
    """Each text is one edition's article on the same thing. Every edition also has the `others`."""
    editions = [Edition(str(year), "A work", "en", year, series="A work") for year in range(1800, 1800 + len(texts))]
    further = [Entry(f"other{number}", f"Town{number}", text) for number, text in enumerate(others)]
    read = [
        understand([Entry("it", "ANCENIS", text), *further], edition)
        for edition, text in zip(editions, texts, strict=True)
    ]
    article_of = {division.key: one for own in read for one in own for division in one.divisions}
    concept = Concept("Ancenis", tuple(own[0].divisions[0].key for own in read))
    found = find_statement_changes(editions, article_of, [concept], ())
    return [(earlier.division.edition, earlier.value, later.value) for earlier, later in found]


PROVINCE = "a town of France, in the province of Brittany."
DEPARTMENT = "a town of France in the department of the Lower Loire."


def test_a_department_instead_of_a_province_is_a_change():
    assert changes(PROVINCE, DEPARTMENT) == [("1800", "Brittany", "Lower Loire")]


def test_a_province_that_is_called_former_is_changed_too():
    later = "a town of France, in the department of Var, formerly Brittany, with a castle."
    assert changes(PROVINCE, later) == [("1800", "Brittany", "Var")]


def test_a_department_is_not_the_river_that_it_is_named_after():
    town = "a city of France, the capital of {}. It is seated on the river Somme."
    assert changes(town.format("Picardy"), town.format("the department of Somme")) == [("1800", "Picardy", "Somme")]


def test_a_name_that_both_have_is_no_misreading_of_the_one_that_goes():
    texts = ("a town of Franche Compte in France.", "a town of France, in the department of Jura.")
    assert changes(*texts) == [("1800", "Franche Compte", "Jura")]


def test_a_silent_edition_is_passed_over():
    assert changes(PROVINCE, "a small town, with a castle.", DEPARTMENT) == [("1800", "Brittany", "Lower Loire")]


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("a town of Germany, in the circle of Swabia.", "a town of Germany, in the circle of Suabia."),
        ("a town of Denmark, in the duchy of Slefwic.", "a town of Denmark, in the duchy of Sleswick."),
        ("a town of Italy, on the river Bofa.", "a town of Italy, on the river Bosa."),
        ("a town of France.", PROVINCE),
        (PROVINCE, "a town of France, in the province of Upper Brittany."),
        (PROVINCE, "a town of France."),
        ("a town of Chili, in S. America.", "a town of Chili, in South America."),
        ("a town of Italy, on the river Po.", "a town of Italy, on the lake Garda."),
        ("a town of France.", "a city of France."),
        ("JOHN, a painter, was born in 1674, and lived long.", "JOHN, a painter, was born in 1614, and lived long."),
        (
            "JOHN, a painter, the son of Mary Stuart.",
            "JOHN, an eminent divine. He was the son of Robert Bruce, and preached.",
        ),
    ],
)
def test_spelling_misreading_a_further_level_and_silence_are_no_change(earlier, later):
    assert changes(earlier, later) == []


def test_lands_that_the_work_puts_one_in_the_other_are_no_rivals():
    texts = ("a town of France.", "a town of Picardy.")
    separate = [*["a town of France."] * 4, *["a town of Picardy."] * 4]
    assert changes(*texts, others=separate) == [("1800", "France", "Picardy")]
    assert changes(*texts, others=[*separate, "a town of Picardy, in France."]) == []


def test_figures_are_revised():
    town = "a town of France, containing {} inhabitants."
    found = changes(town.format("36,000"), town.format("38,000"), town.format("28,927"))
    assert found == [("1800", 36000, 38000), ("1801", 38000, 28927)]
    assert changes(town.format("28,927"), town.format("23,927")) == []
