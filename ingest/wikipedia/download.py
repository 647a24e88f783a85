"""Fetches the current CirrusSearch dump of a Wikipedia. An interrupted download goes on where it stopped."""

import re
from pathlib import Path
from urllib.parse import quote, unquote

import requests

from ingest.errors import InputError
from ingest.http import cause_of
from ingest.progress import track
from ingest.storage.cache import cache_folder
from ingest.wikipedia.leads import language_code
from ingest.wikipedia.live.client import TIMEOUT, new_session

DUMPS = "https://dumps.wikimedia.org/"

_CHUNK_BYTES = 1 << 16
_DATES_TRIED = 4


def download(language: str, contact: str | None = None, mirror: str = DUMPS) -> list[Path]:
    """Download the shards of the newest finished dump into the cache."""
    language, folder = language_code(language), cache_folder("dumps")
    with new_session(contact) as session:
        try:
            url, shards = _newest_dump(session, f"{mirror.rstrip('/')}/other/cirrus_search_index/", language)
            return [_fetch(session, url + shard, folder / shard) for shard in shards]
        except requests.RequestException as error:
            raise InputError(f"{mirror} failed ({cause_of(error)}); run the command again to go on") from error


def _newest_dump(session: requests.Session, root: str, language: str) -> tuple[str, list[str]]:
    """Find a dump's URL and shards. One that is half fetched comes first, lest a newer make its gigabytes useless."""
    name = f"{language}wiki_content"
    dates = sorted((entry[:8] for entry in _listing(session, root) if re.fullmatch(r"\d{8}/", entry)), reverse=True)
    folder = cache_folder("dumps")
    urls = {date: f"{root}{date}/{quote(f'index_name={name}')}/" for date in dates}
    if begun := next((date for date in dates if any(folder.glob(f"{name}-{date}-*"))), None):
        shards = _shards(session, urls[begun], name)
        if not all((folder / shard).exists() for shard in shards):
            return urls[begun], shards
    for date in dates[:_DATES_TRIED]:
        if shards := _shards(session, urls[date], name):
            return urls[date], shards
    raise InputError(f"{root} has no finished dump of the Wikipedia in {language}")


def _shards(session: requests.Session, url: str, name: str) -> list[str]:
    """List a dump's files. One that Wikimedia has not finished has none."""
    entries = _listing(session, url)
    shards = (entry for entry in entries if re.fullmatch(rf"{name}-\d{{8}}-\d+\.json\.bz2", entry))
    return sorted(shards) if "_SUCCESS" in entries else []


def _listing(session: requests.Session, url: str) -> set[str]:
    response = session.get(url, timeout=TIMEOUT)
    if response.status_code == requests.codes.not_found:
        return set()
    response.raise_for_status()
    return {unquote(link) for link in re.findall(r'href="([^"]+)"', response.text)}


def _fetch(session: requests.Session, url: str, file: Path) -> Path:
    if file.exists():
        return file
    partial = file.with_name(f"{file.name}.part")
    start = partial.stat().st_size if partial.exists() else 0
    headers = {"Range": f"bytes={start}-", "Accept-Encoding": "identity"}
    with session.get(url, headers=headers, stream=True, timeout=TIMEOUT) as response:
        # A range that cannot be satisfied means that the last run got every byte.
        if response.status_code != requests.codes.range_not_satisfiable:
            response.raise_for_status()
            chunks = int(response.headers.get("Content-Length", 0)) // _CHUNK_BYTES
            with partial.open("ab" if response.status_code == requests.codes.partial_content else "wb") as stream:
                stream.writelines(track(response.iter_content(_CHUNK_BYTES), f"Fetching {file.name}", chunks or None))
    return partial.replace(file)
