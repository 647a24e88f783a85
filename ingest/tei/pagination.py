"""The volume and the page at a point in a file, as its milestones and its header state them."""

import re
from dataclasses import dataclass

from ingest.tei.document import Element
from ingest.tei.elements import flat_text, name_of
from ingest.tei.text import tidy
from ingest.tei.vocabulary import WORDS, type_of
from ingest.text.numerals import plain_number

_VOLUME_WORD = rf"(?i:{'|'.join(WORDS['volume_types'])})"
_PAGE_WORD = rf"(?:{'|'.join(WORDS['page_words'])})"
_VOLUME_NUMBER = r"(?:\d{1,3}[a-z]?|[IVXL]+)"
_TO = r"\s*[-–—]+\s*"
_NO_MORE = rf"(?!\w|{_TO}[\dIVX]|\s*(?:[/&]|{'|'.join(WORDS['conjunctions'])})\.?\s*[\dIVX])"
_VOLUME_IN_PROSE = re.compile(rf"\b{_VOLUME_WORD}\b\.?\s*({_VOLUME_NUMBER}|[ivx]+){_NO_MORE}")
_PAGE_IN_PROSE = re.compile(rf"(?<!\d )\b{_PAGE_WORD}\s*(\d+(?:{_TO}\d+)?)\b")
_RANGE = re.compile(rf"(\d+)(?:{_TO}|,? )(\d+).*")
_VOLUME_AND_PAGE = re.compile(
    rf"(?:{_VOLUME_WORD}|v)\W*(?P<named>{_VOLUME_NUMBER})\W+(?:{_PAGE_WORD}\s*)?(?P<page>\S+)"
    rf"|(?:(?P<plain>{_VOLUME_NUMBER})\s*:\s*|(?P<roman>[IVXL]+)[.,_/]\s*(?=\d))(?P<rest>[^:]*)"
)
_PAGE_PREFIX = re.compile(rf"^{_PAGE_WORD}\s*(?=\d)")
_VOLUME_IN_NAME = re.compile(rf"(?i)(?<![a-z]){_VOLUME_WORD}[\W_]*0*(\d{{1,3}})(?!\d)")
_LONGEST_ARTICLE = 100
"""A header that gives a range of more pages than this describes a book, and not where its first article stands."""
_UNSEEN = "#unseen"


