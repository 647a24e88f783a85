"""From entries as printed to articles as understood."""

import re
from collections.abc import Iterable

from ingest.divisions import Part, divide
from ingest.facts import is_about_person, read_facts
from ingest.headwords import Heading, read_heading
from ingest.languages import pattern
from ingest.names import full_name
from ingest.preambles import PUNCTUATION, WINDOW, Preamble, read_preamble
from ingest.records import Article, Division, DivisionKey, Edition, Entry, Form
from ingest.references import find_references, pointed_to
from ingest.spelling import modernise
from ingest.synonyms import SAME_AS, called, defined_as

MAX_OPENING = 500
MIN_OPENING = 300
"""A long text is cut at the last end of a sentence between these two lengths."""
MAX_STUB = 200
SENTENCES = re.compile(r".*[^\W\d]{4}[.!?;](?= )")
BARE_GLOSS = r"\W*+(?:@definite |@means )?(?:[^\W\d]++\W*+){0,2}"
WORD = re.compile(r"[^\W\d_]{2}")


def understand(entries: Iterable[Entry], edition: Edition) -> list[Article]:
    """Each entry as an article. References get their targets later, from `ingest.references.resolve`."""
    return [_article(entry, edition.id, entry.language or edition.language) for entry in entries]


def _article(entry: Entry, edition: str, language: str) -> Article:
    of_person = ", " in entry.headword and is_about_person(entry.text.removeprefix(entry.headword), language)
    heading = read_heading(entry.headword, language, of_person)
    parts = divide(entry, heading, language)
    ends = [*(part.start for part in parts[1:]), len(entry.text)]
    divisions, are_pointers = zip(
        *(
            _division(DivisionKey(edition, entry.id, number), entry, part, end, heading, language)
            for number, (part, end) in enumerate(zip(parts, ends, strict=True), 1)
        ),
        strict=True,
    )
    form: Form = "stub" if all(are_pointers) else "fragment" if _is_fragment(divisions, language) else "full"
    return Article(
        edition,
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
    """The division, and whether it only points elsewhere."""
    text = entry.text[part.body : end].removesuffix(entry.signature or "")
    headword, variants = (part.headword, ()) if part.headword else (entry.headword, entry.variants)
    if part.headword:
        heading = read_heading(headword, language)
    preamble = read_preamble(text, headword, heading, language)
    shared = part.shared or Preamble()
    names = _names(heading, preamble, variants, language)
    definition = defined_as(preamble.rest, language, preamble.is_lexical or shared.is_lexical)
    synonyms = [*shared.synonyms, *preamble.synonyms, *definition, *called(preamble.rest, language)]
    taken = {name.lower() for name in names}
    see = _see(preamble.rest, definition, language) if len(preamble.rest) <= MAX_STUB else None
    body = (preamble.kept + preamble.rest).lstrip(PUNCTUATION).rstrip()
    printed = _first_sentences(body)
    opening = modernise(printed, language)
    division = Division(
        key,
        part.start,
        end,
        heading.word,
        names,
        opening,
        tuple({name.lower(): name for name in synonyms if name.lower() not in taken}.values()),
        ", ".join(dict.fromkeys(filter(None, [heading.qualifier, *shared.subjects, *preamble.subjects]))),
        see or (),
        read_facts(opening + body[len(printed) :] + text[WINDOW:], language),
    )
    return division, see is not None


def _names(heading: Heading, preamble: Preamble, variants: tuple[str, ...], language: str) -> tuple[str, ...]:
    fuller = [full_name(preamble.forenames, heading.head, language)] if preamble.forenames else []
    for epithet in preamble.epithets:
        fuller.insert(0, f"{fuller[0] if fuller else heading.names[0]} {epithet}")
    others = (name for variant in variants for name in read_heading(variant, language).names)
    return tuple(dict.fromkeys([*fuller, *heading.names, *others]))


def _see(definition: str, equivalents: list[str], language: str) -> tuple[str, ...] | None:
    """Where a stub sends the reader. Before the pointer it may give an equivalent or a word or two, and no more."""
    same = pattern(SAME_AS, language).match(definition) if equivalents else None
    end = same.end() if same else 0
    pointer = pattern(r"(?<!\w)(?:(?P<there>@see_there)|@see|(?P<compare>@compare))(?!\w)", language).search(
        definition, end
    )
    between = definition[end : pointer.start() if pointer else None]
    if same and not WORD.search(between) and (not pointer or pointer["there"]):
        return tuple(equivalents)
    if not pointer or not pattern(r"\W*" if pointer["compare"] else BARE_GLOSS, language).fullmatch(between):
        return None
    return (tuple(equivalents) or None) if pointer["there"] else pointed_to(definition[pointer.start() :], language)


def _first_sentences(text: str) -> str:
    if len(text) <= MAX_OPENING:
        return text
    if sentences := SENTENCES.match(text, MIN_OPENING, MAX_OPENING + 1):
        return text[: sentences.end()]
    return text[:MAX_OPENING].rsplit(" ", 1)[0]


def _is_fragment(divisions: tuple[Division, ...], language: str) -> bool:
    """Whether the text is missing, is the middle of a sentence or table, or breaks off at once."""
    opening = divisions[0].opening
    if len(divisions) > 1:
        return False
    return (
        not WORD.search(opening)
        or opening.count("|") > 3
        or bool(pattern(r"@continues (?!@possessive)[a-zäöüé]", language).match(opening))
        or (
            len(opening) < MAX_STUB
            and bool(pattern(r".*(?:\w-|,| @particle| @article| @and)$", language).match(opening))
        )
    )
