import pytest

import kg
from ingest.tei.inputs import find_works
from kg.terminal.inspection import describe
from tests.ingest.tei.samples import entry, header, tei, write


def test_inspect_shows_the_edition_its_articles_and_what_was_skipped(run_kg, tmp_path):
    body = f"<pb n='3'/>{entry('Aal', 'ein Fisch, der in dem Wasser lebt.')}<p>Verirrt.</p>{entry('Abt')}"
    done = run_kg("inspect", write(tmp_path / "lexikon.xml", tei(body, head=header("<p/>"), root="xml:lang='deu'")))
    lines = [" ".join(line.split()) for line in done.stdout.splitlines()]
    assert (done.returncode, lines[0]) == (0, "lexikon")
    assert {"title A Lexicon", "language de", "headwords from “Aal” to “Abt”"} <= set(lines)
    for start in ("year unknown: set `year` in a kg.toml", "articles 2 (", "skipped body text outside any article"):
        assert any(line.startswith(start) for line in lines), start
    assert "id Aal-1, p. 3" in done.stdout
    assert "ein Fisch, der in dem Wasser lebt." in done.stdout


def test_a_faulty_file_is_one_line_on_standard_error(run_kg, tmp_path):
    done = run_kg("inspect", write(tmp_path / "broken.xml", tei("\n<p>")))
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert "broken.xml, line 2: is not well-formed XML" in done.stderr


WORDS = ["Acorn", "Bag", "Cable", "Dagger", "Eagle", "Falcon", "Garlic", "Hat", "Island", "Kettle", "Ladder", "Mallet"]
TEXT = "a thing that is found in the fields of the north."


def work(shape):
    return "".join(shape.format(word) for word in WORDS)


def warnings(path):
    lines = (line.strip() for found in find_works([path]) for line in describe(found, 0))
    return [line for line in lines if line.startswith("warning")]


@pytest.mark.parametrize(
    ("body", "warning"),
    [
        (entry("Net, " + TEXT * 3), "very long headwords, which may be text: “Net, a thing"),
        (
            entry("Net", TEXT + "".join(entry(f"{word},", TEXT) for word in ("Oar", "Pail", "Rake"))),
            "Net (with Oar",
        ),
        (entry("Net", TEXT * 200), "“Net” holds most of the work's text"),
        (work(entry("{}s", f"{TEXT} <ref target='#gone'>Zymurgy</ref>")), "nearly all references lead nowhere"),
        (work(entry("Etymology", TEXT)), "12 articles have the headword “Etymology”"),
        (work(entry("417", TEXT)) * 4, "most headwords have no letters"),
        (work(entry("{}s", "")) * 4, "most articles have no text"),
        (work(entry("{}s", f"https://lex.example/1 {TEXT}")) * 4, "most texts open with an address"),
        (work(f"<p>{TEXT}</p>"), "50% of the body's text is in no article"),
        ("<pb n='3'/>" + work(entry("{}", TEXT)) * 20, "240 articles are cited by page 3"),
    ],
    ids=lambda value: value[:20],
)
def test_inspect_points_at_what_looks_wrong(tmp_path, body, warning):
    found = warnings(write(tmp_path / "work.xml", tei(work(entry("{}", TEXT)) + body, root="xml:lang='en'")))
    assert any(warning in line for line in found), found


def test_inspect_names_the_articles_that_were_recovered(tmp_path):
    body = entry("Net", "".join(f"<p>{word}, {TEXT}</p>" for word in ("Net", "Oar", "Pail", "Rake")))
    (found,) = find_works([write(tmp_path / "work.xml", tei(work(entry("{}", TEXT)) + body, root="xml:lang='en'"))])
    assert "  recovered  3 that other articles had swallowed, first “Oar” from Net-1" in describe(found, 0)


def test_subdivisions_and_paragraphs_in_no_order_raise_no_warning(tmp_path):
    openings = ("Net", "Net fishing", "Net making", "Net mending", "However", "Thus", "Besides", "Secondly", "Again")
    body = work(entry("{}", TEXT)) + entry("Net", "".join(f"<p>{opening}, {TEXT}</p>" for opening in openings))
    assert warnings(write(tmp_path / "work.xml", tei(body, root="xml:lang='en'"))) == []


@pytest.mark.parametrize("path", ["edda-1757", "goedel-1902", "manwayring-1644", "perseus", "trevoux-1771"])
def test_well_read_real_works_raise_no_warning(shared, path):
    assert warnings(shared / "tei" / path) == []


def test_homographs_without_a_page_are_cited_by_their_first_words(run_kg, tmp_path):
    body = (
        entry("BROWN", "Robert, a schismatic divine, who founded a sect in the county of Norfolk.")
        + entry("Brown,", "a dusky colour.")
        + entry("Bruges", "a city.")
        + "<pb n='9'/>"
        + entry("Brown", "Thomas, a wit.")
    )
    graph = tmp_path / "graph"
    run_kg("build", write(tmp_path / "work.xml", tei(body, root="xml:lang='en'")), "-o", graph, "--method", "lesk")
    shown = " ".join((run_kg("explain", graph, "Brown").stdout + run_kg("explain", graph, "Bruges").stdout).split())
    opening = "Robert, a schismatic divine, who founded a sect …"
    assert f"(1850), s.v. “BROWN”, beginning “{opening}” (article BROWN-1)." in shown
    assert "(1850), s.v. “Brown”, beginning “a dusky colour.” (article Brown-1)." in shown
    assert "(1850), p. 9, s.v. “Brown”." in shown
    assert "(1850), s.v. “Bruges”." in shown
    rows = kg.open(graph).query("citation", article="Brown")
    assert {row["entry"]: row["beginning"] for row in rows} == {
        "BROWN-1": "Robert, a schismatic divine, who founded a sect in …",
        "Brown-1": "a dusky colour.",
        "Brown-2": None,
    }
