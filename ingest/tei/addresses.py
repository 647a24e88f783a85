"""References that name an article by its URI or by its file, turned into references by id."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from urllib.parse import unquote

from ingest.records import Mark
from ingest.tei.vocabulary import WORDS

URL = re.compile(r"\w+://|mailto:|urn:|www\.")
_FILE = re.compile(r"\.(xml|tei|x?html?)$", re.IGNORECASE)
_SCHEME = re.compile(r"^(\w+://)?(www\.)?")

Addressed = tuple[str, Sequence[str]]
"""This is an article's id, with the URIs and the file name under which it is known."""


def is_address(target: str) -> bool:
    return bool(URL.match(target) or _FILE.search(target))


class AddressBook:
    """Tells references within a work from links to other sites, and finds the articles that they name."""

    def __init__(self, sample: Iterable[Addressed], read_again: Callable[[], Iterator[Addressed]]) -> None:
        """A reference may point ahead, so the work is read a second time if one needs that."""
        self._read_again = read_again
        self._known_ids: set[str] = set()
        self._sites: set[str] = set()
        for name, addresses in sample:
            self.note(name, addresses)

    def note(self, name: str, addresses: Sequence[str]) -> None:
        self._known_ids.add(name)
        for address in addresses:
            if URL.match(address):
                self._sites.add(_site(address))

    def with_ids(self, marks: tuple[Mark, ...], own_id: str) -> tuple[Mark, ...]:
        """Put an id in place of each address, or its last part if no article has it. Links to other sites go."""
        kept = []
        for mark in marks:
            if mark.kind != "reference" or not is_address(mark.value):
                kept.append(mark)
            elif (target := self._target(mark.value, own_id)) is not None:
                kept.append(mark._replace(value=target))
        return tuple(kept)

    def _target(self, address: str, own_id: str) -> str | None:
        name = _last_part(address)
        if not URL.match(address):
            return self._ids.get(_normal(address), name)
        if any(authority in address for authority in WORDS["authorities"]):
            return None
        if _site(address) not in self._sites:
            if name == own_id or name not in self._known_ids:
                return None
            self._sites.add(_site(address))
        whole = _normal(address)
        return self._ids.get(whole) or self._ids.get(whole.partition("#")[0]) or self._ids.get(name, name)

    @cached_property
    def _ids(self) -> dict[str, str]:
        """Map each address to the id of the first article that has it."""
        ids: dict[str, str] = {}
        for name, addresses in self._read_again():
            for address in addresses:
                ids.setdefault(_normal(address), name)
        return ids


def _normal(address: str) -> str:
    """Drop what varies among the ways to write one address: the scheme, the folder of a file, and its suffix."""
    if not URL.match(address):
        return _last_part(address)
    return _FILE.sub("", _SCHEME.sub("", unquote(address)).rstrip("/"))


def _last_part(address: str) -> str:
    bare = _FILE.sub("", unquote(address).rstrip("/"))
    return re.split("[/#=:]", bare)[-1]


def _site(address: str) -> str:
    """Give all of a URI but its last part. One host may serve several works, and registers of persons too."""
    return _normal(address).partition("#")[0].removesuffix(_last_part(address.partition("#")[0]))
