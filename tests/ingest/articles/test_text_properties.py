"""What must hold for any text. Examples are drawn from fixed seeds."""

import time
import unicodedata
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ingest.articles import MAX_OPENING, understand
from ingest.articles.references import resolve
from ingest.records import Edition, Entry, Mark
from ingest.statements.facts import read_facts
from ingest.text.spelling import modernise, name_key

PIECES = (
    "1) |2) |3) |1. |2. |I. |II. |(|)|[|]|, |. |; |\n| – |*| |Bank|BANK|B. |Johann|Maler|geb. |† |1749|44 v. Chr.|"
    "See |oder |or |is also a |heißt |auch |genannt|von |in Law, |n. |soviel wie |Theil|ſ|İ|ß|= |"
    "s. |(s. d.)|hat zwei Bedeutungen. "
)
pieces = st.sampled_from(PIECES.split("|"))
texts = st.lists(pieces | st.text(max_size=3), max_size=30).map("".join)
names = st.text("abcdehikorstuyzäöüé", min_size=1, max_size=12)
languages = st.sampled_from(["de", "en", "fr", "und"])
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=300)


@st.composite
def entries(draw):
    text = draw(texts)
    spans = st.lists(st.integers(0, len(text)), min_size=2, max_size=2).map(sorted)
    kinds = st.sampled_from(["sense", "entry", "reference"])
    marks = [
        Mark(kind, *span, value) for kind, span, value in draw(st.lists(st.tuples(kinds, spans, names), max_size=4))
    ]
    return Entry("e", draw(st.just("Bank") | texts), text, tuple(marks))


@seeded
@given(entries(), languages)
def test_divisions_hold_all_the_text_in_order(entry, language):
    (article,) = resolve(understand([entry], Edition("work", "Work", language)))
    assert "".join(map(article.text_of, article.divisions)) == entry.text
    assert all(one.start < other.start for one, other in pairwise(article.divisions))
    assert all(len(division.opening) <= MAX_OPENING for division in article.divisions)


@seeded
@given(st.lists(entries(), max_size=3), languages)
def test_an_article_does_not_depend_on_its_batch(batch, language):
    edition = Edition("work", "Work", language)
    assert understand(batch, edition) == [understand([entry], edition)[0] for entry in reversed(batch)][::-1]


@seeded
@given(names, names, languages)
def test_a_key_ignores_case_composition_hyphens_and_long_s(first, second, language):
    name = f"{first} {second}"
    forms = [
        name.upper(),
        unicodedata.normalize("NFD", name),
        first + second,
        f"{first}-{second}",
        name.replace("s", "ſ"),
    ]
    assert {name_key(form, language) for form in forms} == {name_key(name, language)}


@seeded
@given(st.lists(names, min_size=1, max_size=3).map(" ".join), languages)
def test_case_never_splits_a_word(name, language):
    batch = [Entry("e", headword, "") for headword in (name, name.upper(), name.title())]
    assert len({article.divisions[0].word for article in understand(batch, Edition("work", "Work", language))}) == 1


@seeded
@given(st.lists(pieces | names, max_size=30).map("".join), languages)
def test_modernising_changes_only_letters(text, language):
    assert [c for c in modernise(text, language) if not c.isalpha()] == [c for c in text if not c.isalpha()]


@seeded
@given(texts, languages)
def test_nobody_dies_before_being_born(text, language):
    facts = read_facts(text, language)
    assert facts.born is None or facts.died is None or facts.born <= facts.died


@pytest.mark.parametrize(
    "piece", ["(", "A", "a ", "Aa, ", "1) 2) ", "s. Aa ", "geb. 1700 ", "\nBank, ein ", "A. ", "† ", "ae"]
)
def test_repetitive_text_takes_no_undue_time(piece):
    edition = Edition("work", "Work", "de")
    understand([Entry("e", "Bank", "Theil")], edition)
    started = time.process_time()
    understand(
        [Entry("e", "Bank", piece * 5000), Entry("f", piece * 5000, "Maler, geb. 1700 " + piece * 5000)], edition
    )
    assert time.process_time() - started < 5
