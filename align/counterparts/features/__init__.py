"""The evidence that the matcher weighs for each relation between two divisions' words."""

from align.counterparts.features import common, other_word, same_word, stub
from align.counterparts.pairs import PairBatch
from align.counterparts.passages import Relation
from align.scoring.features import Feature, features_in

FEATURES: dict[Relation, tuple[Feature[PairBatch], ...]] = {
    "same word": features_in(common, same_word),
    "other word": features_in(common, other_word),
    "stub": (
        same_word.same_field,
        common.many_namesakes,
        common.scrap_against_article,
        stub.rare_target,
        other_word.share_of_words,
        other_word.named_early,
        other_word.near_spelling,
        other_word.same_sound,
        other_word.compound,
        other_word.shared_name,
        other_word.named_as_synonym,
    ),
}
