"""Which earlier text a text revises, and how. Builds and pages share the choice of that predecessor."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, groupby, pairwise
from operator import attrgetter
from typing import Generic, NamedTuple, Protocol, TypeVar

from rapidfuzz.fuzz import partial_ratio

from align.history.batches import BatchMap
from align.history.differences import Stretch, compare, kept_share
from align.history.noise import noise_between
from align.history.sentences import changed_sentences
from align.history.series import last_before
from align.records import Absence, ArticleRevision, Concept, Manner
from ingest.batching import batched
from ingest.languages import may_be_same_language
from ingest.records import Article, Division, DivisionKey, Edition
from ingest.text.folding import words

MIN_SHARED_PAIRS = 0.3
"""A text is new, and no revision, if less of the shorter one's pairs of words stand in both."""
MIN_MOVED_SIMILARITY = 85
MIN_GARBLED_SHARE = 0.03
"""The files of two editions are noisy if so many of their near copies have a word garbled into one that is none."""
BATCH_ARTICLES = 1000


class Version(Protocol):
    """One division's text on a concept."""

    @property
    def edition(self) -> Edition: ...
    @property
    def word(self) -> str | None: ...
    @property
    def text(self) -> str: ...
    @property
    def is_stub(self) -> bool: ...
    @property
    def article(self) -> "HasForm": ...


class HasForm(Protocol):
    @property
    def form(self) -> str: ...


V = TypeVar("V", bound=Version)


@dataclass(frozen=True)
class Revision(Generic[V]):
    division: V
    against: V | None = None
    kept: float = 0.0
    stretches: tuple[Stretch, ...] = ()
    """It is empty if there is nothing to set the text against, or if it was written anew."""


def predecessor_of(division: V, versions: Sequence[V]) -> V | None:
    """Choose the likest text of the last earlier edition that has the concept, of the same series if one has.

    `versions` are all on its concept, in time order. Scraps revise nothing, and are revised by nothing.
    """
    edition = division.edition
    if edition.year is None or division.article.form == "fragment":
        return None
    earlier = [each for each in versions if _may_precede(each, edition)]
    if division.is_stub and any(each.edition is edition and not each.is_stub for each in versions):
        # A new pointer to an article that is still there has cut nothing.
        earlier = [each for each in earlier if each.word == division.word]
    if not earlier:
        return None
    last = last_before(edition, [each.edition for each in earlier])
    candidates = [each for each in earlier if each.edition is last]
    if len(candidates) == 1:
        return candidates[0]
    own = set(words(division.text))
    return max(candidates, key=lambda each: (each.is_stub == division.is_stub, _jaccard(own, set(words(each.text)))))


def revision_of(division: V, versions: Sequence[V]) -> Revision[V]:
    """Set a division against its predecessor. A stub is not compared, since its matter has moved and not shrunk."""
    against = predecessor_of(division, versions)
    if not against or division.is_stub:
        return Revision(division)
    if against.is_stub or _is_rewritten(against.text, division.text):
        return Revision(division, against)
    stretches = compare(against.text, division.text, division.edition.language)
    return Revision(division, against, kept_share(stretches), tuple(stretches))


class _BuiltVersion(NamedTuple):
    edition: Edition
    article: Article
    division: Division

    @property
    def word(self) -> str:
        return self.division.word

    @property
    def text(self) -> str:
        return self.article.text_of(self.division)

    @property
    def is_stub(self) -> bool:
        return self.article.form == "stub"


class ComparedText(NamedTuple):
    """What a comparison needs of one of two articles."""

    edition: str
    entry: str
    headword: str
    language: str
    text: str
    is_stub: bool
    elsewhere: tuple[str, ...]
    """The other article's edition prints some of this one's matter in these further texts."""


ArticlePair = tuple[ComparedText, ComparedText]
"""The earlier comes first."""


class Comparison(NamedTuple):
    """What two articles show by themselves, before it is known whether their editions' files are noisy."""

    revision: ArticleRevision
    is_garbled: bool = False


def find_revisions(
    editions: Sequence[Edition],
    article_of: Mapping[DivisionKey, Article],
    concepts: Sequence[Concept],
    absences: Iterable[Absence],
    map_batches: BatchMap = map,
) -> Iterator[ArticleRevision]:
    """Set each article against the one that holds the predecessor of its first division that has any."""
    predecessors = _predecessors(editions, article_of, concepts)
    holders = _printed_elsewhere(predecessors, absences, article_of)

    def compared(own: Article, other: Article) -> ComparedText:
        further = (each for each in holders.get((own.edition, own.id), ()) if each.edition == other.edition)
        elsewhere = tuple(dict.fromkeys(each.text for each in further if each is not other))
        return ComparedText(own.edition, own.id, own.headword, own.language, own.text, own.form == "stub", elsewhere)

    def pairs(articles: Iterable[Article]) -> Iterator[ArticlePair]:
        for later in articles:
            if first := next((each.key for each in later.divisions if each.key in predecessors), None):
                earlier = article_of[predecessors[first]]
                yield compared(earlier, later), compared(later, earlier)

    # A batch covers a fixed stretch of one edition, so that a pair more or less leaves the other batches as they are.
    articles = (article for key, article in article_of.items() if key.number == 1)
    stretches = (each for _, own in groupby(articles, attrgetter("edition")) for each in batched(own, BATCH_ARTICLES))
    batches = (batch for stretch in stretches if (batch := list(pairs(stretch))))
    return _trusting_clean_files(list(chain.from_iterable(map_batches(compare_articles, batches))))


