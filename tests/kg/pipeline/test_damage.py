"""Run-in articles, scraps and gaps, as reading finds them in one edition and beside others."""

import logging
import random
from dataclasses import replace

import pytest
from wordfreq import top_n_list

import kg
from ingest.articles.coverage import covers
from ingest.records import Edition, Entry, Gap, Mark
from ingest.tei.inputs import find_works
from ingest.tei.reader import read_work
from kg.pipeline import reading
from kg.pipeline.reading import compare_editions, finish_edition

WORDS = sorted(word for word in top_n_list("en", 6000) if word.isascii() and word.isalpha() and len(word) > 4)[::3]
TOWN = "a town of Somerset, with a market on Fridays and a bridge of nine arches."
ISLAND = "an island in the Baltic, which has three harbours and sends much fish to Denmark."


def entries(*pairs):
    return [Entry(f"e{number}", headword, text) for number, (headword, text) in enumerate(pairs)]


def alphabet(words=WORDS):
    return [Entry(word, word.upper(), f"a term of art, which the learned explain as {word[::-1]}.") for word in words]


def read(given, name="work", language="en", **more):
    return finish_edition(given, Edition(name, name, language, **more))


def beside(own, other, **more):
    return compare_editions([read(own, **more), read(other, "other")])[0]


def headwords(edition):
    return [article.headword for article in edition.articles]


def test_a_run_in_article_gets_its_own_id_and_the_host_keeps_its():
    found = read(entries(("BATH", f"{TOWN}\nBattery, in Fortification, a place for guns."), ("BAY", "a gulf.")))
    assert [(each.id, each.host, each.text) for each in found.articles[:2]] == [
        ("e0", None, TOWN),
        ("e0~battery", "e0", "in Fortification, a place for guns."),
    ]
    assert found.articles[1].divisions[0].qualifier == "Fortification"


@pytest.mark.parametrize(
    ("language", "first", "glued", "last"),
    [
        ("en", ("Bath", TOWN), ["Baton, a short staff.", "Battery. See Gun."], "Bay"),
        ("de", ("Bad", "Bad heißt ein Ort."), ["Bahn nennt man den Weg.", "Bai (franz. baie), ein Busen."], "Ball"),
        ("fr", ("Bade", "ville de Suisse."), ["Bagdad, ville d'Asie.", "Bahia, (Géog.) port du Brésil."], "Bâle"),
    ],
)
def test_articles_are_split_within_a_paragraph(language, first, glued, last):
    found = read(entries((first[0], " ".join([first[1], *glued])), (last, "x")), language=language)
    assert headwords(found) == [first[0], *(text.split()[0].strip(",.") for text in glued), last]


@pytest.mark.parametrize(
    "sentence",
    [
        "Baths are built of stone.",
        "Bathurst, however, denies it.",
        "Windsor, a town of Berkshire, is larger.",
        "It was built by Mr. Bathurst, a mason.",
        "BATH, in Chemistry, a vessel of sand.",
        "BATTERY,",
    ],
)
def test_an_ordinary_sentence_or_a_namesake_begins_no_article_even_in_a_damaged_work(sentence):
    damaged = ("ABBEY", "a house of monks.\nAbbot, a head of monks.\nAbdomen, in Anatomy, the belly.")
    found = read(entries(damaged, ("ABYSS", "a gulf."), ("BATH", f"{TOWN} {sentence}"), ("BAY", "a gulf.")))
    assert headwords(found) == ["ABBEY", "Abbot", "Abdomen", "ABYSS", "BATH", "BAY"]


def test_a_sound_work_keeps_its_subentries():
    found = read(entries(("Ahorn", "Ahorn, ein Baum. Ahornsaft nennt man seinen Saft."), ("Ai", "x")), language="de")
    assert headwords(found) == ["Ahorn", "Ai"]


@pytest.mark.parametrize("folder", ["sets/de", "sets/heiligen", "tei/goedel-1902", "tei/trevoux-1771"])
def test_no_article_of_a_real_sound_work_is_split(shared, folder):
    readings = [read_work(work) for file in (shared / folder).glob("*.xml") for work in find_works([file])]
    articles = [article for each in readings for article in finish_edition(each.entries, each.edition).articles]
    assert articles
    assert [article.id for article in articles if article.host] == []


@pytest.mark.parametrize(("next_page", "page"), [("7", "7"), ("8", None)])
def test_marks_and_signature_go_with_their_text_and_the_page_is_given_only_if_known(next_page, page):
    text = f"{TOWN}\nBATTERY, a place for guns; as, man the battery."
    quoted = Mark("quotation", text.index("man the"), len(text))
    host = Entry("a", "BATH", text, (quoted,), volume="2", page="7", signature="J. S.")
    first, second, _ = read([host, Entry("b", "BAY", "a gulf.", volume="2", page=next_page)]).articles
    assert (first.page, first.signature, first.quotations) == ("7", None, ())
    assert (second.volume, second.page, second.signature) == ("2", page, "J. S.")
    assert [second.text[start:end] for start, end in second.quotations] == ["man the battery."]


def test_a_reference_reaches_a_recovered_article():
    found = read(entries(("BATH", f"{TOWN}\nBATTERY, a place for guns."), ("BAY", "See Battery.")))
    assert found.articles[-1].references[0].target == "e0~battery"


