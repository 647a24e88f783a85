"""Why an edition has no article on a concept, so that absence is not read as history.

An absence is stated only where the edition's files cover every headword under which another treats the concept.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from align.history.traces import Traces
from align.history.word_streams import Mentions
from align.records import Absence, Concept
from ingest.articles.coverage import covers, holds, sort_key
from ingest.languages import may_be_same_language
from ingest.records import Division, DivisionKey, Edition

MORE_MENTIONS = 1.5
"""A name is a trace where it stands more than so many times as often as it does in passing beside its article.

Both editions name Asia in a hundred places, and that says nothing of an article on Asia.
"""

MentionsByEdition = Mapping[str, Mapping[str, Mentions]]


class _Sought(NamedTuple):
    """A concept, with what its divisions that are no scraps call it."""

    concept: Concept
    divisions: tuple[Division, ...]
    """It has one for each word."""
    names: dict[str, DivisionKey]
    """Each leads to the last division that bears it."""
    sort_keys: tuple[str, ...]
    """These are its headwords'. A stub's counts only if there is no other, since it merely leads to the article."""
    languages: tuple[str, ...]


def find_absences(concepts: Sequence[Concept], traces: Traces) -> Iterator[Absence]:
    if len(traces.editions) < 2:
        return
    sought = [_describe(concept, traces) for concept in concepts]
    absent = {edition.id: [each for each in sought if _is_absent(each, edition, traces)] for edition in traces.editions}
    names: dict[str, set[str]] = defaultdict(set)
    for edition, lacked in absent.items():
        for each in lacked:
            for name, having in each.names.items():
                names[edition].add(name)
                names[having.edition].add(name)
    mentions = {edition: traces.mentions(names[edition], edition) for edition in absent}
    for edition, lacked in absent.items():
        for each in lacked:
            yield _absence(each, edition, traces, mentions)


def _describe(concept: Concept, traces: Traces) -> _Sought:
    members = [(traces.article_of[key], key) for key in concept.divisions if not traces.is_scrap(key)]
    divisions = [article.division(key) for article, key in members]
    treating = [article for article, key in members if not article.division(key).see]
    headwords = {article.headword for article in treating or [article for article, _ in members]}
    return _Sought(
        concept,
        tuple({division.word: division for division in divisions}.values()),
        {division.names[0]: division.key for division in divisions if division.names},
        tuple(map(sort_key, headwords)),
        tuple({article.language for article, _ in members}),
    )


def _is_absent(sought: _Sought, edition: Edition, traces: Traces) -> bool:
    return (
        edition.id not in traces.editions_with(sought.concept.divisions[0])
        and any(may_be_same_language(language, edition.language) for language in sought.languages)
        and (all(holds(edition.coverage, key) for key in sought.sort_keys) or _has_words(sought, edition, traces))
    )


def _has_words(sought: _Sought, edition: Edition, traces: Traces) -> bool:
    """Tell whether the files cover the words in the edition's own spelling: `Aether` stands long before `Äther`."""
    return bool(sought.divisions) and all(
        any(covers(edition, traces.article_of[own.key].headword) for own in traces.homonyms(division.word, edition.id))
        for division in sought.divisions
    )


def _absence(sought: _Sought, edition: str, traces: Traces, mentions: MentionsByEdition) -> Absence:
    """Give the strongest trace that the edition has."""
    concept = sought.concept
    if printed := traces.wording(concept.divisions, edition):
        return Absence(concept, edition, wording=printed.entry)
    for division in sought.divisions:
        if homonyms := traces.homonyms(division.word, edition):
            return Absence(concept, edition, homonym=homonyms[0].key.entry)
    for division in sought.divisions:
        if misread := traces.misread(division, edition):
            return Absence(concept, edition, homonym=misread.key.entry)
    for division in sought.divisions:
        if referrer := traces.referrer(division, edition):
            return Absence(concept, edition, mention=referrer)
    for name, having in sought.names.items():
        found = mentions[edition].get(name)
        if found and found.times > MORE_MENTIONS * _passing(name, having, traces, mentions):
            return Absence(concept, edition, mention=found.first.entry)
    return Absence(concept, edition)


def _passing(name: str, having: DivisionKey, traces: Traces, mentions: MentionsByEdition) -> int:
    """Count the mentions that the edition with the article makes outside it."""
    if not (found := mentions[having.edition].get(name)):
        return 0
    return max(found.times - traces.article_of[having].text.lower().count(name.lower()), 0)
