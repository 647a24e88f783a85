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
