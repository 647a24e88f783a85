"""Small editions for tests, with divisions as `ingest` would understand them."""

from align.records import Candidate, Counterpart, Link
from ingest.records import Article, Division, DivisionKey, Edition, Target


def edition(name, language="en", coverage=(("a", "zz"),)):
    """`1810b` is an edition of 1810."""
    return Edition(name, name, language, int(name[:4]) if name[:4].isdigit() else None, coverage=coverage)


def key(name):
    """`1810/bank.2` is the second article on Bank in 1810."""
    return DivisionKey(*name.split("/"), 1)


def article(name, text="a thing", language="en", **understood):
    word = key(name).entry.partition(".")[0].title()
    division = Division(key(name), 0, len(text), word, **{"names": (word,), "opening": text} | understood)
    form = "stub" if division.see else "full"
    return Article(key(name).edition, key(name).entry, word, language, text, (division,), form)


def editions_of(articles):
    return list({article.edition: edition(article.edition, article.language) for article in articles}.values())


def link(name, title=None, qid=None, confidence=0.95, language="en"):
    target = Target(language, title, qid) if title else None
    return Link(key(name), target, "auto", confidence, (Candidate(target, confidence),) if target else ())


def counterpart(earlier, later, confidence=0.95):
    return Counterpart(key(earlier), key(later), confidence)


def shared_concepts(alignment):
    """The concepts of more than one division, each as a set of names."""
    names = ({f"{key.edition}/{key.entry}" for key in concept.divisions} for concept in alignment.concepts)
    return sorted((group for group in names if len(group) > 1), key=sorted)
