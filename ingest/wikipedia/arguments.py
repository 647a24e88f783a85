"""Turns the values of `--wikipedia` into one page source for each language."""

import logging
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ingest.errors import InputError
from ingest.languages import primary
from ingest.wikipedia.dumps.files import Dump
from ingest.wikipedia.index import cached_index, index_language, index_location
from ingest.wikipedia.source import SourceLocation

log = logging.getLogger(__name__)

_PREFIXED = re.compile(r"([a-z]{2,3})(?:-[A-Za-z0-9]+)*=(.+)")


@dataclass(frozen=True, slots=True)
class _SourceArgument:
    text: str
    language: str | None
    source: Dump | Path | None
    """This is a dump, the folder of an index, or None for the live API."""

    @property
    def is_multilingual(self) -> bool:
        return self.source is None or (isinstance(self.source, Dump) and self.source.kind == "wikidata")


def open_sources(
    arguments: Sequence[str],
    languages: Iterable[str],
    contact: str | None = None,
    api: str | None = None,
    wikidata_api: str | None = None,
) -> dict[str, SourceLocation]:
    """Return the location of a source for each of the languages that the arguments serve.

    An argument is `live`, an index or a file, perhaps after `LANGUAGE=`. The files of one language are indexed
    together, once. `api` may hold `{language}`; with it, Wikidata is asked only if `wikidata_api` is given too.
    """
    tags = {tag: primary(tag) for tag in sorted(set(languages))}
    parsed = [_parse(argument) for argument in dict.fromkeys(map(str, arguments))]
    assigned = _assign(parsed, set(tags.values()))
    if arguments and (unserved := [tag for tag, language in tags.items() if language not in assigned]):
        log.warning("No Wikipedia was given for %s, so those articles get no links", ", ".join(unserved))
    locations = {code: _locate(given, code, contact, api, wikidata_api) for code, given in assigned.items()}
    return {tag: locations[language] for tag, language in tags.items() if language in locations}


def _parse(argument: str) -> _SourceArgument:
    prefixed = None if Path(argument).exists() else _PREFIXED.fullmatch(argument)
    language, value = prefixed.groups() if prefixed else (None, argument)
    if value == "live":
        return _SourceArgument(argument, language, None)
    if not (path := Path(value).expanduser()).exists():
        raise InputError(f"{path} does not exist; --wikipedia takes `live`, an index, a dump or a pages.jsonl")
    if path.is_dir():
        return _SourceArgument(argument, language or index_language(path), path)
    dump = Dump.at(path)
    return _SourceArgument(argument, language or dump.language, dump)


def _assign(arguments: list[_SourceArgument], languages: set[str]) -> dict[str, list[_SourceArgument]]:
    """Give each language the arguments that name it. The other arguments take the languages that are left."""
    assigned: dict[str, list[_SourceArgument]] = defaultdict(list)
    for argument in arguments:
        if argument.language in languages:
            assigned[argument.language].append(argument)
        elif argument.language and languages == {"und"}:
            assigned["und"].append(argument)
        elif argument.language:
            log.warning("%s is in %s, which no edition is, so it is not used", argument.text, argument.language)
    left = sorted(languages - set(assigned))
    # Entries in other languages are common enough that `und` alone must not make an argument ambiguous.
    likely = [language for language in left if language != "und"] or left or sorted(languages)
    for argument in (argument for argument in arguments if not argument.language and not argument.is_multilingual):
        if len(likely) > 1:
            example = f"{likely[0]}={argument.text}"
            raise InputError(f"{argument.text} could be for {' or '.join(likely)}; say which, as in {example}")
        for language in likely:
            assigned[language].append(argument)
    for argument in (argument for argument in arguments if not argument.language and argument.is_multilingual):
        for language in sorted(languages - {"und"}):
            files = [other for other in assigned.get(language, ()) if isinstance(other.source, Dump)]
            if language not in assigned or (files and argument.source):
                assigned[language].append(argument)
    return dict(assigned)


def _locate(
    arguments: list[_SourceArgument], language: str, contact: str | None, api: str | None, wikidata_api: str | None
) -> SourceLocation:
    # The two differ where the articles' language is unknown.
    wiki_language = next((argument.language for argument in arguments if argument.language), language)
    dumps = [argument.source for argument in arguments if isinstance(argument.source, Dump)]
    if len(dumps) == len(arguments):
        location = index_location(cached_index(dumps, wiki_language), language)
        return replace(location, file_names=tuple(dump.file.name for dump in dumps))
    if len(arguments) > 1:
        raise InputError(f"{arguments[0].text} and {arguments[1].text} are both for {language}; give one")
    if isinstance(folder := arguments[0].source, Path):
        return index_location(folder, language)
    from ingest.wikipedia.live.location import live_location

    return live_location(wiki_language, contact, api, wikidata_api)
