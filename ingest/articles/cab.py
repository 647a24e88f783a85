"""Modern German spellings from a DTA::CAB server, in place of those that the built-in rules give."""

import time
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path
from urllib.parse import urljoin

import requests
from filelock import FileLock

from ingest.articles.preambles import PREAMBLE_WINDOW
from ingest.errors import InputError
from ingest.http import batches_by_length, cause_of
from ingest.languages import primary
from ingest.records import Article, Division
from ingest.storage.cache import KeyValueCache, cache_folder, text_digest
from ingest.text.folding import LETTERS
from ingest.text.names import title_case
from ingest.text.speller import MAX_WORD
from ingest.text.spelling import modernise, modernise_headword

MAX_REQUEST = 500_000
"""One request holds this many bytes of words. The service allows 1 MB."""
SEPARATOR = "\n\n"
"""A blank line ends a sentence, so each word is judged alone."""
PAUSE = 5.0
"""The service asks for this many seconds between requests."""
TIMEOUT = 300
MAX_REDIRECTS = 5


def modernise_with_cab(articles: Iterable[Article], url: str) -> list[Article]:
    """Put CAB's forms into the German articles' words and openings, and among their names.

    Each word is judged alone and asked for once, so a whole edition at a time needs the fewest requests.
    """
    articles = list(articles)
    german = {place: article for place, article in enumerate(articles) if primary(article.language) == "de"}
    printed = (_printed(article, division) for article in german.values() for division in article.divisions)
    forms = _forms(set(chain.from_iterable(printed)), url)
    for place, article in german.items():
        divisions = tuple(_respelt(article, division, forms) for division in article.divisions)
        articles[place] = replace(article, divisions=divisions)
    return articles


def _printed(article: Article, division: Division) -> list[str]:
    names = " ".join(division.names)
    words = LETTERS.findall(f"{names.title()} {names} {article.text_of(division)[: 2 * PREAMBLE_WINDOW]}")
    return [word for word in words if len(word) <= MAX_WORD]


def _respelt(article: Article, division: Division, forms: dict[str, str]) -> Division:
    # The opening has been through the rules already, so each of its words is traced back to the printed one.
    printed = _printed(article, division)[::-1]
    by_rule = {modernise(word, article.language): forms[word] for word in printed}
    headwords = LETTERS.findall(" ".join(division.names).title())
    in_word = {modernise_headword(word, article.language): forms.get(word, word) for word in reversed(headwords)}

    def respell(text: str, forms: dict[str, str]) -> str:
        return LETTERS.sub(lambda word: forms.get(word[0], word[0]), text)

    return replace(
        division,
        word=title_case(respell(division.word, in_word).lower(), article.language),
        names=tuple(dict.fromkeys([*division.names, *(respell(name, forms) for name in division.names)])),
        opening=respell(division.opening, by_rule),
    )


def _forms(words: set[str], url: str) -> dict[str, str]:
    last_asked = cache_folder("replies") / f"cab-{text_digest(url)}.asked"

    def fetch(unknown: Iterable[str]) -> Iterator[dict[str, str]]:
        for batch in batches_by_length(unknown, SEPARATOR, MAX_REQUEST):
            yield _ask(batch, url, last_asked)

    # The lock keeps builds that run at once from asking faster than one may.
    with FileLock(last_asked.with_suffix(".lock")):
        return KeyValueCache("replies", f"CAB {url}", str).get_or_fetch(sorted(words), fetch)


def _ask(words: list[str], url: str, last_asked: Path) -> dict[str, str]:
    if last_asked.exists():
        waited = max(0.0, time.time() - last_asked.stat().st_mtime)
        time.sleep(max(0.0, PAUSE - waited))
    try:
        reply = _post(url, {"a": "norm1", "fmt": "csv", "qd": "".join(word + SEPARATOR for word in words)})
    except requests.RequestException as error:
        raise InputError(f"CAB at {url} failed ({cause_of(error)}). The replies so far are kept") from error
    finally:
        last_asked.touch()
    rows = (line.split("\t") for line in reply.splitlines())
    forms = {old: new.replace("_", " ").strip() or old for old, _, new, *_ in (row for row in rows if len(row) > 2)}
    if missing := [word for word in words if word not in forms]:
        raise InputError(f"{url} does not answer like CAB: its reply has no modern form of '{missing[0]}'")
    return {word: forms[word] for word in words}


def _post(url: str, fields: dict[str, str]) -> str:
    # Left to follow a redirect itself, `requests` would drop the words and send a GET.
    for _ in range(MAX_REDIRECTS + 1):
        response = requests.post(url, fields, timeout=TIMEOUT, allow_redirects=False)
        if not response.is_redirect:
            response.raise_for_status()
            return response.content.decode("utf-8", errors="replace")
        url = urljoin(url, response.headers["Location"])
    raise InputError(f"CAB at {url} redirects in a circle")
