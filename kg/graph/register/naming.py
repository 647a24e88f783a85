"""Names a build's words, senses and concepts so that no earlier name comes to mean something else, or nothing."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ingest.records import DivisionKey
from kg.graph.contents import Contents
from kg.graph.iris import BASE, Iris, division_path, is_after_division, suffixed
from kg.graph.register.placing import Place, opening_of, place_texts
from kg.graph.register.records import NamedText, Register, usage_digest


@dataclass(frozen=True, slots=True)
class Naming:
    iris: Iris
    forwards: dict[str, str]
    """It maps each other name to that of the thing in this build. Both lack the base."""
    register: Register


def name_things(contents: Contents, earlier: Register) -> Naming:
    places = place_texts(earlier.texts, contents.articles)
    paths = Iris("", suffixes=_suffixes(contents, earlier.texts, places))
    current = _current_texts(contents, paths)
    live = {name for text in current.values() for name in (text.concept, text.sense, text.word)}
    usages = _usage_senses(contents, paths)
    live.update(
        usages, (paths.word(sense.language, sense.word) for sense in contents.alignment.senses if sense.quotations)
    )
    texts = _carried_over(earlier.texts, places, current, live)
    forwards = _other_spellings(contents, paths, live) | _forwards_of_texts(texts, live)
    former_usages = {name: digests for name, digests in earlier.usages.items() if name not in live}
    forwards |= _forwards_of_usages(former_usages, contents, paths)

    retired = dict.fromkeys(former_usages.keys() - forwards.keys(), "a sense that was founded on usages alone")
    for text in texts[len(current) :]:
        lost = (name for name, _ in _pinned_names(text) if name not in live and name not in forwards)
        retired |= dict.fromkeys(lost, f"{text.headword} in {text.key.edition}")
    bases = dict.fromkeys((*earlier.former_bases, earlier.base))
    former_bases = tuple(base for base in bases if base not in ("", BASE, contents.base))
    register = Register(contents.base, former_bases, texts, former_usages | usages, retired)
    return Naming(replace(paths, base=contents.base, other_wikis=contents.other_wikis), forwards, register)


def _suffixes(
    contents: Contents, earlier: Sequence[NamedText], places: Sequence[Place | None]
) -> dict[DivisionKey, int]:
    """Give a suffix to each division whose id and number have already named another text's sense and concept."""
    owners = {
        stem: place.division if place and place.is_own else None
        for text, place in zip(earlier, places, strict=True)
        for stem in text.stems
    }
    suffixes = {}
    for key in (division.key for article in contents.articles for division in article.divisions) if owners else ():
        path, suffix = division_path(key), 1
        while owners.get(suffixed(path, suffix), key) != key:
            suffix += 1
        if suffix > 1:
            suffixes[key] = suffix
    return suffixes


def _current_texts(contents: Contents, paths: Iris) -> dict[DivisionKey, NamedText]:
    texts = {
        key: NamedText(key, article.headword, opening_of(article, key), "", "", "", (paths.stem(key),))
        for article in contents.articles
        for key in (division.key for division in article.divisions)
    }
    for concept in contents.alignment.concepts:
        name = paths.concept(concept)
        for key in concept.divisions:
            texts[key].concept = name
    for sense in contents.alignment.senses:
        name, word = paths.sense(sense), paths.word(sense.language, sense.word)
        for key in sense.divisions:
            texts[key].sense, texts[key].word = name, word
    return texts


