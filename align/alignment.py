"""From links, counterparts and people's decisions to concepts and their history."""

from collections.abc import Mapping, Sequence

from align.concepts.merging import merge_concepts
from align.concepts.objects.decided import with_decided_objects
from align.concepts.objects.resolving import find_objects
from align.history.absences import find_absences
from align.history.batches import BatchMap
from align.history.disputes import find_disputes
from align.history.revisions import find_revisions
from align.history.senses import find_senses
from align.history.statements.changes import find_statement_changes
from align.history.traces import Traces
from align.history.verdicts import ClaimChecker, decided_claims, with_verdicts
from align.records import Alignment, Counterpart, Kind, Link
from ingest.records import Article, DivisionKey, Edition, in_time_order
from ingest.tables.corrections import Correction


def align(
    editions: Sequence[Edition],
    articles: Sequence[Article],
    links: Sequence[Link],
    counterparts: Sequence[Counterpart],
    corrections: Sequence[Correction] = (),
    kinds: Mapping[DivisionKey, Kind] | None = None,
    check_claims: ClaimChecker | None = None,
    map_batches: BatchMap = map,
) -> Alignment:
    """Give every division its concept, every word its senses, and every edition the concepts that it lacks.

    With `check_claims`, the new and lost meanings are held against the editions' usages of their words.
    """
    editions = in_time_order(editions)
    rank = {edition.id: number for number, edition in enumerate(editions)}
    articles = sorted(articles, key=lambda article: rank[article.edition])
    article_of = {division.key: article for article in articles for division in article.divisions}
    on_links = [row for row in corrections if not row.overruling]
    links, counterparts, concepts = merge_concepts(article_of, links, counterparts, on_links)
    parted = (row for row in corrections if row.decision == "different from")
    kept_apart = {frozenset((row.subject.key, row.other.key)) for row in parted if row.other}
    traces = Traces(editions, article_of, concepts, kept_apart, map_batches)
    senses = tuple(find_senses(concepts, traces))
    checked = check_claims(find_disputes(senses, kinds or {}, traces)) if check_claims else ()
    senses = with_verdicts(senses, [*checked, *decided_claims(senses, corrections, traces)], editions)
    absences = tuple(find_absences(concepts, traces))
    del traces  # Its indexes are large, and what follows has large ones of its own.
    revisions = tuple(find_revisions(editions, article_of, concepts, absences, map_batches))
    found = find_objects(articles, concepts, kinds or {})
    objects = with_decided_objects(found, corrections, article_of, concepts, kinds or {})
    changes = tuple(find_statement_changes(editions, article_of, concepts, objects))
    return Alignment(links, counterparts, concepts, senses, absences, revisions, objects, changes)
