"""A release's README, in Markdown: what it holds, what it was made from, and what it cannot show."""

import re
from collections.abc import Iterable, Iterator, Sequence

from ingest.records import Edition
from kg.graph.exports.release.error_rates import error_rates
from kg.graph.exports.release.tables import TABLES
from kg.graph.exports.selection import Selection
from kg.graph.iris import BASE
from kg.graph.provenance import Provenance
from kg.graph.vocabulary import KG
from kg.graph.years import format_years

MAX_LISTED_FILES = 100
_MARKUP = re.compile(r"[\\`*\[\]<>|]|&(?=#?\w+;)|(?<![^\W_])_|_(?![^\W_])|^[#+-]")

FILES = {
    "graph.nt": "the whole graph, as RDF in N-Triples",
    **{f"tables/{name}.csv": holds for name, holds in TABLES.items()},
    "decisions.sssom.tsv": "the decisions by which people have overruled the program, in SSSOM",
    "vocabulary/encyclograph.ttl": "the terms that the graph adds to OntoLex, lexicog, FrAC, SKOS and PROV",
    "vocabulary/shapes.ttl": "what the graph must look like, in SHACL",
    "CITATION.cff": "the reference, for Zenodo and reference managers",
    "SHA256SUMS": "the checksums of these files, for `sha256sum --check`",
}


def readme(selection: Selection, provenance: Provenance) -> str:
    editions = [selection.graph.editions[name] for name in selection.edition_ids]
    sections = {
        f"# {_text(provenance.release.title)}": _introduction(selection, provenance),
        "## Editions": _editions(selection, editions),
        "## What the files lack": _gaps(editions),
        "## Error rates": error_rates(selection),
        "## Files": _files(selection),
        "## Sources": _sources(selection, provenance),
    }
    return "\n\n".join("\n".join([heading, "", *lines]) for heading, lines in sections.items()) + "\n"


def _introduction(selection: Selection, provenance: Provenance) -> Iterator[str]:
    yield (
        "This knowledge graph says which articles of the works below are about the same thing, what each says of it, "
        "and what changed between them. A program found these things, and people have decided only what the file of "
        "decisions shows. Statements are the works' own claims, and need not be true."
    )
    yield f"\nCite it as: {_text(provenance.release.citation)}"
    yield f"\nLicence: <{provenance.release.license}>"
    if selection.editions:
        yield "\nThis is a part of a larger graph. Old and novel senses were judged among all its editions."
    if selection.min_confidence:
        yield f"\nLinks with a confidence below {selection.min_confidence:g} are left out."


def _editions(selection: Selection, editions: Sequence[Edition]) -> Iterator[str]:
    def row(edition: Edition) -> tuple[object, ...]:
        years = format_years(edition.year, edition.last_year, unknown="unknown")
        articles = selection.graph.store.value(selection.graph.iris.edition(edition.id), f"{KG}articleCount")
        stretches = ", ".join(f"{first} to {last}" for first, last in edition.coverage)
        return edition.id, edition.title, years, edition.language, f"{articles:,}", stretches or "unknown"

    return _table(("id", "title", "year", "language", "articles", "headwords covered"), map(row, editions))


def _gaps(editions: Sequence[Edition]) -> Iterator[str]:
    yield "Outside the headwords that it covers, nothing is known of an edition: a thing is not absent there."
    gaps = [(edition.id, gap.after, gap.before, gap.reason) for edition in editions for gap in edition.gaps]
    if not gaps:
        yield "No gaps were found between an edition's first headword and its last."
        return
    yield "These gaps were found between an edition's first headword and its last.\n"
    yield from _table(("edition", "after", "before", "what shows it"), gaps)


def _files(selection: Selection) -> Iterator[str]:
    yield "| file | holds |\n| --- | --- |"
    yield from (f"| `{name}` | {holds} |" for name, holds in FILES.items())
    yield "\nThe tables are in UTF-8. Text that a spreadsheet would take for a formula has an apostrophe before it."
    base = selection.graph.iris.base
    yield f"The graph's IRIs begin with {_text(base)}" + (
        ", a placeholder that leads nowhere." if base == BASE else "."
    )


def _sources(selection: Selection, provenance: Provenance) -> Iterator[str]:
    method = selection.graph.store.value(selection.graph.iris.build, f"{KG}method")
    yield f"Encyclograph {provenance.program_version} built the graph, with the method `{method}`."
    for origin in provenance.pages:
        yield f"The articles in `{origin.language}` were sought in {_text(origin)}."
    if not provenance.pages:
        yield "No article was looked up in Wikipedia."
    files = [(edition, file) for edition in selection.edition_ids for file in provenance.files.get(edition, ())]
    rows = [(use, file.name, file.sha256) for use, file in files[:MAX_LISTED_FILES]]
    rows += (("usages", file.name, file.sha256) for file in provenance.usage_tables)
    rows += (("pages", file.name, file.sha256) for origin in provenance.pages for file in origin.files if file.sha256)
    yield ""
    yield from _table(("read for", "file", "SHA-256"), rows)
    if len(files) > MAX_LISTED_FILES:
        yield f"\nThe other {len(files) - MAX_LISTED_FILES:,} files are in `graph.nt`, each as a `kg:SourceFile`."
    yield ""
    yield from _table(
        ("model", "name", "digest"), ((each.role, each.name, each.revision) for each in provenance.models)
    )


def _table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> Iterator[str]:
    yield f"| {' | '.join(columns)} |"
    yield f"|{' --- |' * len(columns)}"
    yield from (f"| {' | '.join(map(_text, row))} |" for row in rows)


def _text(value: object) -> str:
    """Keep a user's text from being read as Markdown or HTML."""
    return _MARKUP.sub(r"\\\g<0>", " ".join(str(value).split()))
