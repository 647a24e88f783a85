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


@pytest.mark.parametrize("shape", ["<div><head>{}</head><p>Text.</p></div>", "<head>{}</head><p>Text.</p>"])
@pytest.mark.parametrize("letter", ["{}", "<div>{}</div>"])
def test_index_and_preface_are_articles_when_they_come_first_under_their_letter(tmp_path, shape, letter):
    letters = [
        ["Haven", "Hill", "Horn", "Hut"],
        ["Index", "Ink", "Iron"],
        ["Oak", "Owl"],
        ["Preface"],
        ["Quay", "Quill"],
    ]
    body = "".join(letter.format("".join(map(shape.format, words))) for words in letters)
    assert headwords(tmp_path, shape.format("Preface") + body) == list(itertools.chain(*letters))


def test_a_last_heading_that_may_be_a_headword_is_left_out_with_a_warning(tmp_path):
    reading, found = read(tmp_path, tei("".join(map(SHAPES["div and head"].format, ["Haven", "Hill", "Index"]))))
    assert len(found) == 2
    assert [(skipped.is_loss, skipped.sample) for skipped in reading.skipped] == [(True, "Index über Index.")]


POETS = "<p><hi>Abner Croft,</hi> a writer.</p><p><hi>Basil Thorne,</hi> a writer.</p>{}" + "".join(
    f"<p><hi>{name},</hi> a writer.</p>" for name in ("Edmund Sayle", "Giles Fenn", "Hugh Marle", "Ivo Tarn", "Kit Lea")
)


@pytest.mark.parametrize(
    ("paragraph", "headword"),
    [
        ("Bede Arkle, <hi>see</hi> Abner Croft.", "Bede Arkle,"),
        ("Bede <hi>vide</hi> Croft.", "Bede"),
        ("Cole, see Croft.", "Cole,"),
        ("Denis Hale, <hi>a maker of masques, praised by</hi> Giles Fenn.", "Denis Hale,"),
        ("Sir <hi>Clement Orme,</hi> a knight.", "Clement Orme,"),
        ("<hi>Clement Rowe</hi> wrote ballads.", "Clement Rowe"),
        ("<hi>William Crewe,</hi> a writer who stands under his surname.", "William Crewe,"),
        ("Sir <hi>Basil,</hi> it is said, died poor.", None),
        ("But <hi>Chaucer,</hi> his master, did not.", None),
        ("Bild, s. Tafel.", None),
        ("For the rest, see Croft.", None),
        ("<hi>Come live with me and be my love.</hi>", None),
        ("<hi>Vita brevis,</hi> he would say.", None),
        ("<hi>Ars longa</hi> was his motto.", None),
    ],
)
def test_the_alphabet_tells_italic_headwords_from_other_italics(tmp_path, paragraph, headword):
    found = headwords(tmp_path, POETS.format(f"<p>{paragraph}</p>"))
    assert found[2:-5] == ([headword] if headword else [])


@pytest.mark.parametrize(
    "number", ["{}. ", "({}) ", "§ {}. ", "<pb/>{}. ", "XI. ", "<num>{}</num>. ", "<hi rend='b'>{}.</hi> "]
)
def test_a_number_may_stand_before_a_bold_headword(tmp_path, number):
    body = "".join(f"<p>{number.format(n)}<hi rend='b'>{word}</hi>, ein Ding.</p>" for n, word in enumerate(WORDS, 99))
    _, found = read(tmp_path, tei(body))
    assert [(each.headword, each.text) for each in found] == [(word, f"{word}, ein Ding.") for word in WORDS]


def test_a_numbered_homograph_is_an_article_and_a_numbered_item_is_not(tmp_path):
    openings = ["|Aal", "|Abel", "1) |Karl", "2) |Abel", "1. |Acht", "2. |Acht", "|Ader", "|Ahle"]
    body = "".join("<p>{}<hi rend='b'>{}</hi> dies.</p>".format(*opening.split("|")) for opening in openings)
    assert headwords(tmp_path, body) == ["Aal", "Abel", "Acht", "Acht", "Ader", "Ahle"]


PERSONS = (
    "<listPerson><head>Persons</head><person xml:id='p1'><persName type='alt'>Edie</persName><persName type='main'>"
    "<surname>Marrow</surname><forename>Edith</forename></persName><birth when='1811-03-02'/><death>1879</death>"
    "<occupation>painter</occupation><idno type='GND'>1204</idno><note>She taught at Norbeck.</note></person>"
    "</listPerson>"
)


@pytest.mark.parametrize(
    "document",
    [
        tei(PERSONS),
        tei(f"<div><head>Persons of the county</head>{PERSONS}</div>"),
        f"<TEI>{header()}<standOff>{PERSONS}</standOff></TEI>",
    ],
)
def test_a_register_of_persons_is_read_as_articles(tmp_path, document):
    _, (found,) = read(tmp_path, document)
    assert (found.id, found.headword, found.variants) == ("p1", "Marrow, Edith", ("Edie",))
    assert found.text == "(1811–1879) She taught at Norbeck.\npainter"


def test_registers_of_places_and_organisations_are_read_as_articles(tmp_path):
    body = (
        "<listPlace><place><placeName>Ash</placeName><location><region>Fens</region><country>England</country>"
        "</location><desc>A county.</desc><place><placeName>Norbeck</placeName><desc>Its town.</desc></place></place>"
        "</listPlace><listOrg><org><orgName>Guild of Millers</orgName><desc>A guild.</desc></org></listOrg>"
    )
    _, (county, guild) = read(tmp_path, tei(body))
    assert (county.text, guild.headword) == ("A county.\nFens, England\nNorbeck Its town.", "Guild of Millers")
    assert ("entry", "Norbeck Its town.", "Norbeck") in marked(county)


def test_a_register_beside_articles_makes_none(tmp_path):
    articles = "".join(map(SHAPES["div and head"].format, WORDS))
    document = tei(articles + PERSONS).replace("<text>", f"<standOff>{PERSONS * 40}</standOff><text>")
    assert tuple(each.headword for each in read(tmp_path, document)[1]) == WORDS


@pytest.mark.parametrize(
    "shape",
    ["<p><hi rend='b'>{}</hi> Tier.</p>{}", "<div><head>{}</head><p>Tier.</p>{}</div>", entry("{}", "<p>Tier.</p>{}")],
)
@pytest.mark.parametrize(
    "imprint",
    [
        "<milestone rendition='#hr' unit='section'/><p rendition='#c'>Norbeck, Hollmann.</p>",
        "<p>End of the second volume.</p><p>J. Hollmann, Norbeck.</p><pb n='9'/>",
        "<p>Druck von Hollmann in Norbeck.</p>",
        "<p>Paris. — Imprimerie Hollmann.</p>",
    ],
)
def test_the_printers_imprint_is_in_no_article(tmp_path, shape, imprint):
    body = shape.format("Aal", "<p>Printed by Caxton.</p>") + shape.format("Abt", "") + shape.format("Dachs", imprint)
    reading, (first, _, last) = read(tmp_path, tei(body))
    assert first.text.endswith("Printed by Caxton.")
    assert last.text.endswith("Tier.")
    assert [skipped.reason for skipped in reading.skipped] == ["front or back matter"]


def test_a_book_in_a_list_of_works_is_no_imprint(tmp_path):
    _, (found,) = read(tmp_path, tei(entry("Caxton", "<p>His Dictes:</p><p>Printed at Westminster, 1477.</p>")))
    assert found.text == "His Dictes:\nPrinted at Westminster, 1477."
