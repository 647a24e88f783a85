"""What a finished build tells its user."""

from collections import Counter
from collections.abc import Iterator, Mapping

from kg.graph.contents import Contents


def summary(contents: Contents, has_wikipedia: bool, seconds: Mapping[str, float]) -> Iterator[str]:
    alignment = contents.alignment
    articles = Counter(article.edition for article in contents.articles)
    linked = Counter(link.division.edition for link in alignment.links if link.target and link.division.number == 1)
    width = max(len(edition.id) for edition in contents.editions)
    for edition in contents.editions:
        name = f"{edition.id:{width}}  {edition.year or '?':>4}  {edition.language:3}"
        line = f"{name} {articles[edition.id]:>7,} articles"
        yield f"{line}  {linked[edition.id]:>7,} linked" if has_wikipedia else line
    yield from _damage(contents)
    yield from _meridians(contents)
    shared = sum(concept.divisions[0].edition != concept.divisions[-1].edition for concept in alignment.concepts)
    novel = sum(any(status == "novel" for _, status in sense.statuses) for sense in alignment.senses)
    yield (
        f"{len(alignment.concepts):,} concepts, {shared:,} of them in several editions; "
        f"{len(alignment.senses):,} senses, {novel:,} of them novel."
    )
    yield "Seconds: " + ", ".join(f"{stage} {took:.1f}" for stage, took in seconds.items()) + "."
    if decided := sum(link.method == "person" for link in alignment.links):
        yield f"Links that follow your corrections: {decided:,}."
    if not has_wikipedia:
        yield "Without --wikipedia, the editions were aligned with each other alone."
    for edition in contents.editions:
        if edition.year is None:
            yield (
                f"The year of {edition.id} is unknown, so it takes no part in old and novel senses. "
                "Set `year` for it in a kg.toml."
            )


def _damage(contents: Contents) -> Iterator[str]:
    recovered = Counter(article.edition for article in contents.articles if article.host)
    fragments = Counter(article.edition for article in contents.articles if article.form == "fragment")
    for edition in contents.editions:
        counts = {
            "articles recovered from inside others": recovered[edition.id],
            "scraps and fragments": fragments[edition.id],
            "gaps": len(edition.gaps),
        }
        if found := [f"{what}: {count:,}" for what, count in counts.items() if count]:
            yield f"In {edition.id}, {'; '.join(found)}."


def _meridians(contents: Contents) -> Iterator[str]:
    placements = contents.geography.placements
    printed = Counter(each.division.edition for each in placements)
    plotted = Counter(each.division.edition for each in placements if each.point)
    for edition, reckoning in contents.geography.reckonings:
        counts = f"places on the map: {plotted[edition]:,} of {printed[edition]:,} with degrees"
        yield f"In {edition}, {counts}. Meridian: {reckoning.name or 'unknown'} ({reckoning.reason})."
