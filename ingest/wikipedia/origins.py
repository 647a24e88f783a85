"""Tells which wiki a page source comes from, and which Wikibase knows its items."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from ingest.records import UNDETERMINED
from ingest.storage.checksums import recorded_name
from ingest.wikipedia.addresses import address_of_api, is_wikimedia, wikipedia_address
from ingest.wikipedia.index import IndexLocation
from ingest.wikipedia.provenance import PageOrigin, day_of
from ingest.wikipedia.source import SourceLocation
from ingest.wikipedia.store import PageStore

if TYPE_CHECKING:
    from ingest.wikipedia.live.wikidata import Wikidata


def other_wikis(languages: Iterable[str], sources: Mapping[str, SourceLocation]) -> dict[str, str]:
    """Return the wiki's address for each language whose pages are not those of the Wikipedia in that language."""
    others = {}
    for language in sorted(languages):
        address = _address(sources[language]) if language in sources else wikipedia_address(language)
        if language == UNDETERMINED or address != wikipedia_address(language):
            others[language] = address
    return others


def origin_of(language: str, source: SourceLocation) -> PageOrigin:
    """Describe a source, once it has been used."""
    if isinstance(source, IndexLocation):
        store = PageStore(source.store)
        files, size = store.dumps(), len(store)
        if source.file_names:
            names = map(recorded_name, source.file_names)
            files = tuple(replace(file, name=name) for file, name in zip(files, names, strict=True))
        days = sorted(file.issued or file.saved for file in files)
    else:
        from ingest.wikipedia.live.location import LiveLocation
        from ingest.wikipedia.live.replies import take_times_of_answers

        assert isinstance(source, LiveLocation)
        files, size, days = (), None, sorted(map(day_of, take_times_of_answers(source.api)))
    return PageOrigin(language, _address(source), files, (*days[:1], *days[-1:]), size)


def wikidata_for(
    sources: Mapping[str, SourceLocation], contact: str | None, api: str | None, wikidata_api: str | None
) -> dict[str, "Wikidata"]:
    """Return a client for each source whose items may be asked about. Without a contact, an index gets none."""
    clients = {}
    for language, source in sources.items():
        if contact and (client := _wikidata(source, contact, api, wikidata_api)):
            clients[language] = client
    return clients


def _wikidata(source: SourceLocation, contact: str, api: str | None, wikidata_api: str | None) -> "Wikidata | None":
    from ingest.wikipedia.live.location import LiveLocation, live_location

    if isinstance(source, LiveLocation):
        return source.wikidata()
    assert isinstance(source, IndexLocation)
    store = PageStore(source.store)
    # Another wiki's item ids need not be Wikidata's.
    if store.address is not None and not is_wikimedia(store.address) and not wikidata_api:
        return None
    language = _language(source, store)
    return live_location("en" if language == UNDETERMINED else language, contact, api, wikidata_api).wikidata()


def _address(source: SourceLocation) -> str:
    if isinstance(source, IndexLocation):
        store = PageStore(source.store)
        return wikipedia_address(_language(source, store)) if store.address is None else store.address
    from ingest.wikipedia.live.location import LiveLocation

    assert isinstance(source, LiveLocation)
    return address_of_api(source.api)


def _language(source: IndexLocation, store: PageStore) -> str:
    """Return the language of an index's pages, which is the articles' unless the index names its own."""
    return store.language if store.language and store.language != UNDETERMINED else source.language
