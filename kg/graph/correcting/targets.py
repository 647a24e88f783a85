"""Turns what a person types into a page or item that exists."""

import re
from itertools import islice
from typing import NamedTuple

from ingest.errors import InputError
from ingest.languages import primary
from ingest.records import Target
from ingest.tables.sssom import parse_target
from ingest.wikipedia.resolving import find_page, similar_pages
from kg.graph.lookup.articles import DivisionView
from kg.graph.lookup.pages import Pages

SUGGESTIONS = 4
MAX_TITLE_BYTES = 255
_NO_TITLE = re.compile(r"[#<>\[\]|{}\x00-\x1f]|://|^www\.")
"""MediaWiki forbids these signs in a title."""


class UnknownTarget(InputError):
    """The name is well-formed, but the graph's source has nothing under it. A person may insist on it."""


class Resolved(NamedTuple):
    target: Target
    is_checked: bool
    lead: str = ""


def language_of(division: DivisionView) -> str:
    """Name the Wikipedia in which a bare title is looked up."""
    return primary(division.target.language if division.target else division.edition.language)


def resolve_target(pages: Pages, text: str, language: str, insist: bool = False, suggest: bool = True) -> Resolved:
    """Find a title, a redirect, an address or an item. Where the graph has no source to ask, its form must do."""
    named = parse_target(text.strip()) or Target(language, " ".join(text.replace("_", " ").split()))
    named = named._replace(language=named.language or language)
    if not named.qid and not _is_title(named.title or ""):
        cause = f"{text!r} is not the title of a page, an address in Wikipedia or Wikidata, or a Wikidata id"
        raise InputError(cause + (_suggestions(pages, text, language) if suggest else ""))
    source = pages.source(named.language)
    if source and (page := find_page(source, named)):
        return Resolved(Target(named.language, page.title, page.qid), True, page.text)
    if source and named.qid and source.items([named.qid]):
        return Resolved(named, True)
    if named.title:
        named = named._replace(title=named.title[:1].upper() + named.title[1:])
    if not source and (known := pages.in_graph(named)):
        return Resolved(known, True)
    if not source and not insist and (near := pages.misspelt_names(named)):
        raise UnknownTarget(f"{text!r} cannot be checked, since the graph's source is not at hand{_asking(near)}")
    if insist or not source or (named.qid and not pages.has_items()):
        return Resolved(named, False)
    hint = _suggestions(pages, named.title or "", named.language) if suggest else ""
    raise UnknownTarget(f"the pages that the graph was built with have no {named.qid or named.title!r}{hint}")


def search_pages(pages: Pages, text: str, language: str, limit: int) -> dict[Target, str]:
    """Find pages by a name, each with its lead."""
    text = text.partition("#")[0].replace("_", " ")
    if not _is_title(text) or parse_target(text) or not (source := pages.source(language)):
        return {}
    # The source knows old spellings and misprints, and the graph's names add the slips of a keyboard.
    names = (*pages.misspelt_names(Target(language, text)), text)
    found = (page for name in names for page in similar_pages(source, name, limit if name == text else 1))
    return dict(islice({Target(language, page.title, page.qid): page.text for page in found}.items(), limit))


def _is_title(title: str) -> bool:
    is_short = len(title.encode(errors="replace")) <= MAX_TITLE_BYTES
    return bool(title.strip()) and is_short and not _NO_TITLE.search(title)


def _suggestions(pages: Pages, text: str, language: str) -> str:
    return _asking([target.title for target in search_pages(pages, text, language, SUGGESTIONS) if target.title])


def _asking(names: list[str]) -> str:
    return f"; did you mean {' or '.join(map(repr, names))}?" if names else ""
