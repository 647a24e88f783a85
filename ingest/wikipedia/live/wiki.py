"""The three things that are asked of a wiki: pages by title, what its lists of namesakes list, and search."""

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

_NO_TITLE = re.compile(r"[|#<>\[\]{}\x00-\x1f]")
_BLOCK = re.compile(r"<(?:p|li|br)\b")
_MAX_TITLE_BYTES = 255
_SEARCH_HITS = 5
_PAGES: dict[str, str | int] = {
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
    """What the replies said of a page in the main namespace."""

    title: str
    extract: str | None = None
    bold: list[str] = field(default_factory=list)
    qid: str | None = None
    redirects: list[str] = field(default_factory=list)
    marked_as_list: bool = False


class Wiki:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._pages = client.cache("pages", list[WikiPage])
        self._lists = client.cache("lists", dict[str, str])
        self._searches = client.cache("searches", list[str])

    def pages(self, titles: Iterable[str]) -> dict[str, WikiPage]:
        """The page that each title leads to. A title that leads nowhere, or only to a section, is left out."""
        normal = {title: normal for title in titles if (normal := _normalised(title))}
        found = self._pages.get_or_fetch(normal.values(), lambda unknown: map(self._fetch_pages, batches(unknown)))
        return {title: page for title, key in normal.items() for page in found[key]}

    def lists(self, titles: Iterable[str]) -> dict[str, dict[str, str]]:
        """For each list of namesakes, the titles on it with the lines that describe them."""
        return self._lists.get_or_fetch(titles, lambda unknown: map(self._fetch_lists, batches(unknown)))

    def search(self, phrases: Iterable[str]) -> dict[str, list[str]]:
        """Titles for each phrase: the respelling that the wiki suggests, then its hits."""
        return self._searches.get_or_fetch(
            phrases, lambda unknown: ({phrase: self._search(phrase)} for phrase in unknown)
        )

    def _fetch_pages(self, titles: list[str]) -> dict[str, list[WikiPage]]:
        pages: dict[str, WikiPage] = {}
        leads_to: dict[str, str | None] = {}
        for part in self._client.query(titles="|".join(titles), **_PAGES):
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
    return None if _NO_TITLE.search(title) or len(title.encode()) > _MAX_TITLE_BYTES else title


def _existing(part: Json) -> Iterator[Json]:
    return (page for page in part.get("pages", ()) if page.get("ns") == 0 and "pageid" in page)


def _merge(page: WikiPage, said: Json) -> None:
    properties = said.get("pageprops", {})
    if "extract" in said:
        page.extract, page.bold = _read_extract(said["extract"])
    page.qid = properties.get("wikibase_item", page.qid)
    page.redirects += [redirect["title"] for redirect in said.get("redirects", ()) if not redirect.get("fragment")]
    page.marked_as_list |= bool("disambiguation" in properties or said.get("templates") or said.get("categories"))


def _read_extract(markup: str) -> tuple[str, list[str]]:
    """Its text, and the bold names in its first paragraph, for whose sake it is not asked for as plain text."""
    extract = html.fragment_fromstring(_BLOCK.sub(r" \g<0>", markup), create_parent=True)
    etree.strip_elements(extract, "dl", "style", "math", with_tail=False)
    bold = extract.xpath("(.//p[normalize-space()])[1]//b")
    return extract.text_content()[: 2 * MAX_LEAD], [str(name.text_content()) for name in bold]


def _follow(title: str, leads_to: dict[str, str | None]) -> str | None:
    """Where a chain of normalisations and redirects ends; None if it never does."""
    end: str | None = title
    for _ in range(len(leads_to) + 1):
        if end is None or end not in leads_to:
            return end
        end = leads_to[end]
    return None
