"""What the other editions show to be wrong with one edition's articles, and the articles with that put right."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from align.recovery.misreadings import find_misreadings, mended
from align.recovery.run_ins import is_confirmed
from align.recovery.witnesses import Alphabet
from ingest.articles.references import resolve
from ingest.articles.splitting import Suspect, split_articles
from ingest.records import Article, Edition


@dataclass(frozen=True, slots=True)
class Repairs:
    splits: list[Suspect]
    """These entries hold more articles than the edition alone shows."""
    headwords: dict[str, str]
    """The right headword for the id of each article whose own is misread."""


def find_repairs(
    own: Alphabet, witnesses: Sequence[Alphabet], suspects: Iterable[Suspect], is_damaged: bool
) -> Repairs:
    splits = []
    for suspect in suspects if witnesses else ():
        confirmed = [run_in for run_in in suspect.doubtful if is_confirmed(run_in, suspect, own, witnesses, is_damaged)]
        if confirmed:
            splits.append(replace(suspect, accepted=(*suspect.accepted, *confirmed), doubtful=()))
    return Repairs(splits, dict(find_misreadings(own, witnesses)))


def repaired(articles: list[Article], repairs: Repairs, edition: Edition) -> list[Article]:
    if not (repairs.splits or repairs.headwords):
        return articles
    right = repairs.headwords
    split = split_articles(articles, repairs.splits, edition)
    return resolve(mended(article, right[article.id]) if article.id in right else article for article in split)
