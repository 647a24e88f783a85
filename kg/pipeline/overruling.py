"""The stage after reading: people's decisions on texts change the articles, before anything else looks at them."""

import logging
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from align.concepts.overruling import is_on_reference, is_on_statement, overrule
from align.concepts.placing import Placer
from align.concepts.rulings import all_in_force, in_time_order, rule_on
from ingest.articles.recutting import Boundary, recut
from ingest.articles.references import resolve
from ingest.records import Article
from ingest.tables.corrections import Correction
from ingest.tables.overrulings import ON_ARTICLES, ON_DIVISIONS, ON_SPLITS
from ingest.tei.work import Work
from kg.pipeline.deciding import MAX_REPORTED, placer_among
from kg.pipeline.reading import ReadEdition, read_entries

log = logging.getLogger(__name__)


def follow_decisions(
    editions: list[ReadEdition], works: Iterable[Work], rows: Sequence[Correction]
) -> tuple[list[ReadEdition], list[Correction]]:
    """Apply the decisions on splits, and then the others on texts. Return the editions, and those other decisions.

    The editions in the cache stay as the program read them, and only the entries that are cut anew are read again.
    """
    on_texts = [row for row in in_time_order(rows) if row.overruling]
    if splits := [row for row in on_texts if row.decision in ON_SPLITS]:
        placer, work_of = _placer(editions), {work.id: work for work in works}
        holding = _holding(splits, placer)
        editions = [_recut(read, work_of[read.edition.id], holding, placer) for read in editions]
    if not (others := [row for row in on_texts if row.decision not in ON_SPLITS]):
        return editions, []
    holding = _holding(others, _placer(editions))
    return _overruled(editions, holding), holding


def _placer(editions: Sequence[ReadEdition]) -> Placer:
    return placer_among([read.edition for read in editions], [each for read in editions for each in read.articles])


def _holding(rows: Sequence[Correction], placer: Placer) -> list[Correction]:
    """Rule on rows that name no page. Those that do not hold are reported later, with the decisions on links."""
    return all_in_force(rule_on(rows, placer, link_of=lambda _: None, complete=lambda target: target))


def _recut(read: ReadEdition, work: Work, holding: Sequence[Correction], placer: Placer) -> ReadEdition:
    by_entry = defaultdict(list)
    for row in holding:
        if row.subject.key.edition == read.edition.id:
            by_entry[row.subject.key.entry].append(row)
    if not by_entry:
        return read
    entries = read_entries(work, by_entry)
    articles = []
    for article in read.articles:
        if rows := by_entry.get(article.id):
            pieces = placer.as_printed(article.edition, article.id)
            boundaries = _boundaries(rows, ON_ARTICLES), _boundaries(rows, ON_DIVISIONS)
            articles += recut(entries[article.id], pieces, *boundaries, read.edition)
        elif article.host not in by_entry:
            articles.append(article)
    return replace(read, articles=resolve(articles))


def _boundaries(rows: Iterable[Correction], verdicts: frozenset[str]) -> list[Boundary]:
    chosen = ((row, row.overruling.spot) for row in rows if row.decision in verdicts and row.overruling)
    return [Boundary(spot.division.entry, *spot.span, not row.is_denial) for row, spot in chosen if spot]


def _overruled(editions: Sequence[ReadEdition], holding: Sequence[Correction]) -> list[ReadEdition]:
    by_article = defaultdict(list)
    for row in holding:
        by_article[row.division.edition, row.division.entry].append(row)
    idle: list[Correction] = []

    def overruled(article: Article) -> Article:
        if not (rows := by_article.get((article.edition, article.id))):
            return article
        changed = overrule(article, rows)
        idle.extend(row for row in rows if _is_idle(row, changed if row.decision == "means" else article))
        return changed

    editions = [replace(read, articles=list(map(overruled, read.articles))) for read in editions]
    for row in idle[:MAX_REPORTED]:
        log.warning("%s: changes nothing, since this build has read no such statement or reference there", row.place)
    if len(idle) > MAX_REPORTED:
        log.warning("%d more rows change nothing.", len(idle) - MAX_REPORTED)
    return editions


def _is_idle(row: Correction, article: Article) -> bool:
    """Tell whether a decision rejects or explains something that the article does not have."""
    if row.decision == "no reference":
        return not any(is_on_reference(row, reference) for reference in article.references)
    division = article.division(row.division)
    is_meant = any(is_on_statement(row, statement, article.text_of(division)) for statement in division.statements)
    return row.decision in ("does not state", "means") and not is_meant
