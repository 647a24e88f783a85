"""The names of a graph's resources. They come from ids and content, so adding an edition renames no article."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from urllib.parse import quote, unquote

from align.records import Concept
from ingest.records import DivisionKey, Target
from ingest.wikipedia.addresses import page_url, wikipedia_address, wikipedia_language
from kg.graph.vocabulary import WD

BASE = "https://encyclograph.example/"

_is_plain = re.compile(r"[\w-][\w.-]*", re.ASCII).fullmatch


def segment(name: str) -> str:
    """Encode a name as a path segment. A mark goes before `.` and `..`, which parsers follow even if encoded."""
    if _is_plain(name):
        return name
    return f"!{name}" if name in (".", "..") else quote(name, safe="", errors="replace")


def unsegment(step: str) -> str:
    return unquote(step.removeprefix("!"))


def item_iri(qid: str) -> str:
    return WD + segment(qid)


def page_iri(language: str, title: str) -> str:
    return page_url(f"https://{segment(language)}.wikipedia.org/wiki/", title)


def division_path(key: DivisionKey) -> str:
    return f"{segment(key.edition)}/{segment(key.entry)}.{key.number}"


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
    """Read the division from the IRI of a division, a link or a local concept."""
    article, _, number = iri.rpartition(".")
    return DivisionKey(*article_key(article), int(number))


@dataclass(frozen=True, slots=True)
class Iris:
    base: str = BASE
    other_wikis: Mapping[str, str] = field(default_factory=dict, hash=False)
    """The pages in these languages are not those of the language's Wikipedia, but of the wiki at this address."""

    @property
    def dataset(self) -> str:
        return f"{self.base}dataset"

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
        return f"{self.base}concept/{division_path(key)}"
