import pytest

from ingest.statements.reading import read_statements


def read(text, language, name):
    return {f"{statement.property}={statement.value}" for statement in read_statements(text, language, name)}


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("Reel", "Reel, in Music, a kind of dance.", "field=Music;broader=dance"),
        ("Gules", "In heraldry, gules is the tincture red.", "field=heraldry;broader=tincture"),
        ("Barge", "A barge is a type of vessel used on canals.", "broader=vessel"),
        ("Banshee", "In folklore, a banshee is a spirit that wails.", "field=folklore;broader=spirit"),
        ("Poa", "Poa is a genus of flowering plants in the family Poaceae.", "broader=plants"),
        ("Dusk", "Dusk is a 1994 American film directed by Ann Lake.", "broader=film"),
        ("Masque", "A masque is a festive, musical or dramatic work for a court.", "broader=work"),
        (
            "Elk Run",
            "Elk Run is a city in Ash County, New Jersey, United States.",
            "kind=place;type=city;located_in=Ash County;located_in=New Jersey;located_in=United States",
        ),
        (
            "Ashby",
            "Ashby is a market town and civil parish in the East Riding of Yorkshire, England.",
            "kind=place;type=town;type=parish;located_in=East Riding of Yorkshire;located_in=England",
        ),
        (
            "Vaux",
            "Vaux is a commune in the Aube department of northern France.",
            "kind=place;type=commune;located_in=Aube;located_in=France",
        ),
        (
            "Ole Lund",
            "Ole Lund (Danish: [lon]; 4 May 1546 – 2 June 1601), also called the Dane, was a Danish astronomer and"
            " writer. He was the son of Peder Lund.",
            "kind=person;gender=male;born=1546;died=1601;type=astronomer;type=writer;child_of=Peder Lund",
        ),
        (
            "Ann Lake",
            "Ann Lake (born 1 May 1960) is a former player in Major League Soccer and coach.",
            "kind=person;born=1960;type=player;type=coach",
        ),
    ],
)
def test_an_english_lead_is_read_like_an_article(name, text, expected):
    assert read(text, "en", name) == set(expected.split(";"))


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        (
            "Eva Roth",
            "Eva Roth (* 3. Mai 1901 in Metz, Frankreich; + 9. Juni 1980 in Ulm) war eine deutsche Jazz-Sängerin.",
            "kind=person;gender=female;born=1901;born_in=Metz;died=1980;died_in=Ulm;type=Jazz-Sängerin",
        ),
        ("Aue", "Aue ist die Hauptstadt und größte Stadt Rumäniens.", "kind=place;type=Stadt;capital_of=Rumänien"),
        ("Weiler", "Ein Weiler ist ein Ort in Schwaben mit höchstens 100 Einwohnern.", "broader=Ort"),
    ],
)
def test_a_german_lead_is_read_like_an_article(name, text, expected):
    assert read(text, "de", name) == set(expected.split(";"))