@dataclass(slots=True)
class Pagination:
    volume: str | None = None
    page: str | None = None
    _is_fresh: bool = False
    """No article has ended on this page yet, so it may be the first of a volume that is about to be announced."""
    _is_from_header: bool = False
    _has_named_volume: bool = False
    _edition: str = _UNSEEN
    """A file may mark the pages of several editions. This is the one that is followed."""
    _counted: int | None = None
    _offset: int | None = None
    _last_offset: int | None = None
    """Some files count their scans in `pb`. The printed number is then this far from that count."""

    def begin_file(self, name: str, folder: str, before: "Pagination | None") -> None:
        """Take the volume from a file's name or its folder's, and the page from the file that this one continues."""
        if before:
            self.volume, self.page = before.volume, before.page
        if named := _VOLUME_IN_NAME.search(name) or _VOLUME_IN_NAME.fullmatch(folder):
            self.begin_volume(named[1])
            self._has_named_volume = True

    def begin_volume(self, volume: str) -> None:
        if not volume:
            return
        if self.volume not in (None, volume) and not self._is_fresh:
            self.page = self._offset = None
        self.volume = volume

    def end_article(self) -> None:
        """Forget a header's page, which tells only where the first article begins."""
        if self._is_from_header:
            self.page = None
        self._is_fresh = self._is_from_header = False

    def is_confirmed(self) -> bool:
        """Tell whether a printed number has been seen, against which the count in `pb` is checked."""
        return self._last_offset is not None

    def corrected(self, page: str | None) -> str | None:
        """Correct a page that was given before any printed number, if it has proved to be the count of a scan."""
        counted = plain_number(page or "")
        if counted is None or not self._offset:
            return page
        return str(counted + self._offset) if counted + self._offset > 0 else None

    def note_header(self, header: Element) -> None:
        scopes = [scope for scope in header.iterfind(".//{*}sourceDesc//{*}biblScope") if not _is_of_series(scope)]
        prose = _describing_prose(header)
        volumes = {_volume_number(_value(scope)) for scope in scopes if _unit(scope) in WORDS["volume_types"]}
        if not (volumes or self._has_named_volume):
            volumes = set(_VOLUME_IN_PROSE.findall(prose))
        if len(volumes) == 1:
            self.begin_volume(volumes.pop())
        pages = {_value(scope) for scope in scopes if _unit(scope) in WORDS["page_units"]}
        pages = {_first_page(page) for page in pages or _PAGE_IN_PROSE.findall(prose)}
        if len(pages) == 1 and (page := pages.pop()):
            self.page, self._is_from_header = page, True

    def note_milestone(self, element: Element) -> bool:
        """Take note of an element if it begins a page or a volume, and tell whether it gave the page."""
        name = name_of(element.tag)
        unit = element.get("unit", "").lower() if name == "milestone" else name
        if unit == "pb" or unit in WORDS["page_units"]:
            edition = element.get("ed") or element.get("edRef", "")
            if edition and self._edition not in (_UNSEEN, edition):
                return False
            self._edition = edition
            number = tidy(element.get("n", ""))
            self._begin_page(_first_page(number) if unit == "pages" else number)
            return True
        if unit in WORDS["volume_types"]:
            self.begin_volume(tidy(element.get("n", "")))
        elif unit == "fw" and type_of(element) in ("pagenum", "pageno", "pagenumber", "page"):
            self._note_printed_number(flat_text(element).strip(" .-–—()"))
        return False

    def note_milestones_in(self, element: Element) -> bool:
        """Follow the pages and volumes through an element whose text is not read. Tell whether any gave the page."""
        if not len(element):
            return self.note_milestone(element)
        milestones = element.iter("{*}pb", "{*}milestone", "{*}fw")
        return sum(map(self.note_milestone, milestones)) > 0

    def _begin_page(self, number: str) -> None:
        if parts := _VOLUME_AND_PAGE.fullmatch(number):
            self.volume = parts["named"] or parts["plain"] or parts["roman"]
            number = parts["page"] or parts["rest"]
        # With a colon left in it, this is a scan's identifier.
        number = "" if ":" in number else _PAGE_PREFIX.sub("", number)
        self._counted = plain_number(number)
        if self._counted is not None and self._offset:
            number = str(self._counted + self._offset)
        self.page, self._is_fresh, self._is_from_header = number or None, True, False

    def _note_printed_number(self, printed: str) -> None:
        """Follow the printed numbers once two of them agree, so that one misprint changes nothing."""
        number = plain_number(printed)
        if self._counted is None or number is None:
            self.page = self.page or printed or None
            return
        offset = number - self._counted
        # The next page's number only shows that this file puts it before the `pb`.
        if offset != 1 and (offset == self._last_offset or self._last_offset is None):
            self.page = printed
            self._offset = offset if offset == self._last_offset else None
        self._last_offset = offset


def without_volume(title: str) -> str:
    named = _VOLUME_IN_PROSE.search(title)
    return title[: named.start()].rstrip(" ,.;:(–—-") if named else title


def _unit(scope: Element) -> str:
    return str(scope.get("unit", "")).lower() or type_of(scope)


def _value(scope: Element) -> str:
    first, last = scope.get("from"), scope.get("to")
    if first and last not in (None, first):
        return f"{first}-{last}"
    return tidy(first or scope.get("n") or flat_text(scope))


def _is_of_series(scope: Element) -> bool:
    return name_of(scope.getparent().tag) in ("series", "seriesstmt")


def _describing_prose(header: Element) -> str:
    """Join the titles of the work with its first citation. Later ones name other copies and other books."""
    titles = header.findall("{*}fileDesc/{*}titleStmt/{*}title")
    words = [_volume_title(title) for title in titles if title.get("level") not in ("a", "s")]
    source = header.find("{*}fileDesc/{*}sourceDesc/*")
    if source is not None and name_of(source.tag) == "bibl" and source.find("{*}series") is None:
        words.append(" ".join(source.itertext()))
    return tidy("; ".join(words))


def _volume_title(title: Element) -> str:
    return f"volume {title.get('n')}" if type_of(title) == "volume" and title.get("n") else flat_text(title)


def _volume_number(words: str) -> str:
    """Give `2` for `Bd. 2`, and nothing for several volumes."""
    if named := _VOLUME_IN_PROSE.search(words):
        return named[1]
    return "" if re.search(rf"[\dIVX]{_TO}[\dIVX]", words) else words


def _first_page(pages: str) -> str:
    pages = _PAGE_PREFIX.sub("", pages)
    if span := _RANGE.fullmatch(pages):
        first, last = (plain_number(number) or 0 for number in span.groups())
        return span[1] if last - first <= _LONGEST_ARTICLE else ""
    return pages if pages.isalnum() else ""
