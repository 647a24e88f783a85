import pytest

from tests.ingest.tei.samples import entries, entry, header, read, tei

DIGITAL = "<date when='2019-03-01'>March 2019</date>"
EEL = entries("Aal")
GERMAN = "ein Tier, das in dem Wasser lebt und von der Sonne nicht viel hält."
GERMAN_WORDS = "".join(entry(word, GERMAN) for word in ("Fisch", "Krebs", "Muschel", "Schnecke"))


def edition(tmp_path, body=EEL, **parts):
    return read(tmp_path, tei(body, **parts))[0].edition


@pytest.mark.parametrize(
    ("source", "published", "years"),
    [
        ("<bibl><date from='1751' to='1772'/></bibl>", DIGITAL, (1751, 1772)),
        ("<bibl><date>1834–38.</date></bibl>", DIGITAL, (1834, 1838)),
        ("<bibl><date>1902-05</date></bibl>", DIGITAL, (1902, None)),
        ("<bibl><date>M. DCC. LXXI.</date></bibl>", DIGITAL, (1771, None)),
        ("<bibl><date>2001</date></bibl>", DIGITAL, (2001, None)),
        ("<listBibl><bibl><date>1809</date></bibl><bibl><date>1811</date></bibl></listBibl>", "", (1809, 1811)),
        ("<bibl><author>Kant <date>1724</date></author><date>1781</date></bibl>", DIGITAL, (1781, None)),
        ("<bibl><date>2004</date></bibl><bibl><date>1905</date></bibl>", DIGITAL, (1905, None)),
        ("<bibl><date>1771</date>, scanned <date>2007</date></bibl>", DIGITAL, (1771, None)),
        ("<bibl>Meyers Lexikon. Leipzig 1905.</bibl>", DIGITAL, (1905, None)),
        ("<bibl>Lexikon</bibl>", "<date>1834-1838</date>", (1834, 1838)),
        ("<p>Born digital.</p>", DIGITAL, (2019, None)),
        ("<p>Electronic edition.</p>", DIGITAL, (None, None)),
        ("<p>Typed from a copy bought in 1923.</p>", DIGITAL, (None, None)),
        ("<bibl type='electronic'><date>2004</date></bibl>", DIGITAL, (None, None)),
        ("<bibl>A website, <date when='2020-05-01'/></bibl>", DIGITAL, (None, None)),
    ],
)
def test_the_year_is_the_printed_works_or_unknown(tmp_path, source, published, years):
    found = edition(tmp_path, head=header(source, published=published))
    assert (found.year, found.last_year) == years


def test_the_title_page_may_give_the_year(tmp_path):
    front = "<titlePage><docImprint>Kiel <docDate>MDCXII</docDate></docImprint></titlePage>"
    assert edition(tmp_path, head=header("<p/>", published=DIGITAL), front=front).year == 1612


def test_the_years_of_a_life_in_the_title_are_not_the_works(tmp_path):
    assert edition(tmp_path, head=header("<p/>", title="Lexicon of Ruland (1569-1611)")).year is None


def test_a_numbered_edition_belongs_to_a_series(tmp_path):
    source = "<bibl><title>Cyclopaedia</title><edition>2</edition></bibl>"
    found = edition(tmp_path, head=header(source, title="Cyclopaedia,\n second edition"))
    assert (found.id, found.title, found.series) == ("work", "Cyclopaedia, second edition", "Cyclopaedia")


@pytest.mark.parametrize(
    ("tag", "language"), [("deu", "de"), ("ger", "de"), ("FR", "fr"), ("en-GB", "en"), ("?", "und")]
)
def test_language_tags_are_normalised(tmp_path, tag, language):
    more = f"<profileDesc><langUsage><language ident='{tag}'/></langUsage></profileDesc>"
    assert edition(tmp_path, head=header(more=more)).language == language


def test_an_undeclared_language_is_told_from_the_text(tmp_path):
    assert edition(tmp_path, GERMAN_WORDS).language == "de"


def test_a_declaration_that_text_and_headwords_belie_is_overruled(tmp_path, caplog):
    assert edition(tmp_path, GERMAN_WORDS, root="xml:lang='en'").language == "de"
    assert "declares the language en" in caplog.text


def test_a_bilingual_dictionary_keeps_the_language_of_its_headwords(tmp_path):
    body = "".join(entry(word, GERMAN) for word in ("crayfish", "mussel", "oyster", "snail"))
    assert edition(tmp_path, body, root="xml:lang='en'").language == "en"


def test_an_entry_has_a_language_only_where_it_differs(tmp_path):
    body = "".join(entry("Wort", attributes=f"xml:lang='{tag}'") for tag in ("de", "deu", "de", "lat"))
    reading, found = read(tmp_path, tei(body, root="xml:lang='en'"))
    assert (reading.edition.language, [each.language for each in found]) == ("de", [None, None, None, "la"])


@pytest.mark.parametrize("root", ["", "xml:lang='de'"])
@pytest.mark.parametrize(
    ("headwords", "language"),
    [
        ("Lantern Leather Litter Market Meadow Moth Weather", "en"),
        ("Abeille Chemin Feuille Maison Oiseau Pluie", "fr"),
        ("Laterne Leder Markt Meeting Motte Sport Wetter", "de"),
        ("Abbott Baxter Chaucer Dryden Fletcher Hobbes", "de"),
    ],
)
def test_the_language_is_the_headwords_and_not_the_explanations(tmp_path, root, headwords, language):
    assert edition(tmp_path, "".join(entry(word, GERMAN) for word in headwords.split()), root=root).language == language
