"""From entries as printed to articles as understood."""

from collections.abc import Iterable

from ingest.facts import read_facts
from ingest.records import Article, Division, DivisionKey, Edition, Entry, Reference
from ingest.spelling import modernise


def understand(entries: Iterable[Entry], edition: Edition) -> list[Article]:
    """Each entry as an article. References get their targets later, from `ingest.references.resolve`."""
    return [_understand(entry, edition) for entry in entries]


def _understand(entry: Entry, edition: Edition) -> Article:
    language = entry.language or edition.language
    name, _, qualifier = entry.headword.rstrip(")").partition(" (")
    opening = modernise(entry.text.removeprefix(entry.headword).lstrip(" ,.;:")[:500], language)
    division = Division(
        DivisionKey(edition.id, entry.id, 1),
        0,
        len(entry.text),
        modernise(name.title(), language),
        (name.title() if name.isupper() else name,),
        opening,
        qualifier=qualifier,
        facts=read_facts(opening, language),
    )
    references = tuple(
        Reference(entry.text[mark.start : mark.end], mark.value or None)
        for mark in entry.marks
        if mark.kind == "reference"
    )
    return Article(
        edition.id,
        entry.id,
        entry.headword,
        language,
        entry.text,
        (division,),
        references=references,
        volume=entry.volume,
        page=entry.page,
        signature=entry.signature,
    )
