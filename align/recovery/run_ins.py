"""Doubtful run-in articles that another edition confirms, by printing them as articles."""

from collections.abc import Sequence

from rapidfuzz.fuzz import ratio

from align.recovery.witnesses import COMPARED_CHARACTERS, Alphabet, begin_alike, wording
from ingest.articles.coverage import sort_key
from ingest.articles.run_ins import PERCENT_MISREAD, RunIn
from ingest.articles.splitting import ENOUGH_IF_DAMAGED, Suspect
from ingest.text.names import are_alike

POINTS_FOR_HEADWORD = 1
"""That another edition has the headword, with another text, adds so much to a run-in's points."""


def is_confirmed(
    run_in: RunIn, suspect: Suspect, own: Alphabet, witnesses: Sequence[Alphabet], is_damaged: bool
) -> bool:
    """Tell whether a witness has an article that this edition lacks, and that begins as the run-in does."""
    key = sort_key(run_in.headword)
    text = suspect.entry.text
    # The witness may itself be cut wrongly, at a sentence that names its article's subject again.
    earlier = (sort_key(each.headword) for each in suspect.accepted if each.start < run_in.start)
    if any(ratio(key, other) >= PERCENT_MISREAD for other in earlier):
        return False
    is_nearly_enough = is_damaged and run_in.points + POINTS_FOR_HEADWORD >= ENOUGH_IF_DAMAGED and not run_in.is_kindred
    if is_nearly_enough and key not in own.by_key and any(key in witness.by_key for witness in witnesses):
        return True
    found = wording(text[run_in.start : run_in.end + 2 * COMPARED_CHARACTERS], run_in.headword)
    for witness in witnesses:
        for other_key in witness.near(key):
            articles = witness.by_key[other_key]
            if len(own.by_key.get(other_key, ())) >= len(articles) or not are_alike(key, other_key):
                continue
            for article in articles:
                printed = wording(article.text, article.headword)
                is_same_stub = key == other_key and printed and found.startswith(printed)
                if not article.host and (is_same_stub or begin_alike(found, printed)):
                    return True
    return False
