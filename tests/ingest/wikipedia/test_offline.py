import pytest

from ingest.wikipedia.source import PageQuery

FILLER = "Ein Text, der lang genug ist, um ein Anfang zu sein."


@pytest.fixture
def source_of(write_lines, offline):
    """Make a source from titles with their leads."""
    return lambda leads: offline(write_lines({"title": title, "text": lead} for title, lead in leads.items()))


def titles(found):
    return [page.title for page in found[0]]


@pytest.mark.parametrize(
    ("name", "title"),
    [
        ("MERKUR", "Merkur (Planet)"),
        ("Cultur", "Kultur"),
        ("Aegypten", "Ägypten"),
        ("Brahe", "Tycho Brahe"),
        ("Homeros", "Homer"),
        ("Ὅμηρος", "Homer"),
    ],
)
def test_a_name_finds_its_page_respelled_in_part_or_by_its_stem(source_of, name, title):
    source = source_of(dict.fromkeys(["Merkur (Planet)", "Kultur", "Ägypten", "Tycho Brahe", "Homer"], FILLER))
    assert titles(source.named([PageQuery((name,))], 30)) == [title]


@pytest.mark.parametrize("beside", [{}, {"Zwirbel": "Der Zwirbel ist ein Gerät, mit dem man Garn dreht."}])
def test_of_hundreds_of_namesakes_the_one_that_fits_survives(source_of, beside):
    bearers = {
        f"Hans Zwirbel ({year})": f"Hans Zwirbel (gestorben {year}) war ein Maler." for year in range(1300, 1900)
    }
    found = titles(source_of(bearers | beside).named([PageQuery(("Zwirbel",), description="Maler, gest. 1793")], 30))
    assert found[: len(beside) + 1] == [*beside, "Hans Zwirbel (1793)"]
    assert len(found) <= 30


def test_of_equal_namesakes_the_prominent_survive(write_lines, offline):
    pages = ({"title": f"Au ({links})", "text": FILLER, "prominence": links} for links in range(99))
    assert titles(offline(write_lines(pages)).named([PageQuery(("Au",))], 3)) == ["Au (98)", "Au (97)"]


@pytest.mark.parametrize(
    ("name", "found"), [("Quendelhein", ["Quendelheim"]), ("Vlotere", ["Flotterbach"]), ("Quittenbaum", [])]
)
def test_search_finds_a_misprinted_name_and_a_name_in_a_lead(source_of, name, found):
    source = source_of({"Quendelheim": FILLER, "Flotterbach": "Ein Bach, den die Urkunden Vlotere nennen."})
    assert titles(source.search([PageQuery((name,))], 30)) == found


@pytest.mark.parametrize(("lead", "found"), [("", ["Quendelheim", "Apfelmost"]), (FILLER, [])])
def test_only_among_bare_titles_are_the_names_in_a_gloss_tried(source_of, lead, found):
    source = source_of(dict.fromkeys(["Quendelheim", "Apfelmost", "Flotterbach"], lead))
    assert titles(source.search([PageQuery(("Vindobriga",), description="heute Quendelheim; Most")], 30)) == found


def test_a_recent_page_is_found_by_a_near_name_only_if_it_may_be_on_an_old_town(source_of):
    leads = {
        "Alsterau": "Alsterau ist eine Stadt, die 2011 rund 6000 Einwohner hatte.",
        "Tom Alsterau": "Tom Alsterau (geboren 1980) ist ein Golfspieler.",
    }
    source = source_of(leads)
    assert titles(source.search([PageQuery(("Alsterrauh",))], 10)) == ["Alsterau"]
    assert set(titles(source.named([PageQuery(("Alsterau",))], 10))) == set(leads)
