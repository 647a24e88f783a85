"""What each edition made of an earlier one's articles."""

from collections.abc import Iterable, Iterator

from align.records import ArticleRevision
from kg.graph.iris import Iris, segment
from kg.graph.triples.literals import properties
from kg.graph.vocabulary import KG


def revisions(iris: Iris, found: Iterable[ArticleRevision]) -> Iterator[str]:
    for revision in found:
        # It is named under the earlier edition, whose sentences it holds, so an export without that leaves it out.
        node = f"<{iris.edition(revision.against)}/revision/{segment(revision.edition)}/{segment(revision.entry)}>"
        yield (
            f"<{iris.article(revision.edition, revision.entry)}> <{KG}revision> {node} .\n"
            f"{node} <{KG}predecessor> <{iris.article(revision.against, revision.against_entry)}> .\n"
            f'{node} <{KG}manner> "{revision.manner}" .\n'
        )
        yield from properties(
            node, {f"{KG}added": "\n".join(revision.added), f"{KG}removed": "\n".join(revision.removed)}
        )
