"""The names of a graph's resources. They come from ids and content, so adding an edition renames no article."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from hashlib import blake2b
from urllib.parse import quote, unquote

from align.records import Concept, Sense
from ingest.records import DivisionKey, Target
from ingest.wikipedia.addresses import page_url, wikipedia_address, wikipedia_language
from kg.graph.vocabulary import WD

BASE = "https://encyclograph.example/"

_is_plain = re.compile(r"[\w-][\w.-]*", re.ASCII).fullmatch
_AFTER_DIVISION = re.compile(r"(?:concept|sense)/(?P<stem>(?P<path>[^/]+/[^/]+\.\d{1,9})(?:~\d+)?)")


@lru_cache(maxsize=1 << 12)
def segment(name: str) -> str:
    """Encode a name as a path segment. A mark goes before `.` and `..`, which parsers follow even if encoded."""
    if _is_plain(name):
        return name
    return f"!{name}" if name in (".", "..") else quote(name, safe="", errors="replace")


def unsegment(step: str) -> str:
    return unquote(step.removeprefix("!"))


def item_iri(qid: str) -> str:
    return WD + segment(qid)


@lru_cache(maxsize=1 << 16)
def page_iri(language: str, title: str) -> str:
    return page_url(f"https://{segment(language)}.wikipedia.org/wiki/", title)


def division_path(key: DivisionKey) -> str:
    return f"{segment(key.edition)}/{segment(key.entry)}.{key.number}"


def suffixed(path: str, suffix: int) -> str:
    return path if suffix == 1 else f"{path}~{suffix}"


def is_after_division(name: str) -> bool:
    """Tell whether a name, without the base, is one that a division has given to a concept or a sense."""
    return bool(_AFTER_DIVISION.fullmatch(name))


def page_language(iri: str) -> str:
    """Read the language from a page's IRI. Without an IRI there is none."""
    return iri and (wikipedia_language(iri) or article_key(iri)[0])


def word_key(iri: str) -> tuple[str, str]:
    """Read the language and the normal form from a word's IRI."""
    return article_key(iri)


def normal_form(word_iri: str) -> str:
    return unsegment(word_iri.rpartition("/")[2])


def article_key(iri: str) -> tuple[str, str]:
    """Read the edition and the entry from an article's IRI."""
    _, edition, entry = iri.rsplit("/", 2)
    return unsegment(edition), unsegment(entry)


def division_key(iri: str) -> DivisionKey:
    """Read the division from the IRI of a division or a link."""
    article, _, number = iri.rpartition(".")
    return DivisionKey(*article_key(article), int(number))


@dataclass(frozen=True, slots=True)
class Iris:
    base: str = BASE
    other_wikis: Mapping[str, str] = field(default_factory=dict, hash=False)
    """The pages in these languages are not those of the language's Wikipedia, but of the wiki at this address."""
    suffixes: Mapping[DivisionKey, int] = field(default_factory=dict, hash=False)
    """In an earlier build, these divisions' ids and numbers named other texts' concepts and senses."""

    @property
    def dataset(self) -> str:
        return f"{self.base}dataset"

    @property
    def build(self) -> str:
        return f"{self.base}build"

    @property
    def usages(self) -> str:
        """Name the user's tables of usages."""
        return f"{self.base}usages"

    def pages(self, language: str) -> str:
        """Name the pages among which a language's articles were looked up."""
        return f"{self.base}pages/{segment(language.lower())}"

    def edition(self, edition: str) -> str:
        return f"{self.base}edition/{segment(edition)}"

    def article(self, edition: str, entry: str) -> str:
        return f"{self.base}article/{segment(edition)}/{segment(entry)}"

    def division(self, key: DivisionKey) -> str:
        return f"{self.base}division/{division_path(key)}"

    def link(self, key: DivisionKey) -> str:
        return f"{self.base}link/{division_path(key)}"

    def word(self, language: str, word: str) -> str:
        return f"{self.base}word/{segment(language)}/{segment(word)}"

    def wiki_address(self, language: str) -> str:
        return self.other_wikis.get(language, wikipedia_address(language))

    @property
    def page_bases(self) -> dict[str, str]:
        """Say for each other wiki what precedes a title: its address or, if that is unknown, a part of the graph."""
        wikis = self.other_wikis.items()
        return {language: address or f"{self.base}page/{segment(language)}/" for language, address in wikis}

    def page(self, language: str, title: str) -> str:
        """Name a page of Wikipedia by its URL. Another wiki's page may have none, and so is named within the graph."""
        if language in self.other_wikis:
            return f"{self.base}page/{segment(language)}/{segment(title)}"
        return page_iri(language, title)

    def concept(self, concept: Concept) -> str:
        return self.concept_of(concept.target) if concept.target else self.concept_after(concept.divisions[0])

    def concept_of(self, target: Target) -> str:
        if target.qid:
            return f"{self.base}concept/{segment(target.qid)}"
        return f"{self.base}concept/{segment(target.language)}:{segment(target.title or '')}"

    def concept_after(self, key: DivisionKey) -> str:
        """This name leads to the division's concept, whatever that comes to be called."""
        return f"{self.base}concept/{self.stem(key)}"

    def sense(self, sense: Sense) -> str:
        if sense.divisions:
            return f"{self.base}sense/{self.stem(sense.divisions[0])}"
        sources = sorted((quotation.source, quotation.text) for quotation in sense.quotations)
        digest = blake2b(ascii(sources[:1]).encode(), digest_size=6).hexdigest()
        return f"{self.base}sense/{segment(sense.language)}:{segment(sense.word)}:{digest}"

    def stem(self, key: DivisionKey) -> str:
        """Give the end of the names that a division gives to its concept and its sense."""
        return suffixed(division_path(key), self.suffixes.get(key, 1))

    def named_after(self, iri: str) -> DivisionKey | None:
        """Find the division that would give this name to its concept or sense today. The graph may lack it."""
        if not (name := _AFTER_DIVISION.fullmatch(iri.removeprefix(self.base))):
            return None
        key = division_key(f"/{name['path']}")
        return key if self.stem(key) == name["stem"] else None