def compare_articles(pairs: list[ArticlePair]) -> list[Comparison]:
    return [_comparison(earlier, later) for earlier, later in pairs]


def _trusting_clean_files(comparisons: Sequence[Comparison]) -> Iterator[ArticleRevision]:
    """Take every changed word for a revision, between two editions whose files show next to no misreading."""
    editions_of = attrgetter("revision.edition", "revision.against")
    near = [each for each in comparisons if each.revision.manner in ("copied", "revised or misread")]
    near_copies = Counter(map(editions_of, near))
    garbled = Counter(editions_of(each) for each in near if each.is_garbled)
    clean = {editions for editions, count in near_copies.items() if garbled[editions] < MIN_GARBLED_SHARE * count}
    for each in comparisons:
        is_trusted = each.revision.manner == "revised or misread" and editions_of(each) in clean
        yield replace(each.revision, manner="revised") if is_trusted else each.revision


def _predecessors(
    editions: Sequence[Edition], article_of: Mapping[DivisionKey, Article], concepts: Sequence[Concept]
) -> dict[DivisionKey, DivisionKey]:
    by_id = {edition.id: edition for edition in editions}
    predecessors = {}
    for concept in concepts:
        if concept.divisions[0].edition != concept.divisions[-1].edition:
            articles = [(article_of[key], key) for key in concept.divisions]
            versions = [_BuiltVersion(by_id[key.edition], article, article.division(key)) for article, key in articles]
            for version in versions:
                if predecessor := predecessor_of(version, versions):
                    predecessors[version.division.key] = predecessor.division.key
    return predecessors


def _printed_elsewhere(
    pairs: Mapping[DivisionKey, DivisionKey], absences: Iterable[Absence], article_of: Mapping[DivisionKey, Article]
) -> dict[tuple[str, str], list[Article]]:
    """Map each article's edition and id to the articles of other editions that hold some of its matter."""
    holders = defaultdict(list)
    related = list(pairs.items())
    for absence in absences:
        if absence.wording:
            related += [(key, DivisionKey(absence.edition, absence.wording, 1)) for key in absence.concept.divisions]
    for one, other in related:
        holders[one.edition, one.entry].append(article_of[other])
        holders[other.edition, other.entry].append(article_of[one])
    return holders


def _comparison(earlier: ComparedText, later: ComparedText) -> Comparison:
    def revision(manner: Manner, added: tuple[str, ...] = (), removed: tuple[str, ...] = ()) -> ArticleRevision:
        return ArticleRevision(later.edition, later.entry, earlier.edition, earlier.entry, manner, added, removed)

    if earlier.text == later.text:
        return Comparison(revision("copied"))
    if earlier.is_stub != later.is_stub:
        return Comparison(revision("cut to a stub" if later.is_stub else "grown from a stub"))
    if _is_rewritten(earlier.text, later.text):
        return Comparison(revision("rewritten"))
    added, removed = changed_sentences(earlier.text, later.text, later.language)
    added, new_text = _without_moved(added, later)
    removed, old_text = _without_moved(removed, earlier)
    if not (added or removed):
        return Comparison(revision("copied"))
    noise = noise_between(old_text, new_text, later.headword, later.language)
    manner: Manner = "revised" if noise == "none" else "revised or misread"
    return Comparison(revision(manner, added, removed), is_garbled=noise == "evident")


def _without_moved(sentences: Iterable[str], own: ComparedText) -> tuple[tuple[str, ...], str]:
    """Take out of some sentences, and of their text, those that the other edition has in a further article."""
    staying, text = [], own.text
    for sentence in sentences:
        if any(_stands_in(sentence, further) for further in own.elsewhere):
            text = text.replace(sentence, "", 1)
        else:
            staying.append(sentence)
    return tuple(staying), text


def _may_precede(version: Version, edition: Edition) -> bool:
    year, other = edition.year, version.edition
    is_earlier = year is not None and other.year is not None and other.year < year
    return is_earlier and version.article.form != "fragment" and may_be_same_language(other.language, edition.language)


def _is_rewritten(earlier: str, later: str) -> bool:
    old, new = (set(pairwise(["", *words(text)])) for text in (earlier, later))
    return len(old & new) < MIN_SHARED_PAIRS * min(len(old), len(new))


def _stands_in(sentence: str, text: str) -> bool:
    return bool(partial_ratio(sentence, text, score_cutoff=MIN_MOVED_SIMILARITY))


def _jaccard(one: set[str], other: set[str]) -> float:
    return len(one & other) / max(len(one | other), 1)
