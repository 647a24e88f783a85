"""Words, their senses through the editions, and the quotations that attest them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from align.history.novelty import novelty_of
from align.history.statuses import attested_in
from align.records import Quotation, Sense
from ingest.records import Article
from kg.graph.contents import Contents
from kg.graph.iris import Iris
from kg.graph.triples.literals import INTEGER, A, decimal, properties, string, tag
from kg.graph.vocabulary import DCTERMS, FRAC, KG, LEXICOG, ONTOLEX, RDF, RDFS, SKOS


def words(iris: Iris, contents: Contents) -> Iterator[str]:
    senses_of: defaultdict[tuple[str, str], list[Sense]] = defaultdict(list)
    for sense in contents.alignment.senses:
        senses_of[sense.language, sense.word].append(sense)
    concept_of = {key: concept for concept in contents.alignment.concepts for key in concept.divisions}
    years = {edition.id: edition.year for edition in contents.editions}
    editions = {edition.id: iris.edition(edition.id) for edition in contents.editions}
    quoting = {(article.edition, article.id): article for article in contents.articles if article.quotations}

    for (language, word), senses in senses_of.items():
        sense_iris = [iris.sense(sense) for sense in senses]
        yield from _word(iris.word(language, word), language, word, sense_iris)
        for iri, sense in zip(sense_iris, senses, strict=True):
            node = f"<{iri}>"
            quotations = [*_own_quotations(sense, quoting, years), *sense.quotations]
            yield f"{node} {A} <{ONTOLEX}LexicalSense> .\n{node} <{SKOS}definition> {string(sense.gloss)} .\n"
            if sense.divisions:
                yield f"{node} <{ONTOLEX}isLexicalizedSenseOf> <{iris.concept(concept_of[sense.divisions[0]])}> .\n"
            for edition, status in sense.statuses:
                yield f"{node} <{KG}{status}In> <{editions[edition]}> .\n"
            if novelty := novelty_of(sense, contents.kinds):
                yield f'{node} <{KG}novelty> "{novelty}" .\n'
                if sense.novel_against:
                    yield f"{node} <{KG}novelAgainst> <{editions[sense.novel_against]}> .\n"
            for edition, verdict in sense.verdicts:
                yield f"{node} <{KG}lack{verdict.title()}In> <{editions[edition]}> .\n"
            having = attested_in(dict(sense.statuses)).union(key.edition for key in sense.divisions)
            uses = [years[edition] for edition in having] + [quotation.year for quotation in quotations]
            if dated := [year for year in uses if year is not None]:
                yield from properties(node, {f"{KG}firstYear": min(dated), f"{KG}lastYear": max(dated)})
            if quotations:
                yield from _attestations(iris, iri, language, quotations)
            for key in sense.divisions:
                yield f"<{iris.division(key)}> <{LEXICOG}describes> {node} .\n"


def _word(iri: str, language: str, word: str, senses: list[str]) -> Iterator[str]:
    node, form = f"<{iri}>", f"<{iri}/form>"
    yield f"{node} {A} <{ONTOLEX}LexicalEntry> .\n{node} <{RDFS}label> {string(word)} .\n"
    for sense in senses:
        yield f"{node} <{ONTOLEX}sense> <{sense}> .\n"
    yield f"{node} <{ONTOLEX}canonicalForm> {form} .\n{form} <{ONTOLEX}writtenRep> {string(word)}{tag(language)} .\n"


def _own_quotations(
    sense: Sense, quoting: Mapping[tuple[str, str], Article], years: Mapping[str, int | None]
) -> Iterator[Quotation]:
    """Yield what the sense's own divisions quote."""
    for key in sense.divisions:
        if article := quoting.get((key.edition, key.entry)):
            division = article.division(key)
            for start, end in article.quotations:
                if division.start <= start < division.end:
                    yield Quotation(article.text[start:end], years[key.edition], 1.0, key.entry, key.edition, start)


def _attestations(iris: Iris, sense: str, language: str, quotations: list[Quotation]) -> Iterator[str]:
    nodes = {f"<{sense}-{number}>": quotation for number, quotation in enumerate(quotations, 1)}
    for node in nodes:
        yield f"<{sense}> <{FRAC}attestation> {node} .\n"
    for node, quotation in nodes.items():
        yield (
            f"{node} {A} <{FRAC}Attestation> .\n"
            f"{node} <{RDF}value> {string(quotation.text)}{tag(language)} .\n"
            f"{node} <{KG}confidence> {decimal(quotation.confidence)} .\n"
        )
        observed_in = iris.edition(quotation.edition) if quotation.edition else iris.usages
        yield f"{node} <{FRAC}observedIn> <{observed_in}> .\n"
        if quotation.edition:
            yield f"{node} <{FRAC}locus> <{iris.article(quotation.edition, quotation.source)}> .\n"
            yield f'{node} <{KG}start> "{quotation.start}"{INTEGER} .\n'
        else:
            yield from properties(node, {f"{DCTERMS}identifier": quotation.source})
        start, end = quotation.word_span or (None, None)
        yield from properties(node, {f"{KG}yearOfUse": quotation.year, f"{KG}wordStart": start, f"{KG}wordEnd": end})
