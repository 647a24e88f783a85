"""Seeded tests of what must hold for any file."""

import random
import re
import tracemalloc
import unicodedata
from collections import Counter

import pytest
from lxml import etree

from ingest.errors import InputError
from ingest.tei import sources
from ingest.tei.document import Document
from ingest.tei.inputs import find_works
from ingest.tei.reader import read_work
from tests.ingest.tei.samples import entry, read, tei, write

SEEDS = range(300)
WORDS = ["Stadt", "am", "Rhein", "über", "Café", "1815", "Waſſer", "λόγος"]
PIECES = [*WORDS, *" \n\t,.;()„“-¬\xad\xa0\u0308", "\n   ", "&amp;", "&mdash;"]
WRAPPERS = [
    *("hi rend='bold'", "hi", "ref target='#a'", "term type='headword'", "persName", "q", "quote", "p", "sense"),
    *("sense n='2'", "def", "note", "note place='inline'", "figure", "entry", "form", "orth", "cit", "list", "item"),
    *("label", "head", "div", "div type='entry'", "bibl", "seg", "superEntry", "entryFree", "dictScrap"),
]
LOSSY = ["choice", "sic", "corr", "author", "signed", "fw", "g", "index type='head'", "teiHeader", "front", "back"]
EMPTY = ["<lb/>", "<lb break='no'/>", "<pb n='3'/>", "<gap/>", "<g ref='char:EOLhyphen'/>", "<ptr target='#b'/>"]


def markup(chance, pieces=PIECES, wrappers=WRAPPERS + LOSSY, depth=4):
    parts = []
    for _ in range(chance.randint(0, 5)):
        if depth and chance.random() < 0.45:
            start = chance.choice(wrappers)
            parts.append(f"<{start}>{markup(chance, pieces, wrappers, depth - 1)}</{start.split()[0]}>")
        else:
            parts.append(chance.choice(EMPTY if chance.random() < 0.2 else pieces))
    return "".join(parts)


def outcome(folder, content):
    try:
        return read(folder, content)[1]
    except InputError:
        return []


def test_any_markup_gives_clean_text_and_marks_within_it(tmp_path):
    for seed in SEEDS:
        chance = random.Random(seed)
        body = markup(chance, depth=5) + (entry(markup(chance), markup(chance)) if seed % 2 else "")
        found = outcome(tmp_path, tei(body))
        assert len({each.id for each in found}) == len(found), seed
        for each in found:
            for text in (each.text, each.headword):
                assert not re.search(r"\A\s|\s\Z|\s\s|[^\S \n]|\xad", text), seed
                assert unicodedata.is_normalized("NFC", text), seed
            assert "\n" not in each.headword, seed
            assert list(each.marks) == sorted(each.marks, key=lambda mark: (mark.start, -mark.end)), seed
            for mark in each.marks:
                assert 0 <= mark.start <= mark.end <= len(each.text), seed
                assert each.text[mark.start : mark.end] == each.text[mark.start : mark.end].strip(), seed


def test_no_letter_of_a_definition_is_lost_or_doubled(tmp_path):
    for seed in SEEDS:
        definition = markup(random.Random(seed), [*WORDS, " ", "\n", "-", "¬"], WRAPPERS)
        (found,) = outcome(tmp_path, tei(entry("Wort", definition)))
        letters = Counter(filter(str.isalnum, re.sub("<[^>]*>", "", definition)))
        assert Counter(filter(str.isalnum, found.text)) == letters, seed


def test_breaking_lines_and_words_anywhere_changes_nothing(tmp_path):
    between = [" ", "\n  ", "<lb/>", " <pb n='2'/><fw>Kopf</fw>\n", "<lb/>\n"]
    within = ["-<lb/>", "¬<lb/>\n", "\n<lb break='no'/>", "<g ref='char:EOLhyphen'/>", "-<lb/><pb/><fw>12</fw>", ""]
    for seed in SEEDS:
        chance = random.Random(seed)
        words = chance.choices(["Stadt", "über", "Waſſer", "λόγος"], k=8)
        broken = (f"<hi>{word[:2]}</hi>{chance.choice(within)}{word[2:]}{chance.choice(between)}" for word in words)
        assert outcome(tmp_path, tei(entry("Wort", "".join(broken))))[0].text == " ".join(words), seed


def test_the_result_does_not_depend_on_where_the_chunks_end(tmp_path, monkeypatch):
    for seed in range(100):
        chance = random.Random(seed)
        shape = chance.choice(["<div><head>{}</head>{}</div>", "<p><hi rend='b'>{}</hi>{}</p>", entry("{}", "{}")])
        content = tei("".join(shape.format(chance.choice(WORDS), markup(chance, depth=2)) for _ in range(90)))
        expected = outcome(tmp_path, content)
        with monkeypatch.context() as patch:
            patch.setattr(sources, "CHUNK", chance.randint(50, 300))
            assert outcome(tmp_path, content) == expected, seed


def test_damaged_bytes_give_entries_or_a_message(tmp_path):
    doctype = "<?xml version='1.0' encoding='UTF-8'?><!DOCTYPE TEI SYSTEM 'a.dtd' [<!ENTITY e 'x'>]>"
    whole = (doctype + tei(entry("Öl", "&e; <hi>&mdash;</hi>") + "<xi:include href='b.xml'/>")).encode()
    write(tmp_path / "b.xml", entry("Bad"))
    counts = Counter()
    for seed in range(1000):
        chance = random.Random(seed)
        at = chance.randrange(len(whole))
        damaged = whole[:at] + chance.randbytes(chance.randint(0, 2)) + whole[at + chance.randint(0, 3) :]
        counts[len(outcome(tmp_path, damaged))] += 1
    assert counts[0] > 100
    assert counts[2] > 50


@pytest.mark.parametrize("shape", [entry("{}", "{}"), "<div><head>{}</head><p>{}</p></div>"])
def test_the_tree_never_holds_more_than_a_few_articles(tmp_path, monkeypatch, shape):
    sizes, read_chunk = [], Document.read_chunk

    def counting(document):
        read_chunk(document)
        sizes.append(len(etree.tostring(document.root)) if len(sizes) % 20 == 0 else 0)

    monkeypatch.setattr(Document, "read_chunk", counting)
    articles = "".join(shape.format(f"Wort{number}", "Text. " * 200) for number in range(6000))
    file = write(tmp_path / "large.xml", tei(f"<div><head>Lexikon</head><div><head>W</head>{articles}</div></div>"))
    tracemalloc.start()
    count = sum(1 for _ in read_work(*find_works([file])).entries)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 6000
    assert max(*sizes, peak) < file.stat().st_size / 2
