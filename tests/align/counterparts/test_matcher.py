"""From entries as printed to concepts, without Wikipedia."""

from dataclasses import replace

import msgspec
import pytest

from align.alignment import align
from align.counterparts.matcher import compare
from align.counterparts.passages import Proposal
from benchmarks.pair_data import proposals_of
from ingest.articles import understand
from ingest.records import Entry
from tests.align.works import edition, shared_concepts


def read(language, printed):
    """Each text starts with its headword, before a comma; its key is `EDITION/ID`."""
    editions = {name.partition("/")[0]: [] for name in printed}
    for name, text in printed.items():
        year, _, entry = name.partition("/")
        editions[year].append(Entry(entry, text.partition(",")[0], text))
    works = [edition(year, language) for year in editions]
    return works, [article for work in works for article in understand(editions[work.id], work)]


def joined(language, printed):
    editions, articles = read(language, printed)
    return shared_concepts(align(editions, articles, [], compare(proposals_of(editions, articles))))


NAMESAKES = {
    "1809/sebastian": "Bach, Joh. Sebastian, geb. 1685 zu Eisenach, der größte Meister auf der Orgel, starb 1750.",
    "1809/christian": "Bach, Johann Christian, ein beliebter Tonsetzer in London, geb. 1735, gest. 1782.",
    "1809/brook": "Bach, ein kleines fließendes Wasser, das aus Quellen entspringt und in einen Fluß fällt.",
    "1905/emanuel": "Bach, Karl Philipp Emanuel, Komponist, geb. 1714 in Weimar, gest. 1788, Meister auf der Orgel.",
    "1905/sebastian": "Bach, Johann Sebastian, Komponist, geb. 21. März 1685, gest. 1750 als Thomaskantor in Leipzig.",
    "1905/brook": "Bach, natürlicher Wasserlauf, kleiner als ein Fluß, meist von Quellen gespeist.",
}


def test_namesakes_are_told_apart_in_wholly_different_words():
    assert joined("de", NAMESAKES) == [{"1809/brook", "1905/brook"}, {"1809/sebastian", "1905/sebastian"}]


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("Moser, ein deutscher Maler, geb. 1620, gest. 1680.", "Moser, ein deutscher Maler, geb. 1790, gest. 1851."),
        ("Moser, Friedrich, ein deutscher Maler zu Wien.", "Moser, Ludwig, deutscher Maler aus Dresden."),
        ("Karl V., König von Frankreich, Sohn des vorigen.", "Karl VI., König von Frankreich, Sohn des vorigen."),
        (
            "Halle, Stadt in Sachsen, an der Saale, mit Salzquellen.",
            "Halle, Stadt in Belgien, an der Senne, bei Brüssel.",
        ),
        ("Schelle, in der Musik eine kleine Glocke aus Blech.", "Schelle, Johann, Kantor zu Leipzig, geb. 1648."),
        ("Fuge, in der Baukunst, der Spalt zwischen zwei Steinen.", "Fuge, in der Musik, ein mehrstimmiger Satz."),
    ],
    ids=["dates", "forenames", "numerals", "places", "kinds", "fields"],
)
def test_the_same_headword_is_not_enough(earlier, later):
    assert joined("de", {"1809/a": earlier, "1905/a": later}) == []


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        (
            "Thermometer, an instrument for measuring heat.",
            "Thermometer, a glass tube of mercury that shows degrees of heat.",
        ),
        ("Choir, or Quire, the singers of a cathedral.", "Quire, a band of singers who serve in a cathedral."),
        (
            "Chesnut, a lofty tree that bears a sweet brown nut.",
            "Chestnut, a large tree, whose sweet brown nuts are roasted.",
        ),
        (
            "Pounce, a fine powder of gum sandarach, rubbed upon scraped parchment to keep the ink from sinking.",
            "Gum dust, a fine powder of gum sandarach, rubbed upon scraped parchment to keep ink from sinking.",
        ),
        ("Lynx, in zoology, a fierce spotted beast of the cat kind.", "Lynx, See Mammalia Index."),
    ],
    ids=["reworded", "synonym", "respelled", "reprinted", "relocated"],
)
def test_one_thing_has_one_concept(earlier, later):
    assert joined("en", {"1771/a": earlier, "1810/a": later}) == [{"1771/a", "1810/a"}]


def test_a_synonym_stub_joins_its_target_and_a_pointer_does_not():
    printed = {
        "1834/leu": "Leu, siehe Löwe.",
        "1834/löwe": "Löwe, Leu, das stärkste Raubthier in Afrika, mit langer Mähne.",
        "1834/hero": "Hero, siehe Leander.",
        "1834/leander": "Leander, ein Jüngling aus Abydos, der die Hero liebte und zu ihr über das Meer schwamm.",
        "1834/untreue": "Untreue, siehe Treue.",
        "1834/treue": "Treue, die Beständigkeit in der Erfüllung eines gegebenen Versprechens.",
    }
    assert joined("de", printed) == [{"1834/leu", "1834/löwe"}]


def test_each_of_many_namesakes_finds_its_own():
    rivers = ["Neckar", "Elbe", "Weser", "Donau", "Orla", "Dosse", "Aisch", "Haardt", "Waldnaab", "Leine"]
    printed = {f"1809/{river}": f"Neustadt, ein Städtchen an der {river}, mit einem Schlosse." for river in rivers}
    printed |= {
        f"1905/{river}": f"Neustadt, Stadt an der {river}, mit Amtsgericht und Schloß." for river in rivers[::-1]
    }
    assert joined("de", printed) == [{f"1809/{river}", f"1905/{river}"} for river in sorted(rivers)]


