"""From entries as printed to articles as understood."""

from collections.abc import Callable, Iterable

from ingest.articles.divisions import Part, divide
from ingest.articles.forms import is_fragment, stub_targets
from ingest.articles.headwords import Heading, heading_of, read_heading
from ingest.articles.preambles import PUNCTUATION, Preamble, read_preamble
from ingest.articles.references import find_references
from ingest.articles.synonyms import added_names, equivalent_names
from ingest.records import Article, Division, DivisionKey, Edition, Entry, Form
from ingest.statements.facts import summarise
from ingest.statements.reading import read_statements
from ingest.text.names import full_name
from ingest.text.sentences import CLAUSE_END
from ingest.text.spelling import modernise

MAX_OPENING = 500
MIN_OPENING = 300
"""A long text is cut at the last end of a sentence between these two lengths."""
LOOKAHEAD = 8
"""The end of a sentence is told by at most this many characters after it."""

Divider = Callable[[Entry, Heading, str], list[Part]]


def understand(entries: Iterable[Entry], edition: Edition) -> list[Article]:
    """Turn each entry into an article. References get their targets later, from `ingest.references.resolve`."""
    return [understand_entry(entry, edition) for entry in entries]


def understand_entry(entry: Entry, edition: Edition, divider: Divider = divide) -> Article:
    """Turn an entry into an article, whose divisions begin where the divider says."""
    language = entry.language or edition.language
    heading = heading_of(entry.headword, entry.text, language)
    parts = divider(entry, heading, language)
    ends = [*(part.start for part in parts[1:]), len(entry.text)]
    keys = [DivisionKey(edition.id, entry.id, number) for number in range(1, len(parts) + 1)]
    spans = zip(keys, parts, ends, strict=True)
    read = [_division(key, entry, part, end, heading, language) for key, part, end in spans]
    divisions, are_pointers = zip(*read, strict=True)
    form: Form = "full"
    if all(are_pointers):
        form = "stub"
    elif len(divisions) == 1 and is_fragment(divisions[0].opening, divisions[0].names, language):
        form = "fragment"
    return Article(
        edition.id,
        entry.id,
        entry.headword,
        language,
        entry.text,
        divisions,
        form,
        find_references(entry, (label for division in divisions for label in division.see), language),
        tuple((mark.start, mark.end) for mark in entry.marks if mark.kind == "quotation"),
        entry.volume,
        entry.page,
        entry.signature,
    )


def _division(
    key: DivisionKey, entry: Entry, part: Part, end: int, heading: Heading, language: str
) -> tuple[Division, bool]:
    """Read a division, and tell whether it only points elsewhere."""
    text = entry.text[part.body : end].removesuffix(entry.signature or "")
    headword, variants = (part.headword, ()) if part.headword else (entry.headword, entry.variants)
    if part.headword:
        heading = heading_of(headword, text, language)
    preamble = read_preamble(text, headword, heading, language)
    shared = part.shared or Preamble()
    names = _names(heading, preamble, variants, language)
    equivalents = equivalent_names(preamble.rest, language, preamble.is_lexical or shared.is_lexical)
    others = [*shared.synonyms, *preamble.synonyms, *equivalents, *added_names(preamble.rest, language)]
    taken = {name.lower() for name in names}
    synonyms = tuple({name.lower(): name for name in others if name.lower() not in taken}.values())
    subjects = filter(None, [heading.qualifier, *shared.subjects, *preamble.subjects])
    qualifier = ", ".join(dict.fromkeys(subjects))
    see = stub_targets(preamble.rest, equivalents, language)
    body = (preamble.kept + preamble.rest).lstrip(PUNCTUATION).rstrip()
    opening = modernise(_first_sentences(body), language)
    statements = read_statements(
        entry.text[part.start : end],
        language,
        names[-1],
        headword=entry.headword,
        offset=part.start,
        is_reference=bool(see),
    )
    facts = summarise(statements, opening, language)
    fields = tuple(mark.value for mark in entry.marks if mark.kind == "field" and part.start <= mark.start < end)
    division = Division(
        key, part.start, end, heading.word, names, opening, synonyms, qualifier, see or (), facts, statements, fields
    )
    return division, see is not None


def _names(heading: Heading, preamble: Preamble, variants: tuple[str, ...], language: str) -> tuple[str, ...]:
    fuller = [full_name(preamble.forenames, heading.head, language)] if preamble.forenames else []
    for epithet in preamble.epithets:
        fuller.insert(0, f"{fuller[0] if fuller else heading.names[0]} {epithet}")
    others = (name for variant in variants for name in read_heading(variant, language).names)
    return tuple(dict.fromkeys([*fuller, *heading.names, *others]))


def _first_sentences(text: str) -> str:
    if len(text) <= MAX_OPENING:
        return text
    ends = (found.end() for found in CLAUSE_END.finditer(text, MIN_OPENING, MAX_OPENING + LOOKAHEAD))
    if end := max((end for end in ends if end <= MAX_OPENING), default=None):
        return text[:end]
    return text[:MAX_OPENING].rsplit(" ", 1)[0]
