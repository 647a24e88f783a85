"""Turns what a person says of a division's text into rows for the log, each tied to its words."""

from textwrap import shorten

from align.concepts.spots import PrintedEntry, lost_headword
from align.senses.concordance import usage_in
from ingest.errors import InputError
from ingest.records import DivisionKey, Statement
from ingest.tables.corrections import Correction, DivisionRef
from ingest.tables.overrulings import (
    CHOICES,
    NO_GENDER,
    SINGLE_VALUED,
    USED_IN,
    Overruling,
    TextVerdict,
    Value,
    is_same_value,
    parse_property,
    parse_value,
)
from ingest.tables.quotes import MAX_WORDS, Quote, Span, occurrences, overlap, take_quote
from kg.graph.iris import word_key
from kg.graph.lookup.decisions import Decisions, Ledger
from kg.graph.lookup.readings import read_reading
from kg.graph.vocabulary import LEXICOG, ONTOLEX

FIRST_WORDS = 30
"""A division is quoted by the words within so many characters of its beginning."""
SHOWN_CONTEXT = 20
SHOWN_WORDS = 60
MAX_LISTED = 5


class Overruler:
    """Words the decisions on one division. It refuses those that no build could apply."""

    def __init__(self, ledger: Ledger, decisions: Decisions, key: DivisionKey) -> None:
        self._graph, self._placer = ledger.graph, ledger.placer
        self._key = key
        self._is_format_1 = not ledger.graph.notes.proposals
        self.reading = read_reading(ledger.graph, ledger.placer, decisions, key)
        self._article, self._division = self.reading.article, self.reading.division
        self._text = self._article.text_of(self._division)

    def state(self, property: str, typed: str, passage: str = "", instead_of: str = "") -> list[Correction]:
        """Add or confirm a statement. One that takes another's place has that one's passage, unless given its own."""
        property = _property(property)
        value = None if property == "gender" and typed.strip().lower() == NO_GENDER else _value(property, typed)
        old = self._statement(property, instead_of) if instead_of else None
        quote = None
        if passage.strip():
            quote = self._in_division(self._find(passage, any_will_do=True))
        elif property not in CHOICES:
            quote = self._in_division(self._passage_for(property, value, old))
        stated = self._row("states", Overruling(property, value, quote))
        is_displaced = not old or property in SINGLE_VALUED or is_same_value(old.value, value)
        return [stated] if is_displaced else [*self.reject(property, instead_of), stated]

    def reject(self, property: str, typed: str) -> list[Correction]:
        if (property := _property(property)) == "kind":
            raise InputError(f"a subject is always of some kind; say which: {', '.join(CHOICES['kind'])}")
        old = self._statement(property, typed)
        quote = self._in_division((old.start, old.end))
        return [self._row("does not state", Overruling(old.property, old.value, quote))]

    def explain(self, name: str, meant: DivisionKey | None) -> list[Correction]:
        """Say which division's concept a name in the statements means, or that it means none in the graph."""
        naming = [each for each in self._division.statements if each.property not in SINGLE_VALUED]
        if not (named := next((each for each in naming if is_same_value(each.value, name)), None)):
            raise self._lacks(f"no statement with the name {name!r}", [str(each.value) for each in naming])
        quote = Quote.of(value := str(named.value), 0, len(value))
        printed = [span for span in self._spans(quote) if overlap(span, (named.start, named.end))]
        quote = self._in_division(printed[0]) if printed else quote
        return [self._row("means", Overruling(value=quote.words, quote=quote), meant)]

    def refer(self, words: str, target: DivisionKey | None) -> list[Correction]:
        """Say to which article a reference leads, or that the files have none for it. It may have been missed."""
        if target and target.edition != self._key.edition:
            raise InputError(f"a cross-reference leads to an article of its own edition, {self._key.edition}")
        spans = self._references(words) or [self._find(words)]
        return [self._on_entry("refers to", span, target and target._replace(number=1)) for span in spans]

    def deny_reference(self, words: str) -> list[Correction]:
        if not (spans := self._references(words)):
            raise self._lacks(f"no reference {words!r}", [each.reference.label for each in self.reading.references])
        return [self._on_entry("no reference", span) for span in spans]

    def attest(self, using: DivisionKey) -> list[Correction]:
        """Say that an article of another edition uses the word in this division's meaning."""
        self._check_other_edition(using.edition)
        word, entry = self._word(), self._placer.as_printed(using.edition, using.entry)
        article = next(each for each in entry if each.id == using.entry)
        if not usage_in(article, word, None):
            raise InputError(f"no sentence of {article.headword} uses the word {word!r}")
        return [self._row("used in", Overruling(USED_IN, using.edition), using)]

    def deny_usage(self, edition: str) -> list[Correction]:
        """Say that no article of another edition uses the word in this division's meaning."""
        self._check_other_edition(edition)
        return [self._row("not used in", Overruling(USED_IN, edition))]

    def split(self, headword: str) -> list[Correction]:
        return [self._on_entry("article", self._find(headword.rstrip(",.;: ")))]

    def join(self) -> list[Correction]:
        if not self._article.host:
            raise InputError(f"{self._article.headword} is an entry of its own in the files, and was not split off")
        start = -len(lost_headword(self._article))
        return [self._on_entry("no article", (start, start + len(self._article.headword)))]

    def divide(self, words: str) -> list[Correction]:
        start, _ = self._find(words)
        if start == 0:
            raise InputError(f"{self._article.headword} itself begins with these words")
        return [self._on_entry("division", self._first_words(start))]

    def join_division(self) -> list[Correction]:
        if self._key.number == 1:
            raise InputError(f"the first division of {self._article.headword} has none before it to be joined to")
        return [self._on_entry("no division", self._first_words(self._division.start))]

    def _word(self) -> str:
        store = self._graph.store
        if not (sense := store.value(self._graph.iris.division(self._key), f"{LEXICOG}describes")):
            raise InputError(f"{self._name} gives no sense of a word")
        _, word = word_key(store.subjects(f"{ONTOLEX}sense", sense)[0])
        return word

    def _check_other_edition(self, edition: str) -> None:
        others = [each for each in self._placer.languages if each != self._key.edition]
        if edition not in others:
            raise InputError(f"name one of the graph's other editions ({', '.join(others) or 'it has none'})")

    def _statement(self, property: str, typed: str) -> Statement:
        value, stated = (
            _value(property, typed),
            [each for each in self._division.statements if each.property == property],
        )
        if not (found := next((each for each in stated if is_same_value(each.value, value)), None)):
            raise self._lacks(f"no statement {property}={typed}", [str(each.value) for each in stated])
        return found

    def _lacks(self, wanted: str, present: list[str]) -> InputError:
        if self._is_format_1:
            return InputError("this graph was built before statements and references were read; build it again")
        others = f"; it has {', '.join(map(repr, list(dict.fromkeys(present))[:MAX_LISTED]))}" if present else ""
        return InputError(f"{self._name} has {wanted}{others}")

    @property
    def _name(self) -> str:
        headword = self._article.headword
        return f"division {self._key.number} of {headword}" if len(self._article.divisions) > 1 else headword

    def _passage_for(self, property: str, value: Value | None, old: Statement | None) -> Span:
        """Take the passage of the statement that is confirmed or displaced, or else the value itself in the text."""
        stated = [each for each in self._division.statements if each.property == property]
        same = (each for each in stated if is_same_value(each.value, value))
        if known := old or next(same, None):
            return known.start, known.end
        if (printed := Quote.parse(str(value))) and (spans := self._spans(printed)):
            return spans[0]
        if stated and property in SINGLE_VALUED:
            return stated[0].start, stated[0].end
        raise InputError(f"the text of {self._name} lacks {value!r}; give the passage that says it")

    def _references(self, words: str) -> list[Span]:
        """Find the references with this label, or else those at these words."""
        references, quote = self.reading.references, Quote.parse(words)
        labelled = [each.span for each in references if is_same_value(each.reference.label, words)]
        at_words = self._spans(quote) if quote else []
        return labelled or [each.span for each in references if any(overlap(each.span, span) for span in at_words)]

    def _spans(self, quote: Quote) -> list[Span]:
        shift = self._division.start
        return [(shift + start, shift + end) for start, end in occurrences(quote, self._text)]

    def _find(self, words: str, any_will_do: bool = False) -> Span:
        """Find typed words in the division, as offsets in its article."""
        if not (quote := Quote.parse(words)) or len(quote.words) > MAX_WORDS:
            raise InputError(f"give 1 to {MAX_WORDS} characters of the text")
        shown = shorten(quote.words, SHOWN_WORDS, placeholder=" …")
        if not (spans := self._spans(quote)):
            raise InputError(f"the text of {self._name} lacks the words “{shown}”")
        if len(spans) > 1 and not any_will_do:
            places = (Quote.of(self._article.text, *span, SHOWN_CONTEXT).cell for span in spans[:MAX_LISTED])
            choices = " or ".join(f"“{place}”" for place in places)
            raise InputError(f"“{shown}” stands {len(spans)} times in {self._name}; say which, as in {choices}")
        return spans[0]

    def _first_words(self, start: int) -> Span:
        text = self._article.text[start : start + FIRST_WORDS]
        words = text if len(text) < FIRST_WORDS else text.rsplit(maxsplit=1)[0]
        return start + len(words) - len(words.lstrip()), start + len(words.rstrip())

    def _in_division(self, span: Span) -> Quote:
        start, end = (place - self._division.start for place in span)
        return take_quote(self._text, start, min(end, start + MAX_WORDS))

    def _on_entry(self, verdict: TextVerdict, span: Span, other: DivisionKey | None = None) -> Correction:
        """Tie a decision to the entry as printed, which stays whether or not this article is split off from it."""
        entry = PrintedEntry(self.reading.entry)
        shift = entry.offset(self._key.entry)
        quote = take_quote(entry.text, shift + span[0], shift + span[1])
        return self._row(verdict, Overruling(quote=quote), other, entry.articles[0].divisions[0].key)

    def _row(
        self, verdict: TextVerdict, said: Overruling, other: DivisionKey | None = None, key: DivisionKey | None = None
    ) -> Correction:
        key = key or self._key
        if other == self._key:
            raise InputError("name another article than this one")
        if isinstance(placed := self._placer.place_words(key, verdict, said), str):
            raise InputError(placed)
        cited: DivisionRef | None = self._placer.cite(other) if other else None
        return Correction(self._placer.cite(key), verdict, other=cited, overruling=placed)


def _property(typed: str) -> str:
    try:
        return parse_property(typed)
    except ValueError as error:
        raise InputError(f"the property {typed!r} should be {error}") from error


def _value(property: str, typed: str) -> Value:
    try:
        return parse_value(property, typed)
    except ValueError as error:
        raise InputError(f"the {property} {shorten(typed, SHOWN_WORDS)!r} should be {error}") from error
