"""From the values of `--wikipedia` to one source for each language."""

import logging
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from ingest.errors import InputError
from ingest.languages import primary
from ingest.wikipedia.dumps.files import Dump
from ingest.wikipedia.index import cached_index, index_language, index_location
from ingest.wikipedia.source import SourceLocation

log = logging.getLogger(__name__)

_PREFIXED = re.compile(r"([a-z]{2,3})(?:-[A-Za-z0-9]+)*=(.+)")


@dataclass(frozen=True, slots=True)
class _Choice:
    argument: str
    language: str | None
    place: Dump | Path | None
    """A file, an index, or the live API."""

    @property
    def serves_all(self) -> bool:
        return self.place is None or (isinstance(self.place, Dump) and self.place.kind == "wikidata")


def open_sources(
    arguments: Sequence[str],
    languages: Iterable[str],
    contact: str | None = None,
    api: str | None = None,
    wikidata_api: str | None = None,
) -> dict[str, SourceLocation]:
    """The address of a source for each of the languages that the arguments serve.

    An argument is `live`, an index or a file, perhaps after `LANGUAGE=`. The files of one language are indexed
    together, once. `api` may hold `{language}`; with it, Wikidata is asked only if `wikidata_api` is given too.
    """
    tags = {tag: primary(tag) for tag in sorted(set(languages))}
    chosen = _assign([_read(argument) for argument in dict.fromkeys(map(str, arguments))], set(tags.values()))
    if arguments and (unserved := [tag for tag, language in tags.items() if language not in chosen]):
        log.warning("No Wikipedia was given for %s, so those articles get no links", ", ".join(unserved))
    addresses = {code: _address(choices, code, contact, api, wikidata_api) for code, choices in chosen.items()}
    return {tag: addresses[language] for tag, language in tags.items() if language in addresses}


def _read(argument: str) -> _Choice:
    prefixed = None if Path(argument).exists() else _PREFIXED.fullmatch(argument)
    language, place = prefixed.groups() if prefixed else (None, argument)
    if place == "live":
        return _Choice(argument, language, None)
    if not (path := Path(place).expanduser()).exists():
        raise InputError(f"{path} does not exist; --wikipedia takes `live`, an index, a dump or a pages.jsonl")
    dump = None if path.is_dir() else Dump.at(path)
    return _Choice(argument, language or (dump.language if dump else index_language(path)), dump or path)


def _assign(choices: list[_Choice], languages: set[str]) -> dict[str, list[_Choice]]:
    """Those that name a language go there first; the others take what is left."""
    chosen: dict[str, list[_Choice]] = defaultdict(list)
    for choice in choices:
        if choice.language in languages:
            chosen[choice.language].append(choice)
        elif choice.language and languages == {"und"}:
            chosen["und"].append(choice)
        elif choice.language:
            log.warning("%s is in %s, which no edition is, so it is not used", choice.argument, choice.language)
    left = sorted(languages - set(chosen))
    # Entries in other languages are common enough that `und` alone must not make a choice ambiguous.
    likely = [language for language in left if language != "und"] or left or sorted(languages)
    for choice in (choice for choice in choices if not choice.language and not choice.serves_all):
        if len(likely) > 1:
            example = f"{likely[0]}={choice.argument}"
            raise InputError(f"{choice.argument} could be for {' or '.join(likely)}; say which, as in {example}")
        for language in likely:
            chosen[language].append(choice)
    for choice in (choice for choice in choices if not choice.language and choice.serves_all):
        for language in sorted(languages - {"und"}):
            files = [other for other in chosen.get(language, ()) if isinstance(other.place, Dump)]
            if language not in chosen or (files and choice.place):
                chosen[language].append(choice)
    return dict(chosen)


def _address(
    choices: list[_Choice], language: str, contact: str | None, api: str | None, wikidata_api: str | None
) -> SourceLocation:
    dumps = [choice.place for choice in choices if isinstance(choice.place, Dump)]
    if len(dumps) == len(choices):
        return index_location(cached_index(dumps, language), language)
    if len(choices) > 1:
        raise InputError(f"{choices[0].argument} and {choices[1].argument} are both for {language}; give one")
    if isinstance(folder := choices[0].place, Path):
        return index_location(folder, language)
    from ingest.wikipedia.live.location import live_location

    return live_location(language, contact, api, wikidata_api)
