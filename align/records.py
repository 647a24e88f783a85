"""What alignment finds: links, concepts and senses."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from ingest.records import DivisionKey, Target

Kind = Literal["person", "location", "object", "abstract"]
Status = Literal["old", "novel", "unattested"]
Novelty = Literal["headword", "namesake", "meaning"]
Verdict = Literal["confirmed", "refuted", "open"]
Manner = Literal["copied", "revised or misread", "revised", "rewritten", "cut to a stub", "grown from a stub"]

WordKey = tuple[str, str]
"""A language, and a word's normal form."""

SAME_FROM = 0.5
"""The least confidence at which two divisions share a concept."""
SURE = 0.9
"""The confidence from which a link needs no review."""


class Candidate(NamedTuple):
    target: Target
    confidence: float


class Evidence(NamedTuple):
    feature: str
    """Its name, which the user reads."""
    weight: float
    """How much it speaks for (positive) or against (negative) the best candidate."""


@dataclass(frozen=True, slots=True)
class Link:
    """The decision on one division."""

    division: DivisionKey
    target: Target | None
    """None is "no match"."""
    method: str
    """`auto`, `lesk`, `sbert` or `tsdae`; `counterpart` if it follows another article's link; `person`."""
    confidence: float
    """The probability that the decision is right, also when it is "no match"."""
    candidates: tuple[Candidate, ...] = ()
    """All pages that were weighed, the best first."""
    evidence: tuple[Evidence, ...] = ()
    via: DivisionKey | None = None
    """The counterpart that it follows."""


@dataclass(frozen=True, slots=True)
class Counterpart:
    """Two divisions that may be about the same thing."""

    earlier: DivisionKey
    later: DivisionKey
    confidence: float
    reuse: float = 0.0
    """The share of the later text that repeats the earlier one near-verbatim."""
    by_person: bool = False


@dataclass(frozen=True, slots=True)
class Concept:
    """What divisions are about. It is named after its target or, lacking one, its earliest division."""

    label: str
    divisions: tuple[DivisionKey, ...]
    """The earliest comes first."""
    target: Target | None = None


@dataclass(frozen=True, slots=True)
class Quotation:
    """A sentence that uses a word, outside that word's own articles."""

    text: str
    year: int | None
    confidence: float
    source: str
    """The id of an article of `edition`, or of a row in the user's table."""
    edition: str | None = None
    start: int = 0
    """Where the sentence stands in the article."""
    word_span: tuple[int, int] | None = None
    """Where the word stands in the sentence."""


@dataclass(frozen=True, slots=True)
class Sense:
    """A word with one concept."""

    language: str
    word: str
    gloss: str
    divisions: tuple[DivisionKey, ...]
    """The divisions that attest it, earliest first. There are none if usages alone founded it."""
    statuses: tuple[tuple[str, Status], ...]
    """Its status in each edition, in time order. Editions without a year are left out."""
    quotations: tuple[Quotation, ...] = ()
    is_word_older: bool = False
    """Whether its word is attested before it, in another sense."""
    novel_against: str | None = None
    """If it is novel, the last edition before that lacks it; of the same series if there is one."""
    verdicts: tuple[tuple[str, Verdict], ...] = ()
    """What an edition's usages of the word say of the claim that it lacks this meaning."""
    denied_in: tuple[str, ...] = ()
    """A person has said that these editions do not use the word in this meaning."""


@dataclass(frozen=True, slots=True)
class Absence:
    """An edition has no article on a concept, although its files cover the concept's headwords."""

    concept: Concept
    edition: str
    homonym: str | None = None
    """The id of an article with the same word or nearly, about something else or not recognised as the same."""
    mention: str | None = None
    """The id of the first article that names it."""
    wording: str | None = None
    """The id of an article in which its words stand. The edition then has the thing, and the absence is refuted."""


@dataclass(frozen=True, slots=True)
class ArticleRevision:
    """What an edition made of an earlier one's article."""

    edition: str
    entry: str
    against: str
    against_entry: str
    manner: Manner
    added: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()
    """These are the sentences with new words and with dropped ones. Only what is or may be revised has any."""


class StatementKey(NamedTuple):
    division: DivisionKey
    property: str
    value: str | int | float


class StatementObject(NamedTuple):
    """What the name in a statement means."""

    statement: StatementKey
    concept: Concept
    container: DivisionKey | None = None
    """If the subject is said to lie in it, the same edition's division that tells where that lies in turn."""


class StatementChange(NamedTuple):
    """An edition states something else of a concept than an earlier one did."""

    earlier: StatementKey
    later: StatementKey


@dataclass(frozen=True, slots=True)
class Alignment:
    links: tuple[Link, ...]
    counterparts: tuple[Counterpart, ...]
    """The pairs that joined two divisions in a concept, or that record reuse."""
    concepts: tuple[Concept, ...]
    senses: tuple[Sense, ...]
    absences: tuple[Absence, ...]
    revisions: tuple[ArticleRevision, ...] = ()
    objects: tuple[StatementObject, ...] = ()
    statement_changes: tuple[StatementChange, ...] = ()
