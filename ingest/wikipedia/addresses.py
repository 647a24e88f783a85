"""Works out where a wiki's pages are on the web. A wiki's address is what its pages' URLs have before the title."""

import re
from urllib.parse import quote

from ingest.records import UNDETERMINED

UNKNOWN = ""

_PROJECTS = "wiktionary|wikisource|wikivoyage|wikiquote|wikibooks|wikinews|wikiversity"
_DATABASE = re.compile(rf"([a-z]{{2,3}}(?:_[a-z_]+)?|simple)(wiki|{_PROJECTS})")
_WIKIPEDIA = re.compile(r"https?://([a-z-]+)\.(?:m\.)?wikipedia\.org/")
_WIKIMEDIA = re.compile(rf"https?://[a-z-]+\.(?:wikipedia|{_PROJECTS})\.org/")
# A name and a password before the host are left out, since an address is published.
_SERVER = r"(?P<scheme>https?://)(?:[^/]*@)?(?P<host>[\w.-]+(?::\d+)?)"
_API = re.compile(rf"{_SERVER}(?P<path>[\w./~-]*/)api\.php(?:\?.*)?", re.ASCII)
_MAIN_PAGE = re.compile(rf"{_SERVER}(?P<path>[\w./~-]*?(?:/wiki/|/index\.php/|\?title=)|[\w./~-]*/)[^?]+", re.ASCII)


def wikipedia_address(language: str) -> str:
    return UNKNOWN if language == UNDETERMINED else f"https://{quote(language, safe='')}.wikipedia.org/wiki/"


def wikipedia_language(url: str) -> str | None:
    """Tell in which language's Wikipedia a URL lies, if in any."""
    return found[1] if (found := _WIKIPEDIA.match(url)) else None


def is_wikimedia(address: str) -> bool:
    return bool(_WIKIMEDIA.match(address))


def address_of_database(name: str) -> str:
    """Return the address of one of Wikimedia's wikis, such as `dewiki` or `enwikivoyage`."""
    if not (found := _DATABASE.fullmatch(name)):
        return UNKNOWN
    language, project = found.groups()
    return f"https://{language.replace('_', '-')}.{'wikipedia' if project == 'wiki' else project}.org/wiki/"


def address_of_main_page(url: str) -> str:
    if language := wikipedia_language(url):
        return wikipedia_address(language)
    return "".join(found.groups()) if (found := _MAIN_PAGE.fullmatch(url)) else UNKNOWN


def address_of_api(url: str) -> str:
    """Every MediaWiki has `index.php` beside `api.php`, whatever short URLs it has besides."""
    if language := wikipedia_language(url):
        return wikipedia_address(language)
    return f"{''.join(found.groups())}index.php?title=" if (found := _API.fullmatch(url)) else UNKNOWN


def page_url(address: str, title: str) -> str:
    """Write a page's URL as MediaWiki itself does, so that it joins with Wikidata's sitelinks."""
    return address + quote(title, safe=";@$!*(),/~:", errors="replace").replace("_", "%5F").replace("%20", "_")
