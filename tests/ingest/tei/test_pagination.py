import pytest

from tests.ingest.tei.samples import entries, entry, header, read, read_path, tei, write


def places(found):
    return [(each.volume, each.page) for each in found]


def division(headword, after_head=""):
    return f"<div type='entry'><head>{headword}</head>{after_head}<p>Text.</p></div>"


@pytest.mark.parametrize(
    ("number", "place"),
    [
        ("9:340", ("9", "340")),
        ("IX, 340", ("IX", "340")),
        ("vol. 9, p. 340", ("9", "340")),
        ("v.9.p.340", ("9", "340")),
        ("S. 340", ("1", "340")),
        ("340v", ("1", "340v")),
        ("scan:512:340", ("1", None)),
        ("", ("1", None)),
    ],
)
def test_a_page_number_may_name_its_volume(tmp_path, number, place):
    _, found = read(tmp_path, tei(f"<pb n='1:12'/>{entry('Aal')}<pb n='{number}'/>{entry('Mond')}"))
    assert places(found) == [("1", "12"), place]


@pytest.mark.parametrize(
    "article",
    [
        division("Mond", "<pb n='340'/>"),
        division("<pb n='340'/>Mond"),
        division("Mond", "<ab type='idnos'><milestone unit='pages' n='340-342'/></ab>"),
        "<div type='entry'><head>Mond</head><p><pb n='340'/>Text <pb n='341'/> mehr.</p></div>",
    ],
)
def test_a_page_break_before_the_first_word_of_the_text_counts(tmp_path, article):
    assert places(read(tmp_path, tei(f"<pb n='12'/>{division('Aal')}{article}"))[1]) == [(None, "12"), (None, "340")]


def test_a_page_does_not_last_into_the_next_volume(tmp_path):
    volume = "<div type='volume' n='{}'>{}</div>".format
    body = volume(1, f"<pb n='80'/>{entry('Aal')}") + volume(2, entry("Bad")) + "<pb n='1'/>" + volume(3, entry("Cid"))
    assert places(read(tmp_path, tei(body))[1]) == [("1", "80"), ("2", None), ("3", "1")]


def test_a_page_does_not_last_into_the_next_volumes_file(tmp_path):
    write(tmp_path / "band1.xml", tei(f"<pb n='80'/>{entry('Aal')}"))
    write(tmp_path / "band2.xml", tei(entry("Bad")))
    assert places(read_path(tmp_path)[1]) == [("1", "80"), ("2", None)]


def test_only_one_editions_pages_are_followed(tmp_path):
    body = f"<pb ed='first' n='7'/><pb ed='reprint' n='31'/>{entry('Aal')}"
    assert places(read(tmp_path, tei(body))[1]) == [(None, "7")]


def test_printed_numbers_overrule_the_count_of_scans_but_a_misprint_does_not(tmp_path):
    printed = ["", "<fw type='pageNum'>2</fw>", "<fw type='pageNum'>3</fw>", "", "<fw type='pageNum'>55</fw>"]
    body = "".join(f"<pb n='{scan}'/>{number}{entry('Aal')}" for scan, number in enumerate(printed, 14))
    assert [each.page for each in read(tmp_path, tei(body))[1]] == ["1", "2", "3", "4", "5"]


@pytest.mark.parametrize(
    ("titles", "source"),
    [
        ("<title level='m'>Lexicon</title><title level='m' type='sub'>3rd edition, volume 2, page {}</title>", "<p/>"),
        ("", "<bibl><title>Lexicon</title>, Leipzig 1850, Bd. 2, S. {}-12.</bibl>"),
        (
            "",
            "<biblStruct><monogr><title level='m'>Lexicon</title><biblScope unit='volume'>Band 2</biblScope>"
            "<biblScope unit='page' from='{}' to='12'/></monogr><series><biblScope unit='volume'>88</biblScope>"
            "</series></biblStruct>",
        ),
    ],
)
@pytest.mark.parametrize("level", ["a", ""])
def test_one_article_files_are_cited_by_their_headers(tmp_path, titles, source, level):
    for page, word in enumerate(["Ash", "Ash", "Fen", "Norbeck"], 7):
        statement = f"<titleStmt><title level='{level}'>{word}</title>{titles}</titleStmt>"
        head = f"<teiHeader><fileDesc>{statement}<sourceDesc>{source}</sourceDesc></fileDesc></teiHeader>"
        write(tmp_path / f"{page}.xml", tei(entry(word), head=head.format(page)))
    reading, found = read_path(tmp_path)
    assert (reading.edition.title, places(found)) == ("Lexicon", [("2", "7"), ("2", "8"), ("2", "9"), ("2", "10")])


@pytest.mark.parametrize(
    ("source", "first"),
    [
        ("<bibl>Lexicon, vol. 1-3, pp. 1-900</bibl>", (None, None)),
        ("<bibl>Lexikon, Band 1 und 2. 512 S. 1850</bibl>", (None, None)),
        ("<p>Corrected from vol. 9, p. 29.</p>", (None, None)),
        ("<bibl>Lexicon, p. 40</bibl>", (None, "40")),
    ],
)
def test_a_header_gives_no_place_that_may_be_wrong(tmp_path, source, first):
    assert places(read(tmp_path, tei(entries("Aal", "Abt"), head=header(source)))[1]) == [first, (None, None)]
