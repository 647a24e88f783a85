"""What the graph says of itself, in VoID and PROV, and of its editions."""

from collections import Counter
from collections.abc import Iterable, Iterator

from ingest.batching import batched
from kg.graph.contents import Contents
from kg.graph.iris import Iris, segment
from kg.graph.store.folder import GRAPH
from kg.graph.triples.literals import INTEGER, TRUE, A, properties
from kg.graph.vocabulary import DC, DCTERMS, FRAC, KG, LEXICOG, ONTOLEX, PROV, RDFS, SCHEMA, SKOS, VOID, XSD

BATCH_SIZE = 2000


def dataset(iris: Iris, contents: Contents) -> Iterator[str]:
    node, build, program = f"<{iris.dataset}>", f"<{iris.build}>", f"<{iris.base}program>"
    yield f"{node} {A} <{VOID}Dataset> .\n{node} {A} <{PROV}Entity> .\n"
    title = contents.provenance.release.title or "An Encyclograph of historical works"
    yield from properties(node, {f"{DCTERMS}title": title, f"{VOID}uriSpace": iris.base, f"{KG}format": GRAPH.version})
    yield from (f"{node} <{VOID}vocabulary> <{terms}> .\n" for terms in (KG, ONTOLEX, LEXICOG, FRAC, SKOS))
    yield from (f"{node} <{PROV}wasDerivedFrom> <{iris.edition(edition.id)}> .\n" for edition in contents.editions)
    yield f"{node} <{PROV}wasGeneratedBy> {build} .\n"
    wikis = {language: f"<{iris.base}wiki/{segment(language)}>" for language in iris.other_wikis}
    yield from (f"{node} <{KG}otherWiki> {wiki} .\n" for wiki in wikis.values())
    for language, wiki in wikis.items():
        yield from properties(wiki, {f"{DCTERMS}language": language, f"{KG}address": iris.other_wikis[language]})
    yield f"{build} {A} <{PROV}Activity> .\n{build} <{PROV}wasAssociatedWith> {program} .\n"
    yield from properties(build, {f"{KG}method": contents.method, f"{KG}wikidata": contents.wikidata})
    yield f"{program} {A} <{PROV}SoftwareAgent> .\n"
    release = contents.provenance.program_version
    yield from properties(program, {f"{RDFS}label": "Encyclograph", f"{SCHEMA}softwareVersion": release})


def encode_with_count(iris: Iris, lines: Iterable[str]) -> Iterator[bytes]:
    """Encode the lines in batches, and end with a triple that counts them and itself."""
    count = 1
    for batch in batched(lines, BATCH_SIZE):
        encoded = "".join(batch).encode(errors="replace")
        count += encoded.count(b"\n")
        yield encoded
    yield f'<{iris.dataset}> <{VOID}triples> "{count}"{INTEGER} .\n'.encode()


def editions(iris: Iris, contents: Contents) -> Iterator[str]:
    counts = Counter(article.edition for article in contents.articles)
    for edition in contents.editions:
        iri = iris.edition(edition.id)
        node = f"<{iri}>"
        yield f"{node} {A} <{LEXICOG}LexicographicResource> .\n"
        values = {
            f"{DCTERMS}identifier": edition.id,
            f"{DCTERMS}title": edition.title or edition.id,
            f"{DCTERMS}language": edition.language,
            f"{DC}language": edition.language,
            f"{KG}year": edition.year,
            f"{KG}lastYear": edition.last_year,
            f"{KG}series": edition.series,
            f"{KG}articleCount": counts[edition.id],
        }
        yield from properties(node, values)
        if edition.is_damaged:
            yield f"{node} <{KG}damaged> {TRUE} .\n"
        if edition.year is not None:
            yield f'{node} <{DCTERMS}issued> "{edition.year:04}"^^<{XSD}gYear> .\n'
        stretches = {f"<{iri}/stretch{number}>": ends for number, ends in enumerate(edition.coverage, 1)}
        yield from (f"{node} <{KG}coverage> {stretch} .\n" for stretch in stretches)
        for stretch, (first, last) in stretches.items():
            yield from properties(stretch, {f"{KG}firstKey": first, f"{KG}lastKey": last})
        gaps = {f"<{iri}/gap{number}>": gap for number, gap in enumerate(edition.gaps, 1)}
        yield from (f"{node} <{KG}gap> {hole} .\n" for hole in gaps)
        for hole, gap in gaps.items():
            yield from properties(hole, {f"{KG}after": gap.after, f"{KG}before": gap.before, f"{KG}reason": gap.reason})
