import pytest

from tests.ingest.tei.samples import entry, header, marked, read, tei


@pytest.fixture
def defined(tmp_path):
    """The entry with this definition."""
    return lambda text, **parts: read(tmp_path, tei(entry("Wort", text), **parts))[1][0]


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("am<lb/>Rhein", "am Rhein"),
        ("am<pb n='2'/>Rhein", "am Rhein"),
        ("Haupt-<lb/>\nstadt", "Hauptstadt"),
        ("Haupt⸗<lb/>stadt", "Hauptstadt"),
        ("Haupt¬\n<lb/>stadt", "Hauptstadt"),
        ("Haupt¬\nstadt", "Hauptstadt"),
        ("Haupt&#xAD;<lb/>stadt und Haupt&#xAD;mann", "Hauptstadt und Hauptmann"),
        ("Haupt\n <lb break='no'/>stadt", "Hauptstadt"),
        ("Haupt-<lb break='no'/>stadt", "Hauptstadt"),
        ("Haupt- <pb break='no'/>stadt", "Hauptstadt"),
        ("Haupt <lb break='no'/>stadt", "Hauptstadt"),
        ("Haupt\n <pb break='no'/>stadt", "Hauptstadt"),
        ("effica <lb break='no'/>cissimus", "efficacissimus"),
        ("through the <pb break='no'/>marshes to the<pb break='no'/> sea", "through the marshes to the sea"),
        ("through the\n <pb break='no'/>marshes", "through the marshes"),
        ("through the <lb break='no'/><hi>marshes</hi>", "through the marshes"),
        ("a <pb break='no'/>long way. <cb break='no'/>It", "a long way. It"),
        ("nella <pb break='no'/>vecchiezza", "nella vecchiezza"),
        ("Haupt<pc>-</pc><lb/>stadt", "Hauptstadt"),
        ("<hi>Haupt-</hi><lb/><hi>stadt</hi>", "Hauptstadt"),
        ("Haupt<g ref='char:EOLhyphen'/><pb/>stadt", "Hauptstadt"),
        ("Haupt-<lb/>\n<fw type='catch'>stadt</fw><lb/><pb n='3'/>\n<fw>Hafen</fw>stadt", "Hauptstadt"),
        ("HAUPT-<lb/>STADT", "HAUPTSTADT"),
        ("a well-<lb/>known market-<lb/>town", "a well-known market-town"),
        ("<hi>market</hi>-<lb/>town, MARKET-<lb/>TOWN", "market-town, MARKET-TOWN"),
        ("l'arrière-<lb/>garde", "l'arrière-garde"),
        ("a market-<lb/>able ship-<lb/>wreck", "a marketable shipwreck"),
        ("Kirchen-<lb/>fenster und Hand-<lb/>lung", "Kirchenfenster und Handlung"),
        ("Neu-<lb/>York", "Neu-York"),
        ("1750-<lb/>1760", "1750-1760"),
        ("Berg-<lb/>und Hüttenwesen", "Berg- und Hüttenwesen"),
        ("Berg- und Hüttenwesen", "Berg- und Hüttenwesen"),
        ("so -<lb/>oder so", "so - oder so"),
        ("nicht ¬ p", "nicht ¬ p"),
    ],
)
def test_words_are_neither_glued_nor_torn_at_breaks(defined, markup, text):
    assert defined(markup).text == text


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("ein Tau (\n  <hi>Ankertau</hi>\n ) hält", "ein Tau (Ankertau) hält"),
        ("siehe \n <hi>\n  <ref>Oedipus</ref>\n </hi>.", "siehe Oedipus."),
        ("des <hi>\n  <ref>Rhein</ref>\n </hi>s", "des Rheins"),
        ("sagt „\n <hi>ja</hi>\n “ dazu", "sagt „ja“ dazu"),
        ("<hi>oui</hi> ; non", "oui ; non"),
        ("<hi>Kaliber</hi> .45", "Kaliber .45"),
        ("<hi>A</hi>nker", "Anker"),
        ("<hi rend='sc'>Wulfric,</hi><hi>Saints</hi>", "Wulfric, Saints"),
        ("<hi rend='sc'>Wulfric</hi><hi>Saint</hi>", "Wulfric Saint"),
        ("<hi rend='sc'>Mac</hi><hi>Donald</hi>, 3,<hi>5</hi>", "MacDonald, 3,5"),
        ("<p>Eins.</p>\n <p> Zwei\n\tund&#xA0;drei. </p>", "Eins.\nZwei und drei."),
        ("Ein<!-- so? -->horn<?page 3?>", "Einhorn"),
        ("<table><row><cell>a</cell><cell>1</cell></row><row><cell>b</cell></row></table>", "a 1\nb"),
    ],
)
def test_the_layout_of_the_file_leaves_no_trace(defined, markup, text):
    assert defined(markup).text == text


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("<choice>\n<reg>Teil</reg>\n<orig>Theil</orig>\n</choice>e", "Theile"),
        ("<choice><abbr>geb.</abbr><expan>geboren</expan></choice>", "geb."),
        ("<choice><sic>Stabt</sic><corr>Stadt</corr></choice>", "Stabt"),
        ("Ve<gap reason='illegible'>\n<desc>one letter</desc></gap>edig", "Ve[…]edig"),
        ("sur lequel<gap type='hyphenpb'/>\n<pb/> ce lobe", "sur lequel ce lobe"),
        ("<g ref='char:V'>Ʋ</g>pon", "Ʋpon"),
        ("Bu<g ref='char:cmbUml'>&#x308;</g>hne", "Bühne"),
    ],
)
def test_the_text_is_what_was_printed(defined, markup, text):
    assert defined(markup).text == text