def test_a_misprinted_date_does_not_part_a_reprint():
    life = (
        "Holm, a painter of landscapes, born at Delft in {}, who learned his art in the school of an uncle, travelled "
        "through Italy and Savoy, and is chiefly esteemed for his night pieces, ruins and burning villages."
    )
    assert joined("en", {"1810/a": life.format(1596), "1823/a": life.format(1506)}) == [{"1810/a", "1823/a"}]


def test_reuse_is_the_share_of_the_later_text_that_was_taken_over():
    taken = "Abacus, a frame of wires with sliding beads, on which merchants cast their sums."
    added = "The Chinese work it faster than any clerk among us can write his figures."
    (pair,) = compare(proposals_of(*read("en", {"1771/a": taken, "1810/a": f"{taken} {added}"})))
    assert pair.reuse == 0.5


def test_a_proposal_is_judged_the_same_alone_and_after_a_journey():
    proposals = proposals_of(
        *read("de", NAMESAKES | {"1809/ulm": "Ulm, Stadt an der Donau.", "1905/ulm": "Ulm, an der Donau."})
    )
    travelled = msgspec.msgpack.decode(msgspec.msgpack.encode(proposals), type=list[Proposal])
    assert [pair for proposal in travelled for pair in compare([proposal])] == compare(proposals) != []


def test_a_language_without_data_is_compared_and_an_article_without_text_is_left_alone():
    assert joined(
        "xx", {"1771/a": "Blorp, zana kurem tollin", "1810/a": "Blorp, kurem zana", "1771/b": "Zik", "1810/b": "Zik"}
    ) == [{"1771/a", "1810/a"}]


TOWN = "a walled town of Zealand, seated upon a narrow creek, with a good harbour and a great trade in madder."


def test_twelve_reprints_are_one_concept_and_each_copies_the_one_before():
    printed = {f"{year}/a": f"Veere, {TOWN}" for year in range(1800, 1812)}
    pairs = compare(proposals_of(*read("en", printed)))
    copies = [(int(pair.earlier.edition), int(pair.later.edition), pair.reuse) for pair in pairs]
    assert copies == [(year, year + 1, 1.0) for year in range(1800, 1811)]
    assert joined("en", printed) == [set(printed)]


def test_a_new_namesake_is_sought_further_back_than_the_reprint_beside_it():
    painter = "Veere, Jacob, a painter of sea pieces, born at Leyden in 1620, who died in 1675."
    printed = {f"{year}/town": f"Veere, {TOWN}" for year in (1771, 1810, 1823)}
    printed |= {"1771/painter": painter, "1823/painter": painter}
    pairs = compare(proposals_of(*read("en", printed)))
    sources = {pair.later.entry: pair.earlier.edition for pair in pairs if pair.later.edition == "1823"}
    assert (sources, len(pairs)) == ({"town": "1810", "painter": "1771"}, 3)


def test_a_reprint_is_found_where_the_forename_went_into_the_headword():
    life = "a learned printer of Basil, who corrected the Greek fathers with his own hand, and died very poor."
    printed = {"1810/a": f"Oporin Johannes, {life}", "1823/a": f"Operinus, Johannes, {life}"}
    assert joined("en", printed) == [{"1810/a", "1823/a"}]


def test_an_article_is_no_counterpart_of_the_one_that_it_was_run_into():
    editions, articles = read("en", {"1810/a": "Veer, to change the course.", "1823/a": f"Veere, {TOWN}"})
    host = replace(articles[0].divisions[0], opening=f"to change the course. Veere, {TOWN}")
    assert compare(proposals_of(editions, [replace(articles[0], divisions=(host,)), articles[1]])) == []


@pytest.mark.parametrize(
    ("fragment", "count"),
    [("Veere, of the harbour and creek of Zealand, 14; its trade in madder, 17.", 0), (f"Veere, {TOWN[:70]}", 1)],
    ids=["scrap", "broken off"],
)
def test_a_fragment_is_a_counterpart_only_if_it_begins_as_the_article_does(fragment, count):
    editions, (whole, later) = read("en", {"1810/a": f"Veere, {TOWN}", "1823/a": fragment})
    assert len(compare(proposals_of(editions, [whole, replace(later, form="fragment")]))) == count


def test_a_stub_does_not_join_a_word_of_its_sound_where_the_editions_keep_such_words_apart():
    printed = {"1771/stub": "Belemnites, See Thunderstone.", "1810/a": "Belemnite, a fossil in the shape of a dart."}
    assert joined("en", printed) == [set(printed)]
    third = {f"{year}/third": "Belemnita, a kind of sea worm." for year in (1771, 1810)}
    assert joined("en", printed | third) == [set(third)]


@pytest.mark.parametrize("misprinted", [(1801, 1802, 1803), (1802,), (1803,)])
def test_a_misprinted_date_does_not_part_a_chain_of_reprints(misprinted):
    life = (
        "Holm, a painter of landscapes, born at Delft in {}, who learned his art in the school of an uncle, travelled "
        "through Italy and Savoy, and is chiefly esteemed for his night pieces, ruins and burning villages."
    )
    printed = {f"{year}/a": life.format(1506 if year in misprinted else 1596) for year in range(1800, 1804)}
    assert joined("en", printed) == [set(printed)]
