"""What is known of a language: one TOML file each, to which users may add their own."""

import hashlib
import os
import re
import tomllib
import unicodedata
from functools import cache
from pathlib import Path
from typing import Annotated

import msgspec

from ingest.errors import InputError
from ingest.records import UNDETERMINED

BUILT_IN = Path(__file__).parent
PHRASE = re.compile(r"@([a-z_]+)")


class LanguageRules(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The contents of a language's files. `docs/articles.md` describes them."""

    format: Annotated[int, msgspec.Meta(le=1)] = 1
    key: list[tuple[str, str]] = []
    always: list[tuple[str, str]] = []
    maybe: list[tuple[str, str, Annotated[float, msgspec.Meta(gt=0)]]] = []
    variants: list[tuple[str, str]] = []
    words: dict[str, str] = {}
    inflections: dict[str, str] = {}
    forenames: list[str] = []
    phrases: dict[str, list[str]] = {}


def primary(language: str) -> str:
    """Return `de` for `de-1901`."""
    return language.partition("-")[0].lower()


def may_be_same_language(language: str, other: str) -> bool:
    """Tell whether two tags name one language. An unknown language may be any."""
    return UNDETERMINED in (language, other) or primary(language) == primary(other)


@cache
def load_language(language: str) -> LanguageRules:
    """Load the neutral rules, then the language's own, each followed by the user's additions."""
    files = _files()
    merged = LanguageRules()
    for code in dict.fromkeys((UNDETERMINED, primary(language))):
        for file in files:
            if file.stem == code:
                merged = _extended(merged, file)
    return merged


def rules_digest() -> str:
    """Hash all language files, so that nothing cached under other rules is used."""
    contents = [(file.name, file.read_bytes()) for file in _files()]
    return hashlib.sha256(msgspec.msgpack.encode(contents)).hexdigest()


@cache
def pattern(template: str, language: str) -> re.Pattern[str]:
    """Compile a regular expression in which `@born` stands for any of the language's `born` phrases."""
    return re.compile(_expand(template, load_language(language).phrases))


def _expand(template: str, phrases: dict[str, list[str]]) -> str:
    def choice(name: re.Match[str]) -> str:
        return f"(?:{_expand('|'.join(phrases[name[1]]), phrases) or '(?!)'})"

    return PHRASE.sub(choice, template)


def _files() -> list[Path]:
    folders = [BUILT_IN]
    if own := os.environ.get("KG_LANGUAGES"):
        if not Path(own).is_dir():
            raise InputError(f"KG_LANGUAGES names {own}, which is not a folder")
        folders.append(Path(own))
    return [file for folder in folders for file in sorted(folder.glob("*.toml"))]


def _extended(base: LanguageRules, file: Path) -> LanguageRules:
    try:
        text = unicodedata.normalize("NFC", file.read_text("utf-8-sig"))
        more = msgspec.convert(tomllib.loads(text), LanguageRules)
    except UnicodeDecodeError as error:
        raise InputError.at(file, "is not in UTF-8; save it so") from error
    except (tomllib.TOMLDecodeError, msgspec.ValidationError) as error:
        raise InputError.at(file, str(error)) from error
    is_built_in = file.parent == BUILT_IN
    if not is_built_in and (unknown := more.phrases.keys() - base.phrases.keys()):
        raise InputError.at(file, f"there is no kind of phrase called {', '.join(sorted(unknown))}")
    merged = LanguageRules(
        key=base.key + more.key,
        always=base.always + more.always,
        maybe=base.maybe + more.maybe,
        variants=base.variants + more.variants,
        words=base.words | more.words,
        inflections=base.inflections | more.inflections,
        forenames=base.forenames + more.forenames,
        phrases={kind: more.phrases.get(kind, []) + base.phrases.get(kind, []) for kind in base.phrases | more.phrases},
    )
    if not is_built_in:
        _check_expressions(more, merged.phrases, file)
    return merged


def _check_expressions(added: LanguageRules, phrases: dict[str, list[str]], file: Path) -> None:
    """Compile a user's expressions now, while it is still known which file they came from."""
    expression = ""
    try:
        optional = [(old, new) for old, new, _ in added.maybe]
        for expression, replacement in (*added.key, *added.always, *added.variants, *optional):
            re.compile(f"(?:{expression})").sub(replacement, "")
        for expression in (phrase for kind in added.phrases.values() for phrase in kind):
            if re.compile(f"(?:{_expand(expression, phrases)})").groups:
                raise InputError.at(file, f"the phrase '{expression}' has a capturing group; write (?:...) instead")
    except (KeyError, RecursionError) as error:
        raise InputError.at(file, f"'{expression}' names an unknown kind of phrase, or its own") from error
    except (re.error, IndexError) as error:
        raise InputError.at(file, f"the rule '{expression}' is not a valid regular expression ({error})") from error
