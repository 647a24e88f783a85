import csv
import itertools
import string

import pytest

from ingest.errors import InputError
from tests.ingest.tei.samples import NAMESPACE, entries, entry, header, marked, read, read_path, tei

WORDS = ("Aal", "Abt", "Acker")
SHAPES = {
    "entry": "<entry><form type='lemma'><term>{0}</term></form><sense><def>über {0}.</def></sense></entry>",
    "entryFree": "<entryFree><orth>{0}</orth>, über {0}.</entryFree>",
    "dictScrap": "<entry><dictScrap><form>{0}</form> , <sense>über {0}</sense> . </dictScrap></entry>",
    "superEntry": "<superEntry><form><orth>{0}</orth></form><entry><sense>über {0}.</sense></entry></superEntry>",
    "entry in a paragraph": "<p><entry><form><orth>{0}</orth></form><def>über {0}.</def></entry></p>",
    "entry in a typed div": "<div type='article'><entry><form><orth>{0}</orth></form>über {0}.</entry></div>",
    "typed div": "<div2 type='Entry'><head>{0}</head><p>über {0}.</p></div2>",
    "subtype": "<div type='textpart' subtype='entry'><head>{0}</head><p>über {0}.</p></div>",
    "div and head": "<div><head>{0}</head><lb/><p>über {0}.</p></div>",
    "heads amid paragraphs": "<head>{0}</head><p>über {0}.</p>",
    "label in item": "<list><item><label>{0}</label>: über {0}.</item></list>",
    "label before item": "<list type='gloss'><label>{0}</label><item>über {0}.</item></list>",
    "label in p": "<p><label>{0}</label> über {0}.</p>",
}
WRAPPERS = {
    "bare": "{}",
    "letter": "<div><head>A.</head>{}</div>",
    "nested": "<div><head>Lexikon</head><div><head>Erster Band</head><div><head>A a</head>{}</div></div></div>",
    "preface": "<div><head>Vorrede.</head><p>Lieber Leser.</p></div><div><head>A</head>{}</div>",
    "index": "<div>{}</div><div><head>Register</head><p>Aal, 1.</p></div>",
}


def headwords(tmp_path, body, **parts):
    return [found.headword for found in read(tmp_path, tei(body, **parts))[1]]


@pytest.mark.parametrize(("shape", "wrapper"), list(itertools.product(SHAPES, WRAPPERS)))
def test_every_encoding_gives_the_same_articles(tmp_path, shape, wrapper):
    body = WRAPPERS[wrapper].format("\n".join(map(SHAPES[shape].format, WORDS)))
    _, found = read(tmp_path, tei(body))
    assert [(each.headword, each.text) for each in found] == [(word, f"über {word}.") for word in WORDS]


@pytest.mark.parametrize(
    "document",
    [
        "<TEI.2>{header}<text><body><div1>{entries}</div1></body></text></TEI.2>",
        "<TEI xmlns='urn:example:other'>{header}<text><body>{entries}</body></text></TEI>",
        "<teiCorpus>{header}<TEI><teiHeader/><text><group><text><body>{entries}</body></text></group></text></TEI></teiCorpus>",
        "<dictionary>{header}<letter>{entries}</letter></dictionary>",
    ],
)
def test_roots_and_namespaces_do_not_matter(tmp_path, document):
    _, found = read(tmp_path, document.format(header=header(), entries=entries(*WORDS)))
    assert tuple(each.headword for each in found) == WORDS


def test_paragraphs_continue_the_one_that_opens_in_bold(tmp_path):
    body = (
        "<p><hi rend='b'>A.</hi></p><pb n='1'/><p><hi rend='b'>Aal,</hi> ein Fisch.</p><pb n='2'/>"
        "<p><hi rend='b'>2)</hi> eine Falte:</p><list><item>im Tuch</item></list>"
        "<p>* <hi rend='b'>Abt</hi>, ein Mönch.</p><p><hi rend='b'>Acker</hi> s. Feld.</p><trailer>Ende.</trailer>"
    )
    reading, (eel, abbot, field) = read(tmp_path, tei(body, back="<p>Gedruckt in Kiel.</p>"))
    assert (eel.headword, eel.page, eel.text) == ("Aal,", "1", "Aal, ein Fisch.\n2) eine Falte:\nim Tuch")
    assert (marked(abbot), abbot.page) == ([("headword", "Abt", "")], "2")
    assert (field.text, reading.dialect) == ("Acker s. Feld.", "p that opens with bold")


def test_a_bold_headword_may_run_over_the_end_of_a_line(tmp_path):
    body = "<p><hi rendition='#fr'>Aber-</hi><lb/>\n<hi rendition='#fr'>glaube,</hi> ein Wahn.</p>"
    _, (found,) = read(tmp_path, tei(body))
    assert (found.text, marked(found)) == ("Aberglaube, ein Wahn.", [("headword", "Aberglaube,", "")])


def test_a_division_without_a_head_is_named_by_its_opening_label(tmp_path):
    _, (found,) = read(tmp_path, tei("<div type='entry'><p><label>ABAE</label> is a town of Phocis.</p></div>"))
    assert (found.headword, marked(found)) == ("ABAE", [("headword", "ABAE", "")])


def test_openings_in_italics_count_only_in_alphabetical_order(tmp_path):
    paragraph = "<p><hi>{}</hi>, a word.</p>".format
    assert tuple(headwords(tmp_path, "".join(map(paragraph, WORDS)))) == WORDS
    with pytest.raises(InputError, match="has no articles"):
        headwords(tmp_path, "".join(map(paragraph, ["Well", "Then", "Alas"])))


