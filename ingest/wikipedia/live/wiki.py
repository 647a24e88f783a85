"""Asks a wiki for pages by title, for what its lists of namesakes list, and for search results."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from urllib.parse import unquote

from lxml import etree, html

from ingest.wikipedia import wikitext
from ingest.wikipedia.entities import Json
from ingest.wikipedia.leads import LIST_CATEGORIES, LIST_TEMPLATES, MAX_LEAD
from ingest.wikipedia.live.client import Client, batches

_ILLEGAL_IN_TITLE = re.compile(r"[|#<>\[\]{}\x00-\x1f]")
_BLOCK = re.compile(r"<(?:p|li|br)\b")
_MAX_TITLE_BYTES = 255
_SEARCH_HITS = 5
_PAGE_PARAMETERS: dict[str, str | int] = {
    "prop": "extracts|pageprops|redirects|templates|categories",
    "redirects": 1,
    "exintro": 1,
    "ppprop": "disambiguation|wikibase_item",
    "rdprop": "title|fragment",
    "rdnamespace": 0,
    "tltemplates": "|".join(f"Template:{name}" for name in LIST_TEMPLATES),
    "clcategories": "|".join(f"Category:{name}" for name in LIST_CATEGORIES),
    **dict.fromkeys(("exlimit", "rdlimit", "tllimit", "cllimit"), "max"),
}


@dataclass(slots=True)
class WikiPage:
    """Gathers what the replies say of a page in the main namespace."""

    title: str
    extract: str | None = None
    bold: list[str] = field(default_factory=list)
    qid: str | None = None
    redirects: list[str] = field(default_factory=list)
    marked_as_list: bool = False


class Wiki:
    def __init__(self, client: Client) -> None:
        self._client = client

    def pages(self, titles: Iterable[str]) -> dict[str, WikiPage]:
        """Return the page that each title leads to. One that leads nowhere, or only to a section, is left out."""
        normal = {title: normal for title in titles if (normal := _normalised(title))}
        cache = self._client.cache("pages", list[WikiPage])
        found = cache.get_or_fetch(normal.values(), lambda unknown: map(self._fetch_pages, batches(unknown)))
        return {title: page for title, key in normal.items() for page in found[key]}

    def lists(self, titles: Iterable[str]) -> dict[str, dict[str, str]]:
        """Return the titles on each list of namesakes, with the lines that describe them."""
        cache = self._client.cache("lists", dict[str, str])
        return cache.get_or_fetch(titles, lambda unknown: map(self._fetch_lists, batches(unknown)))

    def search(self, phrases: Iterable[str]) -> dict[str, list[str]]:
        """Return titles for each phrase: the respelling that the wiki suggests, then its hits."""
        cache = self._client.cache("searches", list[str])
        return cache.get_or_fetch(phrases, lambda unknown: ({phrase: self._search(phrase)} for phrase in unknown))

    def _fetch_pages(self, titles: list[str]) -> dict[str, list[WikiPage]]:
        pages: dict[str, WikiPage] = {}
        leads_to: dict[str, str | None] = {}
        for part in self._client.query(titles="|".join(titles), **_PAGE_PARAMETERS):
            for step in (*part.get("normalized", ()), *part.get("converted", ()), *part.get("redirects", ())):
                start = unquote(step["from"]) if step.get("fromencoded") else step["from"]
                leads_to[start] = None if step.get("tofragment") or step.get("tointerwiki") else step["to"]
            for page in _existing(part):
                _merge(pages.setdefault(page["title"], WikiPage(page["title"])), page)
        if pages and all(page.extract is None for page in pages.values()):
            raise self._client.failure("it gives no leads; the wiki needs the extension TextExtracts")
        ends = {title: _follow(title, leads_to) for title in (*titles, *pages)}
        ends |= {redirect: page.title for page in pages.values() for redirect in page.redirects}
        return {title: [pages[end]] if end in pages else [] for title, end in ends.items()}

    def _fetch_lists(self, titles: list[str]) -> dict[str, dict[str, str]]:
        lists: dict[str, dict[str, str]] = {title: {} for title in titles}
        for part in self._client.query(titles="|".join(titles), prop="revisions", rvprop="content", rvslots="main"):
            for page in _existing(part):
                for revision in page.get("revisions", ()):
                    lists[page["title"]] = wikitext.listed(revision["slots"]["main"].get("content", ""))
        return lists

    def _search(self, phrase: str) -> list[str]:
        # Quotation marks, colons and capital AND would be read as the search engine's syntax.
        if not (words := " ".join(re.findall(r"\w+", phrase.lower()))[:_MAX_TITLE_BYTES]):
            return []
        options: Json = {"srwhat": "text", "srnamespace": 0, "srinfo": "suggestion", "srprop": ""}
        found = next(self._client.query(list="search", srsearch=words, srlimit=_SEARCH_HITS, **options))
        suggestion = found.get("searchinfo", {}).get("suggestion")
        return [*([suggestion] if suggestion else []), *(hit["title"] for hit in found.get("search", ()))]


def _normalised(name: str) -> str | None:
    title = " ".join(unicodedata.normalize("NFC", name).replace("_", " ").split())
    return None if _ILLEGAL_IN_TITLE.search(title) or len(title.encode()) > _MAX_TITLE_BYTES else title


def _existing(part: Json) -> Iterator[Json]:
    return (page for page in part.get("pages", ()) if page.get("ns") == 0 and "pageid" in page)


def _merge(page: WikiPage, reply: Json) -> None:
    properties = reply.get("pageprops", {})
    if "extract" in reply:
        page.extract, page.bold = _read_extract(reply["extract"])
    page.qid = properties.get("wikibase_item", page.qid)
    page.redirects += [redirect["title"] for redirect in reply.get("redirects", ()) if not redirect.get("fragment")]
    page.marked_as_list |= bool("disambiguation" in properties or reply.get("templates") or reply.get("categories"))


def _read_extract(markup: str) -> tuple[str, list[str]]:
    """Return an extract's text and the bold names in its first paragraph, for whose sake it is fetched as HTML."""
    extract = html.fragment_fromstring(_BLOCK.sub(r" \g<0>", markup), create_parent=True)
    etree.strip_elements(extract, "dl", "style", "math", with_tail=False)
    bold = extract.xpath("(.//p[normalize-space()])[1]//b")
    return extract.text_content()[: 2 * MAX_LEAD], [str(name.text_content()) for name in bold]


def _follow(title: str | None, leads_to: dict[str, str | None]) -> str | None:
    """Follow a chain of normalisations and redirects to its end. Return None if it has none."""
    for _ in leads_to:
        title = leads_to.get(title, title) if title else None
    return None if title in leads_to else title
