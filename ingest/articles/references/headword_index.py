"""An edition's articles by the names under which a reference may call them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from ingest.articles.headwords import read_heading
from ingest.articles.references.labels import natural_order
from ingest.languages import pattern
from ingest.records import Article
from ingest.text.folding import bare_letters, fold
from ingest.text.names import are_alike
from ingest.text.spelling import name_key

MIN_STEM = 3
MIN_RESPELT = 7
"""Shorter words that differ in spelling are often different words: `Ceres` and `Caere`."""
MIN_SHARED_STEM = 6
"""A label and a headword may both have an ending only after a stem this long."""
MIN_ROOT = 5
MAX_ENDING = 3
MAX_HOMOGRAPHS = 60
"""No choice is made among more namesakes than this."""
MAX_FOUND = 2 * MAX_HOMOGRAPHS


class HeadwordIndex:
    """Looks a label up as printed, then in any spelling, then with another ending, then with another suffix."""

    def __init__(self, articles: Iterable[Article]) -> None:
        self._printed: dict[str, list[Article]] = defaultdict(list)
        self._keys: dict[str, list[Article]] = defaultdict(list)
        self._stems: dict[str, list[Article]] = defaultdict(list)
        self._families: dict[str, list[Article]] = defaultdict(list)
        self._words: dict[str, list[Article]] = defaultdict(list)
        for article in articles:
            printed = {bare_letters(name): name for name in _names(article)}
            for letters, name in printed.items():
                self._printed[letters].append(article)
                key = _key(name, article.language)
                self._keys[key].append(article)
                for stem in _stems(key, article.language):
                    self._stems[stem].append(article)
            word = article.divisions[0].word
            self._words[word].append(article)
            self._families[_root(word, article.language)].append(article)

    def has(self, name: str) -> bool:
        """Tell whether an article bears this very name, word for word."""
        bearers = self._printed.get(bare_letters(name), [])[:MAX_FOUND]
        return any(fold(name) in map(fold, _names(article)) for article in bearers)

    def find_phrase(self, phrase: str, source: Article) -> list[Article]:
        """Find words of the running text, which must not close up into one: `die Vision` is not `Divisio`."""
        return [article for article in self.find(phrase, source) if any(" " in fold(name) for name in _names(article))]

    def find(self, label: str, source: Article) -> list[Article]:
        """List the articles other than `source` that answer best to the label, in the edition's order."""
        for found in self._attempts(label, source.language):
            if others := {article.id: article for article in found[:MAX_FOUND] if article is not source}:
                return list(others.values())
        return []

    def _attempts(self, label: str, language: str) -> Iterator[list[Article]]:
        yield self._printed.get(bare_letters(label), [])
        name = natural_order(label, language)
        letters = bare_letters(name)
        yield self._printed.get(letters, [])
        if " " not in name:
            yield self._words.get(read_heading(name, language).word, [])
        for found in self._in_other_forms(name, language):
            if len(name) >= MIN_RESPELT:
                yield found
            else:
                yield [article for article in found[:MAX_FOUND] if _differs_by_ending(letters, article)]
        root = _root(name, language)
        yield self._families.get(root, []) if len(root) >= MIN_ROOT else []

    def _in_other_forms(self, name: str, language: str) -> Iterator[list[Article]]:
        key = _key(name, language)
        stems = [_key(stem, language) for stem in _stems(name, language)]
        yield self._keys.get(key, [])
        yield from (self._keys.get(stem, []) for stem in stems)
        yield self._stems.get(key, []) if len(key) > MIN_STEM else []
        yield from (self._stems.get(stem, []) for stem in stems if len(stem) >= MIN_SHARED_STEM)


def _names(article: Article) -> Iterator[str]:
    """Yield the headword, both words of a pair, the names, and the synonyms that are other spellings of the word."""
    yield article.headword
    if " " in article.headword and len(pair := pattern(" @and ", article.language).split(article.headword)) == 2:
        yield from pair if " " not in "".join(pair) else ()
    for division in article.divisions:
        yield from division.names
        if not division.see:
            yield from (synonym for synonym in division.synonyms if are_alike(synonym, division.word))


def _differs_by_ending(letters: str, article: Article) -> bool:
    others = (bare_letters(name) for name in _names(article))
    return any(other.startswith(letters) or letters.startswith(other) for other in others)


def _key(name: str, language: str) -> str:
    """Make a key that is the same for all spellings, and for all endings of the words before the last."""
    if " " in name:
        name = pattern(r"(?<=\w{3})@ending(?= )", language).sub("", name)
    return name_key(name, language)


def _root(word: str, language: str) -> str:
    """Take away a suffix, so that `Rigoristen` meets `Rigorismus`. A word without one has no root here."""
    suffix = pattern("@suffix$", language).search(word)
    return name_key(word[: suffix.start()], language) if suffix else ""


def _stems(word: str, language: str) -> list[str]:
    """List what remains of a word without each ending that it may have, longest first."""
    cuts = range(1, min(MAX_ENDING, len(word) - MIN_STEM) + 1)
    ending = pattern("@ending", language)
    return [word[:-cut] for cut in cuts if ending.fullmatch(word, len(word) - cut)]
