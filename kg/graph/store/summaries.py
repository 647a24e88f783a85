"""The notes' table of the overview's counts. They are the rows of the queries of these names, which take far longer.

Each answer is filed under its query's text, so a release whose query differs runs that instead.
"""

import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec import msgpack

from align.history.lives import century_of_life
from align.records import Absence
from ingest.records import DivisionKey, Edition, years_of
from ingest.statements.fields import FIELDS
from ingest.tables.overrulings import NO_GENDER
from kg.graph.contents import Contents
from kg.graph.values import Value
from kg.resources import read_query

Row = tuple[Value, ...]

MIN_LIVES = 20
TOO_FEW = "too few to tell"
OTHER_SERIES = "different series, or none stated: the scope may differ"
SAME_WORDING, NOT_FOUND = "same wording, other article", "not found"
COLUMNS = {
    "coverage": "edition year first last stretches concepts shared alone traced uncompared",
    "overlap": "edition other shared absent share",
    "changes": "edition against standing caveat concepts",
    "kinds": "edition year series kind divisions total share",
    "women": "edition year biographies women men unknown share at_least at_most women_unlinked "
    "figures female_figures caveat",
    "centuries": "edition year century lives dated biographies share caveat",
    "fields": "edition year field broader divisions total share by_label by_markup by_index",
    "internal/manners": "edition against revision articles",
}


class Spread(NamedTuple):
    """Says which editions have a concept, and how it stands in those that cover it and lack it."""

    present: frozenset[str]
    standings: tuple[tuple[str, str], ...]
    is_scraps: bool


class Life(NamedTuple):
    is_real: bool
    gender: str | None
    century: int | None
    is_linked: bool


def write_summaries(contents: Contents, database: sqlite3.Connection) -> None:
    """The rows of `changes` are too many to keep, so they are kept counted, for all editions and for each series."""
    spreads, lives = _count_spreads(contents), _lives_by_edition(contents)
    editions = contents.editions
    revisions = Counter((each.edition, each.against, each.manner) for each in contents.alignment.revisions)
    answers = [
        ("coverage", "", _coverage(editions, spreads)),
        ("overlap", "", _overlap(spreads)),
        ("changes", "all", _changes(editions, spreads)),
        ("kinds", "", _kinds(contents)),
        ("women", "", _women(editions, lives)),
        ("centuries", "", _centuries(editions, lives)),
        ("fields", "", _fields(contents)),
        ("internal/manners", "", ((*key, count) for key, count in revisions.items())),
    ]
    for series in sorted({edition.series for edition in editions if edition.series}):
        of_series = [edition for edition in editions if edition.series == series]
        answers.append(("changes", f"series {series}", _changes(of_series, spreads)))
    database.execute("CREATE TABLE summaries (query, counted, answer)")
    for name, counted, rows in answers:
        answer = msgpack.encode([COLUMNS[name].split(), list(rows)])
        database.execute("INSERT INTO summaries VALUES (?, ?, ?)", [read_query(name), counted, answer])


def _count_spreads(contents: Contents) -> Counter[Spread]:
    fragments = (article for article in contents.articles if article.form == "fragment")
    scraps = {division.key for article in fragments for division in article.divisions}
    standings: defaultdict[DivisionKey, list[tuple[str, str]]] = defaultdict(list)
    for absence in contents.alignment.absences:
        standings[absence.concept.divisions[0]].append((absence.edition, _standing(absence)))
    return Counter(
        Spread(
            frozenset(key.edition for key in concept.divisions),
            tuple(standings.get(concept.divisions[0], ())),
            scraps.issuperset(concept.divisions),
        )
        for concept in contents.alignment.concepts
    )


def _standing(absence: Absence) -> str:
    if absence.wording:
        return SAME_WORDING
    if absence.homonym:
        return "same word, other concept"
    return "mentioned inside another article" if absence.mention else NOT_FOUND


def _coverage(editions: Sequence[Edition], spreads: Counter[Spread]) -> Iterator[Row]:
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for spread, concepts in spreads.items():
        standings = {standing for _, standing in spread.standings}
        is_shared = len(spread.present) > 1 or SAME_WORDING in standings
        presence = "shared" if is_shared else "alone" if standings else "uncompared"
        is_traced = presence == "alone" and standings != {NOT_FOUND}
        for name in spread.present:
            counts[name].update({"concepts": concepts, presence: concepts, "traced": concepts * is_traced})
    for edition in editions:
        if edition.id in counts:
            first = min((key for key, _ in edition.coverage if key), default=None)
            last = max((key for _, key in edition.coverage if key), default=None)
            numbers = (counts[edition.id][name] for name in ("concepts", "shared", "alone", "traced", "uncompared"))
            yield edition.id, edition.year, first, last, len(edition.coverage) or None, *numbers


def _overlap(spreads: Counter[Spread]) -> Iterator[Row]:
    shared, sought = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
    for spread, concepts in spreads.items():
        has_it = {other: standing == SAME_WORDING for other, standing in spread.standings}
        for edition in spread.present:
            for other, is_shared in (has_it | dict.fromkeys(spread.present - {edition}, True)).items():
                sought[edition, other] += concepts
                shared[edition, other] += concepts * is_shared
    for pair, total in sorted(sought.items()):
        yield *pair, shared[pair], total - shared[pair], _share(shared[pair], total)


