"""Says where the live API is, who is asking, and how long that will take."""

import math
import re
from dataclasses import dataclass
from functools import cache

from ingest.errors import InputError
from ingest.records import UNDETERMINED
from ingest.wikipedia.live.client import REQUESTS_A_MINUTE, Client, new_session
from ingest.wikipedia.live.source import LiveSource
from ingest.wikipedia.live.wiki import Wiki
from ingest.wikipedia.live.wikidata import Wikidata
from ingest.wikipedia.source import PageSource

WIKIPEDIA_API = "https://{language}.wikipedia.org/w/api.php"
WIKIDATA_API = "https://www.wikidata.org/w/api.php"
REQUESTS_A_DIVISION = 1.5
"""This is what `benchmarks.live` counts, and some more for fetching the hits that a real search brings."""

_MIN_MINUTES_FOR_NOTICE = 2
_CONTACT = re.compile(r"[^@\s]+@[^@\s]+\.\w+|https?://\S+")

# The rate limit counts for all languages together.
_shared_session = cache(new_session)


@dataclass(frozen=True, slots=True)
class LiveLocation:
    api: str
    wikidata_api: str | None
    language: str
    contact: str
    parallel = False

    def open(self) -> PageSource:
        return LiveSource(Wiki(Client(self.api, _shared_session(self.contact))), self.wikidata(), self.language)

    def wikidata(self) -> Wikidata | None:
        if not self.wikidata_api:
            return None
        return Wikidata(Client(self.wikidata_api, _shared_session(self.contact)), self.language)

    def notice(self, divisions: int) -> str | None:
        requests = math.ceil(divisions * REQUESTS_A_DIVISION)
        if (minutes := requests / REQUESTS_A_MINUTE) < _MIN_MINUTES_FOR_NOTICE:
            return None
        duration = f"{minutes:.0f} minutes" if minutes < 120 else f"{minutes / 60:.0f} hours"
        return (
            f"Asking {self.api} about {divisions:,} divisions takes about {requests:,} requests and {duration}, less "
            f"what is cached. An interrupted run goes on where it stopped. An offline index needs no requests: "
            f"kg index --download {self.language} -o INDEX"
        )


def live_location(language: str, contact: str | None, api: str | None, wikidata_api: str | None) -> LiveLocation:
    """Check the options. Another wiki's item ids need not be Wikidata's, so `api` alone turns Wikidata off."""
    if not contact:
        raise InputError("--wikipedia live needs --contact with your e-mail address or home page, as Wikimedia asks")
    if not _CONTACT.search(contact):
        raise InputError(f"--contact takes your e-mail address or home page, as Wikimedia asks, and not {contact!r}")
    if language == UNDETERMINED and (not api or "{language}" in api):
        raise InputError("there is no Wikipedia for an unknown language; name one, as in --wikipedia de=live")
    for url in filter(None, (api, wikidata_api)):
        if not re.match(r"https?://[^/\s]", url):
            raise InputError(f"{url} is not the address of an API, such as {WIKIPEDIA_API}")
    wikidata_api = wikidata_api or (None if api else WIKIDATA_API)
    return LiveLocation((api or WIKIPEDIA_API).replace("{language}", language), wikidata_api, language, contact.strip())