def test_a_glyph_is_looked_up_in_the_header(defined):
    more = "<encodingDesc><charDecl><glyph xml:id='lb'><mapping>℔</mapping></glyph></charDecl></encodingDesc>"
    assert defined("3 <g ref='#lb'/>", head=header(more=more)).text == "3 ℔"


def test_notes_and_captions_follow_the_text(defined):
    figure = "<figure><graphic url='a.png'/><head>Fig. 1. Dom</head><figDesc>a scan</figDesc></figure>"
    found = defined(f"Stadt<note place='foot'>Seit 1815.</note> am {figure} Rhein<note>Links.</note>.")
    assert found.text == "Stadt am Rhein.\nSeit 1815.\nFig. 1. Dom\nLinks."
    assert [text for kind, text, _ in marked(found) if kind == "note"] == ["Seit 1815.", "Fig. 1. Dom", "Links."]


def test_a_note_that_is_a_field_of_the_entry_stays(tmp_path):
    _, (found,) = read(tmp_path, tei("<entry><form>Achat</form><note>ein Stein</note><etym>gr.</etym></entry>"))
    assert (found.text, found.marks) == ("ein Stein gr.", ())


def test_marks_cover_their_words_exactly(defined):
    found = defined(
        "<term type='headword'>Wort</term>, nach <persName> Kant </persName> in <placeName>Jena</placeName> "
        "<hi rend='spaced'><ref target='b.xml#w7'>Rede</ref></hi>: <q>im Anfang</q>, <ref type='entry'>Satz</ref>, "
        "<ref target='https://example.org'>Netz</ref>, <ref type='external'>Grimm</ref> <ptr target='#w9'/>"
    )
    assert marked(found) == [
        ("headword", "Wort", ""),
        ("person", "Kant", ""),
        ("place", "Jena", ""),
        ("emphasis", "Rede", "spaced"),
        ("reference", "Rede", "w7"),
        ("quotation", "im Anfang", ""),
        ("reference", "Satz", ""),
        ("reference", "", "w9"),
    ]


@pytest.mark.parametrize(
    ("start", "look"),
    [
        ("hi rend='bold italic'", "bold"),
        ("hi rendition='#aq #g'", "spaced"),
        ("hi rendition='#r1'", "bold"),
        ("hi style='font-variant: small-caps'", "smallcaps"),
        ("hi", "italic"),
        ("sc", "smallcaps"),
        ("seg rend='small caps'", "smallcaps"),
    ],
)
def test_looks_are_known_however_they_are_written(defined, start, look):
    more = "<encodingDesc><tagsDecl><rendition xml:id='r1'>font-weight:bold</rendition></tagsDecl></encodingDesc>"
    assert marked(defined(f"a <{start}>b</{start.split()[0]}>", head=header(more=more))) == [("emphasis", "b", look)]