def _changes(editions: Sequence[Edition], spreads: Counter[Spread]) -> Iterator[Row]:
    for later, earlier in _with_predecessors(editions):
        caveat = "" if later.series and later.series == earlier.series else OTHER_SERIES
        for has, lacks in ((later.id, earlier.id), (earlier.id, later.id)):
            counts = Counter[str]()
            for spread, concepts in spreads.items():
                if has in spread.present and lacks not in spread.present and not spread.is_scraps:
                    counts[dict(spread.standings).get(lacks, "outside coverage")] += concepts
            yield from ((has, lacks, standing, caveat, count) for standing, count in sorted(counts.items()))


def _with_predecessors(editions: Sequence[Edition]) -> Iterator[tuple[Edition, Edition]]:
    """Pair each edition with the last before it: of its own series if there is one, or else of its language."""
    years = years_of(editions)
    dated = [edition for edition in editions if edition.id in years]
    for later in dated:
        earlier = [each for each in dated if years[each.id] < years[later.id]]
        of_series = [each for each in earlier if later.series and each.series == later.series]
        of_language = [each for each in earlier if each.language == later.language]
        if earlier and years[later.id] > 0:
            yield later, max(of_series or of_language or earlier, key=lambda each: (years[each.id], each.id))


def _kinds(contents: Contents) -> Iterator[Row]:
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for article in contents.articles:
        if article.form != "stub":
            for division in article.divisions:
                counts[article.edition][contents.kinds.get(division.key) or "unknown"] += 1
    for edition in contents.editions:
        total = counts[edition.id].total()
        for kind, count in counts[edition.id].items():
            yield edition.id, edition.year, edition.series, kind, count, total, _share(count, total)


def _lives_by_edition(contents: Contents) -> defaultdict[str, list[Life]]:
    targets = {key: each.target for each in contents.alignment.concepts if each.target for key in each.divisions}
    stating = ((row.division, row.overruling) for row in contents.decisions if row.decision == "states")
    decided = {key: str(said.value or NO_GENDER) for key, said in stating if said and said.property == "gender"}
    lives = defaultdict(list)
    for article in contents.articles:
        for division in article.divisions:
            if article.form == "stub" or (kind := division.stated("kind")) not in ("person", "figure"):
                continue
            target, dating = targets.get(division.key), contents.datings.get(division.key)
            item = contents.items.get(target.qid or "") if target else None
            gender = decided.get(division.key) or division.facts.gender or (item.gender if item else None)
            recorded = century_of_life(item.born, item.died) if item and item.gender else None
            is_linked = bool(target and (target.title or target.qid))
            century = dating.century if dating else recorded
            lives[article.edition].append(Life(kind == "person", gender, century, is_linked))
    return lives


def _women(editions: Sequence[Edition], lives: defaultdict[str, list[Life]]) -> Iterator[Row]:
    for edition in editions:
        real = [life for life in lives[edition.id] if life.is_real]
        figures = [life.gender for life in lives[edition.id] if not life.is_real]
        genders = Counter(life.gender for life in real)
        total, women, men = len(real), genders["female"], genders["male"]
        is_enough = women + men >= MIN_LIVES
        fractions = ((women, women + men), (women, total), (total - men, total))
        shares = (_share(*fraction) if is_enough else None for fraction in fractions)
        unlinked = sum(life.gender == "female" and not life.is_linked for life in real)
        others = (unlinked, len(figures), figures.count("female"), "" if is_enough else TOO_FEW)
        yield edition.id, edition.year, total, women, men, total - women - men, *shares, *others


def _centuries(editions: Sequence[Edition], lives: defaultdict[str, list[Life]]) -> Iterator[Row]:
    for edition in editions:
        counts = Counter(life.century for life in lives[edition.id] if life.is_real)
        total = counts.total()
        dated = total - counts[None]
        caveat = "" if dated >= MIN_LIVES else TOO_FEW
        for century, count in sorted(counts.items(), key=lambda pair: (pair[0] is None, pair[0])):
            share = _share(count, dated) if century and not caveat else None
            yield edition.id, edition.year, century or "unknown", count, dated, total, share, caveat


def _fields(contents: Contents) -> Iterator[Row]:
    years = years_of(contents.editions)
    totals = Counter(article.edition for article in contents.articles for _ in article.divisions)
    found = Counter((key.edition, each.field.name, each.source) for key, each in contents.classifications.items())
    counts: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for (edition, narrowest, source), divisions in found.items():
        for name in FIELDS[narrowest].lineage:
            counts[edition, name][source] += divisions
    for (edition, name), by_source in counts.items():
        count, total = by_source.total(), totals[edition]
        parts = (by_source[source] for source in ("label", "markup", "index"))
        yield (
            edition,
            years.get(edition),
            name,
            FIELDS[name].broader or None,
            count,
            total,
            _share(count, total),
            *parts,
        )


def _share(part: int, whole: int) -> float:
    """Round to thousandths as SPARQL does, with halves going up."""
    return (2000 * part + whole) // (2 * whole) / 1000