def test_another_edition_confirms_a_doubtful_run_in():
    text = "flourished under Charles, and wrote many sermons that nobody reads."
    glued = entries(("BATH", f"{TOWN} Baxter {text}"), ("BAY", "a gulf."))
    assert headwords(read(glued)) == ["BATH", "BAY"]
    assert headwords(beside(glued, entries(("BATH", TOWN), ("BAXTER", text), ("BAY", "a gulf.")))) == [
        "BATH",
        "Baxter",
        "BAY",
    ]


def test_a_misread_headword_stays_as_printed_and_is_filed_under_the_right_word():
    right = entries(("BORNE", TOWN), ("BORNEO", "a great island of Asia, under the line."), ("BORNHOLM", ISLAND))
    wrong, sound = compare_editions([read(entries(("BORNE", TOWN), ("BORNEO", ISLAND))), read(right, "other")])
    article = wrong.articles[1]
    assert (article.headword, article.divisions[0].word, article.divisions[0].names) == (
        "BORNEO",
        "Bornholm",
        ("Bornholm",),
    )
    assert [each.divisions[0].word for each in sound.articles] == ["Borne", "Borneo", "Bornholm"]


def test_a_respelled_headword_is_not_mended():
    found = beside(entries(("BOURDEAUX", TOWN)), entries(("BORDEAUX", TOWN)))
    assert found.articles[0].divisions[0].names == ("Bourdeaux",)


def test_pieces_of_a_treatise_and_tables_are_scraps():
    given = alphabet(WORDS[:200])
    given[0] = Entry("a", "ABBEY", "a house of monks.\nAbbot, a head of monks.\nAbdomen, in Anatomy, the belly.")
    head = given[50].headword
    given[51:51] = [
        Entry("piece", head, "Of Birds. " + "Their beaks are long and crooked. " * 9),
        Entry("table", head, "| Bone | Page | | Tibia | 61 |"),
        Entry("namesake", head, "Leonard, one of the most learned men of his age. " * 6),
    ]
    given[120:120] = [Entry("stray", "THUS WE SEE", "Hence nothing follows."), Entry("misfiled", "WIGHT", ISLAND)]
    found = read(given)
    assert [article.id for article in found.articles if article.form == "fragment"] == ["piece", "table", "stray"]
    assert found.scraps == 3


def test_a_jump_in_the_page_numbers_is_a_gap_unless_a_long_article_fills_it():
    given = [replace(entry, page=str(1 + number // 10)) for number, entry in enumerate(alphabet())]
    given[299] = replace(given[299], text=given[299].text * 40)
    found = read(given[:100] + given[140:300] + given[340:]).edition
    assert found.gaps == (Gap(given[99].headword, given[140].headword, "page 15 follows page 10"),)
    assert [covers(found, WORDS[place]) for place in (99, 100, 139, 140, 320)] == [True, False, False, True, True]


def test_a_missing_volume_is_a_gap():
    given = [replace(entry, volume=str(1 + number // 20)) for number, entry in enumerate(alphabet())]
    assert [gap.reason for gap in read(given[:100] + given[120:]).edition.gaps] == ["volume 7 follows volume 5"]


def test_a_run_of_neighbours_that_a_reprint_lacks_is_a_gap():
    found = beside(alphabet(WORDS[:100] + WORDS[108:]), alphabet()).edition
    assert found.gaps == (Gap(WORDS[99].upper(), WORDS[108].upper(), "other has 8 headwords in a row here"),)
    assert [covers(found, word) for word in WORDS[99:109]] == [True, *[False] * 8, True]


@pytest.mark.parametrize("share", [0.05, 0.3, 0.9])
def test_articles_dropped_at_random_leave_no_gap(share):
    kept = sorted(random.Random(0).sample(WORDS, round((1 - share) * len(WORDS))))
    assert beside(alphabet(kept), alphabet()).edition.gaps == ()


def test_an_edition_of_another_series_shows_no_gap():
    editions = [read(alphabet(WORDS[:100] + WORDS[108:]), series="A"), read(alphabet(), "other", series="B")]
    assert compare_editions(editions)[0].edition.gaps == ()


def test_a_few_scattered_articles_cover_only_themselves_beside_a_large_work():
    sample = alphabet(WORDS[::100])
    assert [covers(beside(sample, alphabet()).edition, word) for word in WORDS[99:102]] == [False, True, False]
    assert covers(beside(sample, alphabet(WORDS[::90])).edition, WORDS[99])


def test_a_declared_coverage_overrules_what_is_inferred():
    found = beside(alphabet(WORDS[::100]), alphabet(), coverage=(("M", "Z"), ("A", "Cellar"))).edition
    assert [covers(found, word) for word in ("Bath", "Cellar", "Cellars", "Dog", "Zebra")] == [1, 1, 0, 0, 1]
    assert [gap[:2] for gap in found.gaps] == [("Cellar", "M")]


def test_a_build_reports_the_damage_and_a_rebuild_compares_nothing_again(tmp_path, caplog, monkeypatch):
    files = [tmp_path / "first.xml", tmp_path / "second.xml"]
    for file in files:
        file.write_text(
            '<TEI xmlns="http://www.tei-c.org/ns/1.0" xml:lang="en"><text><body><entry><form><orth>BATH</orth></form>'
            f"<def>{TOWN} BATTERY, a place for guns.</def></entry>"
            "<entry><form><orth>BAY</orth></form><def>a gulf.</def></entry></body></text></TEI>"
        )
    kg.build(files, tmp_path / "graph")
    for step in ("read_work", "find_repairs", "find_lost_pages"):
        monkeypatch.delattr(reading, step)
    with caplog.at_level(logging.INFO):
        kg.build(files, tmp_path / "graph")
    assert "In first, articles recovered from inside others: 1." in caplog.messages