def test_senses_and_nested_entries_are_marked(tmp_path):
    _, (found,) = read(
        tmp_path,
        tei(
            "<entry><form><orth>bank</orth></form><gramGrp><pos>n.</pos></gramGrp>"
            "<sense n='1'><def>a shore</def><cit type='translation'><quote>Ufer</quote></cit></sense>"
            "<sense n='2'><def>a lender</def><cit type='example'><quote>my bank</quote></cit></sense>"
            "<entry><form><orth>bank note</orth></form><sense>money</sense></entry></entry>"
        ),
    )
    assert marked(found) == [
        ("sense", "a shore Ufer", "1"),
        ("sense", "a lender my bank", "2"),
        ("quotation", "my bank", ""),
        ("entry", "bank note money", "bank note"),
    ]


@pytest.mark.parametrize(
    "ending", ["<p><bibl>\n<author>R. S.</author>\n</bibl></p>", "<closer><signed>R. S.</signed></closer>"]
)
def test_the_signature_is_kept_apart(defined, ending):
    found = defined(f"<p>Ein Tanz, sagt <bibl><author>Ovid</author></bibl>.</p>{ending}")
    assert (found.text, found.signature) == ("Ein Tanz, sagt Ovid.", "R. S.")


def test_an_article_is_cited_by_where_it_begins(tmp_path):
    across_pages = entry("Aal", "ein <pb n='8'/> Fisch")
    body = (
        f"<div type='volume' n='2'><pb n='7'/>{across_pages}{entry('Aar')}"
        "<div type='entry'><pb n='9'/><head>Abt</head><pb n='10'/><p>ein Mönch</p></div></div>"
        f"<milestone unit='volume' n='3'/><pb n='1'/>{entry('Bad')}"
    )
    places = [(found.volume, found.page) for found in read(tmp_path, tei(body))[1]]
    assert places == [("2", "7"), ("2", "8"), ("2", "9"), ("3", "1")]


@pytest.mark.parametrize(
    ("heading", "opening", "marks"),
    [
        ("Note (Commerce)", "Petit mémoire.", [("entry", "Note (Commerce)")]),
        ("Notes de musique", "Des caractères.", [("entry", "Notes de musique")]),
        ("Apostille", "APOSTILLE, s. f. une note.", [("entry", "Apostille")]),
        ("(Musique.)", "Un caractère.", [("sense", "")]),
        ("Histoire", "Histoire longue.", []),
        ("Histoire de la note", "Elle est longue.", []),
    ],
)
def test_a_sub_article_is_marked_but_no_section(tmp_path, heading, opening, marks):
    body = f"<div type='entry'><head>NOTE</head><div><head>{heading}</head><p>{opening}</p></div></div>"
    _, (found,) = read(tmp_path, tei(body))
    assert [(mark.kind, mark.value) for mark in found.marks] == marks


@pytest.mark.parametrize(
    "metadata",
    [
        "<ab type='idnos'><idno type='URI'>https://lex.example/M</idno> <note type='abstract'>A painter</note></ab>",
        "<ab><idno>417</idno><note>person</note></ab>",
        "<idno type='GND'>118540238</idno>",
        "<note type='status'>draft</note>",
        "<list type='keywords'><item>art</item></list>",
        "<div type='metadata'><p>Revised in 2019.</p></div>",
    ],
)
def test_metadata_is_no_part_of_the_text(tmp_path, metadata):
    text = "<ab>(1811–1879)</ab><p>Painter. <bibl>Life, <idno>MS 4</idno></bibl></p>"
    _, (found,) = read(tmp_path, tei(f"<div type='entry'><head>Marrow</head>{metadata}{text}</div>"))
    assert found.text == "(1811–1879)\nPainter. Life, MS 4"


def test_the_lemma_is_the_headword_and_not_the_hyperlemma(tmp_path):
    filed = "<form type='hyperlemma'><orth>go</orth></form>"
    body = f"<entry>{filed}<form type='lemma'><orth>Went</orth></form>moved.</entry><entry>{filed}to move.</entry>"
    found = [(each.headword, each.variants, each.text) for each in read(tmp_path, tei(body))[1]]
    assert found == [("Went", (), "moved."), ("go", (), "to move.")]


def test_an_editors_note_does_not_open_the_text(tmp_path):
    _, (found,) = read(tmp_path, tei("<entry><form>Achat</form><note type='editorial'>so!</note>ein Stein</entry>"))
    assert found.text == "ein Stein\nso!"
