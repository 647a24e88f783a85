import numpy as np
import pytest

from align.alignment import align
from align.encoders.protocol import l2_normalise
from align.history.disputes import MAX_USAGES
from align.history.verdicts import check_dispute, load_usage_model
from ingest.tables.corrections import Correction, DivisionRef
from ingest.tables.overrulings import USED_IN, Overruling
from tests.align.works import article, counterpart, editions_of, key

MUSIC = "a stick strung with horse hair, drawn over the strings of a violin"
WEAPON = "an elastic weapon of yew for shooting arrows in war"
PLAYING = "On a violin the hair of the bow touches two strings, and the stick none."
SHOOTING = [
    "The Parthians were skilled in shooting arrows from bows.",
    "A soldier who carries the bow and arrows in war.",
    "The yew gives the best bows, and the ash the best arrows.",
]


class TopicEncoder:
    def encode(self, texts):
        return l2_normalise(np.array([[0.2, "violin" in text, "arrows" in text] for text in texts], np.float32))


def check(disputes):
    return [claim for dispute in disputes for claim in check_dispute(dispute, TopicEncoder(), load_usage_model())]


def musical_sense(having, lacking, sentences, kinds=None, checker=check, decisions=(), definition=MUSIC, **understood):
    """Both editions define the weapon, and one also the musician's bow. The sentences stand in the other."""
    musical = article(f"{having}/bow.2", definition, **understood)
    articles = [musical, article(f"{having}/bow", WEAPON), article(f"{lacking}/bow", WEAPON)]
    articles += [article(f"{lacking}/other{'x' * number}", text) for number, text in enumerate(sentences)]
    same = counterpart(*sorted([f"{having}/bow", f"{lacking}/bow"]))
    senses = align(editions_of(articles), articles, [], [same], decisions, kinds, checker).senses
    return next(sense for sense in senses if sense.divisions == (key(f"{having}/bow.2"),))


def test_a_later_usage_refutes_a_loss_and_is_quoted():
    assert dict(musical_sense("1771", "1810", [PLAYING], checker=None).statuses)["1810"] == "unattested"
    sense = musical_sense("1771", "1810", [*SHOOTING, PLAYING])
    assert (sense.statuses, sense.verdicts) == ((("1771", "old"),), (("1810", "refuted"),))
    (quotation,) = sense.quotations
    assert (quotation.text, quotation.edition, quotation.year) == (PLAYING, "1810", 1810)
    assert quotation.text[slice(*quotation.word_span)] == "bow"


def test_an_earlier_usage_refutes_a_gain():
    assert musical_sense("1810", "1771", [PLAYING], checker=None).statuses == (("1810", "novel"),)
    sense = musical_sense("1810", "1771", [PLAYING])
    assert (sense.statuses, sense.novel_against) == ((("1810", "old"),), None)


@pytest.mark.parametrize(
    ("sentences", "verdicts"),
    [
        (SHOOTING, (("1810", "confirmed"),)),
        (SHOOTING[:2], (("1810", "open"),)),
        (SHOOTING[:1] * (MAX_USAGES + 1), (("1810", "open"),)),
        ([], ()),
        (
            [
                "For the hair and stick of a violin, see BOW and STRINGS.",
                "A violin has no rain-bow of hair or strings.",
            ],
            (),
        ),
    ],
)
def test_usages_in_other_senses_confirm_a_loss_only_if_there_are_several_and_all_were_read(sentences, verdicts):
    sense = musical_sense("1771", "1810", sentences, qualifier="Music")
    assert (dict(sense.statuses)["1810"], sense.verdicts, sense.quotations) == ("unattested", verdicts, ())


@pytest.mark.parametrize("sentences", [[PLAYING], SHOOTING])
def test_the_claim_on_a_verb_stays_open(sentences):
    sense = musical_sense("1771", "1810", sentences, definition=f"v. t. To play with {MUSIC}", qualifier="Music")
    assert (dict(sense.statuses)["1810"], sense.verdicts) == ("unattested", (("1810", "open"),))


def test_a_phrase_that_is_defined_after_a_sense_does_not_speak_for_it():
    definition = f"the rounded fore part of a ship, where it cuts the water. Fiddle bow, {MUSIC}"
    sense = musical_sense("1771", "1810", [PLAYING], definition=definition)
    assert sense.verdicts == (("1810", "open"),)


def test_a_persons_denial_wins_over_a_refutation():
    denial = Correction(DivisionRef(key("1771/bow.2")), "not used in", overruling=Overruling(USED_IN, "1810"))
    sense = musical_sense("1771", "1810", [PLAYING], decisions=[denial])
    assert (dict(sense.statuses)["1810"], sense.quotations) == ("unattested", ())
    assert (sense.verdicts, sense.denied_in) == ((("1810", "confirmed"),), ("1810",))


def test_a_persons_quotation_wins_over_a_confirmation():
    musical, using = DivisionRef(key("1771/bow.2")), DivisionRef(key("1810/other"))
    usage = Correction(musical, "used in", other=using, overruling=Overruling(USED_IN, "1810"))
    sense = musical_sense("1771", "1810", SHOOTING, decisions=[usage], qualifier="Music")
    assert (sense.statuses, sense.verdicts) == ((("1771", "old"),), (("1810", "refuted"),))
    assert [(quotation.text, quotation.confidence) for quotation in sense.quotations] == [(SHOOTING[0], 1)]


def test_a_person_or_place_is_not_checked():
    sense = musical_sense("1771", "1810", [PLAYING], kinds={key("1771/bow.2"): "location"})
    assert (dict(sense.statuses)["1810"], sense.verdicts) == ("unattested", ())