def test_subheadings_do_not_make_articles(tmp_path):
    sections = "<div><head>Lage</head><p>im Norden</p></div><div><head>Geschichte</head><p>alt</p></div>"
    bold = "".join(f"<p><hi rend='bold'>{word}</hi> dazu</p>" for word in ("Wetter", "Handel", "Volk", "Bergbau"))
    body = (
        f"<div><head>Aal</head>{bold}</div><div><head>Baden</head>{sections}</div><div><head>C</head><p>Laut</p></div>"
    )
    assert headwords(tmp_path, body) == ["Aal", "Baden", "C"]


def test_a_long_run_under_one_heading_is_not_one_article(tmp_path):
    words = ["".join(letters).title() for letters in itertools.product(string.ascii_lowercase, "aeiou", "lmnrst")]
    articles = "".join(f"<div><head>{word}</head><p>{'Text. ' * 30}</p></div>" for word in words)
    assert headwords(tmp_path, f"<div><head>Wörterbuch</head><p>Zum Geleit.</p>{articles}</div>") == words


def test_preface_is_an_article_among_the_ps(tmp_path):
    words = ["Preface", "Pope", "Preface", "Prince", "Index"]
    assert headwords(tmp_path, "".join(f"<div><head>{word}</head><p>Text.</p></div>" for word in words)) == words[1:4]


def test_lists_of_letters_hold_lists_of_articles(tmp_path):
    items = "".join(f"<item><label>{word}</label> etwas</item>" for word in WORDS)
    assert tuple(headwords(tmp_path, f"<list><item><label>A</label><list>{items}</list></item></list>")) == WORDS


def test_a_supplement_is_read_but_no_other_matter(tmp_path):
    back = f"<div><head>Nachträge</head>{entry('Abt')}</div><div>{entry('Index')}</div>"
    body = f"<div type='abbreviations'>{entry('geb.')}</div>{entry('Aal')}"
    assert headwords(tmp_path, body, front=entry("Muster"), back=back) == ["Aal", "Abt"]


def test_text_outside_articles_is_accounted_for(tmp_path):
    body = f"<head>A</head>{entry('Aal')}\n<p>Verirrt.</p>{entry('Abt')} auch dies"
    reading, _ = read(tmp_path, tei(body, front="<p>Vorwort</p>"))
    (loss,) = [skipped for skipped in reading.skipped if skipped.is_loss]
    assert (loss.passages, loss.characters, loss.sample) == (2, 17, "Verirrt.")
    assert loss.place.endswith("work.xml, line 2")
    assert {skipped.sample for skipped in reading.skipped} == {"Vorwort", "A", "Verirrt."}


def test_ids_are_unique_whatever_the_file_gives(tmp_path):
    given = ["xml:id='7'", "xml:id='7'", "", "id='p4'", "xml:id='Aal-1'"]
    _, found = read(tmp_path, tei("".join(entry("Aal", attributes=attributes) for attributes in given)))
    assert [each.id for each in found] == ["7", "Aal-1", "Aal-2", "p4", "Aal-3"]


@pytest.mark.parametrize(
    ("content", "names"),
    [
        (
            "<form><orth>Acht</orth><orth>Aacht</orth></form><form type='inflected'><orth>Achten</orth></form>",
            "Acht Aacht",
        ),
        ("<form><orth><choice><orig>Thal</orig><reg>Tal</reg></choice></orth></form>", "Thal Tal"),
        ("<form><orth><name>Rom</name> <name>Roma</name></orth></form>", "Rom Roma"),
        ("<form><orth>Haupt-<lb/>stadt<note>so!</note></orth></form>", "Hauptstadt"),
        ("<form><orth>girl</orth></form><etym><cit><form><orth>gör</orth></form></cit></etym>", "girl"),
        ("<sense>Leo, id est aurum.</sense>", "Leo"),
    ],
)
def test_the_headword_comes_before_its_variants(tmp_path, content, names):
    _, (found,) = read(tmp_path, f"<entry {NAMESPACE}>{content}</entry>")
    assert [found.headword, *found.variants] == names.split()


def test_indexes_give_a_divisions_kind_and_author(tmp_path):
    division = (
        "<div1 vol='7'><index type='objecttype' value='{}'/><index type='author' value='Mallet'/>"
        "<head>{}</head><p><sc>Foin</sc>, herbe. (<i>G</i>)</p></div1>"
    ).format
    _, (found,) = read(tmp_path, tei(division("editorial", "Éloge") + division("artm", "Foin")))
    assert (found.text, found.volume, found.signature) == ("Foin, herbe.", "7", "Mallet")
    assert marked(found) == [("headword", "Foin", "")]


def test_real_files_give_what_is_expected_of_them(shared):
    with (shared / "tei/expected.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    for row in rows:
        path = shared / "tei" / row["path"]
        if row["articles"] == "0":
            with pytest.raises(InputError, match="has no articles"):
                read_path(path)
            continue
        reading, found = read_path(path)
        names, edition = [each.headword for each in found if each.headword], reading.edition
        assert (len(found), names[0], names[-1]) == (int(row["articles"]), row["first_headword"], row["last_headword"])
        assert str(edition.year or "") == row["year"] or (edition.year is None and "prose" in row["note"]), path
        # One short article may not show its language.
        assert edition.language == (row["language"] or "und") or (edition.language, len(found)) == ("und", 1), path
        assert not [skipped for skipped in reading.skipped if skipped.is_loss], path