def _carried_over(
    earlier: Sequence[NamedText], places: Sequence[Place | None], current: dict[DivisionKey, NamedText], live: set[str]
) -> list[NamedText]:
    """Hand the earlier texts' names on. The current texts come first, and then those that are no division any more."""
    orphaned = {name for text, place in zip(earlier, places, strict=True) if not place for name in _things(text)}
    heirs: dict[str, Counter[str]] = defaultdict(Counter)
    others = []
    for old, place in zip(earlier, places, strict=True):
        named = (*old.former, *(name for name in (old.concept, old.word) if name not in live and _is_by_content(name)))
        former = tuple(dict.fromkeys(name for name in named if name not in live)) if named else ()
        if not place:
            others.append(NamedText(old.key, old.headword, old.opening, *_things(old), old.stems, former))
            continue
        now = current[place.division]
        sense, word = now.sense, now.word
        if old.sense and not sense:
            sense = word = Iris("").division(now.key)
            live.add(sense)
        if place.is_own:
            now.sense, now.word, now.former = sense, word, former
            now.stems = old.stems if now.stems[0] in old.stems else (*old.stems, *now.stems)
        else:
            others.append(NamedText(old.key, old.headword, old.opening, now.concept, sense, word, old.stems, former))
        for before, after in zip(_things(old), (now.concept, sense, word), strict=True):
            if before and before in orphaned:
                heirs[before][after] += 1
    # A text that is gone belongs where the other texts of its concept, sense and word have gone.
    placed = {text.stems for text, place in zip(earlier, places, strict=True) if place and not place.is_own}
    for text in others:
        if text.stems not in placed:
            text.concept, text.sense, text.word = (_commonest(heirs[name]) or name for name in _things(text))
    return [*current.values(), *others]


def _things(text: NamedText) -> tuple[str, str, str]:
    return text.concept, text.sense, text.word


def _is_by_content(name: str) -> bool:
    return name.startswith(("concept/", "word/")) and not is_after_division(name)


def _pinned_names(text: NamedText) -> Iterator[tuple[str, str]]:
    """Yield each name that the text bears, with the thing that it should lead to."""
    for stem in text.stems:
        yield f"concept/{stem}", text.concept
        if text.sense:
            yield f"sense/{stem}", text.sense
    for name in text.former:
        yield name, text.word if name.startswith("word/") else text.concept


def _forwards_of_texts(texts: Sequence[NamedText], live: set[str]) -> dict[str, str]:
    """Forward each name. One that several texts have borne follows most of them, or else the earliest."""
    forwards: dict[str, str] = {}
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for text in texts:
        for name, thing in _pinned_names(text):
            if name not in live and thing in live:
                forwards[name] = thing
                if name in text.former:
                    votes[name][thing] += 1
    return forwards | {name: _commonest(things) for name, things in votes.items()}


def _other_spellings(contents: Contents, paths: Iris, live: set[str]) -> dict[str, str]:
    """Forward the spellings that would be words of their own, if an edition with another spelling were left out."""
    spellings = {one.key: (article.language, one.word) for article in contents.articles for one in article.divisions}
    forwards: dict[str, str] = {}
    for sense in contents.alignment.senses:
        for spelling in (spellings[key] for key in sense.divisions):
            if spelling != (sense.language, sense.word) and (name := paths.word(*spelling)) not in live:
                forwards.setdefault(name, paths.word(sense.language, sense.word))
    return forwards


def _usage_senses(contents: Contents, paths: Iris) -> dict[str, list[str]]:
    founded = (sense for sense in contents.alignment.senses if not sense.divisions)
    return {paths.sense(sense): [usage_digest(sense.word, each.text) for each in sense.quotations] for sense in founded}


def _forwards_of_usages(former: dict[str, list[str]], contents: Contents, paths: Iris) -> dict[str, str]:
    """Forward a sense of usages to the sense that has most of its quotations now."""
    quoted = ((sense, each) for sense in contents.alignment.senses for each in sense.quotations) if former else ()
    sense_of = {usage_digest(sense.word, each.text): paths.sense(sense) for sense, each in quoted}
    votes = {name: Counter(filter(None, map(sense_of.get, digests))) for name, digests in former.items()}
    return {name: _commonest(senses) for name, senses in votes.items() if senses}


def _commonest(votes: Counter[str]) -> str:
    return max(votes, key=votes.__getitem__, default="")
