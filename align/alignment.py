"""From links, counterparts and people's decisions to concepts and their history."""

from collections.abc import Sequence

from align.concepts.merging import merge_concepts
from align.history.absences import find_absences
from align.history.run_in import RunInFinder
from align.history.senses import find_senses
from align.records import Alignment, Counterpart, Link
from ingest.records import Article, Edition, in_time_order
from ingest.tables.corrections import Correction


def align(
    editions: Sequence[Edition],
    articles: Sequence[Article],
    links: Sequence[Link],
    counterparts: Sequence[Counterpart],
    corrections: Sequence[Correction] = (),
) -> Alignment:
    """Give every division its concept, every word its senses, and every edition the concepts that it lacks."""
    editions = in_time_order(editions)
    rank = {edition.id: number for number, edition in enumerate(editions)}
    articles = sorted(articles, key=lambda article: rank[article.edition])
    article_of = {division.key: article for article in articles for division in article.divisions}
    links, counterparts, concepts = merge_concepts(article_of, links, counterparts, corrections)
    run_ins = RunInFinder(articles)
    senses = tuple(find_senses(editions, article_of, concepts, run_ins))
    absences = tuple(find_absences(editions, article_of, concepts, run_ins))
    return Alignment(links, counterparts, concepts, senses, absences)
