"""What was understood of a work, to be looked over before a long build."""

from collections import Counter
from collections.abc import Iterator

from ingest.batching import sample_evenly
from ingest.records import UNDETERMINED, Article, Edition
from ingest.tei.reader import read_work
from ingest.tei.work import Work
from kg.graph.years import format_years
from kg.pipeline.reading import finish_edition
from kg.terminal.doubts import doubts
from kg.terminal.text import bold, dim, one_line, paragraph, shorten

MAX_PARTS = 8
"""At most this many stretches of the alphabet, gaps, and divisions of an article are shown."""


def describe(work: Work, samples: int) -> Iterator[str]:
    reading = read_work(work)
    read = finish_edition(reading.entries, reading.edition)
    edition, articles = read.edition, read.articles
    facts = [
        *_edition_facts(work, edition),
        ("read as", reading.dialect),
        *_article_facts(edition, articles),
        *(("skipped", str(skipped)) for skipped in reading.skipped),
        *(("warning", doubt) for doubt in doubts(edition, articles, reading.skipped)),
    ]
    yield bold(one_line(work.id))
    for label, value in facts:
        yield f"  {label:11}{one_line(value)}"
    for article in sample_evenly(articles, samples):
        yield from _sample(article)


def _edition_facts(work: Work, edition: Edition) -> Iterator[tuple[str, str]]:
    years = format_years(edition.year, edition.last_year, unknown="")
    first, *others = work.sources
    yield "title", edition.title
    if edition.series:
        yield "series", edition.series
    yield "year", years or "unknown: set `year` in a kg.toml, or the edition takes no part in old and novel senses"
    is_known = edition.language != UNDETERMINED
    yield "language", edition.language if is_known else "unknown or mixed: set `language` in a kg.toml"
    yield "files", f"{first} and {len(others):,} more" if others else str(first)


def _article_facts(edition: Edition, articles: list[Article]) -> Iterator[tuple[str, str]]:
    forms = Counter(article.form for article in articles)
    divided = sum(len(article.divisions) > 1 for article in articles)
    references = [reference for article in articles for reference in article.references]
    dead = sum(not (reference.target or reference.within) for reference in references)
    headwords = [article.headword for article in articles if article.headword]
    stretches = [f"{first} – {last}" for first, last in edition.coverage]
    yield "articles", f"{len(articles):,} ({', '.join(f'{count:,} {form}' for form, count in forms.most_common())})"
    if headwords:
        yield "headwords", f"from “{headwords[0]}” to “{headwords[-1]}”"
    if len(headwords) < len(articles):
        yield "empty", f"{len(articles) - len(headwords):,} with neither headword nor text"
    if recovered := [article for article in articles if article.host]:
        example = f"first “{recovered[0].headword}” from {recovered[0].host}"
        yield "recovered", f"{len(recovered):,} that other articles had swallowed, {example}"
    yield "divisions", f"{sum(len(article.divisions) for article in articles):,} ({divided:,} articles have several)"
    yield "references", f"{len(references):,} ({dead:,} lead nowhere)"
    more = f" and {len(stretches) - MAX_PARTS} more" if len(stretches) > MAX_PARTS else ""
    yield "coverage", ("; ".join(stretches[:MAX_PARTS]) or "none") + more
    for gap in edition.gaps[:MAX_PARTS]:
        yield "gap", f"between “{gap.after}” and “{gap.before}”: {gap.reason}"
    if len(edition.gaps) > MAX_PARTS:
        yield "gap", f"and {len(edition.gaps) - MAX_PARTS:,} more"


def _sample(article: Article) -> Iterator[str]:
    citation = {"id": article.id, "vol.": article.volume, "p.": article.page, "signed": article.signature}
    notes = [article.form, *(f"{label} {value}" for label, value in citation.items() if value)]
    yield ""
    yield f"  {bold(one_line(article.headword))}  {dim(one_line(', '.join(notes)))}"
    for division in article.divisions[:MAX_PARTS]:
        names = shorten(" / ".join((*division.names, *division.synonyms)), 60)
        yield paragraph(f"{division.key.number}. [{names}] {article.text_of(division)}", indent=4, lines=2)
    if len(article.divisions) > MAX_PARTS:
        yield f"    and {len(article.divisions) - MAX_PARTS} more divisions"
