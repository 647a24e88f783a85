"""Every claim that an edition lacks a thing is tested against that edition's text."""

from dataclasses import replace

import pytest

from align.alignment import align
from align.history.novelty import novelty_of
from ingest.records import Reference
from ingest.tables.corrections import Correction, DivisionRef
from tests.align.works import article, counterpart, edition, editions_of, key

ISLAND = "an island of the Baltic sea, whose stony soil feeds sheep, and whose fishers salt herrings for Lubeck."
MISREAD = "an ifland of the Baltic fea, whofe ftony foil feeds fheep, and whofe fifhers falt herrings for Lubeck."
FLOWERS = "a discourse on flowers, or a garland of choice passages from several authors."
EPIGRAMS = "It is also the title of a volume of epigrams, gathered by Meleager from the Greek poets."


def aligned(articles, pairs=(), **options):
    return align(editions_of(articles), articles, [], [counterpart(*pair) for pair in pairs], **options)


def traces(alignment, label):
    absences = (each for each in alignment.absences if each.concept.label == label)
    return [(each.edition, each.wording, each.homonym, each.mention) for each in absences]


def timelines(alignment, word):
    return [dict(sense.statuses) for sense in alignment.senses if sense.word == word]


@pytest.mark.parametrize("text", [ISLAND, MISREAD, f"{FLOWERS * 40} {ISLAND}", f"{FLOWERS} {ISLAND[:70]}"])
def test_wording_under_any_headword_refutes_an_absence_and_is_kept_as_evidence(text):
    alignment = aligned([article("1810/zante", text), article("1823/bornholm", ISLAND)])
    assert traces(alignment, "Bornholm") == [("1810", "zante", None, None)]
    assert timelines(alignment, "Bornholm") == [{"1823": "old"}]


def test_a_stock_phrase_refutes_nothing():
    phrase = "in botany, the trivial name of a species of"
    plants = [article(f"1810/{name}", f"{phrase} {name[::-1]}.") for name in ("abies", "bellis", "carex", "dipsacus")]
    alignment = aligned([*plants, article("1823/urtica", f"{phrase} nettle.")])
    assert traces(alignment, "Carex") == [("1823", None, None, None)]


def test_a_sense_left_inside_the_article_is_the_same_sense():
    divided = [article("1771/anthology", FLOWERS), article("1771/anthology.2", EPIGRAMS)]
    whole = article("1810/anthology", f"{FLOWERS} {EPIGRAMS}")
    alignment = aligned([*divided, whole], [("1771/anthology", "1810/anthology")])
    assert timelines(alignment, "Anthology") == [{"1771": "old", "1810": "old"}] * 2


def test_a_sense_is_novel_where_its_words_first_stand():
    whole = article("1810/anthology", f"{FLOWERS} {EPIGRAMS}")
    divided = [article("1823/anthology", FLOWERS), article("1823/anthology.2", EPIGRAMS)]
    pairs = [("1771/anthology", "1810/anthology"), ("1810/anthology", "1823/anthology")]
    alignment = aligned([article("1771/anthology", FLOWERS), whole, *divided], pairs)
    assert timelines(alignment, "Anthology")[1] == {"1810": "novel", "1823": "old"}


def test_a_misread_headword_over_a_stub_is_a_trace():
    stubs = [article(name, "See Custos.", see=("Custos",)) for name in ("1810/brevivum", "1823/brevium")]
    alignment = aligned(stubs)
    assert traces(alignment, "Brevivum") == [("1823", None, "brevium", None)]
    assert timelines(alignment, "Brevium") == [{"1823": "old"}]


def test_an_unmatched_article_under_a_synonym_is_a_trace():
    earlier = article("1771/buntzlau", "a town of Silesia, with mines.", synonyms=("Zobel",))
    alignment = aligned([earlier, article("1810/zobel", "once rich in mines, lies in Silesia.")])
    assert traces(alignment, "Buntzlau") == [("1810", None, "zobel", None)]


def test_a_rewritten_article_that_was_not_matched_is_no_gain_and_no_loss():
    earlier = article("1771/amnesty", "an act by which enemies pardon and bury offences in oblivion.")
    later = article("1810/amnesty", "the oblivion and pardon that a prince grants to rebels.")
    assert timelines(aligned([earlier, later]), "Amnesty") == [{"1771": "old"}, {"1810": "old"}]


