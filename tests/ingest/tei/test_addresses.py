import pytest

from tests.ingest.tei.samples import entry, header, marked, read, read_path, tei, write


def article(headword, text, more=""):
    return f"<div type='entry'><head>{headword}</head><p>{text}</p><ab>{more}</ab></div>"


@pytest.mark.parametrize(
    ("target", "value"),
    [
        ("https://lex.example/e/2", "Norbeck-1"),
        ("http://www.lex.example/e/2/", "Norbeck-1"),
        ("https://lex.example/e/2.html", "Norbeck-1"),
        ("https://lex.example/e/2#history", "Norbeck-1"),
        ("https://lex.example/e/Quenby%20Fen", "Quenby Fen"),
        ("https://lex.example/person/2", None),
        ("https://other.example/Norbeck", None),
    ],
)
def test_a_uri_names_the_article_that_has_it(tmp_path, target, value):
    body = article("Ash", f"Past <ref target='{target}'>the town</ref>.", "<idno>https://lex.example/e/1</idno>")
    body += article("Norbeck", "A town.", "<idno type='URI'>https://lex.example/e/2</idno>")
    _, (river, _) = read(tmp_path, tei(body))
    assert marked(river) == ([("reference", "the town", value)] if value else [])


def test_a_uri_may_end_in_an_id(tmp_path):
    text = "<ref target='https://lex.example/?id=Abt'>Abt</ref> <ref target='https://de.wikipedia.org/wiki/Abt'>W</ref>"
    _, (eel, _) = read(tmp_path, tei(entry("Aal", text) + entry("Abt", attributes="xml:id='Abt'")))
    assert marked(eel) == [("reference", "Abt", "Abt")]


@pytest.mark.parametrize("target", ["a2.xml", "../n/a2.html", "https://lex.example/two"])
def test_a_file_or_its_uri_names_the_article_in_it(tmp_path, target):
    head = header(published="<idno type='URL'>https://lex.example/two</idno>")
    write(tmp_path / "a1.xml", tei(article("Ash", f"Past <ref target='{target}'>the town</ref>.")))
    write(tmp_path / "a2.xml", tei(article("Norbeck", "A town."), head=head))
    assert marked(read_path(tmp_path)[1][0]) == [("reference", "the town", "Norbeck-1")]
