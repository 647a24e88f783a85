"""Records the files, pages and models that a build has used."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from align.counterparts import matcher
from align.encoders import word_vectors
from align.encoders.models import member_names
from align.encoders.runtime import load_encoder
from align.kinds import model as kinds
from align.links import model as linker
from align.links import screening
from ingest.storage.checksums import Checksum
from ingest.tei.locations import checksums_of
from ingest.tei.release import Release
from ingest.tei.work import Work
from ingest.wikipedia.origins import origin_of
from ingest.wikipedia.source import SourceLocation
from kg.graph.provenance import Model, Provenance
from kg.pipeline.methods import Method


def provenance_of(
    release: Release,
    works: Sequence[Work],
    sources: Mapping[str, SourceLocation],
    method: Method,
    usages: Sequence[str],
) -> Provenance:
    files = {work.id: checksums_of(work) for work in sorted(works, key=lambda work: work.id)}
    pages = tuple(origin_of(language, source) for language, source in sorted(sources.items()))
    models, tables = list(_models(method, sorted(sources))), []
    if usages:
        from align.senses import model as senses
        from align.senses.concordance import tables_among

        tables = tables_among(usages)
        name = senses.load_model().encoder
        models += [_weights("senses", senses.SHIPPED), _encoder("encoder of usages", name, load_encoder(name).identity)]
    return Provenance(release, files, tuple(map(Checksum.of, tables)), pages, tuple(models))


def _models(method: Method, linked_languages: Sequence[str]) -> Iterator[Model]:
    yield _weights("kinds", method.kinds or kinds.BUNDLED)
    if method.name == "auto":
        yield _weights("matcher", matcher.BUNDLED)
        if linked_languages:
            yield _weights("linker", method.linker or linker.BUNDLED)
            yield _weights("screen", screening.BUNDLED)
        files = dict.fromkeys(map(word_vectors.file_of, linked_languages))
        yield from (_weights("word vectors", file) for file in files if file.is_file())
    if method.model_version:
        yield _encoder("encoder", method.model, method.model_version)


def _weights(role: str, file: Path) -> Model:
    checksum = Checksum.of(file)
    return Model(role, checksum.name, checksum.sha256)


def _encoder(role: str, model: str, identity: str) -> Model:
    names = (Path(member).name if Path(member).is_dir() else member for member in member_names(model))
    return Model(role, "+".join(names), identity)
