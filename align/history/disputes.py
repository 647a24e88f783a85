"""Lists the claims that an edition lacks a meaning of a word, with that edition's own usages of the word."""

import re
import zlib
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from align.history.novelty import NAMED_KINDS, novelty_of
from align.history.traces import Traces
from align.records import Kind, Quotation, Sense, WordKey
from align.senses.concordance import MIN_WORD_LETTERS, quotation_around
from ingest.languages import load_language, may_be_same_language, pattern
from ingest.records import Article, DivisionKey, Edition, years_of

MAX_USAGES = 30
"""So many articles of an edition are read for one word."""
MIN_DEFINITION_CHARACTERS, MAX_DEFINITION_CHARACTERS = 40, 600
GRAMMAR_WINDOW = 120
"""A label of grammar is sought in so many characters at the start of an article."""


class Definition(NamedTuple):
    sense: DivisionKey
    """A sense goes by its first division."""
    text: str
    is_qualified: bool
    """It is if anything narrows the headword, as "in Heraldry" does."""
    is_leading: bool
    """It is if its first edition prints it before the word's other senses."""
    may_be_noun: bool
    """It may unless its article is labelled as a verb, an adjective or the like."""


@dataclass(frozen=True, slots=True)
class Dispute:
    """Holds all that is needed to check whether one edition lacks some meanings of one word."""

    language: str
    edition: str
    definitions: tuple[Definition, ...]
    """All of the word's senses have one."""
    claimed: tuple[DivisionKey, ...]
    """The edition is said to lack these senses."""
    usages: tuple[Quotation, ...]
    is_complete: bool
    """It is unless the edition uses the word in more articles than were read."""


def find_disputes(senses: Sequence[Sense], kinds: Mapping[DivisionKey, Kind], traces: Traces) -> Iterator[Dispute]:
    """Yield the words with a new or lost meaning that an edition said to lack it uses outside the word's articles."""
    senses_of: dict[WordKey, list[Sense]] = defaultdict(list)
    for sense in senses:
        senses_of[sense.language, sense.word].append(sense)
    claimed: dict[str, dict[WordKey, list[DivisionKey]]] = defaultdict(dict)
    for word, own in senses_of.items():
        for sense in own:
            if len(own) > 1 and len(sense.word) >= MIN_WORD_LETTERS:
                for lacking in _lacking(sense, kinds, traces):
                    claimed[lacking].setdefault(word, []).append(sense.divisions[0])
    for edition in traces.editions:
        forms_of = {word: _forms(word, senses_of[word], traces) for word in claimed[edition.id]}
        using = traces.divisions_with({form for forms in forms_of.values() for form in forms}, edition.id)
        for word, forms in forms_of.items():
            own_entries = {key.entry for each in senses_of[word] for key in each.divisions if key.edition == edition.id}
            keys = {key.entry: key for form in forms for key in using.get(form, ()) if key.entry not in own_entries}
            found = _usages([traces.article_of[key] for key in keys.values()], forms, edition)
            if keys and (usages := tuple(islice(found, MAX_USAGES))):
                language, _ = word
                definitions = tuple(_definitions(senses_of[word], forms, traces))
                is_complete = next(found, None) is None
                yield Dispute(language, edition.id, definitions, tuple(claimed[edition.id][word]), usages, is_complete)


def _lacking(sense: Sense, kinds: Mapping[DivisionKey, Kind], traces: Traces) -> list[str]:
    """List the editions that a meaning is lost in, and those before the one in which it is new."""
    if not sense.statuses or kinds.get(sense.divisions[0]) in NAMED_KINDS:
        return []
    lacking = [edition for edition, status in sense.statuses if status == "unattested"]
    if novelty_of(sense, kinds) == "meaning":
        first_edition, _ = sense.statuses[0]
        first_year = years_of(traces.editions)[first_edition]
        years = years_of(each for each in traces.editions if may_be_same_language(each.language, sense.language))
        lacking += [edition for edition, year in years.items() if year < first_year]
    return lacking


def _forms(key: WordKey, senses: Sequence[Sense], traces: Traces) -> list[str]:
    """List the word's modern and printed spellings in lower case, bare and with each of the language's endings."""
    language, word = key
    headwords = {traces.article_of[each].headword for sense in senses for each in sense.divisions if each.number == 1}
    spellings = {word, *(headword for headword in headwords if headword.isalpha() and word.isalpha())}
    endings = ["", *load_language(language).phrases["ending"]]
    return sorted({spelling.lower() + ending for spelling in spellings for ending in endings})


def _usages(articles: Sequence[Article], forms: Collection[str], edition: Edition) -> Iterator[Quotation]:
    """Quote each article's first sentence with one of the forms, in an order that spreads over the alphabet."""
    any_form = _pattern(forms)
    for article in sorted(articles, key=lambda article: (zlib.crc32(article.id.encode()), article.id)):
        spans = (found.span() for found in any_form.finditer(article.text) if _is_in_running_text(found, article))
        quotations = (quotation_around(article, start, end, edition.year) for start, end in spans)
        yield from islice(filter(None, quotations), 1)


def _is_in_running_text(found: re.Match[str], article: Article) -> bool:
    """Tell a usage from a cross-reference, and from a heading in capitals."""
    references = (reference.span for reference in article.references if reference.span)
    return not found[0].isupper() and not any(start <= found.start() < end for start, end in references)


def _definitions(senses: Sequence[Sense], forms: Collection[str], traces: Traces) -> Iterator[Definition]:
    """Define each sense by the start of its earliest division that says more than "see", less the word itself.

    It ends where a sentence has the word first or second, since dictionaries define phrases so: "Dead pledge, ...".
    """
    in_print_order = sorted((key for sense in senses for key in sense.divisions), key=traces.position)
    leading = {key.edition: key for key in reversed(in_print_order)}
    any_form = _pattern(forms)
    run_on_phrase = re.compile(rf"\. (?:\w+ )?{any_form.pattern}", re.IGNORECASE)
    for sense in senses:
        divisions = [traces.article_of[key].division(key) for key in sense.divisions]
        division = next((division for division in divisions if not division.see), divisions[0])
        article = traces.article_of[division.key]
        text = article.text_of(division)[:MAX_DEFINITION_CHARACTERS]
        phrase = run_on_phrase.search(text, MIN_DEFINITION_CHARACTERS)
        text = any_form.sub("", text[: phrase.start()] if phrase else text)
        first = sense.divisions[0]
        is_leading = leading[first.edition] in sense.divisions
        yield Definition(first, text, bool(division.qualifier), is_leading, _may_be_noun(article))


def _may_be_noun(article: Article) -> bool:
    label = pattern(r"(?<![\w.])@grammar", article.language).search(article.text, 0, GRAMMAR_WINDOW)
    return not (label and pattern("@other_than_noun", article.language).match(label[0]))


def _pattern(forms: Collection[str]) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w-])(?:{'|'.join(map(re.escape, forms))})(?![\w-])", re.IGNORECASE)
