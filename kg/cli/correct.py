from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ingest.errors import InputError


def command(
    folder: Annotated[Path, Argument(metavar="DIR", help="The graph.")],
    article: Annotated[str, Argument(metavar="ARTICLE", help="An id or headword, or EDITION/ and either.")],
    division: Annotated[int, Option(metavar="N", help="Which of its divisions.")] = 1,
    to: Annotated[str | None, Option(metavar="QID|TITLE", help="It is about this item or page.")] = None,
    right: Annotated[bool, Option("--right", help="Its link is right.")] = False,
    wrong: Annotated[bool, Option("--wrong", help="Its link is wrong.")] = False,
    no_match: Annotated[bool, Option("--no-match", help="No page or item is about it.")] = False,
    same_as: Annotated[str | None, Option(metavar="ARTICLE", help="It is about the same thing as this.")] = None,
    different_from: Annotated[str | None, Option(metavar="ARTICLE", help="It is about another thing.")] = None,
    comment: Annotated[str, Option(metavar="TEXT", help="Why.")] = "",
) -> None:
    """Record your decision on an article in the corrections file, which every later build follows."""
    from kg.graph import correcting
    from kg.graph.graph import Graph

    if sum(map(bool, [to, right, wrong, no_match, same_as, different_from])) != 1:
        raise InputError("give one of --to, --right, --wrong, --no-match, --same-as and --different-from")
    graph = Graph(folder)
    subject = correcting.find_division(graph, article, division)
    if other := same_as or different_from:
        correction = correcting.relate(subject, correcting.find_division(graph, other), same=bool(same_as))
    elif to or no_match:
        correction = correcting.relink(subject, to)
    else:
        correction = correcting.judge(subject, right)
    print(correcting.record(graph, correction, comment))
