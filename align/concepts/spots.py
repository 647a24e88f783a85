"""Finds the words that a decision on a text was taken on."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from textwrap import shorten

from ingest.articles.coverage import sort_key
from ingest.records import Article, DivisionKey
from ingest.tables.overrulings import CHOICES, ON_ENTRIES, ON_REFERENCES, ON_SPLITS, Overruling, Spot
from ingest.tables.quotes import Quote, Span, find_quote, occurrences
from ingest.tables.sssom import division_curie
from ingest.text.folding import bare_letters

MAX_HEADWORD = 80
SHOWN_WORDS = 60
AFTER_HEADWORD = ", "


class PrintedEntry:
    """Puts the articles that were cut from one entry together again, so that its text is the same however it is cut."""

    def __init__(self, articles: Sequence[Article]) -> None:
        self.articles = articles
        pieces = [lost_headword(article) + article.text for article in articles]
        self.text = " ".join(pieces)
        self._starts = list(accumulate((len(piece) + 1 for piece in pieces[:-1]), initial=0))

    def spot(self, span: Span) -> Spot:
        start, end = span
        article = self.articles[bisect_right(self._starts, start) - 1]
        shift = self.offset(article.id)
        begun = sum(division.start <= start - shift for division in article.divisions)
        return Spot(article.divisions[max(begun - 1, 0)].key, start - shift, end - shift, article.headword)

    def offset(self, entry: str) -> int:
        """Tell where an article's own text begins."""
        pairs = zip(self.articles, self._starts, strict=True)
        return next(start + len(lost_headword(article)) for article, start in pairs if article.id == entry)


def lost_headword(article: Article) -> str:
    """Give what was taken from before a recovered article's text, in a work whose texts lack their headwords."""
    is_lost = article.host and not article.text.startswith(article.headword)
    return f"{article.headword}{AFTER_HEADWORD}" if is_lost else ""


def place_words(articles: Sequence[Article], key: DivisionKey, verdict: str, said: Overruling) -> Overruling | str:
    """Give a decision the spot of its words, or else return the reason why it cannot be applied.

    The articles are those of the printed entry in which the division stands.
    """
    if verdict in ON_ENTRIES and said.quote:
        spot = _in_entry(PrintedEntry(articles), key, verdict, said.quote)
        return spot if isinstance(spot, str) else said._replace(spot=spot)
    article = next(article for article in articles if article.id == key.entry)
    division = article.division(key)
    text = article.text_of(division)
    # A typed statement may leave its passage out if the text prints its value.
    quote = said.quote or (None if said.property in CHOICES else Quote.parse(str(said.value)))
    if quote and (span := _passage(quote, text)):
        return said._replace(spot=Spot(key, division.start + span[0], division.start + span[1]))
    if quote and verdict == "states":
        return _not_found(quote, article) if said.quote else f"it has no passage, and the text lacks {said.value!r}"
    return said


def _passage(quote: Quote, text: str) -> Span | None:
    """Find a statement's passage. If the same words stand twice, either says it."""
    return next(iter(occurrences(quote, text)), None) or find_quote(quote, text)


def _in_entry(entry: PrintedEntry, key: DivisionKey, verdict: str, quote: Quote) -> Spot | str:
    host = entry.articles[0]
    if verdict in ON_SPLITS and key != host.divisions[0].key:
        return f"a split must name the entry as it is printed, {division_curie(host.divisions[0].key)}"
    if not (span := find_quote(quote, entry.text)):
        return _not_found(quote, host)
    spot = entry.spot(span)
    if verdict in ON_SPLITS and not bare_letters(entry.text[: min(span[0], MAX_HEADWORD)]):
        return f"{host.headword} itself begins with these words"
    if verdict == "article" and not (sort_key(quote.words) and len(quote.words) <= MAX_HEADWORD):
        return f"its passage should be the headword, of at most {MAX_HEADWORD} characters"
    if verdict == "article" and not bare_letters(entry.text[span[1] : span[1] + MAX_HEADWORD]):
        return "no text follows that headword"
    text = next(article.text for article in entry.articles if article.id == spot.division.entry)
    if verdict in ON_REFERENCES and not 0 <= spot.start < spot.end <= len(text):
        return "its words do not stand inside the text of one article"
    return spot


def _not_found(quote: Quote, article: Article) -> str:
    return f"no single place in {article.headword} fits “{shorten(quote.words, SHOWN_WORDS, placeholder=' …')}”"
