"""Asks a MediaWiki API politely. Whatever is not a good reply raises an error, and so is never taken for "no page"."""

import time
from collections.abc import Iterable, Iterator
from importlib.metadata import version
from typing import TypeVar
from urllib.parse import quote

import requests
from requests_ratelimiter import LimiterAdapter
from urllib3 import Retry

from ingest.errors import InputError
from ingest.http import batches_by_length, cause_of
from ingest.wikipedia.entities import Json
from ingest.wikipedia.live.replies import ReplyCache

T = TypeVar("T")

REQUESTS_A_MINUTE = 200
"""Wikimedia allows this to a client that names its operator, over all its sites together."""
RETRIES = 5
TIMEOUT = 60

_MAX_VALUES = 50
_MAX_LAG = 5
_MAX_VALUES_LENGTH = 6000
"""Servers refuse URLs of more than 8 KB."""
_TRANSIENT_ERRORS = ("maxlag", "ratelimited", "readonly", "cirrussearch-too-busy-error", "cirrussearch-backend-error")


def new_session(contact: str | None) -> requests.Session:
    """Make a session that keeps the rate limit and, after a fault or a 429, waits as it is told to and asks again."""
    retry = Retry(RETRIES, backoff_factor=0.25, status_forcelist=(429, 500, 502, 503, 504), raise_on_status=False)
    adapter = LimiterAdapter(per_minute=REQUESTS_A_MINUTE, per_host=False, limit_statuses=(), max_retries=retry)
    session = requests.Session()
    for scheme in ("http://", "https://"):
        session.mount(scheme, adapter)
    operator = f" ({quote(contact, safe='@:/+?=&%~ ')})" if contact else ""
    session.headers["User-Agent"] = (
        f"Encyclograph/{version('encyclograph')}{operator} {requests.utils.default_user_agent()}"
    )
    return session


def batches(values: Iterable[str]) -> Iterator[list[str]]:
    """Split titles or ids into as many as one request may name."""
    return batches_by_length(values, "|", _MAX_VALUES_LENGTH, _MAX_VALUES)


class Client:
    def __init__(self, url: str, session: requests.Session) -> None:
        self.url, self._session = url, session

    def cache(self, question: str, answer_type: type[T]) -> ReplyCache[T]:
        return ReplyCache(self.url, question, answer_type)

    def ask(self, expected: str, **parameters: str | int) -> Json:
        """Get one reply, which must have the key `expected`."""
        for retries_left in range(RETRIES, -1, -1):
            reply, wait = self._get({"format": "json", "formatversion": 2, **parameters})
            error = reply.get("error")
            if not (isinstance(error, dict) and error.get("code") in _TRANSIENT_ERRORS and retries_left):
                break
            time.sleep(wait)
        if error:
            raise self.failure(f"{error.get('code')}: {error.get('info')}" if isinstance(error, dict) else str(error))
        if expected not in reply:
            raise self.failure(f"the reply has no `{expected}`")
        return reply

    def query(self, **parameters: str | int) -> Iterator[Json]:
        """Yield the parts of a query's result, following its continuation to the end.

        Only these requests send `maxlag`. On Wikidata it also counts the query service's lag, which can last hours.
        """
        continuation: Json = {}
        while True:
            reply = self.ask("query", action="query", maxlag=_MAX_LAG, **parameters, **continuation)
            yield reply["query"]
            if "continue" not in reply:
                return
            if reply["continue"] == continuation:
                raise self.failure("its continuation goes round in a circle")
            continuation = reply["continue"]

    def failure(self, cause: str) -> InputError:
        return InputError(f"{self.url} failed ({cause}). The replies so far are kept, so a new run goes on from here")

    def _get(self, parameters: dict[str, str | int]) -> tuple[Json, int]:
        try:
            response = self._session.get(self.url, params=parameters, timeout=TIMEOUT)
            response.raise_for_status()
            reply = response.json()
        except requests.JSONDecodeError:
            reply = None
        except requests.RequestException as error:
            raise self.failure(cause_of(error)) from error
        if not isinstance(reply, dict):
            raise self.failure("the reply is not that of a MediaWiki API, whose address ends in api.php")
        wait = response.headers.get("Retry-After", "")
        return reply, int(wait) if wait.isdecimal() else _MAX_LAG