def test_a_name_is_a_trace_unless_both_editions_have_it_in_passing():
    river, town = "a river that passes Bristol.", article("1810/bristol", "a port that trades in sugar.")
    assert traces(aligned([town, article("1823/avon", river)]), "Bristol") == [("1823", None, None, "avon")]
    both = [article("1810/avon", river), town, article("1823/avon", river)]
    assert traces(aligned(both, [("1810/avon", "1823/avon")]), "Bristol") == [("1823", None, None, None)]


def test_a_reference_that_leads_nowhere_shows_that_the_work_had_the_article():
    pointing = [
        replace(article(f"{year}/bone", "See Anatomy."), references=(Reference("Anatomy"),)) for year in (1810, 1823)
    ]
    alignment = aligned([*pointing, article("1823/anatomy", FLOWERS)], [("1810/bone", "1823/bone")])
    assert traces(alignment, "Anatomy") == [("1810", None, None, "bone")]
    assert timelines(alignment, "Anatomy") == [{"1823": "old"}]


def test_two_unmatched_senses_of_one_field_are_no_gain_and_no_loss():
    earlier = article("1771/analysis", "the art of finding truth.", qualifier="mathematicians")
    later = article("1810/analysis", "a method of resolving problems.", qualifier="Mathematics")
    assert timelines(aligned([earlier, later]), "Analysis") == [{"1771": "old"}, {"1810": "old"}]


def test_a_word_that_was_a_synonym_is_no_new_headword():
    earlier = article("1809/brimstone", "a yellow mineral.", synonyms=("Sulphur",))
    assert timelines(aligned([earlier, article("1854/sulphur", "an element.")]), "Sulphur") == [{"1854": "old"}]


def test_scraps_found_no_senses_and_are_sought_nowhere():
    scrap = replace(article("1823/anatomy.2", "Fig. 13. A, the anterior extremity."), form="fragment")
    articles = [article("1810/anatomy", "the art of dissecting."), article("1823/anatomy", "dissection."), scrap]
    alignment = aligned(articles, [("1810/anatomy", "1823/anatomy")])
    assert timelines(alignment, "Anatomy") == [{"1810": "old", "1823": "old"}]
    assert alignment.absences == ()


def test_a_word_that_has_only_a_scrap_is_kept_without_a_status():
    scrap = replace(article("1823/burford", "a market town, about fif-"), form="fragment")
    assert timelines(aligned([article("1810/cell", FLOWERS), scrap]), "Burford") == [{}]


def test_a_stub_in_a_stretch_that_the_files_lack_hides_no_absence():
    editions = [edition("1834", coverage=(("a", "b"),)), edition("1907")]
    articles = [article("1907/altruism", FLOWERS), article("1907/tuism", "See Altruism.", see=("Altruism",))]
    alignment = align(editions, articles, [], [counterpart("1907/altruism", "1907/tuism")])
    assert traces(alignment, "Altruism") == [("1834", None, None, None)]


def test_a_gap_is_no_absence():
    editions = [edition("1810"), edition("1823", coverage=(("a", "b"), ("d", "zz")))]
    articles = [article("1810/cell", FLOWERS), article("1810/dove", ISLAND), article("1823/elm", EPIGRAMS)]
    absences = align(editions, articles, [], []).absences
    assert [each.concept.label for each in absences if each.edition == "1823"] == ["Dove"]


def test_a_person_can_overrule_a_trace():
    parted = Correction(DivisionRef(key("1823/bornholm")), "different from", other=DivisionRef(key("1810/zante")))
    alignment = aligned([article("1810/zante", ISLAND), article("1823/bornholm", ISLAND)], corrections=[parted])
    assert traces(alignment, "Bornholm") == [("1810", None, None, None)]


def test_an_edition_without_words_can_be_searched():
    alignment = aligned([article("1810/zante", ""), article("1823/bornholm", ISLAND)])
    assert traces(alignment, "Bornholm") == [("1810", None, None, None)]


def test_novelty_tells_a_headword_from_a_namesake_and_a_meaning():
    texts = {"1809/cell": "a room.", "1854/cell": "a battery.", "1854/cell.2": "a painter.", "1854/ulm": "a town."}
    kinds = {key("1854/cell"): "object", key("1854/cell.2"): "person", key("1854/ulm"): "location"}
    senses = aligned([article(name, text) for name, text in texts.items()]).senses
    assert [novelty_of(sense, kinds) for sense in senses] == [None, "meaning", "namesake", "headword"]
